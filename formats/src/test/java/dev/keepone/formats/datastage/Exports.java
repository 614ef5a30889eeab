package dev.keepone.formats.datastage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import dev.keepone.formats.Imported;
import dev.keepone.formats.JobOutline;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** Writes small exports, and reads them back. */
abstract class Exports {
    static final String SECRET = "s3cr3t";

    @TempDir
    Path directory;

    Path write(String text) throws IOException {
        return Files.writeString(directory.resolve("job.dsx"), text);
    }

    static Imported.OfFlow load(Path file, Map<String, String> parameters) {
        return (Imported.OfFlow) RuleFiles.load(file, new Selection(Optional.empty(), Optional.empty(), parameters));
    }

    static List<JobOutline> inspect(Path file) {
        return RuleFiles.inspect(file, Selection.ALL).orElseThrow();
    }

    static String sql(Flow flow, Dialect dialect) {
        Plan plan = Plan.of(flow, Plan.Settings.NONE);
        FlowSql.Options options = new FlowSql.Options(dialect, Inlet::table, false, FlowSql.Ordering.NONE);
        return plan.outlets().stream()
                .map(outlet -> FlowSql.query(plan, outlet, options).toString())
                .collect(joining(";"))
                .replaceAll("\\s+", " ");
    }

    static String stage(String name, String operator, String options, String ports) {
        return "#### STAGE: %s\n## Operator\n%s\n## Operator options\n%s\n## General options\n[ident('%s')]\n%s\n;\n"
                .formatted(name, operator, options, name, ports);
    }

    static String block(String type, String identifier, String... content) {
        return "BEGIN " + type + "\n" + (identifier.isEmpty() ? "" : value("Identifier", identifier))
                + String.join("", content) + "END " + type + "\n";
    }

    static String value(String key, String text) {
        return "   " + key + " \""
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\u0001", "\\(1)")
                        .replace("\u0002", "\\(2)")
                        .replace("\u0003", "\\(3)")
                + "\"\n";
    }

    static String script(String key, String script) {
        return key + " =+=+=+=\n" + script.replace("\\", "\\\\") + "=+=+=+=\n";
    }

    static String property(String name, String text) {
        return block("DSSUBRECORD", "", value("Name", name), value("Value", text));
    }

    static String engineSetting(String name, String text) {
        return block("DSSUBRECORD", "", value("Owner", "APT"), value("Name", name), value("Value", text));
    }

    /** Takes name=value entries. */
    static String packed(String... entries) {
        return "\u0002\u00020"
                + Stream.of(entries)
                        .map(entry -> "\u0001\u0003" + entry.replaceFirst("=", "\u0002") + "\u00020")
                        .collect(joining());
    }

    static String parameter(String name, String type, String text) {
        return block("DSSUBRECORD", "", value("Name", name), value("Default", text), value("ParamType", type));
    }

    static String column(String name, int sqlType, String derivation) {
        return block(
                "DSSUBRECORD",
                "",
                value("Name", name),
                value("SqlType", "" + sqlType),
                value("Precision", "20"),
                value("Nullable", "1"),
                value("Derivation", derivation));
    }

    static String box(String id, String name, String type, String... content) {
        return block(
                "DSRECORD",
                id,
                value("OLEType", type.equals("container") ? "CContainerStage" : "CCustomStage"),
                value("Name", name),
                value("StageType", type),
                value("InputPins", id + "P1"),
                value("OutputPins", id + "P2"),
                String.join("", content));
    }

    static String pin(String id, String link, String partner, String... content) {
        return block("DSRECORD", id, value("Name", link), value("Partner", partner), String.join("", content));
    }

    static String columns(String link) {
        return column("ID", 4, link.isEmpty() ? "" : link + ".ID")
                + column("SEEN", 9, link.isEmpty() ? "" : link + ".SEEN");
    }

    static final String CONNECTION = "<Server><![CDATA[" + SECRET + "]]></Server><Password><![CDATA[" + SECRET
            + "'s]]></Password><TableName type='string'><![CDATA[crm.clients]]></TableName>";

    /** A connector, a remdup on the given key with a sort on its link, and a data set. */
    static String design(String key) {
        return box("V0S1", "Clients", "OracleConnectorPX", property("XMLProperties", CONNECTION))
                + pin("V0S1P2", "raw", "V0S2|V0S2P1", columns(""))
                + box("V0S2", "One", "PxRemDup", property("keep", "last"), property("key", packed("key=" + key)))
                + pin(
                        "V0S2P1",
                        "raw",
                        "V0S1|V0S1P2",
                        engineSetting("Sort", "tsort -key " + key + " -key SEEN -nulls last"),
                        engineSetting("SortAdv", "-nonStable"))
                + pin("V0S2P2", "kept", "V0S3|V0S3P1", columns("raw"))
                + box("V0S3", "Store", "PxDataSet")
                + pin("V0S3P1", "kept", "V0S2|V0S2P2", property("dataset", "/home/" + SECRET + "/out.ds"));
    }

    /** What {@link #design} compiles to, but with another table, so that tests can tell which was read. */
    static String compiled(String key) {
        return stage("Store", "copy", "", "0< [] 'One:kept.v'\n0>| [ds] '/home/" + SECRET + "/out.ds'")
                + stage(
                        "One",
                        "remdup",
                        "-keep last\n-key '" + key + "'",
                        "0< [] 'Clients:raw_Sort.v'\n0> [modify (\nkeep\n ID,\n SEEN;\n)] 'One:kept.v'")
                + stage(
                        "One.raw_Sort",
                        "tsort -key " + key + " -key SEEN -nulls last -nonStable",
                        "",
                        "0< 'Clients:raw.v'\n0> [] 'Clients:raw_Sort.v'")
                + stage(
                        "Clients",
                        "pxbridge",
                        "-XMLProperties '" + CONNECTION.replace("crm.clients", "crm.compiled") + "'",
                        "0> [] 'Clients:raw.v'");
    }

    static String job(String name, String root, String design) {
        return block("DSJOB", name, block("DSRECORD", "ROOT", value("JobType", "3"), root), design);
    }

    static String export(String... blocks) {
        return block("HEADER", "", value("CharacterSet", "ENGLISH"), value("ServerName", SECRET))
                + String.join("", blocks);
    }

    static final String ARCHIVED_DESIGN = """
            <?xml version="1.1" encoding="UTF-8"?>
            <ds:DSJobDefSDO xmlns:ds="urn:ds" xmlns:xmi="urn:xmi" name="Load" dSJobType="3">
              <has_ParameterDef name="gone" defaultValue="SEEN"/>
              <contains_JobObject name="Clients" internalID="V0S1" stageType="PxDataSet" outputPins="V0S1P1">
                <has_OutputPin xmi:id="1" internalID="V0S1P1" partner="V0S2|V0S2P1"/>
              </contains_JobObject>
              <contains_JobObject name="raw" from_OutputPin="1" to_InputPin="2" props="&#x1D;">
                <contains_FlowVariable name="ID" oDBCType="Integer" isNullable="false"/>
                <contains_FlowVariable name="SEEN" oDBCType="Date" isNullable="true"/>
              </contains_JobObject>
              <contains_JobObject name="Tidy" internalID="V0S2" stageType="PxModify" inputPins="V0S2P1">
                <has_ParameterVal parameterName="modifyspec" valueExpression="\\(02)\\(02)0\\(01)\\(03)modifyspec\\(02)DROP #gone#\\(02)0"/>
                <has_InputPin xmi:id="2" internalID="V0S2P1" partner="V0S1|V0S1P1"/>
              </contains_JobObject>
            </ds:DSJobDefSDO>
            """;

    static byte[] archive(Map<String, String> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : new TreeMap<>(entries).entrySet()) {
                zip.putNextEntry(new ZipEntry(SECRET + "/" + entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
