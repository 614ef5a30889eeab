package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Ties;
import dev.keepone.core.Wording;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A flow with every link's columns and order worked out.
 *
 * @param verdicts one for each stage, in flow order
 */
public record Plan(List<Inlet> inlets, List<Outlet> outlets, List<Verdict> verdicts, Settings settings) {
    /**
     * Whether a stage translates.
     *
     * @param reason why it does not; empty if it does
     * @param notes where its translation departs from it, or rests on an assumption
     */
    public record Verdict(String stage, String kind, String reason, List<String> notes) {
        public boolean translated() {
            return reason.isEmpty();
        }
    }

    /**
     * What a flow's user adds to it.
     *
     * @param stage the only stage wanted. Its input links are then the inlets, and keep the order of any sort before.
     * @param columns by an inlet's name, the columns that it has in place of the declared ones
     * @param rowOrder columns that grow as rows arrive
     * @param numbered whether inlets' rows have numbers, as those of a file do
     */
    public record Settings(
            Optional<String> stage,
            Map<String, List<Field>> columns,
            List<String> rowOrder,
            Ties ties,
            boolean numbered) {
        public static final Settings NONE = new Settings(Optional.empty(), Map.of(), List.of(), Ties.STABLE, false);

        public Settings withColumns(Map<String, List<Field>> byInlet) {
            return new Settings(stage, Map.copyOf(byInlet), rowOrder, ties, numbered);
        }
    }

    /** A stage that cannot be translated gives a verdict, not an exception. */
    public static Plan of(Flow flow, Settings settings) {
        return new Planner(flow, settings).plan();
    }

    public Inlet inlet(String name) {
        return find(name, "input", inlets, Inlet::name, Inlet::aliases);
    }

    public Outlet outlet(String name) {
        return find(name, "output", outlets, Outlet::name, Outlet::aliases);
    }

    private static <T> T find(
            String wanted, String noun, List<T> ends, Function<T, String> name, Function<T, List<String>> aliases) {
        List<Predicate<T>> tests = List.of(
                end -> name.apply(end).equals(wanted),
                end -> name.apply(end).equalsIgnoreCase(wanted),
                end -> aliases.apply(end).stream().anyMatch(wanted::equalsIgnoreCase));
        for (Predicate<T> test : tests) {
            List<T> found = ends.stream().filter(test).toList();
            if (found.size() == 1) {
                return found.getFirst();
            }
        }
        throw new KeeponeException(quote(wanted) + " does not name one " + noun + " of the flow. Its " + noun + "s are "
                + quoteAll(ends.stream().map(name).toList()) + ".");
    }

    /** The notes on the stages that lead to the outlets, and on the inlets that stand in for stages, a sentence each. */
    public List<String> notes(List<Outlet> wanted) {
        Set<String> notes = new LinkedHashSet<>();
        Set<String> stages = new HashSet<>();
        for (Outlet outlet : wanted) {
            stages.addAll(outlet.stages());
            for (Inlet inlet : outlet.inlets()) {
                inlet.origin()
                        .ifPresent(origin ->
                                notes.add(origin + " The input " + quote(inlet.name()) + " stands for its rows."));
            }
        }
        for (Verdict verdict : verdicts) {
            if (stages.contains(verdict.stage())) {
                verdict.notes().forEach(note -> notes.add(Wording.printable(verdict.stage()) + ": " + note));
            }
        }
        return List.copyOf(notes);
    }
}
