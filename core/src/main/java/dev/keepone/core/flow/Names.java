package dev.keepone.core.flow;

import java.util.Set;

/** Makes up names for SQL. */
final class Names {
    /** With a number after it, this stays within every engine's limit. */
    private static final int LONGEST = 56;

    private Names() {}

    /** A plain name like the wanted one that is not yet among the taken, to which it is added. */
    static String unused(String wanted, Set<String> taken) {
        String plain = wanted.replaceAll("[^A-Za-z0-9_]", "_");
        String stem = plain.isEmpty() ? "stage" : plain.substring(0, Math.min(plain.length(), LONGEST));
        String name = stem;
        for (int attempt = 2; !taken.add(name); attempt++) {
            name = stem + "_" + attempt;
        }
        return name;
    }
}
