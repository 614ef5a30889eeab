package dev.keepone.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Summary;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Schema;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule from each kind of file, on text, Parquet, a table, printed SQL and objects. */
class EveryBackEndTest {
    private static final String ROWS = """
            id,shop,item,cost
            1,north,tea,9.50
            2,north,tea,10.25
            3,north,tea,10.25
            4,North,tea,
            5,south,jam,
            6,south,jam,
            7,,,1.00
            8,,,2.00
            """;

    private static final Schema SCHEMA = new Schema(
            List.of(
                    Column.of("id", "integer").notNull(),
                    Column.of("shop", "varchar"),
                    Column.of("item", "varchar"),
                    Column.of("cost", "decimal(9,2)")),
            List.of("id"));

    record Sale(int id, String shop, String item, BigDecimal cost) {}

    @TempDir
    Path directory;

    private Connection connection;
    private Path csv;

    @BeforeEach
    void store() throws Exception {
        csv = Files.writeString(directory.resolve("sales.csv"), ROWS);
        connection = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement sql = connection.createStatement()) {
            sql.execute("CREATE TABLE sales (id integer PRIMARY KEY, shop varchar, item varchar, cost decimal(9,2))");
            sql.execute("COPY sales FROM '" + csv + "' (HEADER)");
            sql.execute("COPY sales TO '" + directory.resolve("sales.parquet") + "'");
        }
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3 4 5 8 | {"name": "Deduplicate", "properties": {"uniqueFields": "shop,item", "filterOperation": "cost:max"}}
            1 4 5 7 | {"name": "Deduplicate", "properties": {"uniqueFields": "shop,item", "filterOperation": "cost:any"}}
            3 4 6 8 | {"name": "Deduplicate", "properties": {"uniqueFields": "shop,item", "filterOperation": "cost:last"}}
            2 4 5 8 | {"columns": ["shop", "item"], "sort_columns": "cost"}
            2 5 7 8 | {key: [shop, item], ignore-case: [shop], max: cost}
            """)
    void givesTheSameSurvivors(String ids, String file) throws Exception {
        Dedup loaded = Dedup.load(Files.writeString(directory.resolve("rule"), file));
        List<Integer> expected = Stream.of(ids.split(" ")).map(Integer::valueOf).toList();
        assertThat(Dedup.load(Files.writeString(directory.resolve("printed"), loaded.toYaml()))
                        .rule())
                .isEqualTo(loaded.rule());
        assertThat(ids(loaded.onFiles(csv))).isEqualTo(expected);
        Path parquet = directory.resolve("kept.parquet");
        loaded.onFiles(directory.resolve("sales.parquet")).writeTo(parquet);
        assertThat(ids("FROM '" + parquet + "'")).isEqualTo(expected);
        assertThat(ids(loaded.sql(Dialect.DUCKDB, "sales")
                        .schema(SCHEMA)
                        .select()
                        .text()))
                .isEqualTo(expected);
        assertThat(loaded.onObjects(Sale.class)
                        .run(ROWS.lines().skip(1).map(EveryBackEndTest::sale))
                        .kept())
                .extracting(Sale::id)
                .isEqualTo(expected);
        TableJob table = loaded.onTable(connection, "sales");
        String run = table.apply().run().orElseThrow().id();
        assertThat(ids("FROM sales")).isEqualTo(expected);
        table.undo(run);
        assertThat(ids("FROM sales")).hasSize(8);
    }

    @Test
    void replacesAFileAndKeepsTheOriginal() {
        FileJob.Replaced replaced = Dedup.byKey("item").onFiles(csv).inPlace();
        assertThat(replaced.summary()).isEqualTo(new Summary(8, 4, 4, 2, 2, 0));
        assertThat(replaced.backup().orElseThrow()).hasContent(ROWS);
    }

    @Test
    void theKeyMayBeEveryOtherColumn() {
        Path out = directory.resolve("out.csv");
        Dedup.byAllExcept("id", "cost").select("id").onFiles(csv).writeTo(out);
        assertThat(out).hasContent("id\n1\n4\n5\n7\n8\n");
    }

    @Test
    void ranksTheLosersToo() {
        Path out = directory.resolve("out.csv");
        Summary summary = Dedup.byKey("item")
                .max("cost")
                .select("id")
                .rankAllRows("place")
                .onFiles(csv)
                .writeTo(out);
        assertThat(out).hasContent("id,place\n1,3\n2,1\n3,2\n4,4\n5,1\n6,2\n7,1\n8,1\n");
        assertThat(summary.rowsRemoved()).isEqualTo(4);
    }

    @Test
    void refusesToWriteOverAnInput() {
        assertThatThrownBy(() -> Dedup.byKey("item").onFiles(csv).writeTo(csv))
                .hasMessageContaining("is also the input");
        assertThat(csv).hasContent(ROWS);
    }

    @Test
    void readsTextAsItIsTold() throws Exception {
        Files.writeString(csv, "a:NA\na:01/02/2026\na:02/01/2026\n", StandardCharsets.UTF_16LE);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Dedup.byKey("1")
                .max("2")
                .onFiles(csv)
                .delimiter(':')
                .noHeader()
                .encoding(StandardCharsets.UTF_16LE)
                .nullValues("NA")
                .type("2", "timestamp:dmy")
                .memory(1 << 24)
                .threads(1)
                .tempDirectory(directory)
                .writeTo(out);
        assertThat(out.toString(StandardCharsets.UTF_16LE)).isEqualTo("a:01/02/2026\n");
    }

    private static Sale sale(String line) {
        String[] cells = Stream.of(line.split(",", -1))
                .map(cell -> cell.isEmpty() ? null : cell)
                .toArray(String[]::new);
        return new Sale(
                Integer.parseInt(cells[0]), cells[1], cells[2], cells[3] == null ? null : new BigDecimal(cells[3]));
    }

    private static List<Integer> ids(FileJob job) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        job.writeTo(out);
        return out.toString(StandardCharsets.UTF_8)
                .lines()
                .skip(1)
                .map(line -> sale(line).id)
                .toList();
    }

    private List<Integer> ids(String query) throws SQLException {
        List<Integer> ids = new ArrayList<>();
        try (Statement sql = connection.createStatement();
                ResultSet rows = sql.executeQuery("SELECT id FROM (" + query + ") ORDER BY id")) {
            while (rows.next()) {
                ids.add(rows.getInt(1));
            }
        }
        return ids;
    }
}
