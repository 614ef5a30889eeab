package dev.keepone.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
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
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rows whose hash is repeated are gathered and read again, away from their neighbours and their positions. */
class SecondRoundTest {
    private static final ReadOptions NO_HEADER = new ReadOptions(
            Optional.empty(), Optional.empty(), OptionalInt.of(ReadOptions.NO_HEADER), true, UTF_8, List.of());

    @TempDir
    Path directory;

    private TextEngine engine(ReadOptions options, int longEntry) {
        Tuning tuning = new Tuning(1 << 16, 16, 512, 128, longEntry, -1L);
        return new TextEngine(options, Map.of(), new Resources(1 << 20, directory, 1), Progress.NONE, tuning);
    }

    private static String unique(String pattern, int from, int to) {
        return IntStream.range(from, to).mapToObj(pattern::formatted).collect(Collectors.joining());
    }

    private String keepLast(ReadOptions options, String key, String text) throws IOException {
        Path input = Files.writeString(directory.resolve("in.csv"), text);
        Path output = directory.resolve("out.csv");
        Rule rule = Rule.builder().key(Key.of(List.of(key))).keep(Keep.LAST).build();
        engine(options, 0).run(rule, List.of(Input.of(input)), new Destination.File(output), Optional.empty());
        return Files.readString(output);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r", "\r\n", "\r\r\n"})
    void theLastRowMayHaveNoLineEnd(String lineEnd) throws IOException {
        String others = unique("key%d,a" + lineEnd, 0, 100);

        assertThat(keepLast(ReadOptions.DEFAULT, "k", "k,v" + lineEnd + "same,a" + lineEnd + others + "same,b"))
                .isEqualTo("k,v" + lineEnd + others + "same,b");
    }

    /** Side by side, these two would look like one row that MySQL had broken. */
    @Test
    void aShortRowMayComeToFollowABackslash() throws IOException {
        String before = unique("key%d,a\n", 0, 50);
        String between = unique("key%d,a\n", 50, 100);

        assertThat(keepLast(NO_HEADER, "1", before + "same,C:\\\n" + between + "same\n"))
                .isEqualTo(before + between + "same\n");
    }

    @Test
    void aFaultInAGatheredRowNamesItsOwnLine() throws IOException {
        String row = "{\"k\":%d,\"text\":\"" + "a".repeat(60) + "\"}\n";
        String text =
                unique(row, 0, 400) + row.formatted(7) + "{\"k\":7,\"text\":1,\"text\":2}\n" + unique(row, 400, 500);
        Path input = Files.writeString(directory.resolve("in.jsonl"), text);
        Rule rule = Rule.builder()
                .key(Key.of(List.of("k")))
                .order(List.of(OrderTerm.of("k", OrderTerm.Kind.MAX)))
                .build();

        assertThatThrownBy(
                        () -> engine(ReadOptions.DEFAULT, 36).find(rule, List.of(Input.of(input)), new Listing(1, 1)))
                .hasMessageContaining("line 402")
                .hasMessageContaining("twice");
    }
}
