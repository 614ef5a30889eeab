package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OrderTypesTest extends Workspace {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-inf < -1e400 < -20 < -9.5 < -.5 < 0 < 1e-300 < +0.1 < 007 < 9 < 11. < 9007199254740992 < 9007199254740993 < Infinity",
                "999 < 1,000 < 1,234.5 < 12,34,567 < 2,000,000",
                "-3,5 < 7,25 < 12,5 < 1.000 < 1.234,5",
                "999 < 1 000,5 < 2\u00a0000 < 3\u202f000 < 4'000",
                "1.250 < 2.500 < 10.125",
                "($1,200.00) < -$5 < $-4 < 3- < \u22122 < $9.50 < 10 < $1,000",
                "9,5 € < 10 €",
                "9 EUR < 10EUR < EUR 11",
                "R$ 9 < R$ 10",
                "9% < 10.5 % < 0.2",
                "1999-12-31 < 2024-1-5 < 2024/01/06 < 2024-01-06 00:00:00.000000000001 < 2024-01-06T9:05 < 2024-01-06 10:00:00",
                "2024-01-06 12:30:00 AM < 2024-01-06 11:00:00 am < 2024-01-06 12:00:00 PM < 2024-01-06 01:00:00 PM",
                "2024-03-01T10:00:00+0530 < 2024-03-01 10:00:00+02 < 2024-03-01 08:30:00 UTC < 20240301T090000Z"
                        + " < 2024-03-01T11:00+01:00[Europe/Paris] < Fri, 01 Mar 2024 06:00:00 -0500 < Fri Mar  1 12:00:00 UTC 2024"
                        + " < Fri Mar 01 2024 14:00:00 GMT+0100 (Central European Standard Time) < infinity",
                "02/01/2024 < 31/01/2024 < 1/2/2024 < 01.03.2024 < 2024-03-02 < 3-3-2024 17:00",
                "1/2/2024 9:00 AM < 01/02/2024 1:00 PM < 1/31/2024 < 2/1/2024",
                "12/31/99 < 1/31/24 < 2/1/24",
                "31-DEC-99 < 9 Jan 2024 < 10JAN2024 < 11th January 2024 < Jan 12, 2024 < 2024-Jan-13 < Sunday, January 14, 2024 at 9 pm"
                        + " < Feb 2024 < 2 Sept. 2024 < 03-SEP-24 09.15.00.000000 PM",
                "2023-12 < 2024-2 < 10/2024",
                "12:05 am < 9:05 < 10:00:00.5 < 1 pm < 100:00:00",
                "10.1.1.20 < 19.1.1.20 < Inf < May < Nan < Z < a < é < ｚ < 😀"
            })
    void valuesSortByWhatTheyMean(String ascending) {
        assertOrder("", ascending);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    text                            | 10 < 9 < pending
                    number                          | 999 < 1,000 < inf < NaN
                    number:comma                    | 1,000 < 999
                    number                          | €9 < $10
                    timestamp:dmy                   | 02/01/2024 < 01/02/2024
                    timestamp:mdy                   | 01/02/2024 < 02/01/2024
                    timestamp:ymd                   | 23/02/28 < 24/01/01
                    timestamp                       | 2024-01-01T10:00+02:00 < 2024-01-01T09:00
                    timestamp:dd/MM/yyyy            | 2/1/2024 < 01/02/2024
                    timestamp:DD.MM.YY              | 02.01.45 < 01.02.45
                    timestamp:%m/%d/%Y at %H.%M     | 01/02/2024 at 9.00 < 01/02/2024 at 10.00 < 02/01/2024 at 08.00
                    timestamp:yyyy-MM-dd HH:mm z    | 2024-01-01 10:00 CET < 2024-01-01 05:00 EST
                    timestamp:%F %H:%M %Z           | 2024-11-03 01:30 EDT < 2024-11-03 01:15 EST
                    timestamp:%m/%d/%y              | 01/31/99 < 01/30/05
                    timestamp:dmy                   | 29/01/24 < 31/01/24 < 30.01.31
                    """)
    void aStatedTypeSettlesDoubt(String type, String ascending) {
        assertOrder("--type 'v=" + type + "'", ascending);
    }

    private void assertOrder(String options, String ascending) {
        List<String> values = List.of(ascending.split(" < "));
        List<String> shuffled = new ArrayList<>(values);
        Collections.shuffle(shuffled, new Random(1));
        // Either way round, so that a tie broken by input order cannot pass for an order.
        for (int turn = 0; turn < 2; turn++) {
            Collections.reverse(shuffled);
            assertThat(output("run -k k --min v --rank-column r --all-rows --select v " + options, table(shuffled)))
                    .isEqualTo(shuffled.stream()
                            .map(value -> value + "\t" + (values.indexOf(value) + 1) + "\n")
                            .collect(Collectors.joining("", "v\tr\n", "")));
        }
    }

    private static String table(List<String> values) {
        return values.stream().map(value -> "x\t" + value + "\n").collect(Collectors.joining("", "k\tv\n", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    9;11;n/a              | line 4: the order column "v" has "n/a" here but "9" at standard input, line 2. Give --null-value n/a if that stands for no value, or give --type v=text to compare as text.
                    9;NaN                 | line 3: the order column "v" has "NaN" here but "9" at standard input, line 2. Give --null-value NaN if that stands for no value, or give --type v=number to rank it above all numbers, or --type v=text to compare as text.
                    1.5;1,5               | line 3: the order column "v" has "1,5" here but "1.5" at standard input, line 2. Spell them in one way, or give --type v=text to compare as text.
                    13/01/2024;01/13/2024 | line 3: the order column "v" has "01/13/2024" here but "13/01/2024" at standard input, line 2. Spell them in one way, or give --type v=text to compare as text.
                    999;1.234             | line 3: the order column "v" has "1.234", whose mark may be for decimals or for thousands. Name the decimal mark with --type v=number:point or --type v=number:comma.
                    01/01/2024;01/02/2024 | line 3: the order column "v" has "01/02/2024", and no value shows which part is the day. Give --type v=timestamp:dmy if the day comes first, :mdy if the month does.
                    24/01/28              | line 2: the order column "v" has "24/01/28", and no value shows which part is the day. Give --type v=timestamp:dmy if the day comes first, :mdy if the month does, or :ymd if the year does.
                    $5;€4                 | line 3: the order column "v" has "€4" here but "$5" at standard input, line 2. The currencies differ. Give --type v=number to compare the bare amounts.
                    13/1/45              | line 2: the order column "v" has "13/1/45", whose year may be in this century or the last. Write it in full, or give --type v=timestamp to take two-digit years as 1970 to 2069.
                    9;v                  | line 3: the order column "v" has "v" here but "9" at standard input, line 2. The header is repeated, as when files are joined. Remove it there, or name the files one by one.
                    2024-01-01 09:00;2024-01-01 09:00Z | line 3: the order column "v" has "2024-01-01 09:00Z" here but "2024-01-01 09:00" at standard input, line 2. Only one has an offset. Give --type v=timestamp to take times without one as UTC.
                    """)
    void doubtStopsTheRun(String values, String message) {
        assertThat(error("run -k k --max v", table(List.of(values.split(";")))))
                .isEqualTo("standard input, " + message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-02-30",
                "2024-01-01 09:00 EST",
                "3 Mai 2024",
                "Okt 3, 2024",
                "2024年1月31日",
                "Mo. 9.1.2024",
                "9 de enero de 2024",
                "Q4 2023",
                "[31/Jan/2024:09:05:30 +0000]",
                "#9/30/2024#",
                "lundi 3 mars 2025 à 09:00",
                "31/02/2024"
            })
    void aDateThatCannotBeReadIsNotOrderedAsText(String value) {
        assertThat(error("run -k k --max v", table(List.of(value))))
                .startsWith(
                        "standard input, line 2: the order column \"v\" has \"" + value
                                + "\", which looks like a date or time but has no certain reading. Give --type v=timestamp:PATTERN");
    }

    @Test
    void theLastOfManyRowsCanDecideTheType() {
        String rows = "k,day\na,01/02/2024\na,02/01/2024\n" + ",03/03/2024\n".repeat(100_000);
        assertThat(output("run -k k --max day", rows + ",12/31/2024\n")).startsWith("k,day\na,02/01/2024\n,");
        assertThat(output("run -k k --max day", rows + ",31/12/2024\n")).startsWith("k,day\na,01/02/2024\n,");
        assertThat(error("run -k k --max day", rows + ",soon\n")).startsWith("standard input, line 100004: ");
    }

    @Test
    void nullMarkersAndBlankCellsLose() {
        assertThat(output("run -k k --min v --null-value NA", "k,v\na,NA\na, \na, 5\nNA,1\nNA,1\n"))
                .isEqualTo("k,v\na, 5\nNA,1\nNA,1\n");
    }

    @Test
    void aJsonNumberHasOneReading() {
        assertThat(output("run -k k --max v", "{\"k\":1,\"v\":1.234}\n{\"k\":1,\"v\":999}\n"))
                .isEqualTo("{\"k\":1,\"v\":999}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dd/mm/yyyy", "yyyy-MM-dd hh:mm", "%Q", "yyyy-MM-dd {"})
    void aPatternThatWouldIgnoreFieldsIsRefused(String pattern) {
        assertThat(error("run -k k --max v --type 'v=timestamp:" + pattern + "'", "k,v\n"))
                .startsWith("The pattern \"" + pattern + "\" does not describe a whole date or time.");
    }
}
