package dev.keepone.parquet.pages;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Channels;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.Words;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** A Parquet file and what its footer says. The metadata is shared, and must not be changed. */
public record Footer(String name, Path path, FileMetaData metadata, List<Field> fields) {
    public static final String MAGIC = "PAR1";

    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL = Integer.BYTES + 4;

    /** Beyond this, DuckDB reads a decimal as a double. */
    private static final int MOST_DIGITS = 38;

    private static final int DEEPEST_NESTING = 200;

    /**
     * A top-level column.
     *
     * @param elements its part of the flattened schema, itself first
     */
    public record Field(List<SchemaElement> elements, List<Leaf> leaves) {
        public String name() {
            return elements.get(0).name;
        }

        public boolean hasLongDecimal() {
            for (SchemaElement element : elements) {
                if (element.precision > MOST_DIGITS) {
                    return true;
                }
            }
            return false;
        }

        /** DuckDB has a time of day with a zone, and one with nanoseconds, but none with both. */
        public boolean hasZonedNanoTime() {
            return elements.stream()
                    .filter(element -> element.isSetLogicalType() && element.logicalType.isSetTIME())
                    .map(element -> element.logicalType.getTIME())
                    .anyMatch(time -> time.isAdjustedToUTC && time.unit.isSetNANOS());
        }
    }

    /**
     * A column of plain values, with its highest definition and repetition level.
     *
     * @param index the position of its chunk in a row group
     */
    public record Leaf(int index, SchemaElement element, int definition, int repetition) {}

    public static Footer read(String name, Path path) {
        try (FileChannel file = FileChannel.open(path)) {
            long end = file.size() - TAIL;
            byte[] tail = new byte[TAIL];
            String magic = end > 0 && Channels.read(file, end, tail, 0, TAIL) ? new String(tail, 4, 4, US_ASCII) : "";
            int length = Words.loadInt(tail, 0);
            if (magic.equals(ENCRYPTED_MAGIC)) {
                throw new KeeponeException(name + " is encrypted. Decrypt it first.");
            }
            if (!magic.equals(MAGIC) || length <= 0 || length > end) {
                throw new KeeponeException(name + " does not end as Parquet does. It is cut short, is still being"
                        + " written, or is in another format than its name says.");
            }
            Bytes footer = new Bytes();
            Channels.read(file, end - length, footer.room(length), 0, length);
            footer.setLength(length);
            return parse(name, path, footer);
        } catch (IOException e) {
            throw Failures.cannot("read " + name, e);
        }
    }

    private static Footer parse(String name, Path path, Bytes footer) {
        try {
            FileMetaData metadata = new Thrift(footer).next(new FileMetaData());
            SchemaWalk walk = new SchemaWalk(metadata.schema);
            List<Field> fields = new ArrayList<>();
            while (fields.size() < metadata.schema.get(0).num_children) {
                fields.add(walk.field());
            }
            for (RowGroup group : metadata.row_groups) {
                if (group.num_rows < 0 || group.columns.size() != walk.leaves.size()) {
                    throw new IOException("A row group does not fit the schema");
                }
            }
            return new Footer(name, path, metadata, List.copyOf(fields));
        } catch (IOException | IndexOutOfBoundsException e) {
            throw new KeeponeException(name + " has a damaged footer. Get a new copy of the file.", e);
        }
    }

    /** A type that is newer than this reader comes out as an empty union, which could not be written back either. */
    static boolean isKnown(SchemaElement element) {
        return !element.isSetLogicalType() || element.logicalType.isSet();
    }

    public KeeponeException tooPrecise(String column) {
        return new KeeponeException("The column " + Wording.quote(column) + " of " + name
                + " has more digits than DuckDB reads (" + MOST_DIGITS + " in a decimal, microseconds in"
                + " an INT96 timestamp or a time of day in UTC), so it cannot be compared or converted exactly. Leave it out of"
                + " the key and the order, and either write Parquet or --drop it.");
    }

    public long rows() {
        long rows = 0;
        for (RowGroup group : metadata.row_groups) {
            rows += group.num_rows;
        }
        return rows;
    }

    /** Turns the flattened schema back into columns. */
    private static final class SchemaWalk {
        private final List<SchemaElement> schema;
        private final List<Leaf> leaves = new ArrayList<>();
        private int next = 1;

        SchemaWalk(List<SchemaElement> schema) {
            this.schema = schema;
        }

        Field field() {
            int firstElement = next;
            int firstLeaf = leaves.size();
            descend(0, 0, 0);
            return new Field(
                    List.copyOf(schema.subList(firstElement, next)),
                    List.copyOf(leaves.subList(firstLeaf, leaves.size())));
        }

        private void descend(int depth, int parentDefinition, int parentRepetition) {
            if (depth > DEEPEST_NESTING) {
                throw new KeeponeException("A Parquet column is nested more than " + DEEPEST_NESTING + " levels deep.");
            }
            SchemaElement element = schema.get(next++);
            int definition = parentDefinition + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
            int repetition = parentRepetition + (element.repetition_type == FieldRepetitionType.REPEATED ? 1 : 0);
            if (element.num_children == 0 && element.isSetType()) {
                leaves.add(new Leaf(leaves.size(), element, definition, repetition));
            }
            for (int child = 0; child < element.num_children; child++) {
                descend(depth + 1, definition, repetition);
            }
        }
    }
}
