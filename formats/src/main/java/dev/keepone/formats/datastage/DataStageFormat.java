package dev.keepone.formats.datastage;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.Plan;
import dev.keepone.formats.Imported;
import dev.keepone.formats.JobOutline;
import dev.keepone.formats.RuleFile;
import dev.keepone.formats.RuleFormat;
import dev.keepone.formats.Selection;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** DataStage jobs: a {@code .dsx}, XML or {@code .isx} export, or a bare OSH script. */
public final class DataStageFormat implements RuleFormat {
    private static final int LARGEST_SCRIPT_MEGABYTES = 32;
    private static final Pattern DSX = Pattern.compile("(?m)^[ \\t]{0,40}BEGIN (HEADER|DS[A-Z]+)[ \\t]{0,40}$");
    private static final Pattern OSH = Pattern.compile("(?m)^[ \\t]{0,40}(#### STAGE:|## Operator[ \\t]{0,40}$)");
    private static final Pattern FIRST_OPERATOR =
            Pattern.compile("(remdup|modify|tsort|import|hash)(\\s++[-'\"<\\[;]|\\s*+\\z)");

    private enum Form {
        DSX,
        ISX,
        XML,
        OSH
    }

    @Override
    public String description() {
        return "a DataStage export (.dsx, .isx) or OSH script";
    }

    @Override
    public boolean recognises(RuleFile file) {
        return form(file).isPresent();
    }

    private static Optional<Form> form(RuleFile file) {
        String head = file.head();
        if (head.startsWith("PK")) {
            boolean isExport = head.contains("IS-MANIFEST")
                    || head.contains(".pjb")
                    || file.path().toString().endsWith(".isx");
            return isExport ? Optional.of(Form.ISX) : Optional.empty();
        }
        if (head.stripLeading().startsWith("<")) {
            return head.contains("<DSExport") || head.contains(":DSJobDefSDO")
                    ? Optional.of(Form.XML)
                    : Optional.empty();
        }
        if (DSX.matcher(head).find()) {
            return Optional.of(Form.DSX);
        }
        String code = head.lines()
                .filter(line -> !line.strip().startsWith("#"))
                .collect(joining("\n"))
                .strip();
        return OSH.matcher(head).find() || FIRST_OPERATOR.matcher(code).lookingAt()
                ? Optional.of(Form.OSH)
                : Optional.empty();
    }

    @Override
    public Imported load(RuleFile file, Selection selection) {
        Export export = read(file);
        List<String> warnings = new ArrayList<>();
        Job job = new JobChoice(file, export.jobs()).choose(selection, warnings::add);
        Translation translation = new Translation(export, job, selection.parameters());
        Flow flow = naming(file, translation::flow);
        if (flow.steps().isEmpty()) {
            throw new KeeponeException(
                    file.path() + ", line 1: the job " + quote(job.name()) + " has no stages of a parallel job.");
        }
        warnings.addAll(translation.warnings());
        for (String name : new TreeSet<>(selection.parameters().keySet())) {
            boolean known = job.parameters().declared().contains(name.split("\\.", -1)[0])
                    || job.script()
                            .filter(script -> script.text().contains(name))
                            .isPresent();
            if (!known) {
                warnings.add("The job has no parameter " + quote(name) + ".");
            }
        }
        return new Imported.OfFlow(flow, selection.stage(), warnings);
    }

    @Override
    public List<JobOutline> inspect(RuleFile file, Selection selection) {
        Export export = read(file);
        List<Job> jobs = selection.job().isEmpty()
                ? export.jobs()
                : new JobChoice(file, export.jobs()).named(selection.job().get());
        return jobs.parallelStream().map(job -> outline(export, job, selection)).toList();
    }

    /** A job that cannot be read does not hide the others. */
    private static JobOutline outline(Export export, Job job, Selection selection) {
        if (job.kind() == Job.Kind.OTHER) {
            return new JobOutline(
                    job.name(),
                    List.of(),
                    List.of("It is a sequence or a server job. Only parallel jobs are translated."));
        }
        Translation translation = new Translation(export, job, selection.parameters());
        try {
            return Outlines.of(translation.flow(), translation.warnings());
        } catch (KeeponeException e) {
            return new JobOutline(
                    job.name(),
                    List.of(new Plan.Verdict(job.name(), "job", String.valueOf(e.getMessage()), List.of())),
                    translation.warnings());
        }
    }

    private static Export read(RuleFile file) {
        Export export = new Export();
        Form form = form(file).orElseThrow();
        if (form == Form.OSH) {
            Script script = new Script(file.text(LARGEST_SCRIPT_MEGABYTES), 1);
            naming(file, script::stages);
            export.addBare(file.path().getFileName().toString().replaceFirst("\\.[^.]*$", ""), script);
            return export;
        }
        return naming(file, () -> {
            if (form == Form.ISX) {
                IsxReader.read(file.path(), export::add);
            } else {
                readText(file, form, export);
            }
            export.finish();
            return export;
        });
    }

    private static void readText(RuleFile file, Form form, Export export) {
        boolean isWindows = file.head().contains("CharacterSet \"CP1252\"");
        try (Reader reader = file.open(isWindows ? Charset.forName("windows-1252") : UTF_8)) {
            if (form == Form.DSX) {
                DsxReader.read(reader, export::add);
            } else if (Files.size(file.path()) > 1L << 30) {
                throw new Malformed(1, "the XML is larger than the limit of 1 GB. Export fewer jobs.");
            } else {
                XmlReader.read(reader, export::add);
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private static <T> T naming(RuleFile file, Supplier<T> work) {
        try {
            return work.get();
        } catch (KeeponeException e) {
            String message = String.valueOf(e.getMessage());
            throw new KeeponeException(
                    file.path() + (Character.isUpperCase(message.charAt(0)) ? ": " : ", ") + message, e);
        }
    }
}
