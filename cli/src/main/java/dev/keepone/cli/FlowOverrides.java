package dev.keepone.cli;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Preference;
import dev.keepone.core.Rule;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.Link;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.flow.Operation;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.SortKey;
import dev.keepone.core.flow.Step;
import dev.keepone.formats.Imported;
import java.util.ArrayList;
import java.util.List;

/** Puts the typed rule options into a flow: the key and the order into its deduplication, the columns at its end. */
final class FlowOverrides {
    private static final String[] OF_DEDUPLICATION = {"--key", "--ignore-case", "--keep", "--order-by", "--max", "--min"
    };
    private static final String[] OF_RULES_ONLY = {"--key-except", "--trim", "--any", "--rank-column", "--all-rows"};

    private final RuleOptions options;
    private final Rule typed;

    FlowOverrides(RuleOptions options) {
        this.options = options;
        this.typed = options.over(Rule.builder().nullKeys(NullKeys.EQUAL).build());
    }

    /** Whether something was typed that no stage can do. */
    boolean needRule() {
        return options.typed(OF_RULES_ONLY) || typed.keep() == Keep.NONE || typed.nullKeys() == NullKeys.KEEP;
    }

    /** Fails unless the outlet is no more than one rule, of which any part can be overridden. */
    void requireRule(List<Outlet> outlets) {
        if (outlets.size() != 1 || outlets.getFirst().asRule().isEmpty()) {
            throw new KeeponeException(
                    String.join(", ", OF_RULES_ONLY)
                            + ", --keep none and --null-keys keep need a job that only removes duplicates. Choose such a stage with --stage.");
        }
    }

    Flow apply(Imported.OfFlow imported) {
        Flow flow = imported.flow();
        if (!options.typed(OF_DEDUPLICATION) || needRule()) {
            return flow;
        }
        List<Step> found = imported.stage().map(name -> List.of(flow.step(name))).orElse(flow.steps()).stream()
                .filter(step -> step.operation() instanceof Operation.Deduplicate
                        && step.inputs().size() == 1)
                .toList();
        if (found.size() != 1) {
            throw new KeeponeException("Options for the key and the order override one remdup stage, and there "
                    + (found.isEmpty() ? "is none." : "are several. Choose one with --stage."));
        }
        List<Step> steps = new ArrayList<>(flow.steps());
        steps.remove(found.getFirst());
        steps.addAll(overridden(found.getFirst()));
        return new Flow(flow.name(), steps);
    }

    /** A sort goes before a new key or order. It is stable, so the job's own order still breaks ties. */
    private List<Step> overridden(Step step) {
        Operation.Deduplicate own = (Operation.Deduplicate) step.operation();
        List<SortKey> keys = (options.typed("--key")
                        ? typed.key().names().stream().map(SortKey::of).toList()
                        : own.keys())
                .stream()
                        .map(key ->
                                new SortKey(key.column(), key.ignoreCase() || options.ignoreCase.get(), false, false))
                        .toList();
        Keep keep = options.typed("--keep") ? typed.keep() : own.keep();
        if (keys.isEmpty()) {
            throw new KeeponeException(
                    "The stage " + quote(step.name()) + " has no key to order or match by. Give --key too.");
        }
        Operation deduplicate = new Operation.Deduplicate(keys, keep, false);
        if (keys.equals(own.keys()) && typed.order().isEmpty()) {
            return List.of(step.with(deduplicate, step.inputs()));
        }
        List<SortKey> order = new ArrayList<>(keys);
        for (Preference preference : typed.toBuilder().keep(keep).build().preferences()) {
            boolean winnerLast = keep == Keep.LAST;
            order.add(new SortKey(
                    preference.column(),
                    false,
                    (preference.winner() == Preference.Winner.HIGHEST) != winnerLast,
                    preference.nullWins() == winnerLast));
        }
        String name = step.name() + "_order";
        List<Link> sorted = List.of(Link.of(name, "rows"));
        Operation sort = new Operation.Sort(order, true, false, List.of());
        return List.of(
                new Step(name, "tsort", "", sort, step.inputs(), sorted, List.of()), step.with(deduplicate, sorted));
    }

    /** Applies --select, --drop and --rename, and then --modify. */
    Outlet finish(Outlet outlet) {
        Outlet result = outlet;
        if (!typed.projection().changesNothing()) {
            List<String> names = outlet.fields().stream().map(Field::name).toList();
            result = result.then(Modify.only(
                    typed.projection().applyTo(new Columns("The output " + quote(outlet.name()), names)).stream()
                            .map(output -> Modify.Assignment.rename(output.name(), names.get(output.source())))
                            .toList()));
        }
        return modified(result, options);
    }

    /** What --modify or the rule's file says. Known once the rule has been asked for. */
    static Modify specification(RuleOptions options) {
        try {
            return options.modify.get() == null ? Modify.NOTHING : Modify.parse(options.modify.get());
        } catch (KeeponeException e) {
            throw new KeeponeException("--modify: " + e.getMessage(), e);
        }
    }

    static Outlet modified(Outlet outlet, RuleOptions options) {
        try {
            return options.modify.get() == null ? outlet : outlet.then(Modify.parse(options.modify.get()));
        } catch (KeeponeException e) {
            throw new KeeponeException("--modify: " + e.getMessage(), e);
        }
    }
}
