package dev.keepone.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Key;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangingInputTest {
    private static final String ROWS = "k,v\n" + "1,a\n2,b\n".repeat(50) + "3,c\n";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "Reading, grows", "Choosing, grows", "Writing, grows",
        "Reading, shrinks", "Choosing, shrinks", "Writing, shrinks",
        "Choosing, is edited", "Writing, is edited"
    })
    void nothingIsReplacedOrLeftBehind(String stage, String change) throws IOException {
        Path file = Files.writeString(directory.resolve("in.csv"), ROWS);
        String changed = switch (change) {
            case "grows" -> ROWS + "4,d\n";
            case "shrinks" -> "k,v\n1,a\n";
            default -> ROWS.replace("3,c", "1,c");
        };
        AtomicBoolean done = new AtomicBoolean();
        Progress saboteur = (now, count, total) -> {
            if (now.equals(stage) && !done.getAndSet(true)) {
                overwriteKeepingTime(file, changed);
            }
        };
        TextEngine engine = new TextEngine(
                ReadOptions.DEFAULT,
                Map.of(),
                new Resources(1 << 20, directory, 1),
                saboteur,
                new Tuning(32, 64, 512, 128, 80, -1L));

        assertThatThrownBy(() -> engine.run(
                        Rule.builder().key(Key.of(List.of("k"))).build(),
                        List.of(Input.of(file)),
                        new Destination.InPlace(file),
                        Optional.of(new Destination.File(directory.resolve("removed.csv")))))
                .hasMessage(file + " changed while it was being read. Run again once nothing writes to it.");
        assertThat(file).hasContent(changed);
        assertThat(directory.toFile().list()).containsExactly("in.csv");
    }

    private static void overwriteKeepingTime(Path file, String text) {
        try {
            FileTime time = Files.getLastModifiedTime(file);
            Files.setLastModifiedTime(Files.writeString(file, text), time);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
