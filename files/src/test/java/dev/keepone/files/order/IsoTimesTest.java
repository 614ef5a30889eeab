package dev.keepone.files.order;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IsoTimesTest {
    @Test
    void agreesWithJavaTimeOnValuesWithAnyByteChanged() {
        Random random = new Random(1);
        IsoTimes times = new IsoTimes();
        for (int round = 0; round < 60_000; round++) {
            LocalDateTime time = LocalDateTime.of(random.nextBoolean() ? 2023 : random.nextInt(9998), 1, 1, 0, 0)
                    .plusSeconds(random.nextInt(2 * 365 * 86_400));
            byte[] text = Arrays.copyOf(
                    DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).getBytes(ISO_8859_1), 32);
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                int value = random.nextInt(4) > 0 ? '0' - 1 + random.nextInt(12) : random.nextInt(256);
                text[random.nextInt(IsoTimes.LENGTH)] = (byte) value;
            }
            String value = new String(text, 0, IsoTimes.LENGTH, ISO_8859_1);
            assertThat(times.seconds(text, 0)).as(value).isEqualTo(expected(value));
        }
    }

    private static long expected(String value) {
        try {
            return value.matches("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d")
                    ? LocalDateTime.parse(value.replace(' ', 'T')).toEpochSecond(ZoneOffset.UTC)
                    : IsoTimes.NONE;
        } catch (DateTimeParseException e) {
            return IsoTimes.NONE;
        }
    }
}
