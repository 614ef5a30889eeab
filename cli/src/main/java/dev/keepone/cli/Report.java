package dev.keepone.cli;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;

import dev.keepone.core.Summary;
import dev.keepone.files.TextSummary;
import dev.keepone.files.io.Output;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** How a command ended: sentences for its user, fields for {@code --report}, and an exit status. */
final class Report {
    private final List<String> sentences = new ArrayList<>();
    private final Map<String, Object> fields = new LinkedHashMap<>();
    private int status = Main.DONE;

    Report(String headline, Summary summary) {
        sentences.add(headline);
        fields.put("rows_read", summary.rowsRead());
        fields.put("rows_kept", summary.rowsKept());
        fields.put("rows_removed", summary.rowsRemoved());
        fields.put("duplicate_keys", summary.duplicateKeys());
        countIfAny("keyless_rows", summary.keylessRows(), "row", "had no key, and counted as nobody's duplicate");
        countIfAny("tied_keys", summary.tiedKeys(), "key", "had rows that tie in the order, so the tie-break chose");
    }

    Report(String headline, TextSummary counts) {
        this(headline, counts.summary());
        countIfAny("short_rows", counts.shortRows(), "row", "had too few cells; the missing ones counted as null");
        countIfAny(
                "empty_rows",
                counts.emptyRows(),
                "line",
                "of only separators counted as nulls. If Excel wrote such lines for empty rows, give --skip-empty-rows");
        countIfAny("title_lines", counts.titleLines(), "line", "above the header " + was(counts.titleLines()));
        countIfAny("blank_lines", counts.blankLines(), "blank or non-data line", was(counts.blankLines()));
    }

    private static String was(long lines) {
        return (lines == 1 ? "was" : "were") + " skipped";
    }

    /** Such as "Read 10 rows: kept 5, removed 5 (4 duplicate keys)." */
    static String headline(Summary summary, String kept, String removed) {
        return "Read " + count(summary.rowsRead(), "row") + ": " + kept + " " + number(summary.rowsKept()) + ", "
                + removed + " " + number(summary.rowsRemoved()) + " ("
                + count(summary.duplicateKeys(), "duplicate key") + ").";
    }

    private void countIfAny(String field, long number, String noun, String rest) {
        fields.put(field, number);
        if (number > 0) {
            sentences.add(count(number, noun) + " " + rest + ".");
        }
    }

    Report say(String sentence) {
        sentences.add(sentence);
        return this;
    }

    /** Takes a whole number, a boolean or a string. */
    Report field(String name, Object value) {
        fields.put(name, value);
        return this;
    }

    Report exitWith(int status) {
        this.status = status;
        return this;
    }

    List<String> sentences() {
        return sentences;
    }

    int status() {
        return status;
    }

    void writeTo(Output output) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = IndentedJson.to(bytes)) {
            json.writeStartObject();
            for (Map.Entry<String, Object> field : fields.entrySet()) {
                json.writeName(field.getKey());
                switch (field.getValue()) {
                    case Number number -> json.writeNumber(number.longValue());
                    case Boolean flag -> json.writeBoolean(flag);
                    case Object text -> json.writeString(text.toString());
                }
            }
            json.writeEndObject();
            json.writeRaw('\n');
        }
        output.write(bytes.toByteArray(), 0, bytes.size());
        output.finish();
        output.commit();
    }
}
