package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Findings;
import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.spark.LocalSpark;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands in a local Spark. On text, the oracle is the text engine. */
class SparkCommandsTest {
    private static final String SPLIT_SIZE = "spark.sql.files.maxPartitionBytes";

    /** Polars wrote k = 1, 1, 2, NaN, with an index that calls the page all null. */
    private static final String WRONG_STATISTICS = "src/test/resources/polars-nan.parquet";

    private final SparkSession spark = LocalSpark.session();

    @TempDir
    Path folder;

    private record Ended(int status, String out, String errors) {}

    @AfterEach
    void restoreSplitSize() {
        spark.conf().unset(SPLIT_SIZE);
    }

    /** An {@code @} stands for the test's folder. */
    private Ended keepone(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] args = line.replace("@", folder + "/").split(" ");
        int status = SparkMain.run(new Terminal(InputStream.nullInputStream(), out, errors), args);
        return new Ended(
                status,
                out.toString(UTF_8),
                errors.toString(UTF_8).replace(folder + "/", "@").strip());
    }

    private Ended succeeds(String line) {
        Ended ended = keepone(line + " --debug");
        assertThat(ended.status()).as(ended.errors()).isZero();
        return ended;
    }

    private static Rule rule(String arguments) {
        return RuleArguments.deduplicator(List.of(arguments.split(" "))).rule();
    }

    private static TextEngine textEngine() {
        return new TextEngine(ReadOptions.DEFAULT, Map.of(), Resources.defaults(), (_, _, _) -> {});
    }

    private List<Input> inputs(String names) {
        return Stream.of(names.split(" "))
                .map(name -> Input.of(folder.resolve(name.substring(1))))
                .toList();
    }

    private void write(String name, String text) throws IOException {
        try (OutputStream file = Files.newOutputStream(folder.resolve(name));
                OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
            out.write(text.getBytes(UTF_8));
        }
    }

    private String read(String name) throws IOException {
        try (InputStream file = Files.newInputStream(folder.resolve(name));
                InputStream in = name.endsWith(".gz") ? new GZIPInputStream(file) : file) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private List<String> listing(String name) throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve(name))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    /** Quoted line breaks whose lines look like rows, and dates whose reading only the last file settles. */
    private String awkwardFiles() throws IOException {
        Random random = new Random(7);
        StringBuilder first = new StringBuilder("\ufeffOrders export\r\n\r\nid;at;note\r\n");
        for (int row = 0; row < 60; row++) {
            String id = List.of("007", "7", "\"7\"", "", "a", "A ", "b" + row).get(random.nextInt(7));
            String at = random.nextInt(5) == 0
                    ? ""
                    : "0" + (1 + random.nextInt(3)) + "/0" + (1 + random.nextInt(3)) + "/2026";
            String note = row % 3 == 0 ? "\"" + "9;01/01/2026;x\r\n".repeat(6) + row + "\"" : "5\" disk " + row;
            first.append(id + ";" + at + ";" + note + (row == 59 ? "" : row == 20 ? "\r\n\r\n" : "\r\n"));
        }
        write("z.csv", first.toString());
        write("a.csv.gz", "note;id;at\n1.50;7;01/02/2026\nlate;c;31/01/2026\nlater;c;01/02/2026");
        spark.conf().set(SPLIT_SIZE, 600);
        return "@z.csv @a.csv.gz";
    }

    private void assertSameAsTextEngine(String files, String rule, String more, String extension) throws IOException {
        boolean allRows = rule.contains("--all-rows");
        TextEngine.Result expected = textEngine()
                .run(
                        rule(rule),
                        inputs(files),
                        new Destination.File(folder.resolve("want" + extension)),
                        allRows
                                ? Optional.empty()
                                : Optional.of(new Destination.File(folder.resolve("lost" + extension))));
        Ended ended = succeeds("run " + files + " " + rule + more + " -o @got" + extension
                + (allRows ? "" : " --removed @gone" + extension));
        assertThat(read("got" + extension)).isEqualTo(read("want" + extension));
        if (!allRows) {
            assertThat(read("gone" + extension)).isEqualTo(read("lost" + extension));
        }
        assertThat(ended.errors().lines())
                .containsExactlyElementsOf(
                        RunCommand.reportOf(rule(rule), expected.counts()).sentences());
    }

    @Test
    void linesThatAreNoRowsAreCountedAsByTheTextEngine() throws IOException {
        write("export.csv", "id,v\n--,-\n1,2\n1,3\n\n(2 rows affected)\n");
        assertSameAsTextEngine("@export.csv", "-k id --max v", "", ".csv");
    }

    @Test
    @Tag("internals")
    void textComesOutAsFromTheTextEngineAcrossSplitsAndFiles() throws IOException {
        String files = awkwardFiles();
        assertSameAsTextEngine(files, "-k id --keep last", " --partitions 3", ".csv");
        assertSameAsTextEngine(files, "-k id --trim --ignore-case --max at --rank-column r --all-rows", "", ".tsv.gz");
        assertThat(listing("")).noneMatch(name -> name.startsWith("."));
    }

    @Test
    void jsonMembersMayFirstAppearInAnySplit() throws IOException {
        write("in.jsonl", "{\"id\": 1, \"x\":1.50}\n".repeat(900) + "{\"v\":2,\"id\":1}\n{\"id\":\"007\",\"w\":[1]}");
        spark.conf().set(SPLIT_SIZE, 7_000);
        assertSameAsTextEngine("@in.jsonl", "-k id --max v", "", ".csv");
    }

    @Test
    void aCdapPipelineTypesTheOrderAndBreaksTies() throws IOException {
        write("in.csv", "k,cost,v\n1,5,a\n1,NaN,b\n1,NaN,c\n2,,d\n2,,e\n");
        write("pipeline.json", """
                {"stages": [{"name": "d", "plugin": {"name": "Deduplicate",
                  "properties": {"uniqueFields": "k", "filterOperation": "cost:max"}},
                  "outputSchema": {"fields": [{"name": "k", "type": "int"}, {"name": "cost", "type": "double"}]}}]}
                """);
        assertThat(succeeds("run @in.csv --rule @pipeline.json").out()).isEqualTo("k,cost,v\n1,NaN,c\n2,,d\n");
    }

    @Test
    @Tag("internals")
    void findAndCheckListWhatTheTextEngineDoes() throws IOException {
        String files = awkwardFiles();
        Rule rule = rule("-k id --max at");
        Findings findings =
                textEngine().find(rule, inputs(files), new Listing(3, 4)).findings();
        assertThat(succeeds("find " + files + " -k id --max at --groups 3 --rows 4")
                        .out())
                .isEqualTo(new FindingsText(findings, true).groups(rule));

        Ended check = keepone("check @a.csv.gz -k id");
        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).contains("2 rows, at lines 3, 4");
    }

    @Test
    void badInputIsNamedAndNothingIsWritten() throws IOException {
        spark.conf().set(SPLIT_SIZE, 100);
        write("mixed.csv", "id,n\n" + "1,5\n".repeat(60) + "2,soon\n");
        write("open.csv", "id,n\n" + "1,5\n".repeat(60) + "2,\"soon\n");
        Files.createDirectory(folder.resolve("taken"));
        Map.of(
                        "run @mixed.csv -k id --max n -o @out.csv",
                        "@mixed.csv, line 62: the order column \"n\" has \"soon\" here but \"5\" at @mixed.csv, line 2.",
                        "run @open.csv -k id -o @out.csv",
                        "@open.csv, line 62: ",
                        "run @mixed.csv -k id --max-removed 5 -o @out.parquet",
                        "The rule would remove 59 of 61 rows",
                        "run @mix*.csv -o @mixed.csv",
                        "is also the input",
                        "run @mixed.csv -o @taken",
                        "exists. On Spark this output is a folder",
                        "run @mixed.csv -k di -o @out.csv",
                        "has no column \"di\"",
                        "run --table absent -o @out.csv",
                        "Spark stopped: [TABLE_OR_VIEW_NOT_FOUND]",
                        "run @absent.csv",
                        "Cannot read @absent.csv")
                .forEach((line, message) -> {
                    Ended ended = keepone(line);
                    assertThat(ended.status()).isEqualTo(2);
                    assertThat(ended.errors()).contains(message).endsWith("Nothing was changed.");
                });
        assertThat(listing("")).containsExactly("mixed.csv", "open.csv", "taken");
    }

    @Test
    @Tag("internals")
    void parquetFollowsTheOrderOfTheArguments() throws IOException {
        String rows = "SELECT *, TIMESTAMP '2026-01-01 00:00:00.000001' AS at FROM VALUES %s AS t(id, note)";
        spark.sql(rows.formatted("(1, ' z, \"1\"'), (2, 'z2')"))
                .coalesce(1)
                .write()
                .parquet(folder + "/z[1]");
        spark.sql(rows.formatted("(1, 'a1')")).write().parquet(folder + "/a");

        assertThat(succeeds("run @z[1] @a -k id --removed @gone.jsonl").out().lines())
                .containsExactlyInAnyOrder(
                        "id,note,at",
                        "1,\" z, \"\"1\"\"\",2026-01-01 00:00:00.000001+00:00",
                        "2,z2,2026-01-01 00:00:00.000001+00:00");
        assertThat(read("gone.jsonl")).isEqualTo("{\"id\":1,\"note\":\"a1\",\"at\":\"2026-01-01T00:00:00.000001Z\"}\n");
        assertThat(succeeds("find @z[1] @a -k id --max note").out())
                .contains("@a/part-".replace("@", folder + "/"), "a1");
    }

    private void parquet(String name, String query) throws IOException {
        Path parts = Files.createTempDirectory(folder, ".parts").resolve("rows");
        spark.sql(query).coalesce(1).write().parquet(parts.toString());
        Files.createDirectories(folder.resolve(name).getParent());
        Files.move(Path.of(URI.create(spark.read().parquet(parts.toString()).inputFiles()[0])), folder.resolve(name));
    }

    @Test
    @Tag("internals")
    void wrongStatisticsLoseNoRow() {
        String file = WRONG_STATISTICS;
        assertThat(succeeds("run " + file + " -k k --removed @gone.csv").out().lines())
                .containsExactlyInAnyOrder("k,row", "1.0,0", "2.0,2", "NaN,3");
        assertThat(folder.resolve("gone.csv")).hasContent("k,row\n1.0,1\n");
        assertThat(keepone("check " + file + " -k k").status()).isEqualTo(1);
        assertThat(succeeds("find " + file + " -k k").out()).contains("2 rows");

        spark.read().parquet(file).createOrReplaceTempView("polars");
        assertThat(keepone("check --table polars -k k").status()).isEqualTo(1);
    }

    @Test
    @Tag("iceberg")
    void wrongStatisticsLoseNoRowOfAMerge() {
        spark.sql("CREATE TABLE lake.shop.measures (k DOUBLE, row BIGINT) USING iceberg");
        succeeds("merge " + WRONG_STATISTICS + " --into lake.shop.measures -k k --max row --apply");
        assertThat(LocalSpark.lines(spark.table("lake.shop.measures")))
                .containsExactlyInAnyOrder("1.0|1", "2.0|2", "NaN|3");
    }

    @Test
    void foldersAreColumnsIfBelowTheNamedOneOrIfTheyDiffer() throws IOException {
        parquet("all=1/day=9/at=a%2Fb/p.parquet", "SELECT 1 AS id");
        parquet("all=1/day=10/at=__HIVE_DEFAULT_PARTITION__/p.parquet", "SELECT 1 AS id");
        assertThat(succeeds("run @all=1/*/*/p.parquet").out().lines())
                .containsExactlyInAnyOrder("id,day,at", "1,9,a/b", "1,10,");
        assertThat(succeeds("run @all=1 -k id --max day").out()).isEqualTo("id,day,at\n1,10,\n");
        assertThat(succeeds("run @all=1/day=9 @all=1/day=10 -k id --keep last").out())
                .isEqualTo("id,day,at\n1,10,\n");
        assertThat(succeeds("find @all=1 -k id").out()).contains("day=10", "day=9");
        assertThat(succeeds("run @all=1/day=9").out()).isEqualTo("id,at\n1,a/b\n");
    }

    @Test
    void aStoredColumnOutranksItsFolder() throws IOException {
        parquet("in/day=9.5/p.parquet", "SELECT 9.5D AS day, 1 AS id");
        parquet("in/day=10.5/p.parquet", "SELECT 10.5D AS day, 1 AS id");
        assertThat(succeeds("run @in -k id --max day").out()).isEqualTo("day,id\n10.5,1\n");
    }

    @Test
    void noOutputReplacesAFileBehindAFolderOrTable() throws IOException {
        Files.createDirectory(folder.resolve("in"));
        write("in/a.csv", "1\n1\n");
        spark.read().csv(folder + "/in").createOrReplaceTempView("backed");
        for (String line : List.of(
                "check @in --report @in/a.csv",
                "find @in/*.csv --report @in/a.csv",
                "run --table backed -o @in/a.csv",
                "run --table backed --removed @in/a.csv",
                "check --table backed --report @in/a.csv")) {
            assertThat(keepone(line).errors()).contains("is also the input").doesNotContain("--in-place");
        }
        assertThat(read("in/a.csv")).isEqualTo("1\n1\n");
    }

    @Test
    @Tag("internals")
    void noOutputLandsAmongATablesFiles() {
        spark.sql("CREATE TABLE plain USING parquet LOCATION '" + folder + "/plain' AS SELECT 1 AS id");
        assertThat(keepone("run --table plain -o @plain/more.parquet").errors()).contains("which stores the table");
    }

    @Test
    @Tag("iceberg")
    void noOutputLandsAmongIcebergsFiles() throws IOException {
        spark.sql("CREATE TABLE lake.shop.guarded USING iceberg TBLPROPERTIES ('write.data.path' = '" + folder
                + "/data') AS SELECT 1 AS id");
        spark.sql("CREATE TEMPORARY VIEW over AS SELECT * FROM VALUES (1) WHERE EXISTS (FROM lake.shop.guarded)");
        Path location = Path.of(spark.conf().get("spark.sql.catalog.lake.warehouse"), "shop", "guarded");
        Files.createSymbolicLink(folder.resolve("link"), location);
        write("batch.csv", "id\n2\n");
        List<String> metadata = listing("link/metadata");
        for (String line : List.of(
                "run --table lake.shop.guarded -o @link/metadata/version-hint.text",
                "run --table lake.shop.guarded --removed @data/new/",
                "check --table over --report " + location + "/metadata/v9.metadata.json",
                "merge @batch.csv --into lake.shop.guarded -k id --apply --report @link/metadata/v1.metadata.json")) {
            assertThat(keepone(line).errors()).as(line).contains("which stores the table");
        }
        assertThat(listing("link/metadata")).isEqualTo(metadata);
        assertThat(LocalSpark.lines(spark.table("lake.shop.guarded"))).containsExactly("1");
        succeeds("run --table lake.shop.guarded -o @data.csv");
    }

    @Test
    @Tag("iceberg")
    void noOutputReplacesAFileThatIcebergAdopted() throws IOException {
        parquet("old/p.parquet", "SELECT 1 AS id");
        spark.sql("CREATE TABLE lake.shop.adopter (id INT) USING iceberg");
        spark.sql("CALL lake.system.add_files('shop.adopter', '`parquet`.`" + folder + "/old`')");
        assertThat(keepone("check --table lake.shop.adopter --report @old/p.parquet")
                        .errors())
                .contains("is also the input");
        assertThat(LocalSpark.lines(spark.table("lake.shop.adopter"))).containsExactly("1");
    }

    @Test
    void aFileWithoutAHeaderGivesNothing() throws IOException {
        write("empty.csv", "");
        assertSameAsTextEngine("@empty.csv", "-k id --max at", "", ".csv.gz");
        succeeds("run @empty.csv -k id -o @parts/");
        assertThat(read("parts/part-000000.csv")).isEmpty();
        succeeds("find @empty.csv -k id");
        succeeds("check @empty.csv -k id");
        assertThat(keepone("run @empty.csv -o @out.parquet").errors()).contains("has no columns for Parquet");
    }

    @Test
    void caseIsIgnoredCharacterByCharacter() throws IOException {
        parquet("in.parquet", "SELECT * FROM VALUES ('İ'), ('i'), ('ΟΔΟΣ'), ('οδοσ'), ('οδος') AS t(k)");
        assertThat(succeeds("run @in.parquet -k k --ignore-case --removed /dev/null")
                        .out()
                        .lines())
                .containsExactlyInAnyOrder("k", "İ", "ΟΔΟΣ", "οδος");
    }

    @Test
    void aColonInANameIsNoScheme() throws IOException {
        assertThat(keepone("run absent:1.csv").errors()).contains("Cannot read absent:1.csv: there is no such file");
        write("t:1.csv", "id\n1\n1\n");
        assertThat(succeeds("run @t:1.csv --removed /dev/null").out()).isEqualTo("id\n1\n");
        parquet("t:1.parquet", "SELECT 1 AS id");
        assertThat(keepone("run @t:1.parquet").errors()).contains("since it has a colon");
    }

    @Test
    @Tag("internals")
    void aTypeThatSparkLacksIsExplained() {
        assertThat(keepone("run src/test/resources/polars-nanoseconds.parquet").errors())
                .contains("Run without --engine spark.");
    }

    @Test
    @Tag("internals")
    void textBecomesATableAndFoldersWithoutBeingRetyped() throws IOException {
        write("in.csv", "id,n\n007,9\n7,1.50\n007,10\n7,1.50\n");
        succeeds("run @in.csv -k id --max n --into clean --removed @gone/");
        assertThat(LocalSpark.lines(spark.table("clean"))).containsExactlyInAnyOrder("007|10", "7|1.50");
        assertThat(read("gone/part-000000.csv")).isEqualTo("id,n\n007,9\n7,1.50\n");
        assertThat(keepone("run @in.csv --into clean").errors()).contains("The table \"clean\" exists.");

        spark.sql("INSERT INTO clean VALUES ('7', '1.2')");
        assertThat(keepone("check --table clean -k id").status()).isEqualTo(1);
        succeeds("run --table clean -k id -o @out.parquet");
        assertThat(LocalSpark.lines(spark.read().parquet(folder + "/out.parquet")))
                .containsExactlyInAnyOrder("007|10", "7|1.2");
    }

    @Test
    @Tag("iceberg")
    void mergesIntoIcebergOnce() throws IOException {
        spark.sql("CREATE TABLE lake.shop.orders (id INT, version INT, note STRING) USING iceberg");
        spark.sql("INSERT INTO lake.shop.orders VALUES (1, 9, 'old'), (2, 9, 'stays'), (4, 1, 'a'), (4, 1, 'b')");
        String merge = "merge @batch.csv --into lake.shop.orders -k id --max version";

        write("batch.csv", "ID,version,note\n01,2,older\n1,10,new\n2,8,stale\n3,1,first\n3,1,second\n");
        assertThat(succeeds(merge).errors()).contains("Would insert 1 row, update 1 and leave 1 unchanged.");
        assertThat(succeeds(merge + " --apply").errors()).contains("Inserted 1 row, updated 1 and left 1 unchanged.");
        assertThat(succeeds(merge + " --apply").errors()).contains("Inserted 0 rows, updated 0 and left 3 unchanged.");

        for (List<String> bad : List.of(
                List.of("4,2,x", "has more than one row for 1 key"),
                List.of(",2,x", "has 1 row with no key"),
                List.of("5,1.5,x", "has \"1.5\" in the column \"version\""))) {
            write("batch.csv", "id,version,note\n" + bad.getFirst() + "\n");
            assertThat(keepone(merge + " --apply").errors()).contains(bad.getLast());
        }
        assertThat(LocalSpark.lines(spark.table("lake.shop.orders")))
                .containsExactlyInAnyOrder("1|10|new", "2|9|stays", "3|1|first", "4|1|a", "4|1|b");
    }

    @ParameterizedTest
    @CsvSource({"3.3.4, true", "3.4.2, true", "3.4.3, false", "3.4.10, false", "3.5.0, false", "3.4.2-vendor, false"})
    void onlyAHadoopThatIsKnownToFailIsRefused(String version, boolean refused) throws IOException {
        Path program =
                Files.createFile(Files.createDirectory(folder.resolve("bin")).resolve("spark-submit"));
        assertThat(program.toFile().setExecutable(true)).isTrue();
        Files.createFile(
                Files.createDirectory(folder.resolve("jars")).resolve("hadoop-client-api-" + version + ".jar"));
        SparkSubmit submit = new SparkSubmit(Map.of("PATH", program.getParent().toString()));
        if (refused) {
            assertThatThrownBy(() -> submit.command(folder, "run")).hasMessageContaining("Hadoop " + version);
        } else {
            assertThat(submit.command(folder, "run")).startsWith(program.toString());
        }
    }

    @Test
    void saysHowToGetSpark() {
        assertThatThrownBy(() -> new SparkSubmit(Map.of("PATH", folder.toString())).command(folder, "run"))
                .hasMessageContaining("conda install -c conda-forge pyspark");
    }
}
