package dev.keepone.parquet;

import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Progress;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** With sizes at which a few rows are combined and sifted, and with hashes that mostly collide. */
class SmallTablesConformanceTest extends ParquetConformanceTest {
    SmallTablesConformanceTest(@TempDir Path folder) throws Exception {
        super(folder);
    }

    @Override
    ParquetEngine engine(Workshop shop) {
        return new ParquetEngine(shop.resources, Progress.NONE, new Tuning(64, 32, 1 << 14, 1 << 8, 24, 3));
    }
}
