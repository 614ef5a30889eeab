package dev.keepone.core;

import static dev.keepone.core.Wording.printable;

import java.util.List;
import java.util.stream.Collectors;

/** Says why a group's winner wins. */
public final class Reason {
    private Reason() {}

    /** A clause, such as "the highest loaded_at wins". */
    public static String of(Findings.Group group, Rule rule, Findings.Unit unit) {
        if (rule.keep() == Keep.NONE) {
            return "none is kept";
        }
        List<String> deciders = group.decidedBy();
        if (deciders.isEmpty()) {
            String tie = rule.order().isEmpty() || !group.conflicting() ? "" : "the order ties, so ";
            if (unit == Findings.Unit.RANK) {
                return tie + (group.conflicting() ? "the tie-break chooses" : "one is kept");
            }
            if (rule.keepsFirstWhenNull() && group.rows().getFirst().winner()) {
                return tie + "the first wins";
            }
            return tie + (rule.keep() == Keep.LAST ? "the last wins" : "the first wins");
        }
        Preference preference = rule.preferences().get(deciders.size() - 1);
        String column = printable(deciders.getLast());
        String winner = switch (preference.winner()) {
            case HIGHEST -> "the highest " + column;
            case LOWEST -> "the lowest " + column;
            case ANY_VALUE -> "the row that has a " + column;
        };
        String ties = deciders.stream()
                .limit(deciders.size() - 1L)
                .map(Wording::printable)
                .collect(Collectors.joining(", "));
        return winner + (preference.nullWins() ? ", or a null," : "") + " wins"
                + (ties.isEmpty() ? "" : ", after a tie in " + ties);
    }
}
