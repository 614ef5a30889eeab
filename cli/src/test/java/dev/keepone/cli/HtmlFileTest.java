package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Where a page goes, and what it never replaces. */
class HtmlFileTest extends Workspace {
    private static final String ROWS = "k,v\n1,a\n1,b\n";
    private static final String SCRIPT = "remdup -key k";

    @BeforeEach
    void writeInputs() {
        write("in.csv", ROWS);
        write("job.osh", SCRIPT);
    }

    @Test
    void aTieAmongExactCopiesIsNoWarning() {
        String text = "k,t,v\n1,1,a\n1,1,a\n2,1,a\n2,2,b\n";
        assertThat(output("find -k k --max t --html -", text)).doesNotContain("the best rows tie");
        assertThat(output("find -k k --max t --html -", text + "2,2,c\n"))
                .contains("In 1 key with rows that conflict, the best rows tie");
    }

    @Test
    void changesNothingOfWhatIsPrinted() {
        assertThat(keepone("find @in.csv -k k --html @page.html")).isEqualTo(keepone("find @in.csv -k k"));
        assertThat(path("page.html")).content().contains("Duplicates in").endsWith("</html>\n");
        assertThat(keepone("inspect @job.osh --json --html @page.html")).isEqualTo(keepone("inspect @job.osh --json"));
        assertThat(path("page.html")).content().contains("Jobs in");
    }

    @Test
    void takesThePlaceOfTheListingOnStandardOutput() {
        assertThat(output("find -k k --html -", ROWS))
                .startsWith("<!DOCTYPE html>")
                .contains("Duplicates in standard input", "2 rows that conflict")
                .endsWith("</html>\n");
        String clash = "The page and the JSON cannot both go to standard output. Give --html a file.";
        assertThat(error("find -k k --html - --report -", ROWS)).isEqualTo(clash);
        assertThat(error("inspect @job.osh --html - --json", "")).isEqualTo(clash);
    }

    @Test
    void readsParquet() {
        output("run @in.csv -o @in.parquet", "");
        assertThat(output("find @in.parquet -k k --html -", ""))
                .contains("2 rows that conflict", ">row</th>", "Columns that disagree most");
    }

    @Test
    void saysWhenNothingIsRepeated() {
        assertThat(output("find @in.csv --html -", ""))
                .contains("No key is repeated")
                .doesNotContain("<table");
        assertThat(output("find --html -", "")).contains("There are no rows.");
    }

    @Test
    void withNoWinnerEveryRowIsRemoved() {
        assertThat(output("find @in.csv -k k --keep none --html -", ""))
                .contains("None is kept.")
                .doesNotContain("✓");
    }

    @Test
    void neverReplacesAnInputOrAnotherOutput() throws IOException {
        Files.createSymbolicLink(path("link.html"), path("in.csv"));
        assertThat(error("find @in.csv -k k --html @link.html", ""))
                .startsWith("The output link.html is also the input in.csv.");
        assertThat(error("find @in.csv -k k --html @out --report @out", ""))
                .startsWith("The outputs out and out are one file.");
        assertThat(error("inspect @. --html @job.osh", "")).startsWith("The output job.osh is also the input");
        assertThat(path("in.csv")).hasContent(ROWS);
        assertThat(path("job.osh")).hasContent(SCRIPT);
        assertThat(files()).containsExactlyInAnyOrder("in.csv", "job.osh", "link.html");
    }

    @Test
    void takenForASwitchItLeavesTheFirstFileAlone() {
        write("first.csv", ROWS);
        String refusal =
                "--html would replace first.csv, which is not an HTML page. Give it the name of the page to write, as in --html report.html.";
        assertThat(error("find --html @first.csv @in.csv -k k", "")).isEqualTo(refusal);
        assertThat(error("inspect --html @first.csv @job.osh", "")).isEqualTo(refusal);
        assertThat(path("first.csv")).hasContent(ROWS);
    }

    @Test
    void aFailureLeavesTheEarlierPage() throws IOException {
        output("find @in.csv -k k --html @page.html", "");
        String earlier = Files.readString(path("page.html"));
        assertThat(error("find -k k --html @page.html", ROWS + "2,\"open")).contains("line 4");
        assertThat(keepone("inspect @missing.dsx --html @page.html").status()).isEqualTo(2);
        assertThat(path("page.html")).hasContent(earlier);
        assertThat(files()).containsExactlyInAnyOrder("in.csv", "job.osh", "page.html");
    }

    @Test
    void namesTheExportsThatCouldNotBeRead() {
        Outcome outcome = keepone("inspect @job.osh @missing.dsx --html -");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).contains("remdup", "Cannot read missing.dsx");
    }

    @Test
    void aJobsLoginStaysOut() {
        write(
                "job.osh",
                "remdup -key k -password hunter2"
                        + " | orawrite -dboptions '{user=scott,password=hunter2,x=[&PWD]}' -table u");
        assertThat(output("inspect @job.osh --param PWD=hunter2 --html -", ""))
                .contains("orawrite", "Its option -password has no translation.")
                .doesNotContain("hunter2", "scott");
    }

    @Test
    void aPasswordInsideACellStaysOut() {
        String rows = """
                {"k":1,"login":{"password":"hunter2"},"link":"Server=db;Pwd=hunter3","note":"forgot password"}
                {"k":1,"login":[{"apiKey":"hunter4"}],"link":"{'secret': hunter5}","note":"other"}
                """;
        assertThat(output("find -k k --html -", rows))
                .contains("forgot password", "hidden")
                .doesNotContain("hunter");
    }

    @Test
    void isAsPrivateAsItsInput() throws IOException {
        Files.setPosixFilePermissions(path("in.csv"), PosixFilePermissions.fromString("rw-------"));
        output("find @in.csv -k k --html @page.html", "");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path("page.html"))))
                .isEqualTo("rw-------");
    }

    @Test
    void staysSmallHoweverMuchIsListed() {
        String cells = ("," + "\u200b".repeat(150) + "#").repeat(30) + "\n";
        StringBuilder rows = new StringBuilder();
        for (int row = 0; row < 400; row++) {
            rows.append(row % 4).append(cells.replace("#", Integer.toString(row)));
        }
        output("find --no-header -k 1 --groups 100 --rows 1000 --html @page.html", rows.toString());
        assertThat(path("page.html"))
                .content()
                .contains("more rows to remove", "3 more repeated keys", "The page is full.");
        assertThat(path("page.html").toFile().length()).isLessThan(2_000_000);
    }

    @Test
    void sparkRefusesAtOnce() {
        assertThat(error("find @in.csv --engine spark --html @page.html", ""))
                .startsWith("--html does not work with --engine spark.");
    }
}
