package dev.keepone.flows;

import dev.keepone.core.sql.Dialect;
import dev.keepone.files.io.Scratch;
import dev.keepone.parquet.EmbeddedDuckDb;
import dev.keepone.parquet.TempFolder;
import java.util.ArrayList;
import java.util.List;

/** What the parts of one run share. Not thread-safe. */
final class Workshop {
    final FlowEngine engine;
    final EmbeddedDuckDb duckDb;
    final TempFolder folder;
    final Scratch scratch;
    final List<String> notes = new ArrayList<>();
    private int names;

    Workshop(FlowEngine engine, EmbeddedDuckDb duckDb, TempFolder folder, Scratch scratch) {
        this.engine = engine;
        this.duckDb = duckDb;
        this.folder = folder;
        this.scratch = scratch;
    }

    /** For a table or a temporary file. */
    String newName() {
        return "keepone_table_" + ++names;
    }

    long number(String query) {
        return Long.parseLong(duckDb.query(query).getFirst().getFirst());
    }

    static String name(String column) {
        return Dialect.DUCKDB.quoted(column);
    }

    static String literal(String text) {
        return Dialect.DUCKDB.literal(text);
    }
}
