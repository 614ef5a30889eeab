package dev.keepone.files.write;

import dev.keepone.core.Columns;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import java.util.List;
import java.util.Optional;

/**
 * The columns that an output has.
 *
 * @param selected whether the user gave their order
 * @param asRead whether they are just the input's
 */
record Shape(
        Columns input, List<Projection.Output> outputs, Optional<String> rankColumn, boolean selected, boolean asRead) {
    static Shape of(Rule rule, Columns input) {
        return new Shape(
                input,
                rule.outputs(input),
                rule.rank().map(Rule.Rank::column),
                !rule.projection().select().isEmpty(),
                rule.projection().changesNothing() && rule.rank().isEmpty());
    }

    static Shape unchanged(Columns input) {
        return of(Rule.builder().build(), input);
    }

    boolean isRenamed(Projection.Output output) {
        return !output.name().equals(input.names().get(output.source()));
    }
}
