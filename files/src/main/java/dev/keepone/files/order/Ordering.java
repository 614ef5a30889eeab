package dev.keepone.files.order;

import dev.keepone.core.Columns;
import dev.keepone.core.Preference;
import dev.keepone.files.scan.NullMarkers;
import dev.keepone.files.scan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A rule's order on one table, with what is known so far of each column's type. */
public final class Ordering {
    private final Table table;
    private final List<Term> terms = new ArrayList<>();

    record Term(Preference preference, int column, Evidence evidence, NullMarkers.Finder markers) {}

    public Ordering(Table table, Columns columns, List<Preference> preferences, Map<String, OrderType> types) {
        this.table = table;
        Map<Integer, OrderType> stated = new HashMap<>();
        for (Map.Entry<String, OrderType> type : types.entrySet()) {
            stated.put(columns.indexOf(type.getKey()), type.getValue());
        }
        for (Preference preference : preferences) {
            int column = columns.indexOf(preference.column());
            OrderType type =
                    stated.getOrDefault(column, preference.allowsText() ? OrderType.INFERRED : OrderType.NOT_TEXT);
            type = table.hasDecimalPoints(column) ? type.withDecimalPoint() : type;
            terms.add(new Term(
                    preference, column, new Evidence(columns.names().get(column), type), table.markersIn(column)));
        }
    }

    /** The position of each term's column. */
    public List<Integer> columns() {
        return terms.stream().map(Term::column).toList();
    }

    public OrderEncoder newEncoder() {
        return new OrderEncoder(terms, table.newCell());
    }

    /** Takes in what an encoder in another process saw. */
    public void hear(Testimony testimony) {
        for (int term = 0; term < terms.size(); term++) {
            terms.get(term).evidence().merge(testimony.term(term));
        }
    }

    /**
     * Pools what the threads saw, and throws if a column has no type or two.
     *
     * @return false if some values were encoded in a reading that others ruled out, so that all must be read again
     */
    public boolean confirm(List<OrderEncoder> encoders) {
        boolean confirmed = true;
        for (int term = 0; term < terms.size(); term++) {
            Evidence evidence = terms.get(term).evidence();
            for (OrderEncoder encoder : encoders) {
                evidence.merge(encoder.evidence(term));
            }
            evidence.refuseConflict(table::locate);
            confirmed &= evidence.settleBets();
        }
        for (int term = 0; confirmed && term < terms.size(); term++) {
            terms.get(term).evidence().refuseAmbiguity();
        }
        return confirmed;
    }
}
