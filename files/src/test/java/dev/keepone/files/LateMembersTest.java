package dev.keepone.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.Findings;
import dev.keepone.core.Key;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Members of JSON Lines that first appear far into a file are columns in that order, whoever meets them first. */
class LateMembersTest {
    private static final Rule BY_K = Rule.builder().key(Key.of(List.of("k"))).build();
    private static final String START = IntStream.range(0, 10_000)
            .mapToObj(row -> "{\"k\":\"early " + row + "\"}\n")
            .collect(Collectors.joining());

    @TempDir
    Path directory;

    private TextEngine engine(int blockSize, int threads, int longEntry) {
        Tuning tuning = new Tuning(blockSize, 4096, 512, 128, longEntry, -1L);
        return new TextEngine(
                ReadOptions.DEFAULT, Map.of(), new Resources(64 << 20, directory, threads), Progress.NONE, tuning);
    }

    private List<Input> input(String rest) throws IOException {
        return List.of(Input.of(Files.writeString(directory.resolve("in.jsonl"), START + rest)));
    }

    @Test
    void aSecondReadingOfSomeRowsDoesNotMoveTheirMembersForward() throws IOException {
        List<Input> input = input("""
                {"k":"alone","first":1}
                {"k":"twice","second":1}
                {"k":"twice","second":2}
                """);
        TextEngine engine = engine(1 << 20, 1, 0);

        assertThat(engine.find(BY_K, input, new Listing(1, 1)).findings().columns())
                .containsExactly("k", "first", "second");
        Destination output = new Destination.File(directory.resolve("out.csv"));
        assertThat(engine.run(BY_K, input, output, Optional.empty()).columns().names())
                .containsExactly("k", "first", "second");
    }

    /** Each pair of rows brings a member, in which only every third pair disagrees. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1000})
    void disagreementsAreCountedUnderTheRightMembers(int longEntry) throws IOException {
        String pairs = IntStream.range(0, 3000)
                .mapToObj(pair -> "{\"k\":%d,\"m%d\":0}\n{\"k\":%d,\"m%d\":%d}\n"
                        .formatted(pair, pair, pair, pair, pair % 3 == 0 ? 1 : 0))
                .collect(Collectors.joining());

        Findings findings = engine(512, 4, longEntry)
                .find(BY_K, input(pairs), new Listing(1, 1, true))
                .findings();

        List<Long> disagreements = findings.profile().orElseThrow().disagreements();
        for (int pair = 0; pair < 3000; pair++) {
            assertThat(findings.columns().get(pair + 1)).isEqualTo("m" + pair);
            assertThat(disagreements.get(pair + 1)).as("m" + pair).isEqualTo(pair % 3 == 0 ? 1 : 0);
        }
    }
}
