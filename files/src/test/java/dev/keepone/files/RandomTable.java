package dev.keepone.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Awkward rows, each with its text, its typed values and its place, in one or more files. */
final class RandomTable {
    static final List<String> COLUMNS = List.of("a", "b", "amount", "at", "day", "note");

    private static final List<String> KEYS =
            List.of("", "x", "X", " x", "x ", " ", "é", "É", "1", "01", "x,y", "x\ny", "5\" disk", "\"", "x\r\n\"y\",");
    private static final List<String> NOTES =
            List.of("", "p", "pq", "P", "p\u0001", "\n", "\r", "p\n\np,,,,,\n", "ｚ", "😀", "\"p\"", "p\\");

    final boolean json;
    final String header;
    final String lineEnd;
    final List<String> files = new ArrayList<>();
    final List<Row> rows = new ArrayList<>();

    private final Random random;
    private final boolean quotes;
    private final boolean decimalComma;
    private final boolean monthFirst;
    private final int keyCount;

    /** Whether most keys are numbers and most times plain, which the engine has a shorter way with. */
    final boolean numbered;

    /** An empty cell is null, and has no value. */
    record Row(List<String> cells, List<Object> values, String text, String lineEnd, int file, long line) {}

    RandomTable(Random random) {
        this.random = random;
        json = random.nextInt(4) == 0;
        quotes = random.nextInt(4) > 0;
        decimalComma = quotes && random.nextBoolean();
        monthFirst = random.nextBoolean();
        numbered = random.nextInt(3) == 0;
        keyCount = 1 << random.nextInt(9);
        lineEnd = pick(List.of("\n", "\n", "\r\n", "\r", "\r\r\n"));
        header = json ? "" : String.join(",", COLUMNS) + lineEnd;
        int fileCount = 1 + random.nextInt(4) / 2 * random.nextInt(3);
        boolean blanks = random.nextInt(3) == 0;
        for (int file = 0; file < fileCount; file++) {
            addFile(file, file == fileCount - 1, blanks);
        }
    }

    private void addFile(int file, boolean last, boolean blanks) {
        StringBuilder text = new StringBuilder(header);
        long line = json ? 1 : 2;
        int count = random.nextInt(1 << random.nextInt(9)) + (last ? 1 : 0);
        for (int index = 0; index < count; index++) {
            if (blanks && random.nextInt(10) == 0) {
                text.append(lineEnd);
                line++;
            }
            boolean lastInFile = index == count - 1;
            Row content =
                    last && lastInFile ? telling() : !rows.isEmpty() && random.nextInt(4) == 0 ? pick(rows) : fresh();
            String end = lastInFile && random.nextBoolean() ? "" : lineEnd;
            Row row = new Row(content.cells, content.values, json ? asJson(content) : asCsv(content), end, file, line);
            rows.add(row);
            text.append(row.text).append(end);
            line += row.text.split("\r\r\n|\r\n|\r|\n", -1).length;
        }
        files.add(text.toString());
    }

    /** A last row that has every column, and that alone may show how numbers and days are written. */
    private Row telling() {
        List<String> cells = List.of(
                "z",
                "z",
                decimalComma ? "1,5" : "1.5",
                numbered ? "2024-01-01T00:00:00" : "2024-01-01T00:00:00Z",
                monthFirst ? "01/31/2024" : "31/01/2024",
                "p");
        return content(
                cells,
                "z",
                "z",
                new BigDecimal("1.5"),
                Instant.parse("2024-01-01T00:00:00Z"),
                LocalDate.of(2024, 1, 31),
                sortable("p"));
    }

    private Row fresh() {
        String a = numbered && random.nextInt(8) > 0 ? digits() : random.nextBoolean() ? plainEnough(KEYS) : longKey();
        String b = random.nextInt(3) == 0 ? plainEnough(KEYS) : "";
        BigDecimal amount = BigDecimal.valueOf(random.nextInt(9) - 4L, random.nextInt(3) - 1)
                .add(BigDecimal.valueOf(random.nextInt(2) * 1250L, 3))
                .setScale(3)
                .movePointRight(random.nextInt(8) == 0 ? 200 : 0);
        String number = (random.nextBoolean() ? amount : amount.stripTrailingZeros()).toPlainString();
        long halves = numbered && random.nextInt(8) > 0 ? 2 * random.nextInt(2) : random.nextInt(4);
        Instant at = Instant.parse("2024-02-29T23:59:59Z").plusMillis(500 * halves);
        String time = numbered
                ? at.toString().replace("Z", "").replace('T', random.nextBoolean() ? 'T' : ' ')
                : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(at.atOffset(ZoneOffset.ofHours(random.nextInt(5) - 2)));
        LocalDate day = LocalDate.of(2024, 1 + random.nextInt(3), 1 + random.nextInt(3));
        String date = day.format(DateTimeFormatter.ofPattern(monthFirst ? "MM/dd/yyyy" : "dd/MM/yyyy"));
        String note = plainEnough(NOTES);
        List<String> cells = Arrays.asList(a, b, decimalComma ? number.replace('.', ',') : number, time, date, note);
        for (int column = 2; column < cells.size(); column++) {
            cells.set(column, random.nextInt(5) == 0 ? "" : cells.get(column));
        }
        return content(cells, a, b, amount, at, day, sortable(note));
    }

    /** On either side of the lengths at which keys and entries change their form. */
    private String longKey() {
        int length = random.nextInt(30) == 0 ? 4060 + random.nextInt(40) : pick(List.of(1, 1, 1, 235, 236, 300));
        return "k".repeat(length) + random.nextInt(keyCount);
    }

    /** Numbers that differ only in their length, in their zeros, or in a character near the digits. */
    private String digits() {
        String zeros = "0".repeat(random.nextInt(4) == 0 ? random.nextInt(16) : 0);
        String number =
                random.nextInt(keyCount) + (random.nextInt(6) == 0 ? pick(List.of(":", "?", "@", "/", " ")) : "");
        return random.nextBoolean() ? zeros + number : number + zeros;
    }

    private static Row content(List<String> cells, Object... values) {
        for (int column = 0; column < values.length; column++) {
            values[column] = cells.get(column).isEmpty() ? null : values[column];
        }
        return new Row(cells, Arrays.asList(values), "", "", 0, 0);
    }

    /** UTF-8 sorts by code point, which Java's strings do not. */
    private static String sortable(String text) {
        return HexFormat.of().formatHex(text.getBytes(UTF_8));
    }

    private String plainEnough(List<String> choices) {
        String text = pick(choices);
        return quotes ? text : text.replaceAll("[\",\r\n]", "_");
    }

    private String asCsv(Row row) {
        List<String> cells = new ArrayList<>(row.cells);
        while (cells.size() > 2 && cells.getLast().isEmpty() && random.nextInt(3) == 0) {
            cells.removeLast();
        }
        if (cells.size() == COLUMNS.size() && random.nextInt(20) == 0) {
            cells.add("");
        }
        return cells.stream()
                .map(cell -> cell.matches("(?s)\".*|.*[,\r\n].*") || (quotes && random.nextInt(5) == 0)
                        ? '"' + cell.replace("\"", "\"\"") + '"'
                        : cell)
                .collect(Collectors.joining(","));
    }

    private String asJson(Row row) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, COLUMNS.size()).boxed().toList());
        if (random.nextInt(10) == 0) {
            Collections.shuffle(order, random);
        }
        String space = random.nextInt(10) == 0 ? " " : "";
        List<String> members = new ArrayList<>();
        for (int column : order) {
            String cell = row.cells.get(column);
            if (!cell.isEmpty() || random.nextBoolean()) {
                boolean bare = cell.matches("-?[1-9]\\d*") && random.nextBoolean();
                String value = cell.isEmpty() ? "null" : bare ? cell : jsonString(cell);
                members.add(jsonString(COLUMNS.get(column)) + space + ":" + space + value);
            }
        }
        return "{" + space + String.join("," + space, members) + space + "}" + space;
    }

    private String jsonString(String text) {
        boolean escapeAll = random.nextInt(20) == 0;
        return text.chars()
                .mapToObj(unit -> escapeAll || unit < ' '
                        ? String.format("\\u%04x", unit)
                        : (unit == '"' || unit == '\\' ? "\\" : "") + (char) unit)
                .collect(Collectors.joining("", "\"", "\""));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
