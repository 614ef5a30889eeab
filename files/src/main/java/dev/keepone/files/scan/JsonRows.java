package dev.keepone.files.scan;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.files.io.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a block of JSON Lines. A row's cells are its object's members, which may differ from row to row. */
public final class JsonRows extends Rows {
    private static final int COLUMN = 0;
    private static final int NAME_START = 1;
    private static final int VALUE_START = 2;
    private static final int VALUE_END = 3;
    private static final int STRIDE = 4;

    private final MemberNames names;
    private final Map<String, Spelling> spellings = new HashMap<>();
    private final Spelling rowStart = new Spelling(new byte[0], -1);
    private int[] members = new int[64 * STRIDE];
    private int memberCount;

    /** Whether every row so far has its members in the order of their columns, and so none twice. */
    private boolean ascending;

    /** The text from a member's name up to its value, and the one that came after it last time. */
    private static final class Spelling {
        private final byte[] text;
        private final int column;
        private final long head;
        private final long headMask;
        private final long tail;
        private @Nullable Spelling next;

        Spelling(byte[] text, int column) {
            this.text = text;
            this.column = column;
            byte[] padded = Arrays.copyOf(text, text.length + Long.BYTES);
            head = Words.load(padded, 0);
            headMask = text.length < Long.BYTES ? (1L << (Byte.SIZE * text.length)) - 1 : -1L;
            tail = Words.load(padded, Math.max(0, text.length - Long.BYTES));
        }

        boolean isAt(byte[] bytes, int at, int limit) {
            int length = text.length;
            if (at + length > limit || (Words.load(bytes, at) & headMask) != head) {
                return false;
            }
            if (length <= 2 * Long.BYTES) {
                return length <= Long.BYTES || Words.load(bytes, at + length - Long.BYTES) == tail;
            }
            return Arrays.equals(bytes, at, at + length, text, 0, length);
        }
    }

    JsonRows(MemberNames names) {
        this.names = names;
    }

    @Override
    boolean scan(TextFile file, int from, int stop, int limit, boolean endOfFile) {
        int lastLineEnd = LineEnds.find(bytes, Math.min(stop, limit), limit);
        if (!endOfFile && lastLineEnd + LineEnds.LONGEST > limit) {
            for (end = Math.min(stop, limit); end > from && !LineEnds.isLineEnd(bytes[end - 1]); ) {
                end--;
            }
            return false;
        }
        if (endOfFile) {
            // The grammar stops at a line end, and the last line may have none.
            bytes[limit] = '\n';
        }
        memberCount = 0;
        ascending = true;
        try {
            while (end <= stop && end < limit) {
                scanLine(limit);
            }
        } catch (JsonText.Malformed malformed) {
            throw explain(malformed, limit);
        }
        return true;
    }

    private void scanLine(int limit) {
        int at = JsonText.skipSpaces(bytes, end);
        if (LineEnds.isLineEnd(bytes[at])) {
            blankLines++;
            end = LineEnds.skip(bytes, at, limit);
            return;
        }
        int first = memberCount;
        at = JsonText.skip(bytes, at, '{');
        for (Spelling previous = rowStart; bytes[at] != '}'; ) {
            if (memberCount > first) {
                at = JsonText.skip(bytes, at, ',');
            }
            Spelling name = previous.next;
            if (name == null || !name.isAt(bytes, at, limit)) {
                name = lookUp(at);
                previous.next = name;
            }
            int valueStart = JsonText.skipSpaces(bytes, at + name.text.length);
            int valueEnd = JsonText.skipValue(bytes, valueStart, 1);
            addMember(name.column, at, valueStart, valueEnd);
            ascending &= name.column > previous.column;
            previous = name;
            at = JsonText.skipSpaces(bytes, valueEnd);
        }
        at = JsonText.skipSpaces(bytes, at + 1);
        if (!LineEnds.isLineEnd(bytes[at])) {
            throw new JsonText.Malformed(at, "the end of the line");
        }
        int next = LineEnds.skip(bytes, at, limit);
        addRow(end, next, first, memberCount - first);
        end = next;
    }

    private Spelling lookUp(int at) {
        int nameEnd = JsonText.skipString(bytes, at);
        int valueStart = JsonText.skip(bytes, nameEnd, ':');
        String text = new String(bytes, at, valueStart - at, ISO_8859_1);
        Spelling known = spellings.get(text);
        if (known == null) {
            Cell name = new Cell(List.of());
            JsonText.unescape(bytes, at + 1, nameEnd - 1, name.buffer());
            name.setToBuffer();
            int column = names.columnOf(name.exactText(position(at), "a member's name"), position(at));
            known = new Spelling(Arrays.copyOfRange(bytes, at, valueStart), column);
            spellings.put(text, known);
        }
        return known;
    }

    private void addMember(int column, int nameStart, int valueStart, int valueEnd) {
        int at = STRIDE * memberCount++;
        if (at == members.length) {
            members = Arrays.copyOf(members, 2 * at);
        }
        members[at + COLUMN] = column;
        members[at + NAME_START] = nameStart;
        members[at + VALUE_START] = valueStart;
        members[at + VALUE_END] = valueEnd;
    }

    private Fault explain(JsonText.Malformed malformed, int limit) {
        int lineEnd = LineEnds.find(bytes, malformed.at, limit);
        String found = lineEnd == malformed.at
                ? "the line ends"
                : "found " + quote(new String(bytes, malformed.at, Math.min(20, lineEnd - malformed.at), UTF_8));
        String advice = bytes[JsonText.skipSpaces(bytes, end)] == '['
                ? "Turn a JSON array into lines first, as with jq -c '.[]'."
                : "Each line must hold one whole JSON object.";
        return faultAt(
                end,
                "expected " + malformed.getMessage() + " at byte " + (malformed.at - end + 1) + ", but " + found + ". "
                        + advice);
    }

    /** Whether every row has its members in the order of their columns. */
    public boolean inColumnOrder() {
        return ascending;
    }

    /** The column of a row's member. */
    public int columnAt(int row, int index) {
        return members[STRIDE * (firstCell(row) + index) + COLUMN];
    }

    /** The place in a row of its member for a column, or -1. */
    public int indexOf(int row, int column) {
        int count = cellCount(row);
        if (ascending && column < count && columnAt(row, column) == column) {
            return column;
        }
        int found = -1;
        for (int index = 0; index < count; index++) {
            if (columnAt(row, index) == column) {
                if (found >= 0) {
                    throw repeated(row, index);
                }
                found = index;
            }
        }
        return found;
    }

    /** The fault of a member whose name the object has already used. */
    public Fault repeated(int row, int index) {
        int nameStart = members[STRIDE * (firstCell(row) + index) + NAME_START];
        int length = JsonText.skipString(bytes, nameStart) - nameStart - 2;
        return faultAt(
                start(row),
                "the object has the member " + quote(new String(bytes, nameStart + 1, length, UTF_8))
                        + " twice, so its value is not certain. Remove one.");
    }

    @Override
    public void read(int row, int column, Cell cell) {
        int index = indexOf(row, column);
        if (index < 0) {
            cell.set(bytes, 0, 0);
        } else {
            readAt(row, index, cell);
        }
    }

    /** Fills a cell by its place in the row. */
    public void readAt(int row, int index, Cell cell) {
        int member = STRIDE * (firstCell(row) + index);
        int from = members[member + VALUE_START];
        int to = members[member + VALUE_END];
        if (bytes[from] == '"') {
            cell.setKind(Cell.Kind.TEXT);
            if (Words.indexOf(bytes, from, to, '\\', '\\') == to) {
                cell.set(bytes, from + 1, to - 1);
            } else {
                JsonText.unescape(bytes, from + 1, to - 1, cell.buffer());
                cell.setToBuffer();
            }
        } else if (bytes[from] == '{' || bytes[from] == '[') {
            cell.setKind(Cell.Kind.NESTED);
            JsonText.normalize(bytes, from, cell.buffer());
            cell.setToBuffer();
        } else {
            cell.setKind(Cell.Kind.LITERAL);
            cell.set(bytes, from, bytes[from] == 'n' ? from : to);
        }
    }

    public int valueStart(int row, int index) {
        return members[STRIDE * (firstCell(row) + index) + VALUE_START];
    }

    public int valueEnd(int row, int index) {
        return members[STRIDE * (firstCell(row) + index) + VALUE_END];
    }
}
