package dev.keepone.parquet;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** Files whose schemas differ in any way are ranked and written by DuckDB. */
class SqlConformanceTest extends ParquetConformanceTest {
    SqlConformanceTest(@TempDir Path folder) throws Exception {
        super(folder);
    }

    @Override
    String[] optionsOfSecondFile() {
        return new String[] {"FIELD_IDS 'auto'"};
    }
}
