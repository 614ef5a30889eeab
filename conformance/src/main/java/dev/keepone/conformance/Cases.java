package dev.keepone.conformance;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Ties;
import java.util.ArrayList;
import java.util.List;

/** The cases whose survivors are spelled out. */
public final class Cases {
    private final List<Case> cases = new ArrayList<>();

    private Cases() {}

    public static List<Case> all() {
        Cases all = new Cases();
        all.orders();
        all.nullKeys();
        all.text();
        all.matchByColumn();
        all.wholeRows();
        all.columns();
        return List.copyOf(all.cases);
    }

    private void orders() {
        Sample loads = Sample.of(
                        "k:integer|at:timestamp|amount:decimal",
                        "1|2026-10-01 02:00:00|9.00",
                        "1|2026-10-02 02:00:00|10.00",
                        "1||-1.50",
                        "2|2026-10-01 02:00:00|",
                        "2|2026-10-01 02:00:00|5.25",
                        "3||")
                .numbered();
        add("the first row wins by default", loads, key("k"), 1, 4, 6);
        add("keep last", loads, key("k").keep(Keep.LAST), 3, 5, 6);
        add("keep none", loads, key("k").keep(Keep.NONE), 6);
        add("a null loses descending, and a tie goes to the earlier row", loads, ordered("at desc"), 2, 4, 6);
        add("a null loses ascending", loads, ordered("at"), 1, 4, 6);
        add(
                "under keep last a null loses, and a tie goes to the later",
                loads,
                ordered("at").keep(Keep.LAST),
                2,
                5,
                6);
        add("nulls first", loads, ordered("at desc nulls first"), 3, 4, 6);
        add("nulls last under keep last", loads, ordered("at nulls last").keep(Keep.LAST), 3, 5, 6);
        add("a second term settles a tie", loads, ordered("at desc, amount"), 2, 5, 6);
        add("max compares numbers by value", loads, wish("amount", OrderTerm.Kind.MAX), 2, 5, 6);
        add("min under keep last", loads, wish("amount", OrderTerm.Kind.MIN).keep(Keep.LAST), 3, 5, 6);
        add("any prefers a value", loads, wish("amount", OrderTerm.Kind.ANY), 1, 5, 6);
        add("no rows", Sample.of("k:integer|at:timestamp").numbered(), ordered("at desc"));

        Sample costs = Sample.of("k:integer|cost:integer", "1|5", "1|5", "1|", "1|", "2|", "2|", "2|")
                .numbered();
        Rule cdap = key("k").order(
                        List.of(OrderTerm.of("cost", OrderTerm.Kind.MAX).refusingText()))
                .keep(Keep.LAST)
                .ties(Ties.FIRST_WHEN_NULL)
                .build();
        add("the later of equal values wins, and the first of nulls", costs, cdap.toBuilder(), 2, 5);
        add("nulls are ranked first to last", costs, cdap.toBuilder().rank(new Rule.Rank("place", true)), 2, 5);

        Sample floats = Sample.of("k:integer|x:double", "1|1000000.5", "1|NaN", "1|", "2|NaN", "2|NaN", "2|-1.5")
                .numbered();
        add("NaN is above every number", floats, ordered("x desc"), 2, 4);
        add("NaN loses to the lowest", floats, ordered("x"), 1, 6);
        add("NaN is a key like any other", floats, key("x"), 1, 2, 3, 6);
        Sample longIds = Sample.of("k:integer|x:integer", "1|9007199254740992", "1|9007199254740993")
                .numbered();
        add("long numbers keep every digit as an order", longIds, ordered("x desc"), 2);
        add("long numbers keep every digit as a key", longIds, key("x"), 1, 2);
        Sample unnumbered = Sample.of("k:integer|a:text|b:integer", "1|B|7", "1|a|2", "1|a|3", "2|x|1", "2|x|1");
        add("without a primary key, the remaining columns settle a tie", unnumbered, key("k"), 1, 4);
    }

    private void nullKeys() {
        Sample sample = Sample.of("k:text|j:integer", "|", "|", "a|", "a|", "|1", "|1", "a|1")
                .numbered();
        add("rows with no key stay, and partly null keys match", sample, key("k, j"), 1, 2, 3, 5, 7);
        add("null keys can be equal", sample, key("k, j").nullKeys(NullKeys.EQUAL), 1, 3, 5, 7);
        add("rows with no key stay under keep none", sample, key("k").keep(Keep.NONE), 1, 2, 5, 6);
        add("all columns but one", sample, Rule.builder().key(Key.allExcept(List.of("seq"))), 1, 2, 3, 5, 7);
        add("a row with no key has rank 1", sample, key("k").rank(new Rule.Rank("place", true)), 1, 2, 3, 5, 6);
        Sample halves = Sample.of("a:text|b:text", "ab|c", "a|bc", "abc|", "|abc", "a|bc")
                .numbered();
        add("the parts of a key do not run together", halves, key("a, b"), 1, 2, 3, 4);
    }

    private void text() {
        Sample names = Sample.of("k:text", "ab", "AB", "ab ", " ab", "ab", " ", "  ", "ab\t", " Ab")
                .numbered();
        add("case and spaces count", names, key("k"), 1, 2, 3, 4, 6, 7, 8, 9);
        add("ignore case", names, key("k").match(new Match(true, false)), 1, 3, 4, 6, 7, 8);
        add(
                "trim removes only spaces, and leaves a null",
                names,
                key("k").match(new Match(false, true)),
                1,
                2,
                6,
                7,
                8,
                9);
        add("ignore case and trim", names, key("k").match(new Match(true, true)).nullKeys(NullKeys.EQUAL), 1, 6, 8);
        Sample mixed = Sample.of("k:text|n:integer", "a|1", "A |1", "a|2").numbered();
        add("case and trim leave numbers alone", mixed, key("k, n").match(new Match(true, true)), 1, 3);
        Sample accents = Sample.of("k:text", "é", "e", "É", "😀", "😁", "e\u00a0", "ß", "ss")
                .numbered();
        add("accents and emoji count", accents, key("k").match(new Match(false, true)), 1, 2, 3, 4, 5, 6, 7, 8);
        add("ignore case beyond ASCII", accents, key("k").match(new Match(true, false)), 1, 2, 4, 5, 6, 7, 8);
        Sample words = Sample.of("k:integer|w:text", "1|a", "1|B", "2|z", "2|é", "3|x ", "3|x", "4|Ａ", "4|😀")
                .numbered();
        add("text is ordered by code point", words, ordered("w"), 2, 3, 6, 7);
        String prefix = "x".repeat(2000);
        Sample longKeys = Sample.of("k:text", prefix + "a", prefix + "b", prefix + "a", prefix + "b")
                .numbered();
        add("long keys that differ only at the end", longKeys, key("k"), 1, 2);
        Sample odd = Sample.of("k:text", "007", "7", "it's", "a\\b", "a,\"b\"\nc", "a,\"b\"\nc", "it's")
                .numbered();
        add("digits, quotes and line breaks are text", odd, key("k"), 1, 2, 3, 4, 5);
    }

    private void matchByColumn() {
        Sample sample = Sample.of("a:text|b:text", "x|p", "X|p", "x|P", "x |p", "x|p ", "| ", "| ", " | ", " |")
                .numbered();
        Match caseOfA = new Match(false, false, List.of("a"), List.of());
        Match mixed = new Match(false, false, List.of("A"), List.of("b"));
        add("one column ignores case", sample, key("a, b").match(caseOfA), 1, 3, 4, 5, 6, 8, 9);
        add(
                "one column ignores case and another is trimmed",
                sample,
                key("a, b").match(mixed),
                1,
                3,
                4,
                6,
                7,
                8);
        add(
                "all columns are trimmed and one ignores case",
                sample,
                key("b, a").match(new Match(false, true, List.of("b"), List.of())),
                1,
                2,
                6,
                7,
                8,
                9);
        add(
                "a column's match under all columns but one",
                sample,
                Rule.builder().key(Key.allExcept(List.of("seq"))).match(mixed),
                1,
                3,
                4,
                6,
                7,
                8);
        Sample copies = Sample.of("a:text|b:text", "X|p", "x|P", "x|p");
        add("a column's match in whole rows", copies, Rule.builder().match(caseOfA), 1, 2);
    }

    private void wholeRows() {
        Sample copies = Sample.of("a:text|b:integer", "X|1", "x|1", "x|1", "x |1", "y|", "y|", "|2", "|2");
        add("whole rows", copies, Rule.builder(), 1, 2, 4, 5, 7);
        add("whole rows, keep none", copies, Rule.builder().keep(Keep.NONE), 1, 4);
        add("whole rows, ignoring case", copies, Rule.builder().match(new Match(true, false)), 1, 4, 5, 7);
        add(
                "whole rows are compared before a column is dropped",
                copies,
                Rule.builder().projection(dropping("a")),
                1,
                2,
                4,
                5,
                7);
    }

    private void columns() {
        Sample helpers = Sample.of(
                        "k:integer|rn:integer|_row_num:integer|file_row_number:integer|file_index:integer"
                                + "|filename:text|ranked:text|copies:integer|keepone_row_num:integer|src:text",
                        "1|1|1|9|4|f|r|1|1|s",
                        "1|2|5|8|3|g|r|1|1|s",
                        "2|3|7|7|2|h|r|1|2|s")
                .numbered();
        add("columns named like helpers", helpers, ordered("rn desc"), 2, 3);
        add("columns named like helpers, keep none", helpers, key("k").keep(Keep.NONE), 3);
        add("a key named like a helper", helpers, key("copies").order(RuleSyntax.order("_row_num desc")), 3);
        Sample keywords = Sample.of(
                        "order:text|select:integer|unit price:integer|it's `{a}` [x]:text", "a|1|1|p", "a|1|2|q")
                .numbered();
        add(
                "columns named like keywords",
                keywords,
                key("order, select").order(RuleSyntax.order("unit price desc")),
                2);

        Sample sample = Sample.of("k:integer|v:integer|note:text", "1|5|a", "1|6|b", "2|5|c", "|7|d", "|8|e")
                .numbered();
        Projection swap = new Projection(List.of("v", "k"), List.of(), RuleSyntax.renames("k=v, v=k"));
        add(
                "select and rename apply to the survivors",
                sample,
                ordered("v desc").projection(swap),
                2,
                3,
                4,
                5);
        add("the key can be dropped", sample, ordered("v desc").projection(dropping("k")), 2, 3, 4, 5);
        add("a rank column", sample, ordered("v desc").rank(new Rule.Rank("rank", false)), 2, 3, 4, 5);
        add("ranks for all rows", sample, ordered("v desc").rank(new Rule.Rank("_row_num", true)), 2, 3, 4, 5);
        add("a rank column under keep none", sample, key("k").keep(Keep.NONE).rank(new Rule.Rank("r", false)), 3, 4, 5);
    }

    private static Projection dropping(String column) {
        return new Projection(List.of(), List.of(column), List.of());
    }

    private static Rule.Builder key(String names) {
        return Rule.builder().key(Key.of(RuleSyntax.names(names)));
    }

    private static Rule.Builder ordered(String order) {
        return key("k").order(RuleSyntax.order(order));
    }

    private static Rule.Builder wish(String column, OrderTerm.Kind kind) {
        return key("k").order(List.of(OrderTerm.of(column, kind)));
    }

    private void add(String name, Sample sample, Rule.Builder rule, Integer... survivors) {
        cases.add(new Case(name, sample, rule.build(), List.of(survivors)));
    }
}
