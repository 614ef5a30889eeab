package dev.keepone.cli;

import static dev.keepone.cli.Book.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.api.Dedup;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class WorkbookTest extends Workspace {
    private static final String ROWS = row("A1", "id", "n") + row("A2", "1", "a") + row("A3", "1", "b");

    private String read(Book book, String options) {
        write("in.xlsx", book.bytes());
        return output("run @in.xlsx " + options, "");
    }

    private String refusal(Book book, String options) {
        write("in.xlsx", book.bytes());
        return error("run @in.xlsx " + options, "");
    }

    @Test
    void everyKindOfCellBecomesItsText() {
        Book book = new Book()
                .strings("<si><t>Zoë, \"Z\" &amp; 😀</t></si><si>\n<r><t>東</t></r>\n<r><rPr><b/></rPr><t>京</t></r>"
                        + "<rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D_\nb_x005F_x0041_</t></si><si><t/></si>")
                .rows(
                        row("A1", "a", "b", "c", "d"),
                        row("A2", "t='s'><v>0</v>", "t='s'><v>1</v>", "t='s'><v>2</v>", "t='s'><v>3</v>"),
                        row("A3", "s='1'><v>45322</v>", "s='2'><v>501</v>", "t='b'><v>1</v>", "t='e'><v>#REF!</v>"),
                        row("A4", "><f>1+1</f><v>2</v>", "t='str'><f>\"\"</f><v></v>", "t='b'><f>1=2</f><v>0</v>"),
                        "<row hidden='1'><c/><c t='d'><v>2024-01-31T09:05:00</v></c></row>");
        assertThat(read(book, "")).isEqualTo("""
a,b,c,d
"Zoë, ""Z"" & 😀",東京,"a\r
b_x0041_",
2024-01-31,00501,TRUE,#REF!
2,,FALSE,
,2024-01-31 09:05:00,,
""");
        assertThat(read(book.settings("<workbookPr date1904='1'/><extLst><ext><workbookPr/></ext></extLst>"), ""))
                .contains("2028-02-01");
    }

    @Test
    void aTextIsTheSameWhereverItIsStored() {
        Random random = new Random(1);
        List<String> xml = List.of(
                "a", "_x", "é", " ", ",", "\"", "&lt;", "_x000A_", "_x005F_x0041_", "<![CDATA[&]]>", "$1", "😀");
        List<String> read = List.of("a", "_x", "é", " ", ",", "\"", "<", "\n", "_x0041_", "&", "$1", "😀");
        for (int count : new int[] {1, 256, 257, 3000}) {
            StringBuilder shared = new StringBuilder();
            List<String> rows = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int index = 0; index < count; index++) {
                List<Integer> pieces =
                        random.ints(random.nextInt(5), 0, xml.size()).boxed().toList();
                String stored = pieces.stream().map(xml::get).collect(Collectors.joining()) + "-" + index;
                String text = pieces.stream().map(read::get).collect(Collectors.joining()) + "-" + index;
                String item = "<r><t>" + stored + "</t></r><rPh><t>guide</t></rPh>";
                shared.append("<si>" + item + "</si>");
                rows.add("<row><c t='s'><v>" + index + "</v></c><c t='inlineStr'><is>" + item
                        + "</is></c><c t='str'><v>" + stored + "</v></c></row>");
                String cell = text.matches("(?s).*[,\"\n].*") ? '"' + text.replace("\"", "\"\"") + '"' : text;
                expected.add(cell + "," + cell + "," + cell + "\n");
            }
            Collections.shuffle(rows, new Random(count));
            Collections.shuffle(expected, new Random(count));
            Book book = new Book().strings(shared.toString()).rows(row("A1", "a", "b", "c"), String.join("", rows));
            assertThat(read(book, "--header-line 1")).isEqualTo("a,b,c\n" + String.join("", expected));
        }
    }

    @Test
    void sharedStringsAreCheckedToTheirEnd() throws IOException {
        Book book = new Book().strings("<si><t>a</t></si>".repeat(1000)).rows(ROWS, row("A4", "t='s'><v>0</v>"));
        byte[] whole = book.bytes();
        whole[new String(whole, ISO_8859_1).lastIndexOf("xl/sharedStrings") - 30]++;
        Files.write(path("in.xlsx"), whole);
        assertThat(error("run @in.xlsx", "")).contains("\"xl/sharedStrings.xml\" has the wrong size or checksum");
        for (String index : new String[] {"1", "-1", "x"}) {
            assertThat(refusal(
                            new Book().strings("<si><t>a</t></si>").rows(ROWS, row("A4", "t='s'><v>" + index + "</v>")),
                            ""))
                    .contains("its content is not valid");
        }
    }

    @Test
    void aFormulaThatWasNeverCalculatedStopsTheRun() {
        assertThat(refusal(new Book().rows(ROWS, row("B4", "><f>A2</f><v/>")), ""))
                .isEqualTo("in.xlsx, row 4: the formula in B4 has no value, since no spreadsheet has calculated it."
                        + " Open the workbook in Excel or LibreOffice, recalculate it and save it.");
        Book zero = new Book().rows(ROWS, row("B4", "><f>A2</f><v>0</v>"));
        assertThat(read(zero, "")).endsWith(",0\n");
        assertThat(refusal(zero.settings("<calcPr fullCalcOnLoad='1'/>"), "")).contains("B4 has only a stand-in 0");
    }

    @Test
    void aTableMayBeAnywhereUnderATitle() {
        for (String title :
                new String[] {"", row("A1", "Orders"), row("C2", "Orders"), row("B1", "Sales", "", "", "", "", "p. 1")
                }) {
            Book book = new Book()
                    .rows(title, row("C4", "id", "n"), row("C5", "1", "a"), row("C8", "1", "a"), row("C9", "2"));
            for (String options : new String[] {"", "-k id", "--header-line 4"}) {
                assertThat(read(book, options)).as(title + options).isEqualTo("id,n\n1,a\n2,\n");
            }
        }
        assertThat(read(new Book().rows(row("B2", "1"), row("B3", "1", "x")), "--no-header -k 1"))
                .isEqualTo("1,\n");
    }

    @Test
    void aMergedCellBelongsToEachOfItsRows() {
        String rows = row("A1", "Stock")
                + row("A2", "shop", "item")
                + row("A3", "x", "1")
                + row("B4", "2")
                + row("A5", "y", "1")
                + row("B6", "2")
                + row("B7", "3");
        String merges =
                "<mergeCells><mergeCell ref='A5:A6'/><mergeCell ref='A1:B1'/><mergeCell ref='A3:A4'/></mergeCells>";
        assertThat(read(new Book().sheet("s", "visible", rows, merges), "-k shop,item"))
                .isEqualTo("shop,item\nx,1\nx,2\ny,1\ny,2\n,3\n");
    }

    @Test
    void placesAreTheSheetsRows() {
        Book book = new Book()
                .rows(row("A1", "Two\nlines"), row("A3", "id", "n"), row("A4", "1", "a\nb\nc"), row("A9", "1", "5"));
        assertThat(refusal(book, "-k id --max n --header-line 3"))
                .startsWith(
                        "in.xlsx, row 9: the order column \"n\" has \"5\" here but \"a\\nb\\nc\" at in.xlsx, row 4.");
        assertThat(keepone("check @in.xlsx -k id").out()).isEqualTo("id = \"1\": 2 rows, at rows 4, 9\n");
        assertThat(output("find @in.xlsx -k id", "")).containsPattern("remove +9 ");
    }

    @Test
    void aNumbersDecimalMarkIsNotInDoubt() {
        assertThat(read(
                        new Book().rows(row("B1", "id", "n"), row("B2", "1", "1.234"), row("B3", "1", "999")),
                        "-k id --max n"))
                .isEqualTo("id,n\n1,999\n");
    }

    @Test
    void aSheetIsChosenOnlyWhenThereIsNoDoubt() {
        Book book =
                new Book().sheet("Blank", "<row r='1'><c r='A1' s='1'/></row>").sheet("Data", ROWS);
        assertThat(read(book.sheet("Lists", "hidden", row("A1", "list"), ""), "-k id"))
                .isEqualTo("id,n\n1,a\n");
        assertThat(refusal(book.sheet("1", row("A1", "other")), ""))
                .isEqualTo("in.xlsx has data in several sheets: \"Data\", \"1\". Choose one with --sheet.");
        assertThat(read(book, "--sheet 2 -k id")).isEqualTo("id,n\n1,a\n");
        assertThat(read(book, "--sheet 1")).isEqualTo("other\n");
        assertThat(read(book, "--sheet lists")).isEqualTo("list\n");
        assertThat(read(book, "--sheet Blank")).isEmpty();
        assertThat(refusal(book, "--sheet 3")).startsWith("in.xlsx has hidden sheets, so --sheet 3 could mean");
        assertThat(refusal(book, "--sheet 9"))
                .isEqualTo("in.xlsx has no sheet \"9\". Its sheets are \"Blank\", \"Data\", \"Lists\", \"1\". Give a"
                        + " name, or a number from 1.");
        assertThat(error("run --sheet 1", "a\n"))
                .isEqualTo("standard input is not a workbook, so it takes no --sheet.");
    }

    @Test
    void aLargeSheetMayBePackedAndReadBesideText() throws IOException {
        String rows = IntStream.range(2, 30_000)
                .mapToObj(number -> row("B" + number, "" + number % 20_000, "a,\n" + number))
                .collect(Collectors.joining());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(new Book().rows(row("B1", "id", "n"), rows).bytes());
        }
        write("in.gz", packed.toByteArray());
        assertThat(output("run @in.gz - -k id --keep last", "n;id\nlast;2\n"))
                .startsWith("id,n\n10000,\"a,\n10000\"\n")
                .endsWith("9999,\"a,\n29999\"\n2,last\n")
                .hasLineCount(40_000);
    }

    @Test
    void theOutputIsNeverTextUnderAWorkbooksName() {
        Book book = new Book().rows(ROWS);
        for (String options : new String[] {"-o @out.xlsx", "--removed @out.XLS", "--modify 'drop n' -o @out.ods"}) {
            assertThat(refusal(book, options)).contains(", since keepone writes no workbooks. End the name in .csv");
        }
        for (String options : new String[] {"", "--removed @old.parquet", "--modify 'drop n'"}) {
            assertThat(refusal(book, "--in-place " + options)).startsWith("--in-place cannot replace in.xlsx");
        }
        assertThat(files()).containsExactly("in.xlsx");
        read(book, "-k id -o @out.parquet --removed @old.jsonl");
        assertThat(output("run @out.parquet", "")).isEqualTo("id,n\n1,a\n");
        assertThat(path("old.jsonl")).hasContent("{\"id\":\"1\",\"n\":\"b\"}");
    }

    @Test
    void otherWorkbooksAreNamed() {
        write("old.xls", HexFormat.of().parseHex("d0cf11e0a1b11ae1"));
        assertThat(error("run @old.xls", "")).startsWith("old.xls is an .xls workbook or an encrypted one");
        write("in.ods", Book.zip(Map.of("content.xml", "<a/>")));
        assertThat(error("run @in.ods", "")).startsWith("in.ods is in the OpenDocument (.ods) format");
        write("in.zip", Book.zip(Map.of("a.csv", "a\n")));
        assertThat(error("run @in.zip", "")).startsWith("in.zip is a zip archive, but no .xlsx workbook.");
        assertThat(refusal(new Book().rows(ROWS), "-d ;")).contains("so it takes no -d");
    }

    @Test
    void damageIsNeverReadAsRows() throws IOException {
        assertThat(refusal(new Book().rows(ROWS, "<row>"), "")).contains("its content is not valid");
        assertThat(refusal(new Book().rows(ROWS, ROWS), "")).contains("has row 1 after row 3");
        assertThat(refusal(new Book().rows(ROWS, row("A4", "t='s'><v>0</v>")), ""))
                .contains("its content is not valid");

        byte[] whole = new Book().rows(ROWS).bytes();
        write("in.xlsx", Arrays.copyOf(whole, whole.length - 30));
        assertThat(error("run @in.xlsx", "")).startsWith("in.xlsx is damaged: it is cut short");
        // In the archive's directory, the checksum is 30 bytes before the name.
        whole[new String(whole, ISO_8859_1).lastIndexOf("xl/worksheets/") - 30]++;
        Files.write(path("in.xlsx"), whole);
        assertThat(error("run @in.xlsx", "")).contains("has the wrong size or checksum");
    }

    @Test
    void aSheetCanBeMergedIntoATable() throws SQLException {
        write("in.xlsx", new Book().sheet("a", row("A1", "x")).sheet("b", ROWS).bytes());
        String url = "jdbc:sqlite:" + path("db");
        try (Connection connection = DriverManager.getConnection(url);
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE TABLE t (id INTEGER PRIMARY KEY, n TEXT)");
            output("merge @in.xlsx --sheet b --db " + url + " --into t -k id --max n --apply", "");
            try (ResultSet rows = sql.executeQuery("SELECT group_concat(id || n) FROM t")) {
                assertThat(rows.getString(1)).isEqualTo("1b");
            }
        }
    }

    @Test
    void theJavaApiTakesASheet() {
        write("in.xlsx", new Book().sheet("a", row("A1", "x")).sheet("b", ROWS).bytes());
        Dedup.byKey("id").onFiles(path("in.xlsx")).sheet("b").headerLine(1).writeTo(path("out.csv"));
        assertThat(path("out.csv")).hasContent("id,n\n1,a\n");
    }
}
