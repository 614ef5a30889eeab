package dev.keepone.benchmark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/**
 * A fingerprint of rows as named cell values. The order of rows and columns and the way cells are quoted make no
 * difference to it; a row that appears twice does.
 */
record Digest(long rows, long sum) {
    /** Reads JSON Lines of flat objects if the name ends in {@code .jsonl}, else CSV with a header. */
    static Digest of(Path file) throws IOException {
        if (file.toString().endsWith(".jsonl")) {
            try (JsonParser parser = new JsonFactory().createParser(file.toFile())) {
                return of(parser);
            }
        }
        try (InputStream stored = Files.newInputStream(file);
                JsonParser parser = new CsvFactory()
                        .createParser(
                                file.toString().endsWith(".gz") ? new GZIPInputStream(stored, 1 << 16) : stored)) {
            parser.setSchema(CsvSchema.emptySchema().withHeader());
            return of(parser);
        }
    }

    private static Digest of(JsonParser parser) throws IOException {
        long rows = 0;
        long sum = 0;
        long row = 0;
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token.isScalarValue()) {
                row += hash(parser.currentName(), parser.getText());
            } else if (token == JsonToken.END_OBJECT) {
                // Mixing before adding ties the cells to their row.
                sum += Shuffle.mix(row);
                row = 0;
                rows++;
            }
        }
        return new Digest(rows, sum);
    }

    private static long hash(String column, String value) {
        long hash = Shuffle.mix(column.hashCode());
        for (int index = 0; index < value.length(); index++) {
            hash = (hash ^ value.charAt(index)) * 0x100000001B3L;
        }
        return Shuffle.mix(hash);
    }

    @Override
    public String toString() {
        return rows + " rows with digest " + Long.toHexString(sum);
    }
}
