package dev.keepone.parquet;

import dev.keepone.conformance.Conformance;
import dev.keepone.conformance.Outcome;
import dev.keepone.conformance.Sample;
import dev.keepone.conformance.SqlEngine;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;

/** Each sample is split over two files. */
class ParquetConformanceTest extends Conformance {
    @AutoClose
    private final Workshop shop;

    ParquetConformanceTest(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
    }

    @Override
    protected boolean keepsInputOrder() {
        return true;
    }

    @Override
    protected int randomCases() {
        return 25;
    }

    ParquetEngine engine(Workshop shop) {
        return shop.engine;
    }

    String[] optionsOfSecondFile() {
        return new String[0];
    }

    @Override
    protected Outcome apply(Sample sample, Rule rule) throws Exception {
        shop.duckDb.load("sample", sample);
        int half = sample.rows().size() / 2;
        shop.write("a.parquet", "FROM sample ORDER BY rowid DESC LIMIT " + half);
        shop.write("b.parquet", "FROM sample ORDER BY rowid DESC OFFSET " + half, optionsOfSecondFile());
        ParquetFiles files = shop.files("a.parquet", "b.parquet");
        engine(shop).run(unranked(rule), files, shop.to("kept.parquet"), Optional.of(shop.to("removed.parquet")));
        Summary summary = engine(shop)
                .run(rule, files, shop.to("kept.parquet"), Optional.empty())
                .summary();
        SqlEngine.Result kept = shop.duckDb.query(shop.from("kept.parquet"));
        return new Outcome(kept.columns(), kept.rows(), shop.rows(shop.from("removed.parquet")), summary);
    }
}
