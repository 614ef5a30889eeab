package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DataStageTest extends Workspace {
    private static final String LATEST = "tsort -stable -key id -key at -desc -nulls last < In.v | remdup -key id";
    private static final String FILES = """
            import -schema record {delim='|', quote=double, null_field='-'}
              (id:int32 {quote=none}; name:nullable string[max=5]; born:nullable date {date_format='%dd/%mm/%yyyy'};)
              -file '/nowhere/in.txt' [ident('People')] 0> 'People:all.v';
            copy 0< 'People:all.v' 0> 'Copy:a.v' 1> 'Copy:b.v';
            remdup -keep last -key id [ident('One')] 0< 'Copy:a.v' 0> 'One:kept.v';
            export -schema record {delim=';', quote=none, null_field='?', record_delim_string='\\r\\n'}
              (born:nullable date; id:int64; name:nullable string {quote=double};)
              -file '/nowhere/out.txt' -firstLineColumnNames [ident('Clean')] 0< 'One:kept.v';
            group -key id -countField n [ident('Counts')] 0< 'Copy:b.v' 0> 'Counts:rows.v';
            """;
    private static final String PEOPLE = "2|\"Ann\"|31/01/1990\n1|\"\"|-\n2|\"A;\"\"n\"|01/02/1990\n3|-|\n";
    private static final String CLEAN = "born;id;\"name\"\r\n?;1;\"\"\r\n1990-02-01;2;\"A;\"\"n\"\r\n?;3;?\r\n";

    @Test
    void aLoneRemdupLeavesRowsAsTheyWere() {
        write("job", "remdup -keep last -key id");
        assertThat(output("run --rule @job", "id,v\n\"1\",a\n,b\n1,\"c\"\n,d\n"))
                .isEqualTo("id,v\n1,\"c\"\n,d\n");
        assertThat(output("sql --rule @job --dialect duckdb", "")).contains("ORDER BY id DESC");
        assertThat(keepone("check --rule @job", "id\n1\n1\n").status()).isEqualTo(1);
    }

    @Test
    void anUntypedSortKeyIsOrderedAsOnEveryOtherPath() {
        write("job", LATEST);
        assertThat(output("run --rule @job", "id;at\r\n10;9\r\n9;\r\n10;10\r\n9;1,5\r\n"))
                .isEqualTo("id;at\r\n9;1,5\r\n10;10\r\n");
        assertThat(output("run --rule @job", "id,at\n1,31/01/2024\n1,01/02/2024\n"))
                .isEqualTo("id,at\n1,01/02/2024\n");
        assertThat(error("run --rule @job", "id,at\n1,5\n1,soon\n")).contains("line 3", "--type");
        assertThat(output("run --rule @job --type at=text", "id,at\n1,5\n1,10\n"))
                .isEqualTo("id,at\n1,5\n");

        write("job", "modify 'at=handle_null(at,0)' < In.v | " + LATEST.replace("< In.v", ""));
        assertThat(output("run --rule @job", "id,at\n1,9\n1,10\n1,\n")).isEqualTo("id,at\n1,10\n");
    }

    @Test
    void aSortStillDecidesAmongKeysThatANewTypeMakesEqual() {
        write("job", "tsort -key k -desc < In.v | modify 'k:int32=k' | remdup -key k");
        assertThat(output("run --rule @job", "k,v\n1.2,a\n1.9,b\n1.5,c\n")).isEqualTo("k,v\n1,b\n");
        write("job", "tsort -key k < In.v | modify 'k:string[max=1]=k' | remdup -keep last -key k");
        assertThat(output("run --rule @job", "k,v\nab,1\nac,2\naa,3\n")).isEqualTo("k,v\na,2\n");
    }

    @Test
    void jsonLinesKeepTheJobsTextAndTheirOwnNumbers() {
        write("job", "import -schema record {delim=','} (k:int32; v:string) | tsort -key k -key v | remdup -key k");
        write("in.jsonl", "{\"k\":1,\"v\":\"9\"}\n{\"k\":1,\"v\":\"10\"}\n");
        assertThat(output("run @in.jsonl --rule @job", "")).isEqualTo("{\"k\":1,\"v\":\"10\"}\n");
        assertThat(output("run --modify 's:string=v; d:decimal[3,1]=v; n:int8=v'", "{\"v\":-2.59}\n"))
                .isEqualTo("{\"s\":\"-2.59\",\"d\":-2.5,\"n\":-2}\n");
    }

    @Test
    void aStageAloneIsNotOrderedByTheTextOfANumber() {
        write(
                "job",
                "modify 'v:int32=v' < In.v | tsort -key k -key v | modify 'v:string=v' | remdup -key k [ident('One')]");
        String rows = "k,v\na,10\na,9\n";
        assertThat(output("run --rule @job", rows)).isEqualTo("k,v\na,9\n");
        assertThat(error("run --rule @job --stage One", rows)).contains("a type that orders differently");
    }

    @Test
    void rowsSurviveManyBlocksAndAnyText() {
        write("job", "modify 'drop x'");
        String rows = IntStream.range(0, 40_000)
                .mapToObj(row -> row + ",\"é\"\"\r\n" + row + "\"")
                .collect(joining("\n", "", "\n"));
        assertThat(output("run --rule @job", "id,v,x\n" + rows.replace("\"\n", "\",x\n")))
                .isEqualTo("id,v\n" + rows);
        assertThat(output("run --rule @job", "v,x\n,1\n")).isEqualTo("v\n\"\"\n");
        assertThat(output("run --rule @job", "v,x\n")).isEqualTo("v\n");
    }

    @Test
    void aJobReadsAndWritesItsOwnFormats() throws IOException {
        write("job", FILES);
        write("in.txt", PEOPLE);
        Outcome outcome = keepone("run --rule @job --source People=" + path("in.txt") + " --target clean="
                + path("clean.txt") + " -o @counts.jsonl --removed @old.csv --report @report.json");
        assertThat(outcome.errors()).startsWith("Read 4 rows: kept 3, removed 1 (1 duplicate key).");
        assertThat(path("clean.txt")).hasBinaryContent(CLEAN.getBytes(UTF_8));
        assertThat(path("counts.jsonl")).hasContent("{\"id\":1,\"n\":1}\n{\"id\":2,\"n\":2}\n{\"id\":3,\"n\":1}\n");
        assertThat(path("old.csv")).hasContent("id|name|born\n2|Ann|1990-01-31\n");
        assertThat(Files.readString(path("report.json"))).contains("\"rows_removed\" : 1");
    }

    @Test
    void aHeaderThatTheJobDoesNotExpectIsNoRow() {
        write("job", FILES);
        assertThat(output("run --rule @job --target Clean=-", "ID|name|born\n" + PEOPLE))
                .isEqualTo(CLEAN);
    }

    @Test
    void aRowThatDataStageWouldRejectStopsTheRun() {
        write("job", FILES);
        String run = "run --rule @job --target Clean=" + path("out");
        assertThat(error(run, PEOPLE + "4.5|x|\n"))
                .isEqualTo(
                        "standard input, line 5: \"id\" is \"4.5\", which is not the int32 that the job declares. DataStage would reject the row. Correct or remove it.");
        assertThat(error(run, "1|x|30/02/2020\n|x|\n")).contains("line 1: \"born\"", "the 2 such rows");
        assertThat(error(run, "1|x|\n1|y\n")).contains("line 2: the row has 2 cells, and the job reads 3.");
        assertThat(error(run, "1,x,\n")).contains("expects 3 columns separated by \"|\"");
        assertThat(error(run + " --max-removed 0", PEOPLE)).contains("would remove 1 of 4 rows");
        assertThat(error("run --rule @job", PEOPLE)).contains("\"Clean\", \"Counts\". Give --target");
        assertThat(error("run --rule @job --target Clean=" + path("job"), PEOPLE))
                .contains("is also the input");
        assertThat(files()).containsExactly("job");
        assertThat(keepone(run, "1|Annabel|\n").errors())
                .contains("1 value longer than the job declares was cut short");
    }

    @Test
    void aValueThatTheFormatCannotHoldStopsTheRun() {
        write("job", "hash -key a < In.v | export -schema record {delim=','} (a:string; b:string)");
        assertThat(error("run --rule @job", "a,b\n\"1,2\",3\n"))
                .startsWith("The job's file format has no quotes for a value that holds its delimiter");
    }

    @Test
    void aBoundaryNeedsItsRowsBound() {
        write(
                "job",
                "hash -key id < In.v | transform [ident('T')] > T:out.v; remdup -key id < T:out.v | modify 'keep v'");
        assertThat(error("run --rule @job", "id,v\n1,a\n"))
                .contains("no translation of transform stages", "--source T_out=PATH");
        assertThat(output("run --rule @job --source T=-", "id,v\n1,a\n1,b\n")).isEqualTo("v\na\n");
        assertThat(output("sql --rule @job --source T_out=db.given", "")).contains("FROM db.given");
    }

    @Test
    void typedOptionsOverrideTheJob() {
        write("job", LATEST + " | modify 'at:int8=at'");
        String rows = "id,at,v\n1,1,b\n1,2,a\n2,3,a\n";
        assertThat(output("run --rule @job --keep last --drop id", rows)).isEqualTo("at,v\n1,b\n3,a\n");
        assertThat(output("run --rule @job -k v --min at --rename n=at", rows)).isEqualTo("id,n,v\n1,2,a\n1,1,b\n");
        assertThat(error("run --rule @job --keep none", rows)).contains("need a job that only removes duplicates");
        write("job", LATEST);
        assertThat(output("run --rule @job --keep none", rows)).isEqualTo("id,at,v\n2,3,a\n");
    }

    @Test
    void modifyConvertsTheSurvivorsOfAnyInput() {
        String modify = " -k id --modify 'n:nullable decimal[3,1]=v; DROP id'";
        Outcome outcome = keepone("run --removed @old.csv" + modify, "id\tv\tw\n1\t2.59\t007\n1\t3\t\n2\tx\t\n");
        assertThat(outcome.out()).isEqualTo("n\tw\n2.5\t007\n\t\n");
        assertThat(outcome.errors()).contains("1 value was made null");
        assertThat(path("old.csv")).content().contains("3");
        assertThat(output("run" + modify, "{\"id\":1,\"v\":2.59,\"w\":[1]}\n")).isEqualTo("{\"n\":2.5,\"w\":[1]}\n");

        output("run -o @in.parquet", "id,v\n1,2.59\n");
        assertThat(output("run @in.parquet" + modify, "")).isEqualTo("n\n2.5\n");

        write("in.csv", "id,v\n1,2.59\n");
        output("run @in.csv --in-place" + modify, "");
        assertThat(path("in.csv")).hasContent("n\n2.5\n");
    }

    @Test
    void aFailedConversionChangesNothing() {
        assertThat(error("run -o @out.csv --removed @old.csv --modify v:int8=v", "v\n1\n1\n300\n"))
                .isEqualTo(
                        "In the stage \"modify\", a value of \"v\" cannot become the int8 \"v\": 300. Correct the value, or declare the target nullable to get a null.");
        assertThat(files()).isEmpty();
    }

    @Test
    void sqlHasAQueryForEachTarget() {
        write("job", FILES);
        assertThat(output("sql --rule @job --dialect postgres", ""))
                .contains("-- Target: Clean", "-- Target: Counts", "One AS (", "FROM People", "defines no order")
                .doesNotContain("nowhere");
        assertThat(output("sql --rule @job --stage One --table t --row-order born --schema-out @schema.json", ""))
                .startsWith("SELECT")
                .contains("ORDER BY id DESC, born DESC");
        assertThat(path("schema.json")).content().contains("string[max=5]");
        assertThat(output("sql -k a --columns a,b --modify c=b", "")).contains("b AS c", "FROM keepone_survivors");
        assertThat(output("sql --rule @job --mode check", "")).contains("GROUP BY id");
    }

    @Test
    void aRefusedStageFailsTheCommand() {
        write("job", "tsort -key a < In.v | remdup -key b [ident('One')]");
        assertThat(error("sql --rule @job --columns a,b", ""))
                .startsWith("The stage \"One\" (line 1) is not translated. It removes only neighbouring rows");
        assertThat(error("run --rule @job", "a,b\n")).startsWith("The stage \"One\" (line 1) is not translated.");
        assertThat(output("inspect @job --json", "")).contains("\"kind\" : \"remdup\"", "\"translated\" : false");
    }

    @Test
    void dbtGetsModelsAndSources() {
        write("Load.osh", "modify 'a=handle_null(a,\"{{x}}\")' [ident('Tidy')] < In.v");
        String command = "sql --rule @Load.osh --columns a --table raw.people --dbt @models";
        output(command, "");
        output(command, "");
        assertThat(path("models/load__tidy.sql"))
                .content()
                .contains("FROM {{ source('load', 'in') }}", "'{{ '{' }}{x}}'");
        assertThat(path("models/load__sources.yml")).content().contains("schema: \"raw\"", "identifier: \"people\"");
        write("models/load__tidy.sql", "select 1");
        assertThat(error(command, "")).contains("is not keepone's to replace");
    }

    @Test
    void inspectGoesOnPastABadFile() {
        write("a.dsx", "BEGIN DSJOB\n");
        write("b.osh", LATEST + " | peek");
        write("c.bin", "\0\1");
        Outcome outcome = keepone("inspect " + directory);
        assertThat(outcome.out()).isEqualTo("""
                b (b.osh)
                  tsort     tsort   translated
                  remdup_2  remdup  translated
                  peek_3    peek    not translated: There is no translation of peek stages.
                """);
        assertThat(outcome.errors()).contains("Passed over 1 file", "a.dsx, line 1:");
        assertThat(outcome.status()).isEqualTo(2);
    }
}
