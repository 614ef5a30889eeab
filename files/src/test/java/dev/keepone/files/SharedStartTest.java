package dev.keepone.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.Key;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys are held without the start that the first ones share, which must make no two of them equal or unequal. */
class SharedStartTest {
    private static final String START = "https://example.com/orders/";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {0, 1000})
    void laterKeysMayStartInAnyWay(int longEntry) throws IOException {
        Random random = new Random(longEntry);
        List<String> starts = List.of(START, START + START, START.substring(0, 20), "\u0001", "");
        List<String> rests = List.of("", "a", "b", "7", "\u0001a", "a".repeat(300));
        List<String> rows = new ArrayList<>(List.of("url,n"));
        List<String> survivors = new ArrayList<>(rows);
        Set<String> seen = new HashSet<>();
        for (int row = 0; row < 2000; row++) {
            String key = row < 500
                    ? START + random.nextInt(300)
                    : starts.get(random.nextInt(starts.size())) + rests.get(random.nextInt(rests.size()));
            rows.add((random.nextBoolean() ? key : '"' + key + '"') + "," + row);
            if (seen.add(key)) {
                survivors.add(rows.getLast());
            }
        }
        Path input = Files.write(directory.resolve("in.csv"), rows);
        Path output = directory.resolve("out.csv");
        Rule rule = Rule.builder()
                .key(Key.of(List.of("url")))
                .nullKeys(NullKeys.EQUAL)
                .build();
        Tuning tuning = new Tuning(1000, 256, 512, 128, longEntry, -1L);

        new TextEngine(ReadOptions.DEFAULT, Map.of(), new Resources(1 << 20, directory, 3), Progress.NONE, tuning)
                .run(rule, List.of(Input.of(input)), new Destination.File(output), Optional.empty());

        assertThat(Files.readAllLines(output)).isEqualTo(survivors);
    }
}
