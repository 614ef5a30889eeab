package dev.keepone.files.engine;

import dev.keepone.core.Summary;
import dev.keepone.files.scan.Table;
import java.util.Optional;

/** Which rows of a table lose. It holds for as long as the run's scratch space is open. */
public final class Decision {
    private final Table table;
    private final BlockScanner.Scan scan;
    private final PageStore store;
    private final RowSet losers;
    private final Summary summary;
    private final Optional<Ranks> ranks;
    private final int threads;

    Decision(
            Table table,
            BlockScanner.Scan scan,
            PageStore store,
            RowSet losers,
            Summary summary,
            Optional<Ranks> ranks,
            int threads) {
        this.table = table;
        this.scan = scan;
        this.store = store;
        this.losers = losers;
        this.summary = summary;
        this.ranks = ranks;
        this.threads = threads;
    }

    public Summary summary() {
        return summary;
    }

    public long shortRows() {
        return scan.shortRows();
    }

    public long emptyRows() {
        return scan.emptyRows();
    }

    public long blankLines() {
        return scan.blankLines();
    }

    public RowSet losers() {
        return losers;
    }

    /** Present when the rule writes all rows. Otherwise every row written has rank 1. */
    public Optional<Ranks> ranks() {
        return ranks;
    }

    /** How many threads the memory and the input's size allow. */
    public int threads() {
        return threads;
    }

    public int blockCount() {
        return scan.blocks().size();
    }

    public BlockReader newReader() {
        return new BlockReader(table, scan.blocks(), store);
    }
}
