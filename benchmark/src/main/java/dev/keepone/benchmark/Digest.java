package dev.keepone.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.FormatSchema;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvSchema;

/**
 * A fingerprint of rows as named cell values. The order of rows and columns and the way cells are quoted make no
 * difference to it; a row that appears twice does.
 */
record Digest(long rows, long sum) {
    private static final ObjectReadContext WITH_HEADER = new ObjectReadContext.Base() {
        @Override
        public FormatSchema getSchema() {
            return CsvSchema.emptySchema().withHeader();
        }
    };

    /** Reads JSON Lines of flat objects if the name ends in {@code .jsonl}, else CSV with a header. */
    static Digest of(Path file) throws IOException {
        if (file.toString().endsWith(".jsonl")) {
            try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), file.toFile())) {
                return of(parser);
            }
        }
        try (InputStream stored = Files.newInputStream(file);
                JsonParser parser = new CsvFactory()
                        .createParser(
                                WITH_HEADER,
                                file.toString().endsWith(".gz") ? new GZIPInputStream(stored, 1 << 16) : stored)) {
            return of(parser);
        }
    }

    private static Digest of(JsonParser parser) {
        long rows = 0;
        long sum = 0;
        long row = 0;
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token.isScalarValue()) {
                row += hash(parser.currentName(), parser.getString());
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
