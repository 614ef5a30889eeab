package dev.keepone.files.order;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.files.io.Bytes;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stencil may turn a value down, but one that it takes must mean what java.time says. */
class StencilTest {
    private static final String SLIPS = "00112233456789/: APMapmJUN\u00e9\u0001";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uuuuMMdd",
                "uuuuMMddHHmmss",
                "uuuuMMddHHmmssSSS",
                "uuuuMMdd'T'HHmm",
                "uuuu-MM-dd-HH.mm.ss.SSSSSS",
                "HH:mm dd/MM/uuuu",
                "MMM dd, uuuu hh:mm:ss a",
                "ddMMMuuuu:HH:mm:ss",
                "MM/dd/uuuu hh:mma",
                "dd-MMM-uuuu hh.mm.ss.SSSSSSSSS a"
            })
    void agreesWithThePattern(String typed) {
        DatePattern pattern = new DatePattern(typed);
        DateTimeFormatter format = DateTimeFormatter.ofPattern(typed, Locale.US);
        Random random = new Random(typed.hashCode());
        for (int trial = 0; trial < 4000; trial++) {
            LocalDateTime time = LocalDateTime.of(random.nextInt(9000), 1, 1, 0, 0)
                    .plusSeconds(random.nextInt(400 * 86_400))
                    .plusNanos(random.nextInt(2) * (long) random.nextInt(1_000_000_000));
            byte[] value = format.format(time).getBytes(ISO_8859_1);
            int slips = random.nextInt(3);
            for (int slip = 0; slip < slips; slip++) {
                value[random.nextInt(value.length)] = (byte) SLIPS.charAt(random.nextInt(SLIPS.length()));
            }
            String text = new String(value, ISO_8859_1);
            Bytes quick = new Bytes();
            Bytes general = new Bytes();
            if (pattern.stencil().addTo(value, 0, value.length, quick)) {
                assertThat(pattern.addTo(text, general)).as(text).isTrue();
                assertThat(quick.toArray()).as(text).isEqualTo(general.toArray());
            } else {
                assertThat(slips).as(text).isPositive();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "d/M/uuuu",
                "dd/MM/uu",
                "uuuu-MM",
                "dd MMMM uuuu",
                "uuuuMMdd HH:mm X",
                "uuuuMMdd[ HH:mm]",
                "uuuuMMdd dd",
                "uuuuMMdd HH:mm a",
                "uuuuuMMdd",
                "uuuuMMdd'-''-'HHmm",
                "HH:mm:ss"
            })
    void leavesOtherPatternsAlone(String pattern) {
        assertThat(Stencil.of(pattern)).isNull();
    }
}
