package dev.keepone.formats;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.RuleSentence;
import dev.keepone.core.flow.Plan;
import java.util.List;
import java.util.Map;

/** A format whose files hold one rule, with no jobs, stages or parameters. */
public abstract class SingleRuleFormat implements RuleFormat {
    /** What {@code inspect} calls the rule. */
    protected abstract String kind();

    protected abstract Imported.OfRule read(RuleFile file);

    @Override
    public final Imported load(RuleFile file, Selection selection) {
        if (selection.job().isPresent()
                || selection.stage().isPresent()
                || !selection.parameters().isEmpty()) {
            throw new KeeponeException(file.path() + " is " + description()
                    + ", which has no jobs, stages or parameters. Leave out --job, --stage and --param.");
        }
        return read(file);
    }

    @Override
    public final List<JobOutline> inspect(RuleFile file, Selection selection) {
        String name = file.stem();
        if (!selection.job().orElse(name).equalsIgnoreCase(name)) {
            return List.of();
        }
        Imported.OfRule read = read(file);
        Plan.Verdict verdict = new Plan.Verdict(name, kind(), "", read.warnings());
        return List.of(
                new JobOutline(name, List.of(verdict), List.of(), Map.of(0, RuleSentence.of(read.rule())), List.of()));
    }
}
