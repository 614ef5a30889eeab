package dev.keepone.parquet.pages;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.parquet.format.KeyValue;

/**
 * What Arrow, pandas and Polars record of a file's columns in its metadata. Some types exist only there: to Parquet, a
 * duration is an integer of no unit, and Polars' enum is any text.
 */
public final class ArrowSchema {
    private static final String KEY = "ARROW:schema";
    private static final String EXTENSION = "ARROW:extension:";
    private static final String WIDE_INTEGER = "a 128-bit integer";

    /** Marks a message whose length follows. Old writers start with the length. */
    private static final int CONTINUATION = -1;

    /**
     * A top-level column.
     *
     * @param meanings what its stored values stand for, where Parquet's types do not say
     * @param details all that a reader applies to the stored values, for comparing
     */
    public record Column(List<String> meanings, List<String> details) {
        private static final Column UNDESCRIBED = new Column(List.of(), List.of());

        public boolean hasWideInteger() {
            return meanings.contains(WIDE_INTEGER);
        }
    }

    private ArrowSchema() {}

    /** Whether the files record exactly the same, or nothing. If so, no schema need be parsed. */
    public static boolean isShared(List<Footer> files) {
        String first = encoded(files.get(0));
        for (Footer file : files) {
            if (!encoded(file).equals(first)) {
                return false;
            }
        }
        return true;
    }

    /** Whether what the first file records is true of the others too. */
    static boolean firstDescribesAll(List<Footer> files) {
        if (isShared(files)) {
            return true;
        }
        List<Column> first = columnsOf(files.get(0));
        return files.stream().allMatch(file -> columnsOf(file).equals(first));
    }

    /** One for each of the file's fields. A schema that is damaged or does not fit the file says nothing. */
    public static List<Column> columnsOf(Footer file) {
        List<Column> undescribed =
                file.fields().stream().map(field -> Column.UNDESCRIBED).toList();
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(encoded(file)));
            bytes.position(bytes.getInt(0) == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES);
            Schema schema = new Schema();
            if (Message.getRootAsMessage(bytes).header(schema) == null || schema.fieldsLength() != undescribed.size()) {
                return undescribed;
            }
            List<Column> columns = new ArrayList<>();
            for (Footer.Field stored : file.fields()) {
                columns.add(describe(schema.fields(columns.size()), stored));
            }
            return List.copyOf(columns);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
            return undescribed;
        }
    }

    private static String encoded(Footer file) {
        for (KeyValue entry : Objects.requireNonNullElse(file.metadata().key_value_metadata, List.<KeyValue>of())) {
            if (entry.key.equals(KEY) && entry.isSetValue()) {
                return entry.value;
            }
        }
        return "";
    }

    private static Column describe(Field top, Footer.Field stored) {
        List<String> meanings = new ArrayList<>();
        List<String> details = new ArrayList<>();
        Deque<Field> waiting = new ArrayDeque<>(List.of(top));
        long parts = 1;
        while (!waiting.isEmpty()) {
            Field field = waiting.remove();
            Map<String, String> notes = notesOf(field);
            String meaning = meaningOf(field, notes);
            if (!meaning.isEmpty()) {
                meanings.add(meaning);
            }
            details.add(layoutOf(field) + notes);
            parts += field.childrenLength();
            // Parquet has an element for each of Arrow's fields, so this also ends a schema that contains itself.
            if (parts > stored.elements().size()) {
                throw new IllegalArgumentException("The schema has more fields than the file");
            }
            for (int child = 0; child < field.childrenLength(); child++) {
                waiting.add(field.children(child));
            }
        }
        return new Column(List.copyOf(meanings), List.copyOf(details));
    }

    private static Map<String, String> notesOf(Field field) {
        Map<String, String> notes = new TreeMap<>();
        for (int index = 0; index < field.customMetadataLength(); index++) {
            org.apache.arrow.flatbuf.KeyValue note = field.customMetadata(index);
            notes.put(String.valueOf(note.key()), String.valueOf(note.value()));
        }
        return notes;
    }

    private static String meaningOf(Field field, Map<String, String> notes) {
        if (field.typeType() == Type.Duration && field.type(new Duration()) instanceof Duration duration) {
            return "a duration by the " + TimeUnit.name(duration.unit()).toLowerCase(Locale.ROOT);
        }
        if (field.typeType() == Type.Int && field.type(new Int()) instanceof Int integer) {
            if (integer.bitWidth() > Long.SIZE) {
                return WIDE_INTEGER;
            }
            // Such as pandas' period, which counts days or months.
            if (notes.containsKey(EXTENSION + "name")) {
                return notes.get(EXTENSION + "name") + notes.getOrDefault(EXTENSION + "metadata", "");
            }
        }
        return "";
    }

    private static String layoutOf(Field field) {
        String layout = "type " + field.typeType();
        if (field.dictionary() != null && field.dictionary().indexType() != null) {
            layout += ", indexed by " + field.dictionary().indexType().bitWidth();
        }
        if (field.typeType() == Type.FixedSizeList && field.type(new FixedSizeList()) instanceof FixedSizeList list) {
            layout += ", of " + list.listSize();
        }
        if (field.typeType() == Type.Timestamp && field.type(new Timestamp()) instanceof Timestamp time) {
            layout += ", by " + time.unit() + " in " + time.timezone();
        }
        if (field.typeType() == Type.Int && field.type(new Int()) instanceof Int integer) {
            layout += integer.isSigned() ? ", signed" : ", unsigned";
        }
        return layout;
    }
}
