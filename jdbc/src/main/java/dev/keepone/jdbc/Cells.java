package dev.keepone.jdbc;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row's values as runs of UTF-8, which lie wherever the driver left them. It is reused for the next row. */
public final class Cells {
    private static final char REPLACEMENT = '\uFFFD';

    private final byte[] @Nullable [] arrays;
    private final int[] starts;
    private final int[] ends;

    public Cells(int size) {
        arrays = new byte[size][];
        starts = new int[size];
        ends = new int[size];
    }

    public static Cells of(@Nullable String[] texts) {
        Cells cells = new Cells(texts.length);
        for (int index = 0; index < texts.length; index++) {
            String text = texts[index];
            cells.set(index, text == null ? null : text.getBytes(UTF_8));
        }
        return cells;
    }

    public void set(int index, byte @Nullable [] bytes) {
        set(index, bytes, 0, bytes == null ? 0 : bytes.length);
    }

    public void set(int index, byte @Nullable [] bytes, int from, int to) {
        arrays[index] = bytes;
        starts[index] = from;
        ends[index] = to;
    }

    public int size() {
        return arrays.length;
    }

    public boolean isNull(int index) {
        return arrays[index] == null;
    }

    /** The array that holds a value which is not null. */
    public byte[] array(int index) {
        return Objects.requireNonNull(arrays[index]);
    }

    public int from(int index) {
        return starts[index];
    }

    public int to(int index) {
        return ends[index];
    }

    /** A value which is not null. Throws if it is not UTF-8, as SQLite's text need not be. */
    public String text(int index) {
        String text = new String(array(index), starts[index], ends[index] - starts[index], UTF_8);
        if (text.indexOf(REPLACEMENT) >= 0) {
            byte[] again = text.getBytes(UTF_8);
            if (!Arrays.equals(again, 0, again.length, array(index), starts[index], ends[index])) {
                throw new KeeponeException("Column " + (index + 1) + " of the result holds text that is not UTF-8, and"
                        + " decoding it would lose bytes: " + quote(text) + ". Correct the value, or write CSV or TSV,"
                        + " which keep its bytes.");
            }
        }
        return text;
    }

    @Nullable
    String[] texts() {
        @Nullable String[] texts = new String[size()];
        for (int index = 0; index < texts.length; index++) {
            texts[index] = isNull(index) ? null : text(index);
        }
        return texts;
    }
}
