package dev.keepone.files.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of JSON Lines: every top-level member name seen so far, each with a number. Thread-safe. */
final class MemberNames {
    private final Map<String, Name> byName = new HashMap<>();
    private final List<Name> numbered = new ArrayList<>();

    private static final class Name {
        private final String text;
        private int column;
        private long firstPosition = Long.MAX_VALUE;

        Name(String text, int column) {
            this.text = text;
            this.column = column;
        }
    }

    /** The column of a name seen at a position. */
    synchronized int columnOf(String text, long position) {
        Name name = byName.get(text);
        if (name == null) {
            if (numbered.size() == Table.MOST_COLUMNS) {
                throw new Fault(position, Table.TOO_MANY_COLUMNS);
            }
            name = new Name(text, numbered.size());
            byName.put(text, name);
            numbered.add(name);
        }
        name.firstPosition = Math.min(name.firstPosition, position);
        return name.column;
    }

    /**
     * Numbers the names in order of first appearance, whichever thread met them first, and lists them. Rows indexed
     * before this keep the old numbers, which differ only for names that were new since the last call.
     */
    synchronized List<String> renumber() {
        numbered.sort(Comparator.comparingLong(name -> name.firstPosition));
        for (int column = 0; column < numbered.size(); column++) {
            numbered.get(column).column = column;
        }
        return asNumbered();
    }

    /** The names by the numbers that rows are given now. */
    synchronized List<String> asNumbered() {
        List<String> texts = new ArrayList<>();
        for (Name name : numbered) {
            texts.add(name.text);
        }
        return texts;
    }
}
