package dev.keepone.formats;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;
import static dev.keepone.core.sql.ColumnType.Kind.DECIMAL;
import static dev.keepone.core.sql.ColumnType.Kind.FLOAT;
import static dev.keepone.core.sql.ColumnType.Kind.INTEGER;
import static dev.keepone.core.sql.ColumnType.Kind.TEXT;

import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.core.Ties;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Operation;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.flow.Step;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Schema;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a rule file holds: one rule, or a flow of stages. */
public sealed interface Imported {
    /** Sentences for the user. */
    List<String> warnings();

    /** For a command that takes only a rule. Fails if there is none that means the same. */
    OfRule asRule();

    /** A rule, with its input's columns if the file declares them. */
    record OfRule(Rule rule, Optional<Schema> schema, List<String> warnings, Hints hints) implements Imported {
        /** Another product's rule. */
        public OfRule(Rule rule, Optional<Schema> schema, List<String> warnings) {
            this(rule, schema, warnings, Hints.FOREIGN);
        }

        /** A rule that comes from no file. */
        public static OfRule of(Rule rule) {
            return new OfRule(rule, Optional.empty(), List.of(), Hints.NONE);
        }

        @Override
        public OfRule asRule() {
            return this;
        }

        /** A changed rule for the same input. The types of columns that have left the order go with them. */
        public OfRule with(Rule changed) {
            Columns ordered = new Columns(
                    "The order", changed.order().stream().map(OrderTerm::column).toList());
            Map<String, String> types = new LinkedHashMap<>(hints.types());
            types.keySet().removeIf(column -> ordered.matches(column).isEmpty());
            return new OfRule(changed, schema, warnings, hints.withTypes(types));
        }

        /** How to read the text of the order's columns, where the file's types or its schema tell. */
        public Map<String, String> orderTypes() {
            Columns stated = new Columns("The types", List.copyOf(hints.types().keySet()));
            Columns declared =
                    new Columns("The schema", schema.map(Schema::names).orElse(List.of()));
            Map<String, String> types = new LinkedHashMap<>(hints.types());
            for (OrderTerm term : rule.order()) {
                List<Integer> found = declared.matches(term.column());
                if (found.size() == 1 && stated.matches(term.column()).isEmpty()) {
                    ColumnType.Kind kind = schema.orElseThrow()
                            .columns()
                            .get(found.getFirst())
                            .type()
                            .kind();
                    // A date or time may be written out or be a count since the epoch, so its values decide.
                    if (EnumSet.of(INTEGER, DECIMAL, FLOAT).contains(kind)) {
                        types.put(term.column(), "number");
                    } else if (kind == TEXT && term.allowsText()) {
                        types.put(term.column(), "text");
                    }
                }
            }
            return types;
        }
    }

    /** A flow, and the one stage of it that is wanted, if only one is. */
    record OfFlow(Flow flow, Optional<String> stage, List<String> warnings) implements Imported {
        /** The wanted stage, or else the flow's only deduplication. */
        @Override
        public OfRule asRule() {
            String name = stage.orElseGet(this::onlyDeduplication);
            Plan plan = Plan.of(flow, new Plan.Settings(Optional.of(name), Map.of(), List.of(), Ties.ANY, false));
            List<String> all = new ArrayList<>(warnings);
            all.addAll(plan.notes(plan.outlets()));
            Optional<Outlet> outlet = plan.outlets().stream().findFirst();
            Optional<Rule> whole = outlet.flatMap(Outlet::asRule);
            Rule rule = whole.or(() -> outlet.flatMap(Outlet::deduplication))
                    .orElseThrow(() -> new KeeponeException("The stage " + quote(name) + " is not one that a single"
                            + " rule can state. Use it with keepone run on files, or with keepone sql, as it is."));
            if (whole.isEmpty() || (stage.isEmpty() && flow.steps().size() > 1)) {
                all.add("Only the deduplication of the stage " + quote(name)
                        + " is applied, to rows like its input's.");
            }
            Inlet inlet = plan.inlets().getFirst();
            return new OfRule(rule, inlet.isOpen() ? Optional.empty() : Optional.of(Field.schema(inlet.fields())), all);
        }

        private String onlyDeduplication() {
            List<String> names = flow.steps().stream()
                    .filter(step -> step.kind().equals("remdup")
                            || (step.operation() instanceof Operation.Sort sort && sort.unique()))
                    .map(Step::name)
                    .toList();
            if (names.size() != 1) {
                throw new KeeponeException("This needs one stage that removes duplicates, and the job "
                        + quote(flow.name())
                        + (names.isEmpty() ? " has none." : " has " + quoteAll(names) + ". Choose with --stage."));
            }
            return names.getFirst();
        }
    }
}
