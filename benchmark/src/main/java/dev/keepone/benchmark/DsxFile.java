package dev.keepone.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes a DataStage export of many jobs, each with the records, script and bulk of a real one. */
final class DsxFile {
    private static final int COLUMNS = 24;
    private static final List<String> TYPES = List.of(
            "PxSequentialFile", "PxSort", "PxRemDup", "PxModify", "CTransformerStage", "PxCopy", "PxSequentialFile");
    private static final List<String> UNUSED_KEYS =
            List.of(("KeyPosition DisplaySize Group SortKey SortType AllowCRLF LevelNo Occurs PadNulls SignOption"
                            + " SortingOrder ArrayHandling SyncIndicator TaggedSubrec OccursVarying PKeyIsCaseless SCDPurpose")
                    .split(" ", -1));
    private static final String SPECIFICATION = "DROP C5; C2:nullable date=date_from_string[%dd/%mm/%yyyy](C2)";
    private static final String NAMES =
            IntStream.range(0, COLUMNS).mapToObj(column -> "C" + column).collect(joining(","));

    private final StringBuilder text = new StringBuilder();

    private DsxFile() {}

    static Path in(Path folder, long bytes) throws IOException {
        Path file = folder.resolve("export-" + bytes + ".dsx");
        if (Files.exists(file) && Files.size(file) >= bytes) {
            return file;
        }
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long size = 0, number = 1; size < bytes; number++) {
                String job = new DsxFile().job("Job" + number).replace("\n", "\r\n");
                out.write(job);
                size += job.length();
            }
        }
        return file;
    }

    private String job(String name) {
        text.append("BEGIN DSJOB\n   Identifier \"" + name + "\"\n");
        begin("ROOT", "CJobDefn", name);
        text.append("      OrchestrateCode =+=+=+=\n");
        IntStream.range(0, TYPES.size()).forEach(this::addScript);
        text.append("=+=+=+=\n      JobType \"3\"\n   END DSRECORD\n");
        IntStream.range(0, TYPES.size()).forEach(this::addDesign);
        return text + "END DSJOB\n";
    }

    private void addScript(int stage) {
        String schema = "-schema record\n  {final_delim=end, delim=',', quote=double}\n(\n"
                + IntStream.range(0, COLUMNS)
                        .mapToObj(column ->
                                "  C" + column + (column % 3 == 0 ? ":int32 {quote=none};\n" : ":ustring[max=255];\n"))
                        .collect(joining())
                + ")\n-rejects continue\n-file '/data/rows.txt'";
        List<String> operators = List.of(
                "import\n" + schema,
                "tsort\n-stable\n-key 'C0'\n-key 'C1'\n-desc",
                "remdup\n-keep first\n-key 'C0'",
                "modify '\n" + SPECIFICATION + "\n;\n'",
                "transform\n-flag run",
                "copy",
                "export\n" + schema);
        text.append("#### STAGE: S" + stage + "\n## Operator\n" + operators.get(stage)
                + "\n## General options\n[ident('S" + stage + "')]\n");
        if (stage > 0) {
            text.append("## Inputs\n0< [] 'S" + (stage - 1) + ":L" + (stage - 1) + ".v'\n");
        }
        if (stage < TYPES.size() - 1) {
            String adapter = stage == 1 || stage == 2 || stage == 5 ? "modify (\nkeep\n  " + NAMES + ";\n)" : "";
            text.append("## Outputs\n0> [" + adapter + "] 'S" + stage + ":L" + stage + ".v'\n");
        }
        text.append(";\n\n");
    }

    private void addDesign(int stage) {
        String id = "V0S" + stage;
        begin(id, "CCustomStage", "S" + stage);
        text.append("      StageType \"" + TYPES.get(stage) + "\"\n      InputPins \"" + id
                + "P1\"\n      OutputPins \"" + id + "P2\"\n");
        switch (stage) {
            case 1 -> {
                subrecord("stable", "Value", "stable");
                subrecord("key", "Value", entry("key", "C0") + entry("key", "C1") + entry("asc\\\\desc", "desc"));
            }
            case 2 -> subrecord("key", "Value", entry("key", "C0"));
            case 3 -> subrecord("modifyspec", "Value", entry("modifyspec", SPECIFICATION));
            default -> {}
        }
        text.append("   END DSRECORD\n");
        if (stage > 0) {
            begin(id + "P1", "CCustomInput", "L" + (stage - 1));
            text.append("      Partner \"V0S" + (stage - 1) + "\"\n   END DSRECORD\n");
        }
        if (stage < TYPES.size() - 1) {
            begin(id + "P2", "CCustomOutput", "L" + stage);
            text.append("      Partner \"V0S" + (stage + 1) + "\"\n");
            for (int column = 0; column < COLUMNS; column++) {
                List<String> values = new ArrayList<>(List.of(
                        "SqlType",
                        column % 3 == 0 ? "4" : "-9",
                        "Precision",
                        "255",
                        "Scale",
                        "0",
                        "Nullable",
                        "0",
                        "ExtendedPrecision",
                        "0",
                        "Derivation",
                        "L" + (stage - 1) + ".C" + column));
                UNUSED_KEYS.forEach(key -> values.addAll(List.of(key, "0")));
                subrecord("C" + column, values.toArray(String[]::new));
            }
            text.append("   END DSRECORD\n");
        }
    }

    private static String entry(String name, String value) {
        return "\\(1)\\(3)" + name + "\\(2)" + value + "\\(2)0";
    }

    private void begin(String id, String type, String name) {
        text.append("   BEGIN DSRECORD\n      Identifier \"" + id + "\"\n      OLEType \"" + type + "\"\n      Name \""
                + name + "\"\n");
    }

    private void subrecord(String name, String... keysAndValues) {
        text.append("      BEGIN DSSUBRECORD\n         Name \"" + name + "\"\n");
        for (int index = 0; index < keysAndValues.length; index += 2) {
            text.append("         " + keysAndValues[index] + " \"" + keysAndValues[index + 1] + "\"\n");
        }
        text.append("      END DSSUBRECORD\n");
    }
}
