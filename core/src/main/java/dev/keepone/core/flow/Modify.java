package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A specification in DataStage's Modify language. Every source is a column of the input row.
 *
 * @param keep if not empty, the only input columns that pass
 * @param mentioned the kept columns and the assignments' targets, in the order written; KEEP's own order prevails
 */
public record Modify(List<String> keep, List<String> drop, List<Assignment> assignments, List<String> mentioned) {
    public static final Modify NOTHING = new Modify(List.of(), List.of(), List.of(), List.of());

    /** What an assignment says of nulls in its target. */
    public enum Nulls {
        AS_SOURCE,
        /** A value that cannot be converted becomes null. */
        ALLOWED,
        FORBIDDEN
    }

    /**
     * A conversion, by its name in lower case.
     *
     * @param settings what stood in square brackets, a pair of them each
     * @param arguments the literals after the column
     */
    public record Call(String name, List<String> settings, List<String> arguments) {}

    /** {@code target:type = call(source)}. */
    public record Assignment(String target, Optional<FieldType> type, Nulls nulls, Optional<Call> call, String source) {
        public static Assignment rename(String target, String source) {
            return new Assignment(target, Optional.empty(), Nulls.AS_SOURCE, Optional.empty(), source);
        }

        /** Whether every value passes as it is, unchecked. */
        public boolean onlyRenames() {
            return type.isEmpty() && call.isEmpty() && nulls != Nulls.FORBIDDEN;
        }

        /** Gives the source the target's name and type. */
        public static Assignment into(Field target, String source) {
            Nulls nulls = target.nullable() ? Nulls.ALLOWED : Nulls.FORBIDDEN;
            return new Assignment(target.name(), Optional.of(target.type()), nulls, Optional.empty(), source);
        }
    }

    public Modify {
        keep = List.copyOf(keep);
        drop = List.copyOf(drop);
        assignments = List.copyOf(assignments);
        mentioned = List.copyOf(mentioned);
        if (!keep.isEmpty() && !drop.isEmpty()) {
            throw new KeeponeException("A Modify specification has KEEP or DROP, not both.");
        }
    }

    /** Passes only the assignments' targets, in their order. */
    public static Modify only(List<Assignment> assignments) {
        List<String> targets = assignments.stream().map(Assignment::target).toList();
        return new Modify(targets, List.of(), assignments, targets);
    }

    public static Modify parse(String specification) {
        Words words = new Words(specification, "the Modify specification");
        List<String> keep = new ArrayList<>();
        List<String> drop = new ArrayList<>();
        List<Assignment> assignments = new ArrayList<>();
        List<String> mentioned = new ArrayList<>();
        while (!words.atEnd()) {
            if (words.take(';')) {
                continue;
            }
            String first = words.name("KEEP, DROP or a column");
            if (words.sees('=') || words.sees(':')) {
                assignments.add(assignment(first, words));
                mentioned.add(first);
            } else if (first.equalsIgnoreCase("keep")) {
                List<String> names = names(words);
                keep.addAll(names);
                mentioned.removeAll(new HashSet<>(names));
                mentioned.addAll(names);
            } else if (first.equalsIgnoreCase("drop")) {
                drop.addAll(names(words));
            } else if (!first.equalsIgnoreCase("nowarn")) {
                throw words.expected("\"=\" after " + quote(first));
            }
            if (!words.atEnd()) {
                words.expect(';');
            }
        }
        return new Modify(keep, drop, assignments, mentioned);
    }

    private static List<String> names(Words words) {
        List<String> names = new ArrayList<>();
        do {
            names.add(words.name("a column"));
        } while (words.take(','));
        return names;
    }

    private static Assignment assignment(String target, Words words) {
        Nulls nulls = Nulls.AS_SOURCE;
        Optional<FieldType> type = Optional.empty();
        if (words.take(':')) {
            if (words.take("nullable")) {
                nulls = Nulls.ALLOWED;
            } else if (words.take("not_nullable")) {
                nulls = Nulls.FORBIDDEN;
            }
            type = words.sees('=') ? type : Optional.of(words.type());
        }
        words.expect('=');
        String name = words.name("a column or a conversion");
        List<String> settings = new ArrayList<>();
        while (words.sees('[')) {
            settings.add(words.enclosed('[', ']').orElseThrow());
        }
        if (settings.isEmpty() && !words.sees('(')) {
            return new Assignment(target, type, nulls, Optional.empty(), name);
        }
        words.expect('(');
        String source = words.name("a column");
        if (words.sees('(') || words.sees('[')) {
            throw words.expected("\")\", since conversions do not nest,");
        }
        List<String> arguments = new ArrayList<>();
        while (words.take(',')) {
            arguments.add(words.value(",);"));
        }
        words.expect(')');
        Call call = new Call(name.toLowerCase(Locale.ROOT), List.copyOf(settings), List.copyOf(arguments));
        return new Assignment(target, type, nulls, Optional.of(call), source);
    }

    public boolean changesNothing() {
        return keep.isEmpty() && drop.isEmpty() && assignments.isEmpty() && mentioned.isEmpty();
    }
}
