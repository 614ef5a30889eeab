package dev.keepone.formats.datastage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import dev.keepone.formats.Imported;
import dev.keepone.formats.JobOutline;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ReadingExportsTest extends Exports {
    private static final String ORDER = "PARTITION BY ID ORDER BY ID DESC, SEEN DESC NULLS FIRST";
    private static final String[] FROM_SCRIPT = {ORDER, "FROM crm.compiled"};
    private static final String[] FROM_DESIGN = {ORDER, "FROM crm.clients"};

    private String sqlOf(String export) throws IOException {
        return sql(load(write(export), Map.of()).flow(), Dialect.ANSI);
    }

    @Test
    void theScriptIsFoundInEitherPlace() throws IOException {
        String compiledJob =
                block("DSEXECJOB", "Load", block("DSSCRIPT", "OshScript.osh", script("TERMINATOR", compiled("ID"))));
        assertThat(sqlOf(export(job("Load", script("OrchestrateCode", compiled("ID")), design("ID")))))
                .contains(FROM_SCRIPT)
                .doesNotContain(SECRET);
        assertThat(sqlOf(export(job("Load", "", design("ID")), compiledJob).replace("\n", "\r\n")))
                .contains(FROM_SCRIPT);
    }

    @Test
    void theDesignStandsInForAMissingScript() throws IOException {
        assertThat(sqlOf(export(job("Load", "", design("ID")))))
                .contains(FROM_DESIGN)
                .doesNotContain(SECRET);
    }

    @Test
    void aStaleScriptGivesWayToTheDesign() throws IOException {
        for (String stale : List.of(
                compiled("SEEN"),
                compiled("ID").replace("-nulls last", "-desc"),
                compiled("ID").replace("One.raw_Sort", "Store.raw_Sort"),
                compiled("ID").replace("0< [] 'Clients:raw_Sort.v'", "0< [] 'Store:back.v'"),
                compiled("ID").replace("Store", "Old"),
                compiled("ID").replace("0<", "0< ["))) {
            Imported.OfFlow imported =
                    load(write(export(job("Load", script("OrchestrateCode", stale), design("ID")))), Map.of());
            assertThat(sql(imported.flow(), Dialect.ANSI)).contains(FROM_DESIGN);
            assertThat(imported.warnings())
                    .singleElement()
                    .asString()
                    .endsWith("The design is used.")
                    .doesNotContain(SECRET);
        }
    }

    @Test
    void parametersTakeTheirDefaultOrTheGivenValue() throws IOException {
        String sets = block("DSPARAMETERSETS", "", block("DSRECORD", "Keys", parameter("Main", "0", "ID")));
        assertThat(sqlOf(export(job("Load", parameter("Keys", "13", "(As pre-defined)"), design("#Keys.Main#")), sets)))
                .contains(FROM_DESIGN);

        Path file = write(export(
                job("Load", parameter("K", "0", "") + script("OrchestrateCode", compiled("[&\"K\"]")), design("#K#"))));
        assertThat(sql(load(file, Map.of("K", "ID")).flow(), Dialect.ANSI)).contains(FROM_SCRIPT);
        assertThat(inspect(file).get(0).stages())
                .extracting(Plan.Verdict::reason)
                .contains("It needs a value for \"K\". Give --param K=VALUE.");
        assertThat(load(file, Map.of("k2", SECRET)).warnings()).containsExactly("The job has no parameter \"k2\".");
    }

    @Test
    void anEncryptedParameterIsNeverUsed() throws IOException {
        Path file = write(export(job("Load", parameter("K", "1", SECRET), design("#K#"))));
        assertThat(inspect(file).toString())
                .contains("encrypted parameter \"K\"")
                .doesNotContain(SECRET);
        assertThat(load(file, Map.of("K", SECRET)).toString()).doesNotContain(SECRET);
    }

    @Test
    void aJobIsChosenByName() throws IOException {
        Path file = write(export(job("A", "", design("SEEN")), job("B", "", design("ID")), job("A", "", design("ID"))));
        assertThat(inspect(file)).extracting(JobOutline::name).containsExactly("A", "B", "A");
        assertThatThrownBy(() -> load(file, Map.of()))
                .hasMessageEndingWith("has several jobs: \"A\", \"B\". Choose one with --job.");
        Function<String, Imported> named =
                name -> RuleFiles.load(file, new Selection(Optional.of(name), Optional.empty(), Map.of()));
        assertThat(named.apply("A").asRule().rule().key().names()).containsExactly("ID");
        assertThat(named.apply("A").warnings()).singleElement().asString().contains("2 times");
        assertThat(named.apply("a#1").asRule().rule().key().names()).containsExactly("SEEN");
    }

    @Test
    void aSharedContainerIsOpenedWithItsParameters() throws IOException {
        String container = block(
                "DSSHAREDCONTAINER",
                "Dedup",
                box("V0S1", "One", "PxRemDup", property("key", packed("key=#By#"))),
                pin("V0S1P1", "in", "V0|V0P1"),
                pin("V0S1P2", "out", "V0|V0P2", columns("in")));
        String job = job(
                "Load",
                "",
                box("V0S1", "Clients", "PxDataSet")
                        + pin("V0S1P2", "raw", "C1|C1P1", columns(""))
                        + box("C1", "Clean", "container", value("ContainerName", "Dedup"), property("By", "SEEN"))
                        + pin("C1P1", "raw", "V0S1|V0S1P2")
                        + pin("C1P2", "kept", "V0S3|V0S3P1", columns(""))
                        + box("V0S3", "Store", "PxDataSet")
                        + pin("V0S3P1", "kept", "C1|C1P2"));
        assertThat(sqlOf(export(job, container)))
                .contains("FROM Clients", "Clean_One AS (", "PARTITION BY SEEN")
                .endsWith("FROM Store");
        assertThat(sqlOf(export(job))).isEqualTo("SELECT ID, SEEN FROM Clean_kept");
    }

    @Test
    void anArchiveGivesItsDesignOrItsScript() throws IOException {
        Path file = Files.write(directory.resolve("job.zip"), archive(Map.of("Load.pjb", ARCHIVED_DESIGN)));
        assertThat(sql(load(file, Map.of()).flow(), Dialect.ANSI)).isEqualTo("SELECT ID FROM Clients");

        String script = stage(
                        "Clients",
                        "import",
                        "-schema record (ID:int32; SEEN:date; MORE:string;)",
                        "0> [] 'Clients:raw.v'")
                + stage("Tidy", "modify '", "DROP [&\"gone\"]\n;\n'", "0< [] 'Clients:raw.v'");
        Files.write(
                file,
                archive(Map.of(
                        "Load.pjb",
                        ARCHIVED_DESIGN,
                        "Load.bin",
                        block("DSEXECJOB", "Load", block("DSSCRIPT", "OshScript.osh", script("TERMINATOR", script))))));
        assertThat(sql(load(file, Map.of()).flow(), Dialect.ANSI)).isEqualTo("SELECT ID, MORE FROM Clients");
    }

    @Test
    void anXmlExportIsRead() throws IOException {
        assertThat(
                        sqlOf(
                                "<DSExport><Header/><Job Identifier='J'><Record Identifier='ROOT' Type='JobDefn'><Property Name='OrchestrateCode'><![CDATA[modify 'keep a' < in.v > out.v]]></Property></Record></Job></DSExport>"))
                .isEqualTo("SELECT a FROM in");
    }

    @Test
    void xmlCannotNameAnotherFile() throws IOException {
        Path other = Files.writeString(directory.resolve("other"), SECRET);
        Path file = write("<?xml version='1.0'?>\n<!DOCTYPE DSExport [<!ENTITY x SYSTEM '" + other.toUri()
                + "'>]><DSExport><Job Identifier='&x;'/></DSExport>");
        assertThatThrownBy(() -> inspect(file))
                .hasMessageEndingWith("line 2: the XML has a DOCTYPE, which no DataStage export has.");
    }

    @Test
    void sizesAndNestingAreLimited() throws IOException {
        Path bomb = Files.write(
                directory.resolve("big.isx"), archive(Map.of("Load.pjb", "<Job>" + " ".repeat(20 << 20) + "</Job>")));
        assertThatThrownBy(() -> inspect(bomb))
                .hasMessageContaining("entry Load.pjb, line 1: it unpacks to more than the limit")
                .hasMessageNotContaining(SECRET);
        assertThatThrownBy(() -> inspect(write("<DSExport>" + "<a>".repeat(100))))
                .hasMessageContaining("nested deeper than the limit");
        assertThatThrownBy(() -> inspect(write("BEGIN DSJOB\n".repeat(100))))
                .hasMessageContaining("line 33: blocks are nested deeper");
        assertThatThrownBy(() -> inspect(write("BEGIN DSJOB\n" + "x".repeat(17 << 20))))
                .hasMessageContaining("line 2: the line is longer");
    }

    @Test
    void aDamagedFileIsNamedByLineAndNeverQuoted() throws IOException {
        assertThatThrownBy(() -> inspect(write("BEGIN DSJOB\nDefault \"" + SECRET + "\n")))
                .hasMessageEndingWith("job.dsx, line 2: the value of Default is not in double quotes.");
        assertThatThrownBy(() -> inspect(write("BEGIN DSJOB\nValue =+=+=+=\nEND DSJOB\n")))
                .hasMessageContaining("line 2: the value that starts here has no closing");
        assertThatThrownBy(() -> inspect(write("BEGIN DSJOB\nBEGIN DSRECORD\n")))
                .hasMessageContaining("line 2: the file ends inside this DSRECORD block.");
        assertThatThrownBy(() -> inspect(write("remdup -key a\n0< 'In:rows.v\n")))
                .hasMessageContaining("line 2: in the script, a quote or bracket");
        assertThatThrownBy(() -> load(write("remdup -key a < a.v > a.v"), Map.of()))
                .hasMessageContaining("(line 1) is fed by links that form a loop.");
    }

    @Test
    void textIsDecodedAsTheExportSays() throws IOException {
        String text = export(job("Größe", "", design("ID")));
        Path file = directory.resolve("job.dsx");
        for (byte[] bytes : List.of(
                text.getBytes(UTF_8),
                text.getBytes(StandardCharsets.UTF_16),
                text.replace("ENGLISH", "CP1252").getBytes(Charset.forName("windows-1252")))) {
            assertThat(inspect(Files.write(file, bytes)).get(0).name()).isEqualTo("Größe");
        }
    }
}
