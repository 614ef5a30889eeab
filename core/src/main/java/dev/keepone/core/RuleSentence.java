package dev.keepone.core;

import static dev.keepone.core.Wording.quote;

import java.util.ArrayList;
import java.util.List;

/** Says in words what a rule does. */
public final class RuleSentence {
    private RuleSentence() {}

    public static String of(Rule rule) {
        List<String> sentences = new ArrayList<>(List.of(choice(rule)));
        if (rule.key().kind() != Key.Kind.WHOLE_ROW) {
            sentences.add(
                    rule.sparesKeylessRows()
                            ? "Rows with no key are all kept."
                            : "Rows with no key are duplicates of each other.");
        }
        List<String> writing = writing(rule);
        if (!writing.isEmpty()) {
            sentences.add("It " + listed(writing) + ".");
        }
        rule.maxRemoved()
                .ifPresent(limit -> sentences.add("It stops rather than remove more than " + limit
                        + (limit.unit() == RemovalLimit.Unit.PERCENT ? " of the rows." : " of them.")));
        return String.join(" ", sentences);
    }

    private static String choice(Rule rule) {
        String rows = switch (rule.key().kind()) {
            case WHOLE_ROW -> "rows that are equal in every column";
            case COLUMNS -> "rows with the same " + names(rule.key().names());
            case ALL_EXCEPT ->
                "rows that are equal in every column but " + names(rule.key().names());
        };
        String start = "Of the " + rows + matching(rule.match()) + ", keeps ";
        if (rule.keep() == Keep.NONE) {
            return start + "none, unless there is only one.";
        }
        String end = rule.keep() == Keep.LAST ? "the last" : "the first";
        if (rule.order().isEmpty()) {
            return start + (rule.ties() == Ties.ANY ? "any one" : end) + ".";
        }
        List<String> steps =
                rule.preferences().stream().map(RuleSentence::preference).toList();
        return start + "the one with " + String.join(", then ", steps) + "; a tie goes to "
                + (rule.ties() == Ties.ANY ? "any of them" : end)
                + (rule.keepsFirstWhenNull() ? ", or to the first if none has a value." : ".");
    }

    private static String matching(Match match) {
        List<String> ignored = new ArrayList<>();
        if (match.ignoreCase() || !match.ignoreCaseIn().isEmpty()) {
            ignored.add("case" + (match.ignoreCase() ? "" : " in " + names(match.ignoreCaseIn())));
        }
        if (match.trim() || !match.trimIn().isEmpty()) {
            ignored.add("outer spaces" + (match.trim() ? "" : " in " + names(match.trimIn())));
        }
        return ignored.isEmpty() ? "" : " (ignoring " + String.join("; ignoring ", ignored) + ")";
    }

    private static String preference(Preference preference) {
        String value = switch (preference.winner()) {
            case HIGHEST -> "the highest ";
            case LOWEST -> "the lowest ";
            case ANY_VALUE -> "a value in ";
        };
        return value + quote(preference.column()) + (preference.nullWins() ? " (a null wins)" : "");
    }

    private static List<String> writing(Rule rule) {
        Projection projection = rule.projection();
        List<String> parts = new ArrayList<>();
        if (!projection.select().isEmpty()) {
            parts.add("writes only " + names(projection.select()));
        }
        if (!projection.drop().isEmpty()) {
            parts.add("drops " + names(projection.drop()));
        }
        projection
                .renames()
                .forEach(rename -> parts.add("renames " + quote(rename.from()) + " to " + quote(rename.to())));
        rule.rank().ifPresent(rank -> parts.add("adds each row's rank as " + quote(rank.column())));
        if (rule.writesAllRows()) {
            parts.add("writes the losers too");
        }
        return parts;
    }

    private static String names(List<String> names) {
        return names.size() > Wording.LONGEST_LIST
                ? Wording.quoteAll(names)
                : listed(names.stream().map(Wording::quote).toList());
    }

    private static String listed(List<String> items) {
        int last = items.size() - 1;
        return (last == 0 ? "" : String.join(", ", items.subList(0, last)) + " and ") + items.get(last);
    }
}
