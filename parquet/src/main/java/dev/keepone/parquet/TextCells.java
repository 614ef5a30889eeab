package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.Projection;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.JsonRows;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.write.ChosenRows;
import dev.keepone.parquet.pages.ChunkBuilder;
import dev.keepone.parquet.pages.TableWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** Turns the cells of chosen rows of text into Parquet values, none of them changed. One for each thread. */
final class TextCells implements TableWriter.Source {
    private final ChosenRows chosen;
    private final ChosenRows.Cursor cursor;
    private final List<JsonType.Settled> types;
    private final Cell cell;
    private final Utf8Check utf8 = new Utf8Check();

    TextCells(ChosenRows chosen, List<JsonType.Settled> types) {
        this.chosen = chosen;
        this.types = types;
        cursor = chosen.newCursor();
        cell = chosen.newCell();
    }

    @Override
    public int add(int block, List<ChunkBuilder> builders) {
        int count = cursor.select(block);
        List<Projection.Output> columns = chosen.columns();
        for (int index = 0; index < columns.size() && count > 0; index++) {
            int column = columns.get(index).source();
            if (cursor.rows() instanceof JsonRows json) {
                addMembers(json, count, column, types.get(index), builders.get(index));
            } else {
                addCells(cursor.rows(), count, column, builders.get(index));
            }
        }
        for (int index = 0; index < count && chosen.rankColumn().isPresent(); index++) {
            builders.get(columns.size()).addLong(cursor.rank(cursor.places()[index]));
        }
        return count;
    }

    private void addCells(Rows rows, int count, int column, ChunkBuilder builder) {
        int[] places = cursor.places();
        for (int index = 0; index < count; index++) {
            rows.read(places[index], column, cell);
            if (cell.isNull()) {
                builder.addNull();
            } else if (builder.addString(cell.bytes(), cell.from(), cell.to())
                    && !utf8.accepts(cell.bytes(), cell.from(), cell.to())) {
                throw notUtf8(rows, places[index]);
            }
        }
    }

    private Fault notUtf8(Rows rows, int row) {
        return new Fault(
                rows.positionOf(row),
                Wording.quote(cell.text()) + " is not UTF-8, as text in Parquet is. Give --encoding, such as"
                        + " windows-1252.");
    }

    /** Takes in a block of JSON Lines, and checks that Parquet can hold its values. */
    void noteTypes(int block, List<JsonType> found) {
        int count = cursor.select(block);
        for (int index = 0; index < found.size() && count > 0; index++) {
            noteMembers(
                    (JsonRows) cursor.rows(), count, chosen.columns().get(index).source(), found.get(index));
        }
    }

    private void noteMembers(JsonRows rows, int count, int column, JsonType type) {
        for (int index = 0; index < count; index++) {
            int row = cursor.places()[index];
            int member = rows.indexOf(row, column);
            if (member >= 0) {
                noteValue(rows, row, member, type);
            }
        }
    }

    private void noteValue(JsonRows rows, int row, int member, JsonType type) {
        byte[] bytes = rows.bytes();
        int from = rows.valueStart(row, member);
        int to = rows.valueEnd(row, member);
        if (!utf8.accepts(bytes, from, to)) {
            rows.readAt(row, member, cell);
            throw notUtf8(rows, row);
        }
        int digit = bytes[from] == '-' ? from + 1 : from;
        if (bytes[from] == '"') {
            rows.readAt(row, member, cell);
            if (cell.to() - cell.from() != to - from - 2 && !utf8.accepts(cell.bytes(), cell.from(), cell.to())) {
                throw notJson(rows, row, from, to);
            }
            type.addString();
        } else if (bytes[from] == 't' || bytes[from] == 'f') {
            type.addBoolean();
        } else if (isDigit(bytes[digit]) && !(bytes[digit] == '0' && isDigit(bytes[digit + 1]))) {
            type.addNumber(bytes, from, to);
        } else if (bytes[from] != 'n') {
            requireJson(rows, row, from, to);
            type.addOther();
        }
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }

    /** The text engine lets NaN, leading zeros and halves of surrogate pairs pass. Readers of Parquet do not. */
    private static void requireJson(Rows rows, int row, int from, int to) {
        boolean hasEscapes = Words.indexOf(rows.bytes(), from, to, '\\', '\\') < to;
        try (JsonParser json = JsonLines.JSON.createParser(ObjectReadContext.empty(), rows.bytes(), from, to - from)) {
            while (json.nextToken() != null) {
                if (hasEscapes && JsonLines.hasLoneSurrogate(json.getString())) {
                    throw notJson(rows, row, from, to);
                }
            }
        } catch (JacksonException _) {
            throw notJson(rows, row, from, to);
        }
    }

    private static Fault notJson(Rows rows, int row, int from, int to) {
        return new Fault(
                rows.positionOf(row),
                Wording.quote(new String(rows.bytes(), from, to - from, UTF_8))
                        + " is not strict JSON, so Parquet has no type for it. Correct it, or write JSON Lines.");
    }

    private void addMembers(JsonRows rows, int count, int column, JsonType.Settled type, ChunkBuilder builder) {
        for (int index = 0; index < count; index++) {
            int row = cursor.places()[index];
            int member = rows.indexOf(row, column);
            if (member < 0 || rows.bytes()[rows.valueStart(row, member)] == 'n') {
                builder.addNull();
            } else {
                addValue(rows, row, member, type, builder);
            }
        }
    }

    private void addValue(JsonRows rows, int row, int member, JsonType.Settled type, ChunkBuilder builder) {
        byte[] bytes = rows.bytes();
        int from = rows.valueStart(row, member);
        int to = rows.valueEnd(row, member);
        switch (type.kind()) {
            case TEXT -> {
                rows.readAt(row, member, cell);
                builder.addString(cell.bytes(), cell.from(), cell.to());
            }
            case BOOLEAN -> builder.addBoolean(bytes[from] == 't');
            case LONG, SHORT_DECIMAL -> builder.addLong(unscaled(bytes, from, to, type.scale()));
            case LONG_DECIMAL -> builder.addFixed(longDecimal(bytes, from, to, type.scale()));
            case JSON -> builder.addString(bytes, from, to);
        }
    }

    /** Takes a number that is known to fit. */
    private static long unscaled(byte[] bytes, int from, int to, int scale) {
        boolean negative = bytes[from] == '-';
        long value = 0;
        int zeros = scale;
        for (int at = negative ? from + 1 : from; at < to; at++) {
            if (bytes[at] == '.') {
                zeros -= to - at - 1;
            } else {
                value = 10 * value + (bytes[at] - '0');
            }
        }
        for (; zeros > 0; zeros--) {
            value *= 10;
        }
        return negative ? -value : value;
    }

    private static byte[] longDecimal(byte[] bytes, int from, int to, int scale) {
        BigDecimal value = new BigDecimal(new String(bytes, from, to - from, US_ASCII)).setScale(scale);
        byte[] least = value.unscaledValue().toByteArray();
        byte[] stored = new byte[JsonType.Settled.LONG_DECIMAL_BYTES];
        Arrays.fill(stored, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(least, 0, stored, stored.length - least.length, least.length);
        return stored;
    }
}
