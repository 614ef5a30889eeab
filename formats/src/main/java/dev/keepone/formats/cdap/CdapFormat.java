package dev.keepone.formats.cdap;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSentence;
import dev.keepone.core.flow.Plan;
import dev.keepone.formats.Imported;
import dev.keepone.formats.JobOutline;
import dev.keepone.formats.RuleFile;
import dev.keepone.formats.RuleFormat;
import dev.keepone.formats.Selection;
import dev.keepone.formats.document.Documents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A CDAP pipeline, or one plugin of one. The rule is that of one stage; the other stages only give it its columns. */
public final class CdapFormat implements RuleFormat {
    private static final List<String> OUTER_NAMES =
            List.of("stages", "connections", "config", "configuration", "appVersion", "plugin", "properties", "type");
    private static final Pattern OWN_WORDS = Pattern.compile(
            "batch(aggregator|source|sink)|cdap-(data|etl)-|uniqueFields"
                    + "|filterOperation|\"Deduplicate\"|\"Distinct\"|\"appVersion\"|\"connections\\\\?\"\\s*+:\\s*+\\[");
    private static final String ONLY_DEDUPLICATION = "keepone reads only the Deduplicate and Distinct plugins.";

    @Override
    public String description() {
        return "a CDAP pipeline or plugin";
    }

    @Override
    public boolean recognises(RuleFile file) {
        return Documents.outerNames(file).stream().anyMatch(OUTER_NAMES::contains)
                && OWN_WORDS.matcher(file.head()).find();
    }

    @Override
    public Imported load(RuleFile file, Selection selection) {
        Pipeline pipeline = Pipeline.read(file);
        if (!isSelected(pipeline, selection)) {
            throw new KeeponeException(file.path() + " holds the pipeline " + quote(pipeline.name()) + ", not "
                    + quote(selection.job().orElseThrow()) + ". Leave out --job.");
        }
        Stage stage = selection
                .stage()
                .map(name -> named(name, pipeline, file))
                .orElseGet(() -> onlyDeduplication(pipeline, file));
        Imported.OfRule rule = Plugin.translate(pipeline, stage, selection.parameters());
        List<String> warnings = new ArrayList<>(rule.warnings());
        boolean otherWork = pipeline.stages().stream()
                .anyMatch(other ->
                        !other.name().equals(stage.name()) && !other.type().matches(".*(source|sink)"));
        if (otherWork && selection.stage().isEmpty()) {
            warnings.add("Only the stage " + quote(stage.name()) + " is applied, to rows like its input's.");
        }
        return new Imported.OfRule(rule.rule(), rule.schema(), warnings, rule.hints());
    }

    private static boolean isSelected(Pipeline pipeline, Selection selection) {
        return selection.job().orElse(pipeline.name()).equalsIgnoreCase(pipeline.name());
    }

    private static Stage named(String name, Pipeline pipeline, RuleFile file) {
        List<Stage> stages = pipeline.stages();
        List<Integer> matches = new Columns(pipeline.name(), names(stages)).matches(name);
        if (matches.size() != 1) {
            throw new KeeponeException(
                    file.path() + " has no stage " + quote(name) + ". Its stages are " + quoteAll(names(stages)) + ".");
        }
        Stage stage = stages.get(matches.getFirst());
        if (!stage.removesDuplicates()) {
            throw stage.definition()
                    .place()
                    .fault("the stage " + quote(stage.name()) + " is the plugin " + quote(stage.kind()) + ", and "
                            + ONLY_DEDUPLICATION);
        }
        return stage;
    }

    private static Stage onlyDeduplication(Pipeline pipeline, RuleFile file) {
        List<Stage> found =
                pipeline.stages().stream().filter(Stage::removesDuplicates).toList();
        if (found.isEmpty()) {
            throw new KeeponeException(file.path() + " has no Deduplicate or Distinct stage. Its plugins are "
                    + quoteAll(pipeline.stages().stream()
                            .map(Stage::kind)
                            .distinct()
                            .toList()) + ".");
        }
        if (found.size() > 1) {
            throw new KeeponeException(file.path() + " has several stages that remove duplicates: "
                    + quoteAll(names(found)) + ". Choose one with --stage.");
        }
        return found.getFirst();
    }

    private static List<String> names(List<Stage> stages) {
        return stages.stream().map(Stage::name).toList();
    }

    @Override
    public List<JobOutline> inspect(RuleFile file, Selection selection) {
        Pipeline pipeline = Pipeline.read(file);
        List<Plan.Verdict> verdicts = new ArrayList<>();
        Map<Integer, String> rules = new HashMap<>();
        for (Stage stage : pipeline.stages()) {
            int position = verdicts.size();
            verdicts.add(verdict(
                    pipeline, stage, selection.parameters(), rule -> rules.put(position, RuleSentence.of(rule))));
        }
        return isSelected(pipeline, selection)
                ? List.of(new JobOutline(pipeline.name(), verdicts, pipeline.connections(), rules, List.of()))
                : List.of();
    }

    private static Plan.Verdict verdict(
            Pipeline pipeline, Stage stage, Map<String, String> arguments, Consumer<Rule> rules) {
        String reason = ONLY_DEDUPLICATION;
        List<String> notes = List.of();
        try {
            if (stage.removesDuplicates()) {
                reason = "";
                Imported.OfRule translated = Plugin.translate(pipeline, stage, arguments);
                notes = translated.warnings();
                rules.accept(translated.rule());
            }
        } catch (Macros.Unfilled e) {
            notes = List.of(String.valueOf(e.getMessage()));
        } catch (KeeponeException e) {
            reason = String.valueOf(e.getMessage());
        }
        return new Plan.Verdict(stage.name(), stage.kind(), reason, notes);
    }
}
