package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class WritingTest extends Workspace {
    private static final String ROWS = "\"id\",n,v\r\n007,\"a\",1.50\r\n007,b,2\r\n8,,3\r\n";
    private static final String KEPT = "\"id\",n,v\r\n007,\"a\",1.50\r\n8,,3\r\n";
    private static final String REMOVED = "\"id\",n,v\r\n007,b,2\r\n";

    @Test
    void projectionKeepsTheBytesOfCellsAndLeavesRemovedRowsWhole() {
        assertThat(output("run -k id --select v,id,n --drop n --rename '\"x,y\"=v' --removed @old.csv", ROWS))
                .isEqualTo("\"x,y\",\"id\"\r\n1.50,007\r\n3,8\r\n");
        assertThat(path("old.csv")).content().isEqualTo(REMOVED);
    }

    @Test
    void anOptionTakesItsValueAfterAnEqualsSignToo() {
        assertThat(output("run --key=id --select=id,v --rename=w=v --keep=last", ROWS))
                .isEqualTo("\"id\",w\r\n007,2\r\n8,3\r\n");
        assertThat(output("run --help", "")).contains("--key COLUMNS").doesNotContain("--key=");
    }

    @Test
    void aLoneEmptyOrBlankCellIsStillARow() {
        String written = output("run -k id --select n", ROWS + "9, ,4\r\n");
        assertThat(written).isEqualTo("n\r\n\"a\"\r\n\"\"\r\n\" \"\r\n");
        assertThat(output("run", written)).isEqualTo(written);
    }

    @Test
    void shorthandTermsCountInTheOrderTyped() {
        String rows = "k,a,b,c\nx,1,1,\nx,2,2,\nx,0,3,y\n";
        assertThat(output("run -k k --min b --max a", rows)).endsWith("c\nx,1,1,\n");
        assertThat(output("run -k k --max a --min b", rows)).endsWith("c\nx,2,2,\n");
        assertThat(output("run -k k --any c --max a", rows)).endsWith("c\nx,0,3,y\n");
    }

    @Test
    void theRankColumnTakesNoColumnsName() {
        assertThat(output("run -k id --rank-column r --drop n", ROWS))
                .isEqualTo("\"id\",v,r\r\n007,1.50,1\r\n8,3,1\r\n");
        assertThat(error("run -k id --rank-column v", ROWS))
                .isEqualTo("standard input already has a column \"v\". Give --rank-column another name.");
    }

    @Test
    void theExtensionChoosesTheFormatAndNoValueChanges() {
        output("run -k id -o @out.jsonl --removed @old.tsv", ROWS);
        assertThat(path("out.jsonl"))
                .content()
                .isEqualTo("{\"id\":\"007\",\"n\":\"a\",\"v\":\"1.50\"}\n{\"id\":\"8\",\"n\":null,\"v\":\"3\"}\n");
        assertThat(path("old.tsv")).content().isEqualTo("id\tn\tv\r\n007\tb\t2\r\n");
        String json = "{\"a\":1.50,\"b\":\"x\\n\\\"\"}\n{\"c\":[1, 2],\"a\":null}\n";
        output("run -o @out.csv", json);
        assertThat(path("out.csv")).content().isEqualTo("a,b,c\n1.50,\"x\n\"\"\",\n,,\"[1, 2]\"\n");
        assertThat(output("run --drop b --rename z=a", json)).isEqualTo("{\"z\":1.50}\n{\"c\":[1, 2],\"z\":null}\n");
        assertThat(error("run -o @out.xlsx", ROWS))
                .startsWith("Cannot write out.xlsx, since keepone writes no workbooks");
    }

    @Test
    void inPlaceKeepsPermissionsLinksAndEveryBackup() throws IOException {
        Path file = write("in.csv", ROWS);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Files.createSymbolicLink(path("link.csv"), file);
        write("in.csv.bak", "earlier");
        assertThat(keepone("run @link.csv -k id --in-place").errors()).endsWith("The original is in.csv.1.bak.\n");
        assertThat(path("link.csv")).isSymbolicLink().content().isEqualTo(KEPT);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
        assertThat(path("in.csv.bak")).hasContent("earlier");
        assertThat(path("in.csv.1.bak")).content().isEqualTo(ROWS);
    }

    @Test
    void removedRowsOfAPrivateFileArePrivate() throws IOException {
        Files.setPosixFilePermissions(write("in.csv", ROWS), PosixFilePermissions.fromString("rw-------"));
        output("run @in.csv -k id --in-place --removed @old.csv", "");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path("old.csv"))))
                .isEqualTo("rw-------");
    }

    @Test
    void inPlaceKeepsCompression() throws IOException {
        output("run -o @in.csv.gz", ROWS);
        output("run @in.csv.gz -k id --in-place", "");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(path("in.csv.gz")))) {
            assertThat(in).hasContent(KEPT);
        }
    }

    @Test
    void noInputIsOverwrittenUnderAnyName() throws IOException {
        Path file = write("in.csv", ROWS);
        Files.createLink(path("hard.csv"), file);
        for (String option : new String[] {
            "-o @./in.csv", "-o @hard.csv", "--removed @in.csv", "--report @in.csv", "--in-place --removed @in.csv"
        }) {
            assertThat(error("run @in.csv " + option, "")).contains("is also the input in.csv");
        }
        assertThat(error("run @in.csv -o @new.csv --removed @./new.csv", "")).contains("are one file");
        assertThat(file).content().isEqualTo(ROWS);
        assertThat(files()).containsExactlyInAnyOrder("in.csv", "hard.csv");
    }

    @Test
    void aFailedRunLeavesEveryFileAsItWas() {
        write("in.csv", ROWS);
        write("out.csv", "earlier");
        for (String failing :
                new String[] {"--max-removed 0", "--max-removed 33%", "--max nothing", "--report @no/report.json"}) {
            assertThat(keepone("run @in.csv -k id -o @out.csv --removed @old.csv " + failing)
                            .errors())
                    .endsWith("Nothing was changed.\n");
        }
        assertThat(path("out.csv")).hasContent("earlier");
        assertThat(files()).containsExactlyInAnyOrder("in.csv", "out.csv");
    }
}
