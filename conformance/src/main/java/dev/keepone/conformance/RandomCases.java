package dev.keepone.conformance;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.core.Ties;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Seeded cases that combine the rule's options, on few enough distinct values that ties and nulls abound. */
final class RandomCases {
    private static final String HEADER = "t:text|n:integer|d:decimal|at:timestamp|w:text";
    private static final List<List<String>> VALUES = List.of(
            List.of("", "a", "A", "a ", " a", " ", "b"),
            List.of("", "-1", "2", "10"),
            List.of("", "9.50", "10.25", "-0.75"),
            List.of("", "2026-01-31 23:59:59", "2026-02-01 00:00:00"),
            List.of("", "Zed", "abe", "abe ", "Abe"));

    private RandomCases() {}

    static Case seeded(int seed) {
        // Neighbouring seeds would start with nearly the same numbers.
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        String[] rows = new String[1 + random.nextInt(40)];
        for (int row = 0; row < rows.length; row++) {
            rows[row] = String.join(
                    "|", VALUES.stream().map(values -> pick(random, values)).toList());
        }
        Sample unnumbered = Sample.of(HEADER, rows);
        List<String> names = unnumbered.schema().names();
        Rule.Builder builder = Rule.builder()
                .key(Key.of(some(random, names, 1 + random.nextInt(2))))
                .match(new Match(random.nextBoolean(), random.nextBoolean()))
                .order(some(random, names, random.nextInt(4)).stream()
                        .map(name -> term(random, name))
                        .toList())
                .keep(pick(random, List.of(Keep.FIRST, Keep.FIRST, Keep.LAST, Keep.LAST, Keep.NONE)))
                .nullKeys(pick(random, List.of(NullKeys.values())));
        if (random.nextInt(4) == 0) {
            builder.rank(new Rule.Rank("place", random.nextBoolean()));
        }
        if (seed % 3 == 0) {
            Key key = Key.of(List.of("t", "w"));
            builder.key(key)
                    .match(new Match(
                            false,
                            random.nextInt(4) == 0,
                            some(random, key.names(), random.nextInt(3)),
                            some(random, key.names(), 1)));
        }
        builder.ties(pick(random, List.of(Ties.STABLE, Ties.FIRST_WHEN_NULL)));
        Sample sample = unnumbered.numbered();
        Rule rule = builder.build();
        return new Case("seed " + seed, sample, rule, new Reference(sample, rule).survivors());
    }

    private static OrderTerm term(Random random, String column) {
        OrderTerm.Kind kind = pick(random, List.of(OrderTerm.Kind.values()));
        return kind == OrderTerm.Kind.ASCENDING || kind == OrderTerm.Kind.DESCENDING
                ? new OrderTerm(column, kind, pick(random, List.of(OrderTerm.Nulls.values())))
                : OrderTerm.of(column, kind);
    }

    private static List<String> some(Random random, List<String> names, int count) {
        List<String> shuffled = new ArrayList<>(names);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, count);
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
