package dev.keepone.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.files.io.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberFormatTest {
    private static String shown(NumberFormat format, String stored) {
        Text text = new Text();
        text.set(stored);
        Bytes out = new Bytes();
        format.add(text, out);
        return new String(out.toArray(), UTF_8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            General                | 1.0E10                 | 10000000000
            General                | 0.30000000000000004    | 0.3
            General                | 2.9999999999999996     | 3
            General                | 7.0                    | 7
            General                | -0                     | 0
            General                | 1.4999999999999999E-7  | 0.00000015
            General                | 1E+300                 | 1E+300
            General                | 1234567890123456       | 1234567890123456
            General                | 1.234567890123457E+18  | 1234567890123457000
            General                | 1.2345678901234501E+18 | 1234567890123450000
            General                | NaN                    | NaN
            0.00                   | 1.005                  | 1.005
            0%                     | 0.125                  | 0.125
            [Red]#,##0 "days"      | 1234                   | 1234
            0.00E+00               | 1234                   | 1234
            00000                  | 501                    | 00501
            00000                  | 1234567                | 1234567
            00000                  | 1.5                    | 1.5
            000\\-00\\-0000        | 12345678               | 012-34-5678
            "INV-"0000             | 7                      | INV-0007
            dd/mm/yyyy             | 45322                  | 2024-01-31
            dd/mm/yyyy             | 45322.5                | 2024-01-31 12:00:00
            [$-409]mmmm;@          | 45322                  | 2024-01-31
            m/d/yy h:mm            | 45322.999999999993     | 2024-02-01
            yyyy-mm-dd hh:mm:ss.00 | 45322.378822337964     | 2024-01-31 09:05:30.250
            d-mmm-yy               | 59                     | 1900-02-28
            d-mmm-yy               | 60                     | 1900-02-29
            d-mmm-yy               | 61                     | 1900-03-01
            d-mmm-yy               | -1                     | 1899-12-29
            d-mmm-yy               | 20240131               | 20240131
            h:mm AM/PM             | 0.75                   | 18:00:00
            h:mm                   | 1.5                    | 36:00:00
            h:mm                   | 45322.75               | 2024-01-31 18:00:00
            mm:ss.0                | 0.000011574074         | 00:00:01
            [h]:mm                 | 400.5                  | 9612:00:00
            [mm]:ss                | -0.5                   | -12:00:00
            """)
    void aNumberIsShownWholeInOneSpelling(String code, String stored, String expected) {
        assertThat(shown(FormatCodes.parse(code, false), stored)).isEqualTo(expected);
    }

    @Test
    void everyNumberOfFifteenDigitsComesBackAsItWasTyped() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            BigDecimal typed = BigDecimal.valueOf(random.nextLong(), random.nextInt(5, 30))
                    .round(new MathContext(random.nextInt(1, 16)))
                    .stripTrailingZeros();
            BigDecimal stored = new BigDecimal(typed.doubleValue()).round(new MathContext(17));
            for (String spelling : new String[] {stored.toString(), typed.toPlainString(), "" + typed.doubleValue()}) {
                assertThat(shown(PlainFormat.INSTANCE, spelling)).as(spelling).isEqualTo(typed.toPlainString());
            }
        }
    }

    @Test
    void everyMillisecondComesBackUnderEitherEpoch() {
        Random random = new Random(2);
        for (int round = 0; round < 20_000; round++) {
            boolean from1904 = random.nextBoolean();
            LocalDateTime epoch = from1904 ? LocalDateTime.of(1904, 1, 1, 0, 0) : LocalDateTime.of(1899, 12, 30, 0, 0);
            long milliseconds = random.nextLong(61 * 86_400_000L, 2_900_000 * 86_400_000L);
            String text = shown(FormatCodes.builtIn(22, from1904), "" + milliseconds / 86_400_000.0);
            assertThat(LocalDateTime.parse(text.replace(' ', 'T')))
                    .isEqualTo(epoch.plus(Duration.ofMillis(milliseconds)));
        }
    }
}
