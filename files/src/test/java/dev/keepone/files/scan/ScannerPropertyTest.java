package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.io.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Holds the scanners against Commons CSV and Jackson, on text that is often malformed. */
class ScannerPropertyTest {
    private static final List<String> CSV_PIECES = List.of(
            ",",
            ",",
            ",",
            "\n",
            "\r\n",
            "\r",
            "a",
            "é",
            "x".repeat(61),
            "\"",
            "\"\"",
            "b\"",
            ",\"a,\"\"\n\",",
            ",\"\",");
    private static final String JSON =
            "{\"a\":\"x\\n\\u00e9\\ud83d\\ude00\\\"\\\\\",\"b\" : -12.5e+3,\"c\":[1,{\"d\":null},[]],\"é\":true,\"f\":{}}";
    private static final JsonFactory JACKSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
            .build();

    @TempDir
    Path temp;

    @Test
    void csvCellsAreThoseOfCommonsCsv() {
        Random random = new Random(1);
        int accepted = 0;
        int refused = 0;
        for (int trial = 0; trial < 6000; trial++) {
            StringBuilder text = new StringBuilder("first\n");
            for (int pieces = random.nextInt(30); pieces > 0; pieces--) {
                text.append(CSV_PIECES.get(random.nextInt(CSV_PIECES.size())));
            }
            Optional<List<List<String>>> expected = commonsCsv(text.toString());
            Optional<List<List<String>>> actual = scan(text.toString(), new CsvRows());
            if (expected.isPresent()) {
                assertThat(actual).as(text.toString()).isEqualTo(expected);
                accepted++;
            } else if (actual.isPresent()) {
                // Only a cell like "a"b, which ends at the same place on any reading, may pass where the library stops.
                assertThat(actual.get().stream().flatMap(List::stream))
                        .as(text.toString())
                        .anyMatch(cell -> cell.matches("\"[^,\r\n]*\"[^,\r\n]+"));
            } else {
                refused++;
            }
        }
        assertThat(accepted).isGreaterThan(1000);
        assertThat(refused).isGreaterThan(1000);
    }

    @Test
    void jsonMembersAreThoseOfJackson() {
        Random random = new Random(2);
        String alphabet = "{}[]\",:\\ 0.e-tnu";
        int accepted = 0;
        for (int trial = 0; trial < 6000; trial++) {
            StringBuilder text = new StringBuilder(JSON);
            for (int edits = random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                int letter = random.nextInt(alphabet.length());
                text.replace(at, at + random.nextInt(2), alphabet.substring(letter, letter + random.nextInt(2)));
            }
            Optional<List<List<String>>> expected = jackson(text.toString());
            Optional<List<List<String>>> actual = scan(text.toString(), new JsonRows(new MemberNames()));
            assertThat(actual.isPresent()).as(text.toString()).isEqualTo(expected.isPresent());
            // A lone surrogate has no UTF-8 to compare, and Jackson drops leading zeros.
            if (expected.isPresent()
                    && !text.toString().matches(".*[ -]0\\d.*")
                    && UTF_8.newEncoder().canEncode(expected.toString())) {
                assertThat(actual).as(text.toString()).isEqualTo(expected);
                accepted++;
            }
        }
        assertThat(accepted).isBetween(1000, 5000);
    }

    private Optional<List<List<String>>> scan(String text, Rows rows) {
        try (Scratch scratch = new Scratch(temp)) {
            Input input = new Input.Stream("in", new ByteArrayInputStream(text.getBytes(UTF_8)));
            Source source = Source.open(input, UTF_8, scratch, Progress.NONE);
            new TextFile(source, 0, Layout.unknown(Dialect.COMMAS)).index(rows, 0, source.size());
        }
        List<List<String>> table = new ArrayList<>();
        Cell cell = new Cell(List.of());
        for (int row = 0; row < rows.count(); row++) {
            List<String> cells = new ArrayList<>();
            for (int index = 0; index < rows.cellCount(row); index++) {
                if (rows instanceof CsvRows csv) {
                    csv.readAt(row, index, cell);
                } else {
                    ((JsonRows) rows).readAt(row, index, cell);
                }
                cells.add(cell.kind() == Cell.Kind.NESTED ? "nested" : cell.text());
            }
            table.add(cells);
        }
        return rows.fault() == null ? Optional.of(table) : Optional.empty();
    }

    private static Optional<List<List<String>>> commonsCsv(String text) {
        try (CSVParser parser = CSVParser.parse(text, CSVFormat.DEFAULT)) {
            return Optional.of(parser.stream().map(CSVRecord::toList).toList());
        } catch (IOException | UncheckedIOException malformed) {
            return Optional.empty();
        }
    }

    private static Optional<List<List<String>>> jackson(String text) {
        try (JsonParser parser = JACKSON.createParser(ObjectReadContext.empty(), text)) {
            List<String> values = new ArrayList<>();
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return Optional.empty();
            }
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                JsonToken value = parser.nextToken();
                values.add(value.isStructStart() ? "nested" : value == JsonToken.VALUE_NULL ? "" : parser.getString());
                parser.skipChildren();
            }
            return parser.nextToken() == null ? Optional.of(List.of(values)) : Optional.empty();
        } catch (JacksonException _) {
            return Optional.empty();
        }
    }
}
