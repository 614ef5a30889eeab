package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ParquetTest extends Workspace {
    private static final String ROWS =
            "FROM (VALUES (1, 5, 'a'), (2, 1, 'x'), (1, 7, 'b'), (1, 7, 'c'), (2, 1, 'x')) t(id, v, n)";

    private void parquet(String name, String query) throws SQLException, IOException {
        Files.createDirectories(path(name).getParent());
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + path(name) + "' (FORMAT parquet)");
        }
    }

    private String roundTrip(String name, String text) throws IOException {
        write(name, text);
        output("run @" + name + " -o @between.parquet", "");
        output("run @between.parquet -o @back-" + name, "");
        return Files.readString(path("back-" + name));
    }

    @Test
    void csvValuesSurviveTheRoundTrip() throws IOException {
        String csv = "id,amount,note\n007,1.50,\"two\nlines, \"\"quoted\"\"\"\n7,,é\n";
        assertThat(roundTrip("in.csv", csv)).isEqualTo(csv);
        assertThat(roundTrip("empty.csv", "id,amount\n")).isEqualTo("id,amount\n");
        assertThat(roundTrip("lone.csv", "id\n\"\"\n1\n")).isEqualTo("id\n\"\"\n1\n");
    }

    @Test
    void jsonValuesSurviveTheRoundTrip() throws IOException {
        String json = """
                {"id":9007199254740993,"price":0.50,"huge":1e400,"mixed":"1","deep":{"a":[1.10,"\\t"]},"ok":true,"s":""}
                {"id":-1,"price":123456789012345678901.25,"huge":2,"mixed":1,"deep":null,"ok":null,"s":"a\\"\\tb"}
                """;
        assertThat(roundTrip("in.jsonl", json)).isEqualTo(json);
    }

    @Test
    void typedValuesBecomeValidJson() throws Exception {
        parquet(
                "in.parquet",
                "SELECT 'nan'::DOUBLE AS a, 0.1::FLOAT AS b, ['inf'::DOUBLE] AS c, ['NaN'] AS d, 0.5::DECIMAL(2, 2) AS e");
        output("run @in.parquet -o @out.jsonl", "");
        assertThat(path("out.jsonl"))
                .hasContent("{\"a\":\"NaN\",\"b\":0.1,\"c\":[\"Infinity\"],\"d\":[\"NaN\"],\"e\":0.50}");
    }

    @Test
    void inPlaceKeepsTheOriginalAndTheGuardStopsIt() throws Exception {
        parquet("o[1]*.parquet", ROWS);
        byte[] original = Files.readAllBytes(path("o[1]*.parquet"));
        assertThat(error("run @o[1]*.parquet -k id --in-place --max-removed 2", ""))
                .startsWith("The rule would remove 3 of 5 rows");
        output("run @o[1]*.parquet -k id --max v --in-place --removed @old.csv --memory 1m", "");
        assertThat(output("run @o[1]*.parquet", "")).isEqualTo("id,v,n\n2,1,x\n1,7,b\n");
        assertThat(path("old.csv")).hasContent("id,v,n\n1,5,a\n1,7,c\n2,1,x\n");
        assertThat(path("o[1]*.parquet.bak")).hasBinaryContent(original);
    }

    @Test
    void findAndCheckSayWhatTheySayOfText() throws Exception {
        parquet("in.parquet", ROWS);
        write("in.csv", "1,5,a\n2,1,x\n1,7,b\n1,7,c\n2,1,x\n");
        parquet("numbered.parquet", "SELECT id AS \"1\", v AS \"2\", n AS \"3\" FROM '" + path("in.parquet") + "'");
        for (String command : new String[] {
            "find -k 1 --max 2 --max 3", "find -k 1 --max 2 --rows 1", "find --keep none", "check -k 1 --groups 1"
        }) {
            Outcome typed = keepone(command + " @numbered.parquet");
            Outcome text = keepone(command + " @in.csv --no-header");
            assertThat(typed.out()).isEqualToNormalizingWhitespace(text.out().replace("line", "row"));
            assertThat(typed.errors()).isEqualTo(text.errors());
        }
    }

    @Test
    void foldersGiveTheirPartitionColumnsAndMatchByName() throws Exception {
        parquet("data/day=01/a.parquet", "SELECT 1 AS id, 'x' AS n FROM range(2)");
        parquet("data/day=02/000000_0", "SELECT 'x' AS n, 1 AS id");
        parquet("data/_temporary/b.parquet", "SELECT 9 AS id");
        assertThat(output("run @data", "")).isEqualTo("id,n,day\n1,x,01\n1,x,02\n");
        assertThat(output("run @data/**/*.parquet", "")).isEqualTo("id,n,day\n1,x,01\n");
        assertThat(keepone("check @data -k id").out()).contains("at rows ", "day=01/a.parquet:2", "day=02/000000_0:1");
        assertThat(error("run @data -o @data/day=01/a.parquet", "")).contains("is also the input");
        assertThat(error("check @data --report @data/day=01/a.parquet", "")).contains("is also the input");
        assertThat(error("run @data --in-place", "")).startsWith("--in-place needs exactly one named file.");
        Files.createDirectory(path("data/_delta_log"));
        assertThat(error("run @data", "")).startsWith("data holds a table with a log (_delta_log)");
    }

    @Test
    void anInfiniteDateIsNotConvertedToANull() throws Exception {
        parquet("in.parquet", "SELECT DATE 'infinity' AS d");
        assertThat(error("run @in.parquet --modify 'y:int32 = year_from_date(d)' -o @out.csv", ""))
                .contains("cannot become", "infinity");
        assertThat(output("run @in.parquet --modify 'e = d'", "")).isEqualTo("e\ninfinity\n");
    }

    @Test
    void wholeNumbersInFolderNamesCompareAsNumbers() throws Exception {
        parquet("data/day=9/a.parquet", "SELECT 1 AS id");
        parquet("data/day=10/a.parquet", "SELECT 1 AS id");
        parquet("data/day=__HIVE_DEFAULT_PARTITION__/a.parquet", "SELECT 1 AS id");
        assertThat(output("run @data -k id --max day", "")).isEqualTo("id,day\n1,10\n");
    }

    @Test
    void aColumnIsTheSameInAnotherCaseAndAWiderInteger() throws Exception {
        parquet("a.parquet", "SELECT 1 AS id, 'a' AS n");
        parquet("b.parquet", "FROM (VALUES (1, 'b'), (5000000000, 'c')) t(\"ID\", n)");
        assertThat(keepone("check @a.parquet @b.parquet -k id").out()).contains("a.parquet:1, b.parquet:1");
        assertThat(output("run @a.parquet @b.parquet -k id", "")).isEqualTo("id,n\n1,a\n5000000000,c\n");
    }

    @Test
    void aFileOfFewKeysHasTheSameSurvivorsUnsifted() throws Exception {
        parquet("in.parquet", "SELECT CASE WHEN range < 4998 THEN range % 2 END AS id, range AS v FROM range(5000)");
        Outcome outcome = keepone("run @in.parquet -k id --max v");
        assertThat(outcome.out()).isEqualTo("id,v\n0,4996\n1,4997\n,4998\n,4999\n");
        assertThat(outcome.errors()).contains("removed 4,996 (2 duplicate keys)", "2 rows had no key");
    }

    @Test
    void refusesWhatCouldChangeAValue() throws Exception {
        parquet("a.parquet", "SELECT 1 AS id");
        parquet("b.parquet", "SELECT '01' AS id");
        write("c.csv", "id\n1\n");
        write("cut.parquet", Arrays.copyOf(Files.readAllBytes(path("a.parquet")), 40));
        assertThat(error("run @a.parquet @b.parquet", ""))
                .startsWith("The column \"id\" is VARCHAR in b.parquet and INTEGER");
        assertThat(error("run @a.parquet @c.csv", "")).startsWith("a.parquet is Parquet, and c.csv is not");
        assertThat(error("run @cut.parquet", "")).startsWith("cut.parquet does not end as Parquet does.");
        assertThat(error("run @a.parquet --null-value NA", "")).startsWith("Parquet states its own columns");
        assertThat(error("run @a.parquet -k idd", "")).startsWith("a.parquet has no column \"idd\".");
    }
}
