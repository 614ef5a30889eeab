package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A reusable view of one value, after unquoting. It holds until it is next filled. */
public final class Cell {
    /** How JSON wrote the value. Every cell of a CSV file is text. */
    public enum Kind {
        TEXT,
        /** A number, true or false. */
        LITERAL,
        /** An object or array, in a spelling that is the same for equal values. */
        NESTED
    }

    private final byte[][] nullValues;
    private final Bytes unescaped = new Bytes();
    private byte[] bytes = unescaped.array();
    private int from;
    private int to;
    private Kind kind = Kind.TEXT;

    public Cell(List<String> nullValues) {
        List<byte[]> markers = new ArrayList<>();
        for (String marker : nullValues) {
            if (!marker.isEmpty()) {
                markers.add(marker.getBytes(UTF_8));
            }
        }
        this.nullValues = markers.toArray(new byte[0][]);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int from() {
        return from;
    }

    public int to() {
        return to;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isNull() {
        return from == to || (nullValues.length > 0 && isNullValue());
    }

    /** Whether any text but the empty one is null. */
    public boolean hasNullValues() {
        return nullValues.length > 0;
    }

    private boolean isNullValue() {
        for (byte[] marker : nullValues) {
            if (Arrays.equals(bytes, from, to, marker, 0, marker.length)) {
                return true;
            }
        }
        return false;
    }

    /** Narrows the view to leave out spaces at both ends. */
    public void trim() {
        while (from < to && bytes[from] == ' ') {
            from++;
        }
        while (from < to && bytes[to - 1] == ' ') {
            to--;
        }
    }

    public boolean isAscii() {
        return Words.indexOfNonAscii(bytes, from, to) == to;
    }

    /** The value to show, in which bytes that are not UTF-8 are replaced. */
    public String text() {
        return new String(bytes, from, to - from, UTF_8);
    }

    /** The value, which must be UTF-8. Takes where it is and what needs it, for the fault if it is not. */
    public String exactText(long position, String need) {
        String text = text();
        return text.indexOf('\ufffd') < 0 ? text : strictText(position, need);
    }

    private String strictText(long position, String need) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes, from, to - from))
                    .toString();
        } catch (CharacterCodingException e) {
            throw new Fault(
                    position,
                    Wording.quote(text()) + " is not UTF-8, and " + need
                            + " depends on its characters. Give --encoding, such as windows-1252.");
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void set(byte[] bytes, int from, int to) {
        // Storing a reference marks the collector's card table, a cache line that the threads would fight over.
        if (this.bytes != bytes) {
            this.bytes = bytes;
        }
        this.from = from;
        this.to = to;
    }

    @SuppressWarnings("ReferenceEquality")
    void setKind(Kind kind) {
        if (this.kind != kind) {
            this.kind = kind;
        }
    }

    /** An empty buffer in which to build a value that is not a plain run of the input. */
    Bytes buffer() {
        unescaped.clear();
        return unescaped;
    }

    void setToBuffer() {
        set(unescaped.array(), 0, unescaped.length());
    }
}
