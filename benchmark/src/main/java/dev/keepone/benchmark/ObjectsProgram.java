package dev.keepone.benchmark;

import dev.keepone.api.Dedup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** A user's program that keeps the latest of its own objects for each key, with keepone or with the JDK's collector. */
public final class ObjectsProgram {
    private static final String BY_HAND = "Collectors.toMap";

    public record Visit(long id, Instant at) {}

    private ObjectsProgram() {}

    public static void main(String[] arguments) throws IOException {
        long count = Long.parseLong(arguments[1]);
        List<Visit> visits = LongStream.range(0, count)
                .mapToObj(index -> new Visit(
                        Shuffle.mix(Math.floorMod(Shuffle.mix(index), 2 * count)),
                        Instant.ofEpochSecond(Shuffle.mix(~index) >>> 24)))
                .toList();
        Collection<Visit> kept = arguments[0].equals(BY_HAND)
                ? visits.stream()
                        .collect(Collectors.toMap(
                                Visit::id, Function.identity(), BinaryOperator.maxBy(Comparator.comparing(Visit::at))))
                        .values()
                : Dedup.byKey("id")
                        .max("at")
                        .onObjects(Visit.class)
                        .run(visits.stream())
                        .kept();
        long sum = kept.stream().mapToLong(visit -> visit.at().getEpochSecond()).sum() & Long.MAX_VALUE;
        Files.writeString(Path.of(arguments[2]), "{\"rows_kept\": " + kept.size() + ", \"sum\": " + sum + "}");
    }

    static Case timing() {
        return new Case("java-objects", workbench -> {
            long count = workbench.scaled(10_000_000);
            Path result = workbench.scratch().resolve("kept.json");
            Path nothing = Files.writeString(workbench.scratch().resolve("no-input"), "");
            Survivors counts = new Survivors.Counts(result, "rows_kept", "sum");
            Function<String, List<String>> command =
                    name -> ApiProgram.java(ObjectsProgram.class, name, Long.toString(count), result.toString());
            String ours = Tool.KEEPONE.title;
            return new Case.Lineup(
                    String.format(Locale.ROOT, "java-objects: %,d records, 21%% repeat a key", count),
                    List.of(
                            new Contender(ours, Contender.Role.KEEPONE, command.apply(ours), nothing, counts),
                            new Contender(BY_HAND, Contender.Role.PEER, command.apply(BY_HAND), nothing, counts)),
                    OptionalLong.empty());
        });
    }
}
