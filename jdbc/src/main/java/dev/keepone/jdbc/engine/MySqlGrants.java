package dev.keepone.jdbc.engine;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether MySQL's catalog shows this user everything. It hides the rest without a word. */
final class MySqlGrants {
    private static final Pattern GRANT =
            Pattern.compile("GRANT ([^`]+) ON (\\*|`(?:[^`]|``)+`)\\.(\\*|`(?:[^`]|``)+`) TO .*", Pattern.DOTALL);

    private final List<String> lines;

    MySqlGrants(Session session) {
        // Unlike the privilege tables, this includes the active roles.
        lines = session.texts("SHOW GRANTS");
    }

    boolean showEveryTable() {
        return lines.stream().noneMatch(line -> line.startsWith("REVOKE"))
                && granted("SELECT").anyMatch(grant -> grant.group(2).equals("*"));
    }

    boolean showTriggers(Table table) {
        String database = table.place().getFirst();
        return lines.stream().noneMatch(line -> line.startsWith("REVOKE") && line.contains("TRIGGER"))
                && granted("TRIGGER")
                        .anyMatch(grant -> grant.group(3).equals("*")
                                ? grant.group(2).equals("*") || isLike(database, unquoted(grant.group(2)))
                                : unquoted(grant.group(2)).equals(database)
                                        && unquoted(grant.group(3))
                                                .equals(table.name().table()));
    }

    private Stream<Matcher> granted(String privilege) {
        return lines.stream().map(GRANT::matcher).filter(Matcher::matches).filter(grant -> {
            List<String> privileges = List.of(grant.group(1).split(", ?", -1));
            return privileges.contains(privilege) || privileges.contains("ALL PRIVILEGES");
        });
    }

    private static String unquoted(String name) {
        return name.substring(1, name.length() - 1).replace("``", "`");
    }

    /** A grant on a whole database names it by a LIKE pattern. */
    private static boolean isLike(String database, String pattern) {
        String expression = Pattern.compile("(?s)\\\\?.")
                .matcher(pattern)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "%" -> ".*";
                            case "_" -> ".";
                            default ->
                                Pattern.quote(
                                        part.group().substring(part.group().length() - 1));
                        }));
        return database.matches(expression);
    }
}
