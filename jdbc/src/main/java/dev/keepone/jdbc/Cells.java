package dev.keepone.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row's values as runs of UTF-8, which lie wherever the driver left them. It is reused for the next row. */
public final class Cells {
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

    /** A value which is not null. */
    public String text(int index) {
        return new String(array(index), starts[index], ends[index] - starts[index], UTF_8);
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
