package dev.keepone.formats;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a file says beside its rule, for the back ends that have a use for it.
 *
 * @param types by order column, how to read its text, as {@code --type} says it
 * @param partitions how many partitions Spark shuffles into
 * @param modify what is done to the survivors, in DataStage's Modify language
 * @param foreign whether the rule was written for another product, whose input always has a row order
 */
public record Hints(Map<String, String> types, OptionalInt partitions, Optional<String> modify, boolean foreign) {
    public static final Hints NONE = new Hints(Map.of(), OptionalInt.empty(), Optional.empty(), false);
    public static final Hints FOREIGN = foreign(OptionalInt.empty());

    public Hints {
        types = Collections.unmodifiableMap(new LinkedHashMap<>(types));
    }

    public Hints withTypes(Map<String, String> others) {
        return new Hints(others, partitions, modify, foreign);
    }

    public Hints withModify(Optional<String> specification) {
        return new Hints(types, partitions, specification, foreign);
    }

    public static Hints foreign(OptionalInt partitions) {
        return new Hints(Map.of(), partitions, Optional.empty(), true);
    }
}
