package dev.keepone.parquet;

import static dev.keepone.parquet.Numerals.addAscii;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.TypedColumn;
import dev.keepone.parquet.pages.PageTable;
import dev.keepone.parquet.pages.ValueOrder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** How the stored values of a column of one of the common types are written as text. */
final class ValueText {
    private static final long NANOS_IN_A_SECOND = 1_000_000_000;

    private enum Form {
        TEXT,
        BOOLEAN,
        SIGNED,
        UNSIGNED,
        DECIMAL,
        FLOATING,
        DATE,
        TIMESTAMP
    }

    private final Form form;
    private final boolean wide;
    private final int scale;
    private final int leastWholeDigits;
    private final long ticksInASecond;
    private final boolean zoned;

    private ValueText(Form form, SchemaElement element) {
        this.form = form;
        LogicalType logical = element.isSetLogicalType() ? element.logicalType : new LogicalType();
        wide = element.type != Type.INT32 && element.type != Type.FLOAT;
        scale = logical.isSetDECIMAL() ? logical.getDECIMAL().scale : element.scale;
        leastWholeDigits =
                (logical.isSetDECIMAL() ? logical.getDECIMAL().precision : element.precision) > scale ? 1 : 0;
        zoned = logical.isSetTIMESTAMP() && logical.getTIMESTAMP().isAdjustedToUTC;
        TimeUnit unit = logical.isSetTIMESTAMP() ? logical.getTIMESTAMP().unit : new TimeUnit();
        if (unit.isSetMILLIS() || element.converted_type == ConvertedType.TIMESTAMP_MILLIS) {
            ticksInASecond = 1000;
        } else {
            ticksInASecond = unit.isSetNANOS() ? NANOS_IN_A_SECOND : 1_000_000;
        }
    }

    /** Absent unless all of the columns can be read from their pages, and are of these types. */
    static Optional<List<ValueText>> ofAll(PageTable table, List<Integer> columns) {
        if (!table.reads(columns)) {
            return Optional.empty();
        }
        List<ValueText> all = new ArrayList<>();
        for (int column : columns) {
            Optional<Form> form = formOf(table.element(column));
            if (form.isEmpty()) {
                return Optional.empty();
            }
            all.add(new ValueText(form.get(), table.element(column)));
        }
        return Optional.of(all);
    }

    private static Optional<Form> formOf(SchemaElement element) {
        if (ValueOrder.isDecimal(element)) {
            return Optional.of(Form.DECIMAL);
        }
        return switch (element.type) {
            case BOOLEAN -> Optional.of(Form.BOOLEAN);
            case FLOAT, DOUBLE -> Optional.of(Form.FLOATING);
            case INT96 -> Optional.of(Form.TIMESTAMP);
            case INT32, INT64 -> formOfInteger(element);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                ValueOrder.isText(element) ? Optional.of(Form.TEXT) : Optional.empty();
        };
    }

    private static Optional<Form> formOfInteger(SchemaElement element) {
        LogicalType logical = element.isSetLogicalType() ? element.logicalType : new LogicalType();
        String converted = element.isSetConverted_type() ? element.converted_type.name() : "";
        if (logical.isSetDATE() || converted.equals("DATE")) {
            return Optional.of(Form.DATE);
        }
        if (isTimestamp(element)) {
            return Optional.of(Form.TIMESTAMP);
        }
        if (ValueOrder.of(element) == ValueOrder.UNSIGNED) {
            return Optional.of(Form.UNSIGNED);
        }
        boolean whole = logical.isSet() ? logical.isSetINTEGER() : converted.isEmpty() || converted.startsWith("INT_");
        return whole ? Optional.of(Form.SIGNED) : Optional.empty();
    }

    static boolean isTimestamp(SchemaElement element) {
        return element.type == Type.INT96
                || (element.isSetLogicalType() && element.logicalType.isSetTIMESTAMP())
                || (element.isSetConverted_type()
                        && element.converted_type.name().startsWith("TIMESTAMP"));
    }

    /** Text is for the caller to write, since its quoting depends on the format. */
    boolean isText() {
        return form == Form.TEXT;
    }

    void add(TypedColumn column, int row, Cell cell, Bytes out) {
        addValue(column, row, cell, leastWholeDigits, out);
    }

    /** What JSON has no number for is a string. */
    void addAsJson(TypedColumn column, int row, Cell cell, Bytes out) {
        if (form == Form.DATE || form == Form.TIMESTAMP) {
            out.add('"');
            add(column, row, cell, out);
            out.add('"');
        } else if (form == Form.FLOATING && !Double.isFinite(floating(column.number(row)))) {
            addAscii("\"" + floating(column.number(row)) + "\"", out);
        } else {
            addValue(column, row, cell, 1, out);
        }
    }

    private void addValue(TypedColumn column, int row, Cell cell, int wholeDigits, Bytes out) {
        long value = column.number(row);
        switch (form) {
            case TEXT -> throw new IllegalStateException("Text has no one spelling");
            case BOOLEAN -> addAscii(value == 0 ? "false" : "true", out);
            case SIGNED -> Numerals.addLong(value, out);
            case UNSIGNED -> addUnsigned(wide ? value : value & 0xffffffffL, out);
            case DECIMAL -> addDecimal(column, row, cell, wholeDigits, out);
            case FLOATING -> addFloating(value, out);
            case DATE, TIMESTAMP -> addMoment(value, out);
        }
    }

    private static void addUnsigned(long value, Bytes out) {
        if (value >= 0) {
            Numerals.addLong(value, out);
        } else {
            addAscii(Long.toUnsignedString(value), out);
        }
    }

    private void addDecimal(TypedColumn column, int row, Cell cell, int wholeDigits, Bytes out) {
        int start = out.length();
        if (column.kind() == TypedColumn.Kind.NUMBER) {
            Numerals.addLong(column.number(row), out);
        } else {
            column.read(row, cell);
            BigInteger unscaled = new BigInteger(cell.bytes(), cell.from(), cell.to() - cell.from());
            if (unscaled.bitLength() < Long.SIZE) {
                Numerals.addLong(unscaled.longValue(), out);
            } else {
                addAscii(unscaled.toString(), out);
            }
        }
        Numerals.insertPoint(start, scale, wholeDigits, out);
    }

    private double floating(long bits) {
        return wide ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
    }

    private void addFloating(long bits, Bytes out) {
        double value = floating(bits);
        if (!Double.isFinite(value)) {
            addAscii((bits < 0 ? "-" : "") + (Double.isNaN(value) ? "nan" : "inf"), out);
        } else if (wide) {
            Numerals.addDouble(value, out);
        } else {
            Numerals.addFloat((float) value, out);
        }
    }

    private void addMoment(long value, Bytes out) {
        if (Math.abs(value) == (wide ? Long.MAX_VALUE : Integer.MAX_VALUE)) {
            addAscii(value < 0 ? "-infinity" : "infinity", out);
        } else if (form == Form.DATE) {
            Numerals.addDate(value, out);
        } else {
            long second = Math.floorDiv(value, ticksInASecond);
            Numerals.addTimestamp(
                    second, (value - second * ticksInASecond) * (NANOS_IN_A_SECOND / ticksInASecond), out);
            if (zoned) {
                addAscii("+00", out);
            }
        }
    }
}
