package dev.keepone.formats.datastage;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.SortKey;
import java.util.ArrayList;
import java.util.List;

/** The keys among an operator's options, each with the modifiers after it, and the other options. */
record KeyedOptions(List<SortKey> keys, int presorted, List<Option> others) {
    static KeyedOptions of(String options) {
        List<SortKey> keys = new ArrayList<>();
        List<Option> others = new ArrayList<>();
        int presorted = 0;
        for (Option option : Option.in(options)) {
            switch (option.lowerCaseName()) {
                case "key" -> keys.add(SortKey.of(option.value()));
                case "ci", "cs", "asc", "desc", "nulls", "sorted", "clustered" -> {
                    if (keys.isEmpty()) {
                        throw new KeeponeException("Its option -" + option.name() + " follows no -key.");
                    }
                    keys.add(modified(keys.removeLast(), option));
                    presorted = option.lowerCaseName().matches("sorted|clustered") ? keys.size() : presorted;
                }
                case "collation_sequence" -> {
                    if (!option.value().equalsIgnoreCase("OFF")) {
                        throw new KeeponeException(
                                "It compares text by a locale's collation, which has no translation.");
                    }
                }
                default -> others.add(option);
            }
        }
        return new KeyedOptions(List.copyOf(keys), presorted, others);
    }

    private static SortKey modified(SortKey key, Option option) {
        String name = option.lowerCaseName();
        option.allowValues(name.equals("nulls") ? 1 : 0);
        return new SortKey(
                key.column(),
                name.equals("ci") || (key.ignoreCase() && !name.equals("cs")),
                name.equals("desc") || (key.descending() && !name.equals("asc")),
                name.equals("nulls") ? option.is("last", "first") : key.nullsLast());
    }
}
