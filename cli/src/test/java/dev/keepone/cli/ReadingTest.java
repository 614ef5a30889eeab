package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people and programs write them. */
class ReadingTest extends Workspace {
    private static final String ROWS = "id,name,city\n1,Zoë,Oslo\n2,Bo,Rome\n1,Zoë,Oslo\n";
    private static final String KEPT = "id,name,city\n1,Zoë,Oslo\n2,Bo,Rome\n";

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t", "|"})
    void titlesAreSkippedUnderAnySeparator(String separator) {
        for (String title : new String[] {
            "",
            "Customers\n",
            "Customer list\n\n",
            "Customers,,\n,,\n",
            "\n  \n",
            "sep=,\n",
            "# a\n# b, c\n",
            "Report\nExported:,2 Jan 2024\n",
            "id\n\n",
            "Sales,,\nGenerated,2024-01-01,\n,,\n",
            "Export,2024-01-01,\n"
        }) {
            for (String rule : new String[] {"run", "run -k ID"}) {
                assertThat(output(rule, (title + ROWS).replace(",", separator)))
                        .as(rule + " under " + title)
                        .isEqualTo(KEPT.replace(",", separator));
            }
        }
    }

    @Test
    void aHeaderIsNotTakenForATitle() {
        assertThat(output("run", ",name\na,x\nb,y\na,x\n")).isEqualTo(",name\na,x\nb,y\n");
        assertThat(output("run", "id,,\n1,x,y\n1,x,y\n")).isEqualTo("id,,\n1,x,y\n");
        assertThat(output("run -k tags", "tags\na|b\nc|d\na|b\n")).isEqualTo("tags\na|b\nc|d\n");
        assertThat(error("run -k x", "a,b\nx,y\nx,z\n")).contains("what looks like its header lacks one of \"x\"");
        assertThat(error("run", "a,b\nx,y,z\np,q,r\n")).startsWith("standard input, line 2: the row has 3 cells");
    }

    @Test
    void anAmbiguousStartIsNamed() {
        String names = "name\nSmith, Jo\nDoe, Al\nSmith, Jo\n";
        assertThat(error("run", names))
                .isEqualTo(
                        "Cannot tell where the rows of standard input start: its first line may be the header, or a title."
                                + " If the header is \"Smith\", \"Jo\", give --header-line 2. If not, give --header-line 1, and for"
                                + " a single column -d with a character that it does not hold.");
        assertThat(output("run -d tab", names)).isEqualTo("name\nSmith, Jo\nDoe, Al\n");
        assertThat(output("run --header-line 3", names)).isEqualTo("Doe, Al\nSmith, Jo\n");
        assertThat(error("run", "a,b;c\n1,2;3\n"))
                .isEqualTo(
                        "standard input reads as well with the separator ',' as with ';'. Name the right one with -d.");
        assertThat(output("run -k c", "a,b;c\n1,2;3\n4,5;3\n")).isEqualTo("a,b;c\n1,2;3\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Email Address\na@x.org;b@x.org\nc@x.org;d@x.org\na@x.org;b@x.org\n",
                "full name\nSmith,Jo\nSmith,Jo\nDoe,Al\n",
                "Products,,\napple,red,fruit\npear,green,fruit\n",
                "Name,Score,,\nann,math,art,gym\nbo,1,2,3\n"
            })
    void whatMayBeTheHeaderIsNeverSkippedSilently(String text) {
        assertThat(error("check", text)).startsWith("Cannot tell where the rows of standard input start");
    }

    @Test
    void theRulesNamesFindTheHeaderUnderAWideTitle() {
        assertThat(output("run -k id", "Exported Jan 5, 2024\nid,n\n1,a\n1,b\n"))
                .isEqualTo("id,n\n1,a\n");
        assertThat(output("run -k id", "Group by,id,\nid,n,v\n1,a,1\n1,b,2\n")).isEqualTo("id,n,v\n1,a,1\n");
        assertThat(output("run -k n", "People here\nn,m\na,b\na,c\n")).isEqualTo("n,m\na,b\n");
    }

    @Test
    void anAmountInAnotherEncodingIsNotOrderedAsText() {
        write("in.csv", "k,v\n1,£9.50\n1,£10.00\n".getBytes(ISO_8859_1));
        assertThat(error("run @in.csv -k k --max v", "")).contains("line 2", "Give --encoding");
        assertThat(output("run @in.csv -k k --max v --encoding latin1", "")).endsWith("10.00\n");
    }

    @Test
    void withoutAHeaderColumnsAreNumbered() {
        assertThat(output("run --no-header -k 2 --max 1", "1;a\n3;a\n2;b\n")).isEqualTo("3;a\n2;b\n");
    }

    @Test
    void skippedAndShortLinesAreCounted() {
        Outcome outcome = keepone("run -k a --report @report.json", "Title here\n\na,b\n1\n\n \n,\n1,2,,\n");
        assertThat(outcome.out()).isEqualTo("a,b\n1\n,\n");
        assertThat(path("report.json")).content().isEqualToIgnoringWhitespace("""
                        {"rows_read": 3, "rows_kept": 2, "rows_removed": 1, "duplicate_keys": 1, "keyless_rows": 1,
                         "tied_keys": 0, "short_rows": 1, "empty_rows": 1, "title_lines": 2, "blank_lines": 2}""");
    }

    @Test
    void malformedRowsStopTheRunAtTheirLine() {
        assertThat(error("run -k a", "a,b\n\"1\n\",2\n3,4,5\n"))
                .isEqualTo("standard input, line 4: the row has 3 cells for 2 columns; the first extra one is \"5\"."
                        + " A cell that holds a ',' must start with a quote, and double any inside it. Otherwise, give"
                        + " every column a name, or name the separator with -d or the header with"
                        + " --header-line.");
        assertThat(error("run", "a,b\n1,\"open\n2,x\n"))
                .isEqualTo("standard input, line 2: a quote opens a cell here and never closes. Close it, or give"
                        + " --no-quotes if quotes are plain text in this file.");
        assertThat(error("run", "a,b\n1,\"open\n2,\"x\"\n"))
                .startsWith("standard input, line 2: a quote opens a cell here, and more text follows the quote");
        assertThat(output("run --no-quotes -k b", "a,b\n1,\"open\n2,\"open\n")).isEqualTo("a,b\n1,\"open\n");
    }

    @Test
    void quotesThatEncloseNothingAreText() {
        assertThat(output("run -k n", "n\tv\n\"Big\" Jo\t1\nBig Jo\t2\n\"\"\"Big\"\" Jo\"\t3\n\"Big Jo\" \t4\n"))
                .isEqualTo("n\tv\n\"Big\" Jo\t1\nBig Jo\t2\n");
    }

    @Test
    void emptyInputHasNoRows() {
        assertThat(keepone("run -k a", "\n"))
                .isEqualTo(new Outcome(0, "", "Read 0 rows: kept 0, removed 0 (0 duplicate keys).\n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void aByteOrderMarkGivesTheEncodingOfInputAndOutput(String encoding) {
        write("in.csv", ("\ufeff" + ROWS).getBytes(Charset.forName(encoding)));
        output("run @in.csv -k id -o @out.csv", "");
        assertThat(path("out.csv")).hasBinaryContent(("\ufeff" + KEPT).getBytes(Charset.forName(encoding)));
    }

    @Test
    void otherEncodingsPassThroughUntilTheirCharactersMatter() {
        write("in.csv", "Größe\nÄ\nä\nÄ\n".getBytes(ISO_8859_1));
        output("run @in.csv -o @out.csv", "");
        assertThat(path("out.csv")).hasBinaryContent("Größe\nÄ\nä\n".getBytes(ISO_8859_1));
        assertThat(error("run @in.csv --ignore-case", ""))
                .isEqualTo("in.csv, line 2: \"\ufffd\" is not UTF-8, and --ignore-case depends on its characters. Give"
                        + " --encoding, such as windows-1252.");
        assertThat(error("run @in.csv -k Größe", "")).endsWith("Its header is not UTF-8: give --encoding.");
        output("run @in.csv -k größe --ignore-case --encoding windows-1252 -o @out.csv", "");
        assertThat(path("out.csv")).hasBinaryContent("Größe\nÄ\n".getBytes(ISO_8859_1));
    }

    @Test
    void whatIsNotTextIsRefused() {
        write("in.csv", ROWS.getBytes(UTF_16LE));
        assertThat(error("run @in.csv", "")).startsWith("in.csv starts with control characters, so it is not CSV");
        assertThat(error("run @absent.csv", "")).isEqualTo("Cannot read absent.csv: no such file or directory.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zst"})
    void compressedFilesAreReadWholeOrRefused(String extension) throws IOException {
        output("run --rank-column r --all-rows -o @in." + extension, ROWS);
        assertThat(output("run --key-except r --drop r @in." + extension, "")).isEqualTo(KEPT);
        byte[] packed = Files.readAllBytes(path("in." + extension));
        write("cut", Arrays.copyOf(packed, packed.length - 6));
        assertThat(error("run @cut", "")).startsWith("Cannot read cut: ");
    }

    @Test
    void severalFilesAreMatchedByColumnName() {
        write("a.csv", "id,name\n1,a\n2,b");
        write("b.csv", "NAME;Id\r\nb;2\r\nx,y;3\r\n");
        write("empty.csv", "");
        write("c.csv", "id,name,extra\n");
        assertThat(output("run @empty.csv @a.csv @b.csv -", "name,id\n\"q\",4\n"))
                .isEqualTo("id,name\n1,a\n2,b\n3,\"x,y\"\r\n4,\"q\"\n");
        assertThat(error("run @a.csv @c.csv", ""))
                .isEqualTo("c.csv has a column \"extra\" that a.csv lacks. Files read together need the same columns,"
                        + " in any order.");
    }

    @Test
    void jsonRowsCompareByValue() {
        String first = "{\"a\":\"é\",\"b\":{\"x\":1,\"y\":[\"/\"]}}\n";
        String same = "{ \"c\":null, \"b\": {\"y\": [\"\\/\"], \"x\": 1}, \"a\":\"\\u00e9\" }\n";
        String others =
                "{\"a\":\"é\",\"b\":{\"x\":\"1\",\"y\":[\"/\"]}}\n{\"a\":[1]}\n{\"a\":\"[1]\"}\n{\"a\":\"null\"}\n{}\n";
        assertThat(output("run", first + same + others)).isEqualTo(first + others);
    }

    @Test
    void aJsonMemberMayFirstAppearLate() {
        String early = "{\"ID\":1}\n".repeat(50_000);
        assertThat(output("run -k id", early + "{\"id\":1}\n{\"id\":1}\n")).isEqualTo(early + "{\"id\":1}\n");
    }

    @Test
    void malformedJsonStopsTheRunAtItsLine() {
        assertThat(error("run -k a", "{\"a\":1}\n{\"a\":2,\"b\":\"cut\n"))
                .isEqualTo("standard input, line 2: expected a closing quote at byte 16, but the line ends. Each line"
                        + " must hold one whole JSON object.");
        assertThat(error("run", "[{\"a\":1}]")).endsWith("Turn a JSON array into lines first, as with jq -c '.[]'.");
        assertThat(error("run -k a", "{\"a\":1,\"a\":2}"))
                .isEqualTo("standard input, line 1: the object has the member \"a\" twice, so its value is not"
                        + " certain. Remove one.");
    }

    @Test
    void limitsAreStated() {
        String deep = "{\"a\":" + "[".repeat(999) + "]".repeat(999) + "}\n";
        assertThat(output("run", deep + deep)).isEqualTo(deep);
        assertThat(error("run", "{\"a\":" + "[".repeat(100_000))).contains("the limit of 1000 levels of nesting");
        assertThat(error("run", "a,".repeat(100_001))).endsWith("there are more than the limit of 100,000 columns.");
        assertThat(error("run", "a,b\n1,2\n3,\"" + "x\n".repeat(34 << 20)))
                .startsWith("standard input, line 3: the row that starts here is longer than the limit of 64 MiB.");
        String big = "1,\"" + "x\n".repeat(1 << 20) + "\"\n";
        assertThat(output("run --memory 1m", "a,b\n" + big + big)).isEqualTo("a,b\n" + big);
    }
}
