package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.Plan;
import dev.keepone.files.io.Input;
import dev.keepone.formats.JobOutline;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import dev.keepone.report.FlowsPage;
import dev.keepone.report.FlowsPage.Found;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/** The jobs found in files and folders. A file that cannot be read does not hide the others. */
final class Inspection {
    private final Selection selection;
    private final List<Found> jobs = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();
    private final List<Input> inputs = new ArrayList<>();
    private int skipped;

    Inspection(Optional<String> job, Map<String, String> parameters) {
        this.selection = new Selection(job, Optional.empty(), parameters);
    }

    void add(Path path) {
        if (!Files.isDirectory(path)) {
            if (!read(path)) {
                errors.add(String.valueOf(RuleFiles.unrecognised(path).getMessage()));
            }
            return;
        }
        // The dot makes the walk enter a folder that is named through a link.
        try (Stream<Path> files = Files.walk(path.resolve("."))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                skipped += read(path.resolve(path.resolve(".").relativize(file))) ? 0 : 1;
            }
        } catch (IOException | UncheckedIOException e) {
            errors.add("Cannot list all of " + path + ": " + e.getMessage() + ".");
        }
    }

    /** Returns false for a file of no known format. */
    private boolean read(Path file) {
        try {
            Optional<List<JobOutline>> outlines = RuleFiles.inspect(file, selection);
            outlines.ifPresent(found -> {
                inputs.add(Input.of(file));
                found.forEach(job -> jobs.add(new Found(file, job)));
            });
            return outlines.isPresent();
        } catch (KeeponeException e) {
            errors.add(String.valueOf(e.getMessage()));
            return true;
        }
    }

    /** The files that held jobs. */
    List<Input> inputs() {
        return inputs;
    }

    String html(List<Path> searched) {
        return FlowsPage.of(jobs, searched.stream().map(Path::toString).toList(), errors);
    }

    List<String> errors() {
        return errors;
    }

    String summary() {
        List<Plan.Verdict> stages =
                jobs.stream().flatMap(found -> found.job().stages().stream()).toList();
        return Wording.count(jobs.size(), "job") + " with " + Wording.count(stages.size(), "stage") + ": "
                + Wording.number(
                        stages.stream().filter(Plan.Verdict::translated).count()) + " translated."
                + (skipped == 0 ? "" : " Passed over " + Wording.count(skipped, "file") + " of other kinds.");
    }

    String text() {
        StringBuilder text = new StringBuilder();
        for (Found found : jobs) {
            JobOutline job = found.job();
            text.append(text.isEmpty() ? "" : "\n").append(Wording.printable(job.name()) + " (" + found.file() + ")\n");
            job.warnings().forEach(warning -> text.append("  " + warning + "\n"));
            int nameWidth = width(job, Plan.Verdict::stage);
            int kindWidth = width(job, Plan.Verdict::kind);
            for (Plan.Verdict stage : job.stages()) {
                text.append("  " + padded(stage.stage(), nameWidth) + padded(stage.kind(), kindWidth));
                text.append(stage.translated() ? "translated" : "not translated: " + stage.reason())
                        .append('\n');
                stage.notes().forEach(note -> text.append("      " + note + "\n"));
            }
        }
        return text.toString();
    }

    private static int width(JobOutline job, Function<Plan.Verdict, String> column) {
        return job.stages().stream()
                .map(column)
                .map(Wording::printable)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }

    private static String padded(String text, int width) {
        String shown = Wording.printable(text);
        return shown + " ".repeat(width + 2 - shown.length());
    }

    String json() {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = IndentedJson.to(text)) {
            json.writeStartObject();
            json.writeArrayPropertyStart("jobs");
            for (Found found : jobs) {
                writeJob(json, found);
            }
            json.writeEndArray();
            writeTexts(json, "errors", errors);
            json.writeEndObject();
        }
        return text + "\n";
    }

    private static void writeJob(JsonGenerator json, Found found) {
        json.writeStartObject();
        json.writeStringProperty("name", found.job().name());
        json.writeStringProperty("file", found.file().toString());
        writeTexts(json, "warnings", found.job().warnings());
        json.writeArrayPropertyStart("stages");
        for (Plan.Verdict stage : found.job().stages()) {
            json.writeStartObject();
            json.writeStringProperty("name", stage.stage());
            json.writeStringProperty("kind", stage.kind());
            json.writeBooleanProperty("translated", stage.translated());
            json.writeStringProperty("reason", stage.translated() ? null : stage.reason());
            writeTexts(json, "notes", stage.notes());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeTexts(JsonGenerator json, String field, List<String> texts) {
        json.writeArrayPropertyStart(field);
        for (String text : texts) {
            json.writeString(text);
        }
        json.writeEndArray();
    }
}
