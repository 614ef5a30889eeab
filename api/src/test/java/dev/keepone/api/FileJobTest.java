package dev.keepone.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileJobTest {
    @TempDir
    Path directory;

    @Test
    void backslashEscapesSaysWhetherABackslashIsText() throws IOException {
        Path input = Files.writeString(directory.resolve("in.tsv"), "id\tnote\n1\tC:\\temp\n1\tlater\n2\t\\N\n");
        Path output = directory.resolve("out.csv");
        FileJob job = Dedup.byKey("id").onFiles(input);
        assertThatThrownBy(() -> job.writeTo(output))
                .isInstanceOf(KeeponeException.class)
                .hasMessageContaining("--escapes");
        assertThat(output).doesNotExist();

        job.backslashEscapes(true).writeTo(output);
        assertThat(output).hasContent("id,note\n1,C:\temp\n2,\n");

        job.backslashEscapes(false).writeTo(output);
        assertThat(output).hasContent("id,note\n1,C:\\temp\n2,\\N\n");
    }

    /** Jackson's own limit is 500 levels. */
    @Test
    void jsonNestedToTheLimitConvertsToParquet() throws IOException {
        String row = "{\"id\":1,\"v\":" + "[".repeat(999) + "]".repeat(999) + "}\n";
        Path input = Files.writeString(directory.resolve("in.jsonl"), row + row);
        Path parquet = directory.resolve("out.parquet");
        assertThat(Dedup.byKey("id").onFiles(input).writeTo(parquet).rowsKept()).isEqualTo(1);
    }
}
