package dev.keepone.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.udf;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Compression;
import dev.keepone.files.scan.Format;
import dev.keepone.files.write.PartWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/** Typed rows as CSV, TSV or JSON Lines. Spark's CSV writer would trim cells and cut times to milliseconds. */
final class TypedText implements TextParts.Writer {
    private final Dataset<Row> lines;
    private final String header;
    private final Compression compression;

    TypedText(Dataset<Row> rows, String name) {
        Format format = name.isEmpty()
                ? Format.CSV
                : Format.ofName(name)
                        .orElseThrow(() -> new KeeponeException("Cannot tell a format from the name " + name
                                + ". End it in .parquet, .csv, .tsv or .jsonl."));
        compression = Compression.ofName(name);
        if (format == Format.JSONL) {
            lines = rows.select(Sql.asJson(functions.struct(functions.col("*")), rows.schema()));
            header = "";
        } else {
            char separator = format == Format.TSV ? '\t' : ',';
            UDF1<scala.collection.Seq<String>, String> line =
                    cells -> line(scala.jdk.javaapi.CollectionConverters.asJava(cells), separator);
            Column cells = functions.array(
                    Stream.of(rows.schema().fields()).map(TypedText::cell).toArray(Column[]::new));
            lines = rows.select(udf(line, DataTypes.StringType).apply(cells));
            header = line(List.of(rows.columns()), separator) + "\n";
        }
    }

    /** Without its offset, an instant would read back as a local time. */
    private static Column cell(StructField field) {
        Column text = Sql.asText(field);
        return field.dataType() instanceof TimestampType
                ? functions.concat(text, functions.date_format(Sql.column(field.name()), "xxxxx"))
                : text;
    }

    private static String line(List<@Nullable String> cells, char separator) {
        StringBuilder line = new StringBuilder();
        for (String cell : cells) {
            if (cell != null
                    && (cell.isEmpty()
                            || cell.chars()
                                    .anyMatch(each ->
                                            each == separator || each == '"' || each == '\n' || each == '\r'))) {
                line.append('"').append(cell.replace("\"", "\"\"")).append('"');
            } else if (cell != null) {
                line.append(cell);
            }
            line.append(separator);
        }
        // A lone null would be a blank line, which is no row.
        return line.length() == 1 ? "\"\"" : line.substring(0, line.length() - 1);
    }

    @Override
    public List<TextParts.Part> writeParts(TextParts parts, boolean withHeaders) {
        String start = withHeaders ? header : "";
        Compression packing = compression;
        return Parcel.collect(Sql.internalRows(lines), rows -> parts.write(out -> write(start, rows, packing, out)));
    }

    private static PartWriter.Written write(
            String header, Iterator<InternalRow> lines, Compression compression, OutputStream out) throws IOException {
        long count = 0;
        try (OutputStream text = new BufferedOutputStream(
                compression.compress(org.apache.commons.io.output.CloseShieldOutputStream.wrap(out)), 1 << 16)) {
            text.write(header.getBytes(UTF_8));
            for (; lines.hasNext(); count++) {
                lines.next().getUTF8String(0).writeTo(text);
                text.write('\n');
            }
        }
        return new PartWriter.Written(count, false);
    }

    @Override
    public void writeHeader(OutputStream out, boolean rowsFollow) throws IOException {
        write(header, Collections.emptyIterator(), compression, out);
    }

    @Override
    public void endLine(OutputStream out) {
        throw new IllegalStateException("Every line is ended as it is written");
    }
}
