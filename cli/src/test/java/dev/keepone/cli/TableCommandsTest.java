package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.api.Dedup;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableCommandsTest extends Workspace {
    private static final String RULE = " -k k --max at";

    private String url;
    private String db;

    @BeforeEach
    void createOrders() throws SQLException {
        url = "jdbc:sqlite:" + path("sales.db");
        db = " --db " + url;
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders (k INT, at INT, note TEXT)");
            statement.execute("INSERT INTO orders VALUES (1, 1, 'old'), (1, 2, 'a,\"b\"'), (2, 1, ''), (3, 1, NULL)");
        }
    }

    private String onTable(String command) {
        return command + db + " --table orders" + RULE;
    }

    @Test
    void plansAppliesListsAndUndoes() throws IOException {
        assertThat(output(onTable("find"), "")).isEqualTo("""
                k = "1": 2 rows that conflict; the highest at wins
                          rank  at  note
                  keep    1     2   a,"b"
                  remove  2     1   old

                """);
        Outcome plan = keepone(onTable("run"));
        assertThat(plan.out()).contains("remove  2", "Strategy: delete.", "BEGIN IMMEDIATE;");
        assertThat(plan.errors()).contains("would keep 3, remove 1", "Add --apply");
        Outcome check = keepone(onTable("check"));
        assertThat(List.of(check.status(), check.out())).containsExactly(1, "k = \"1\": 2 rows\n");

        output(onTable("run") + " --apply --report @report.json", "");
        String run = Files.readString(path("report.json")).replaceAll("(?s).*\"run_id\" : \"([^\"]+).*", "$1");
        assertThat(keepone(onTable("check")).status()).isZero();
        assertThat(output("history" + db, "")).contains(run, "main.orders  delete  applied");
        output("undo " + run + db, "");
        assertThat(keepone(onTable("check")).status()).isOne();
        output("purge " + run + db, "");
        assertThat(output("history" + db, "")).contains("purged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb"})
    void whatIsWrittenFromAPrivateDatabaseIsPrivate(String engine) throws IOException, SQLException {
        Path file = path("private." + engine);
        String address = "jdbc:" + engine + ":" + file;
        Set<PosixFilePermission> owner = PosixFilePermissions.fromString("rw-------");
        try (Connection connection = DriverManager.getConnection(address);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 1 AS k");
            Files.setPosixFilePermissions(file, owner);
            Dedup.byKey("k").onTable(connection, "t").findAsHtml(path("api.html"), 1, 1);
        }
        output("run --db " + address + " --table t -k k -o @rows.csv", "");
        output("find --db " + address + " --table t -k k --html @page.html", "");

        for (String name : List.of("api.html", "rows.csv", "page.html")) {
            assertThat(Files.getPosixFilePermissions(path(name))).as(name).isEqualTo(owner);
        }
    }

    @Test
    void modifyShapesACopyAndIsRefusedInPlace() throws IOException, SQLException {
        String modify = " --modify 'KEEP at; id = k'";
        assertThat(output(onTable("run") + " -o -" + modify, "").lines())
                .containsExactlyInAnyOrder("at,id", "2,1", "1,2", "1,3");
        write("rule.yaml", output("rule" + RULE + modify, ""));
        String fromFile = db + " --table orders --rule @rule.yaml";
        output("run" + fromFile + " --into clean", "");
        assertThat(keepone("check" + db + " --table clean -k id").status()).isZero();
        assertThat(output("find" + fromFile, "")).isEqualTo(output(onTable("find"), ""));
        assertThat(keepone("check" + fromFile).status()).isOne();
        for (String command : List.of(
                "run" + fromFile,
                "run --apply" + fromFile,
                onTable("run") + " --apply" + modify,
                "merge --from orders --into clean --apply" + db + RULE + modify)) {
            assertThat(error(command, "")).contains("keeps its columns", "keepone run --into NAME");
        }

        String duckDb = "jdbc:duckdb:" + path("sales.duckdb");
        try (Connection connection = DriverManager.getConnection(duckDb);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS FROM (VALUES ('x')) AS given(v)");
            statement.execute(
                    "CREATE TABLE big AS SELECT range AS k, IF(range = 299999, 'x', '1') AS v FROM range(300000)");
        }
        String export = "run --db " + duckDb + " --table t -o @out.jsonl --modify ";
        assertThat(error(export + "v:int8=v", "")).contains("cannot become the int8");
        for (String target : List.of("-o @out.jsonl", "--into clean")) {
            assertThat(error(
                            "run --db " + duckDb + " --table big -k k --modify 'v:int8=handle_null(v, 0)' " + target,
                            ""))
                    .startsWith("In the stage \"modify\", a value of \"v\" cannot become the int8 \"v\": x. Correct");
        }
        assertThat(path("out.jsonl")).doesNotExist();
        assertThat(keepone(export + "'v:nullable int8=v; n=string_length(v)'").errors())
                .contains("modify: 1 value was made null");
        assertThat(Files.readString(path("out.jsonl"))).isEqualTo("{\"v\":null,\"n\":1}\n");
    }

    @Test
    void sqlTakesItsDialectAndColumnsFromTheDatabase() throws SQLException {
        String select = output(onTable("sql"), "").strip();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement();
                ResultSet rows =
                        statement.executeQuery("SELECT COUNT(*), SUM(at) FROM (" + select.replaceAll(";$", "") + ")")) {
            assertThat(rows.next()).isTrue();
            assertThat(List.of(rows.getInt(1), rows.getInt(2))).containsExactly(3, 4);
        }
        assertThat(select).contains("note");
        assertThat(error(onTable("sql") + " --dialect oracle", "")).startsWith("The database speaks sqlite.");
    }

    @Test
    void streamsSurvivorsToAFile() {
        assertThat(output(onTable("run") + " -o -", "").lines())
                .containsExactlyInAnyOrder("k,at,note", "1,2,\"a,\"\"b\"\"\"", "2,1,\"\"", "3,1,");
        output(onTable("run") + " --drop at -o @out.jsonl.gz", "");
        assertThat(output("run @out.jsonl.gz", "").lines())
                .containsExactlyInAnyOrder(
                        "{\"k\":1,\"note\":\"a,\\\"b\\\"\"}", "{\"k\":2,\"note\":\"\"}", "{\"k\":3,\"note\":null}");
        assertThat(error(onTable("run") + " -o @sales.db", "")).contains("is also the input");
        assertThat(error(onTable("run") + " --max-removed 0 -o @no.csv", "")).contains("--max-removed");
        assertThat(path("no.csv")).doesNotExist();
    }

    @Test
    void quotesAndEscapesOnlyWhatNeedsIt() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 'more than a word, long' AS \"a\"\"\", 'x' || char(9) AS b,"
                    + " char(12288, 32) AS c, ' é\\' AS d, 'x' || char(13) AS e, '' AS f, NULL AS g");
        }
        String export = "run" + db + " --table t -o ";
        assertThat(output(export + "-", ""))
                .isEqualTo("\"a\"\"\",b,c,d,e,f,g\n\"more than a word, long\",x\t,\"\u3000 \", é\\,\"x\r\",\"\",\n");
        assertThat(output(export + "- --select g", "")).isEqualTo("g\n\"\"\n");
        output(export + "@out.tsv", "");
        assertThat(path("out.tsv"))
                .content(UTF_8)
                .endsWith("\nmore than a word, long\t\"x\t\"\t\"\u3000 \"\t é\\\t\"x\r\"\t\"\"\t\n");
        output(export + "@out.jsonl", "");
        assertThat(path("out.jsonl"))
                .content(UTF_8)
                .isEqualTo("{\"a\\\"\":\"more than a word, long\",\"b\":\"x\\t\",\"c\":\"\u3000 \",\"d\":\" é\\\\\","
                        + "\"e\":\"x\\r\",\"f\":\"\",\"g\":null}\n");
    }

    @Test
    void textThatIsNotUtf8KeepsItsBytesOrIsRefused() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT char(65533) AS a, CAST(x'e174e9' AS TEXT) AS b");
        }
        String export = "run" + db + " --table t -o ";
        output(export + "@out.csv --select b", "");
        assertThat(path("out.csv")).hasBinaryContent(new byte[] {'b', '\n', (byte) 0xE1, 't', (byte) 0xE9, '\n'});
        assertThat(error(export + "@out.jsonl", "")).startsWith("Column 2 of the result holds text that is not UTF-8");
        assertThat(path("out.jsonl")).doesNotExist();
        output(export + "@out.jsonl --select a", "");
        assertThat(path("out.jsonl")).content(UTF_8).isEqualTo("{\"a\":\"\uFFFD\"}\n");
    }

    @Test
    void theRehearsalRunsOnBothEmbeddedEngines() throws IOException {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        Path directory = Files.createDirectory(path("rehearsal"));
        DatabaseRehearsal.run(
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), said), directory);
        assertThat(said.toString(UTF_8))
                .doesNotContain("keepone:")
                .containsPattern("(?s)Built and verified.*Built and verified");
    }

    @Test
    void mergesFilesOfManyBlocks() {
        output(onTable("run") + " --into clean --enforce", "");
        String merge = db + " --into clean" + RULE;
        write(
                "batch.csv",
                IntStream.range(0, 30_000)
                        .mapToObj(row -> row / 2 + ";" + row % 2 + ";\"two\nlines of text\"\n")
                        .collect(joining("", "K;at;note\n", "")));
        assertThat(keepone("merge @batch.csv" + merge).errors()).contains("Would insert 14,997 rows, update 0");
        assertThat(keepone("merge @batch.csv --apply" + merge).errors())
                .contains("Inserted 14,997 rows", "keepone undo");
        assertThat(keepone("merge --apply" + merge, "{\"k\":1}\n{\"k\":2,\"at\":9}\n")
                        .errors())
                .contains("Inserted 0 rows, updated 1 and left 1 unchanged.");
        assertThat(error("merge --apply" + merge, "k,at\n1,2\nx,3\n"))
                .isEqualTo("standard input, line 3: the column \"k\" is INT and takes a whole number, not \"x\".");
    }

    @Test
    void hidesAPasswordTypedInTheWrongPlace() {
        assertThat(error("history" + db + " postgres://me:hunter2@127.0.0.1/x", ""))
                .doesNotContain("hunter2");
        assertThat(error("run --debug jdbc:postgresql://127.0.0.1/x?password=hunter2", ""))
                .doesNotContain("hunter2");
    }
}
