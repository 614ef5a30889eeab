package dev.keepone.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Profile;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the engine against {@link NaiveModel}, with tiny blocks, tiny memory, many threads and colliding hashes. */
class EnginePropertyTest {
    private static final int CASES = Integer.getInteger("keepone.cases", 400);

    @TempDir
    Path temp;

    @Test
    void keptAndRemovedRowsAreTheModelsByteForByte() {
        forAll((table, rule, engine) -> {
            NaiveModel model = new NaiveModel(table.rows, rule.build());
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            ByteArrayOutputStream removed = new ByteArrayOutputStream();
            TextEngine.Result result = engine.run(rule.build(), inputs(table), to(kept), Optional.of(to(removed)));
            assertThat(result.counts().summary()).isEqualTo(model.summary);
            assertThat(text(table, kept)).isEqualTo(expected(table, row -> model.kept[row]));
            assertThat(text(table, removed)).isEqualTo(expected(table, row -> !model.kept[row]));
        });
    }

    /** Files are first written by a decision on hashes, which colliding ones make wrong, and too costly for a guard. */
    @Test
    void filesAreTheModelsToo() {
        forAll((table, rule, engine) -> {
            NaiveModel model = new NaiveModel(table.rows, rule.build());
            if (table.rows.size() % 3 == 0) {
                rule.maxRemoved(RemovalLimit.parse(String.valueOf(model.summary.rowsRemoved())));
            }
            Path kept = temp.resolve("kept");
            Path removed = temp.resolve("removed");
            TextEngine.Result result = engine.run(
                    rule.build(),
                    inputs(table),
                    new Destination.File(kept),
                    Optional.of(new Destination.File(removed)));
            assertThat(result.counts().summary()).isEqualTo(model.summary);
            assertThat(take(table, kept)).isEqualTo(expected(table, row -> model.kept[row]));
            assertThat(take(table, removed)).isEqualTo(expected(table, row -> !model.kept[row]));
        });
    }

    @Test
    void ranksAreTheModels() {
        forAll((table, builder, engine) -> {
            Rule rule = builder.rank(new Rule.Rank("rank", true)).build();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            engine.run(rule, inputs(table), to(out), Optional.empty());
            int[] ranks = Pattern.compile(table.json ? "(?<=\"rank\":)\\d+" : "(?<=,)\\d+(?=[\r\n]|\\z)")
                    .matcher(out.toString(UTF_8))
                    .results()
                    .map(MatchResult::group)
                    .mapToInt(Integer::parseInt)
                    .toArray();
            assertThat(ranks).isEqualTo(new NaiveModel(table.rows, rule).ranks);
        });
    }

    @Test
    void findListsTheModelsLargestGroups() {
        forAll((table, builder, engine) -> {
            Rule rule = builder.build();
            NaiveModel model = new NaiveModel(table.rows, rule);
            Findings findings =
                    engine.find(rule, inputs(table), new Listing(4, 3)).findings();
            assertThat(findings.summary()).isEqualTo(model.summary);
            assertThat(findings.conflictingKeys())
                    .hasValue(model.groups.stream().filter(model::conflicts).count());
            List<String> expected = model.groups.stream()
                    .sorted(Comparator.comparingInt(group -> -group.size()))
                    .limit(4)
                    .map(group -> describe(table, model, group))
                    .toList();
            assertThat(findings.largest()).map(EnginePropertyTest::describe).isEqualTo(expected);
        });
    }

    @Test
    void theProfileIsTheModels() {
        forAll((table, builder, engine) -> {
            Rule rule = builder.build();
            NaiveModel model = new NaiveModel(table.rows, rule);
            Findings findings =
                    engine.find(rule, inputs(table), new Listing(1, 1, true)).findings();
            Profile profile = findings.profile().orElseThrow();
            assertThat(profile.keysBySize())
                    .isEqualTo(model.groups.stream()
                            .collect(Collectors.groupingBy(group -> (long) group.size(), Collectors.counting())));
            assertThat(profile.disagreements())
                    .isEqualTo(findings.columns().stream()
                            .map(model::disagreements)
                            .toList());
        });
    }

    private static String describe(RandomTable table, NaiveModel model, List<Integer> group) {
        TreeSet<Integer> shown = new TreeSet<>(group.stream().sorted().limit(3).toList());
        group.stream().filter(row -> model.kept[row]).forEach(shown::add);
        return group.size() + " " + model.conflicts(group) + " "
                + shown.stream()
                        .map(row -> table.rows.get(row).file() + ":"
                                + table.rows.get(row).line() + model.kept[row])
                        .toList();
    }

    private static String describe(Findings.Group group) {
        return group.size() + " " + group.conflicting() + " "
                + group.rows().stream()
                        .map(row -> row.source() + ":" + row.line() + row.winner())
                        .toList();
    }

    private interface Property {
        void check(RandomTable table, Rule.Builder rule, TextEngine engine);
    }

    private void forAll(Property property) {
        for (int seed = 0; seed < CASES; seed++) {
            Random random = new Random(seed * 0x9e3779b97f4a7c15L);
            try {
                RandomTable table = new RandomTable(random);
                property.check(table, rule(random, table.numbered && random.nextInt(4) > 0), engine(random));
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("case " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(temp).isEmptyDirectory();
    }

    private TextEngine engine(Random random) {
        long hashMask = new long[] {-1L, -1L, 0, 1, 3L << 40}[random.nextInt(5)];
        int blockSize = 1 + random.nextInt(2 << random.nextInt(13));
        // The middle lengths have whole rows sifted, but not keys.
        int longEntry = new int[] {0, 24, 36, 1000}[random.nextInt(4)];
        Tuning tuning = new Tuning(blockSize, 16 << random.nextInt(8), 512, 128, longEntry, hashMask);
        Resources resources = new Resources(1L << (9 + random.nextInt(14)), temp, 1 + random.nextInt(5));
        // Some keys are only spaces.
        return new TextEngine(
                ReadOptions.DEFAULT.withNullValues(List.of("")), Map.of(), resources, Progress.NONE, tuning);
    }

    private static Rule.Builder rule(Random random, boolean plain) {
        List<Key> keys = List.of(
                Key.WHOLE_ROW,
                Key.of(List.of("a")),
                Key.of(List.of("b", "a")),
                Key.allExcept(List.of("at", "amount", "day")));
        List<OrderTerm> order = new ArrayList<>();
        for (int terms = plain ? Math.min(1, random.nextInt(4)) : random.nextInt(4); terms > 0; terms--) {
            OrderTerm.Kind kind = pick(random, OrderTerm.Kind.values());
            boolean directed = kind == OrderTerm.Kind.ASCENDING || kind == OrderTerm.Kind.DESCENDING;
            order.add(new OrderTerm(
                    plain ? "at" : RandomTable.COLUMNS.get(2 + random.nextInt(4)),
                    kind,
                    directed ? pick(random, OrderTerm.Nulls.values()) : OrderTerm.Nulls.LOSE));
        }
        return Rule.builder()
                .key(keys.get(plain ? 1 : random.nextInt(keys.size())))
                .match(new Match(random.nextInt(4) == 0, random.nextInt(4) == 0))
                .order(order)
                .keep(pick(random, Keep.values()))
                .nullKeys(pick(random, NullKeys.values()));
    }

    private static <T> T pick(Random random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static List<Input> inputs(RandomTable table) {
        return IntStream.range(0, table.files.size())
                .<Input>mapToObj(file -> new Input.Stream(
                        String.valueOf(file),
                        new ByteArrayInputStream(table.files.get(file).getBytes(UTF_8))))
                .toList();
    }

    private static Destination to(ByteArrayOutputStream out) {
        return new Destination.Stream("out", out);
    }

    /** A first file of one unended line gives JSON Lines no line end to follow, so there they are not compared. */
    private static String text(RandomTable table, ByteArrayOutputStream out) {
        return comparable(table, out.toString(UTF_8));
    }

    private static String take(RandomTable table, Path file) {
        try {
            String text = Files.readString(file);
            Files.delete(file);
            return comparable(table, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String comparable(RandomTable table, String text) {
        return table.json && table.files.size() > 1 ? text.replaceAll("[\r\n]+", "\n") : text;
    }

    private static String expected(RandomTable table, IntPredicate selected) {
        StringBuilder text = new StringBuilder(table.header);
        String owed = "";
        for (int index : IntStream.range(0, table.rows.size()).filter(selected).toArray()) {
            RandomTable.Row row = table.rows.get(index);
            text.append(owed).append(row.text()).append(row.lineEnd());
            owed = row.lineEnd().isEmpty() ? table.lineEnd : "";
        }
        return comparable(table, text.toString());
    }
}
