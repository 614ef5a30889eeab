package dev.keepone.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A day that a column has had before is not parsed again, which must change no order. */
class RepeatedDaysTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dd/MM/uuuu HH:mm:ss     | SECONDS | UTC           | false
            MM/dd/uuuu HH:mm        | MINUTES | UTC           | false
            M/d/uuuu H:mm           | MINUTES | UTC           | false
            d MMM uuuu              | DAYS    | UTC           | false
            dd MMM uu:HH:mm         | MINUTES | UTC           | false
            uuuu-MM-dd HH:mm:ssxxx  | SECONDS | Europe/London | false
            dd.MM.uuuu HH:mm:ss     | SECONDS | UTC           | true
            uuuuMMdd mm:HH          | MINUTES | UTC           | true
            uuuuMMdd a hh:mm        | MINUTES | UTC           | true
            uuuuMMdd xx HH:mm:ss    | SECONDS | Europe/London | true
            """)
    void theLaterOfEachPairWins(String pattern, ChronoUnit unit, ZoneId zone, boolean stated) throws IOException {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        Random random = new Random(pattern.hashCode());
        ZonedDateTime start = Instant.parse("2005-10-29T00:00:00Z").atZone(zone);
        List<String> rows = new ArrayList<>(List.of("id,at"));
        List<String> winners = new ArrayList<>(rows);
        for (int key = 0; key < 4000; key++) {
            // Whole hours and minutes, midnight among them, are far commoner than chance would make them.
            int step = List.of(1, 60, 3600, 86_400).get(random.nextInt(4));
            ZonedDateTime earlier = start.plusSeconds(random.nextInt(6 * 86_400) / step * (long) step)
                    .truncatedTo(unit);
            ZonedDateTime later = earlier.plus(1 + random.nextInt(1 << random.nextInt(8)), unit);
            String winner = key + "," + format.format(later);
            rows.add(key + "," + format.format(earlier));
            rows.add(rows.size() - random.nextInt(2), winner);
            winners.add(winner);
        }
        Path input = Files.write(directory.resolve("in.csv"), rows);
        Path output = directory.resolve("out.csv");
        Map<String, OrderType> types = stated ? Map.of("at", OrderType.parse("timestamp:" + pattern)) : Map.of();
        Rule rule = Rule.builder()
                .key(Key.of(List.of("id")))
                .order(List.of(new OrderTerm("at", OrderTerm.Kind.DESCENDING, OrderTerm.Nulls.LOSE)))
                .build();

        new TextEngine(ReadOptions.DEFAULT, types, Resources.defaults(), Progress.NONE)
                .run(rule, List.of(Input.of(input)), new Destination.File(output), Optional.empty());

        assertThat(Files.readAllLines(output)).isEqualTo(winners);
    }
}
