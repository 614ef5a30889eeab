package dev.keepone.core;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The columns that make two rows duplicates when they are equal. */
public record Key(Kind kind, List<String> names) {
    public static final Key WHOLE_ROW = new Key(Kind.WHOLE_ROW, List.of());

    /** What the names stand for. */
    public enum Kind {
        WHOLE_ROW,
        COLUMNS,
        ALL_EXCEPT
    }

    public Key {
        names = List.copyOf(names);
        if (names.isEmpty() != (kind == Kind.WHOLE_ROW)) {
            throw new KeeponeException("A key names at least one column, unless it is the whole row.");
        }
    }

    public static Key of(List<String> names) {
        return new Key(Kind.COLUMNS, names);
    }

    public static Key allExcept(List<String> names) {
        return new Key(Kind.ALL_EXCEPT, names);
    }

    /** Whether a column is part of the key, as far as its name can tell. */
    public boolean includes(String name) {
        return new Columns("The key", names).matches(name).isEmpty() != (kind == Kind.COLUMNS);
    }

    /** The positions of the key's columns, each once. */
    public List<Integer> indexesIn(Columns columns) {
        Set<Integer> named = new LinkedHashSet<>();
        for (String name : names) {
            named.add(columns.indexOf(name));
        }
        if (kind == Kind.COLUMNS) {
            return List.copyOf(named);
        }
        List<Integer> others = new ArrayList<>();
        for (int index = 0; index < columns.size(); index++) {
            if (!named.contains(index)) {
                others.add(index);
            }
        }
        if (others.isEmpty() && kind == Kind.ALL_EXCEPT) {
            throw new KeeponeException("--key-except names every column of " + columns.source()
                    + ", which leaves no key. Leave at least one column out of it.");
        }
        return List.copyOf(others);
    }
}
