package dev.keepone.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;

/** Writes {@link Orders} as CSV or JSON Lines. */
final class OrdersFile {
    private static final int CHUNK_ROWS = 1_000;
    private static final int CHUNKS_AT_ONCE = 16;

    private OrdersFile() {}

    /** The file of these orders in the directory, written first if it is not there. */
    static Path in(Path directory, Orders orders) throws IOException {
        return once(directory.resolve(name(orders)), out -> write(orders, out));
    }

    /** The same text as one gzip member, as the gzip command writes it. */
    static Path gzipped(Path file) throws IOException {
        return once(file.resolveSibling(file.getFileName() + ".gz"), out -> {
            try (OutputStream packed = new GZIPOutputStream(out, 1 << 16)) {
                Files.copy(file, packed);
            }
        });
    }

    /** The file's rows, which must be one line each, in this many files of a folder. */
    static List<Path> split(Path file, Orders orders, int count) throws IOException {
        List<Path> parts = new ArrayList<>();
        try (BufferedReader lines = Files.newBufferedReader(file)) {
            String header = lines.readLine();
            for (int part = 0; part < count; part++) {
                StringBuilder text = new StringBuilder(header).append('\n');
                for (long row = orders.rows() * part / count; row < orders.rows() * (part + 1) / count; row++) {
                    text.append(lines.readLine()).append('\n');
                }
                Path path = file.resolveSibling(file.getFileName() + ".parts").resolve(count + part + ".csv");
                parts.add(once(path, out -> out.write(text.toString().getBytes(UTF_8))));
            }
        }
        return parts;
    }

    private interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Writes a file unless it is there. Only a finished file gets the name that later runs trust. */
    private static Path once(Path file, Content content) throws IOException {
        if (Files.exists(file)) {
            return file;
        }
        Files.createDirectories(file.resolveSibling(""));
        Path partial = file.resolveSibling(file.getFileName() + ".partial");
        try (OutputStream out = Files.newOutputStream(partial)) {
            content.writeTo(out);
        }
        return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static String name(Orders orders) {
        return orders.shape().name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + orders.rows() + "-dup"
                + orders.duplicatePercent() + (orders.shape() == Shape.JSON_LINES ? ".jsonl" : ".csv");
    }

    private static void write(Orders orders, OutputStream out) throws IOException {
        System.err.println("Generating " + name(orders));
        if (orders.shape() != Shape.JSON_LINES) {
            StringBuilder header = new StringBuilder();
            appendCsv(header, orders.columns(), orders.shape());
            out.write(header.toString().getBytes(UTF_8));
        }
        for (long next = 0; next < orders.rows(); next += CHUNK_ROWS * CHUNKS_AT_ONCE) {
            long first = next;
            List<byte[]> chunks = LongStream.range(0, CHUNKS_AT_ONCE)
                    .parallel()
                    .mapToObj(chunk -> chunk(orders, first + chunk * CHUNK_ROWS))
                    .toList();
            for (byte[] chunk : chunks) {
                out.write(chunk);
            }
        }
    }

    private static byte[] chunk(Orders orders, long first) {
        List<String> columns = orders.columns();
        StringBuilder text = new StringBuilder();
        for (long row = first; row < Math.min(first + CHUNK_ROWS, orders.rows()); row++) {
            if (orders.shape() == Shape.JSON_LINES) {
                appendJson(text, columns, orders.row(row));
            } else {
                appendCsv(text, orders.row(row), orders.shape());
            }
        }
        return text.toString().getBytes(UTF_8);
    }

    // Only the quoted shape has cells that need escaping.
    private static void appendCsv(StringBuilder text, List<String> cells, Shape shape) {
        for (String cell : cells) {
            if (shape == Shape.QUOTED) {
                text.append('"').append(cell.replace("\"", "\"\"")).append('"');
            } else {
                text.append(cell);
            }
            text.append(',');
        }
        text.setCharAt(text.length() - 1, '\n');
    }

    private static void appendJson(StringBuilder text, List<String> columns, List<String> cells) {
        for (int index = 0; index < cells.size(); index++) {
            String column = columns.get(index);
            String quote = column.equals(Orders.KEY) || column.equals("amount") ? "" : "\"";
            text.append(index == 0 ? "{\"" : ",\"").append(column).append("\":");
            text.append(quote).append(cells.get(index)).append(quote);
        }
        text.append("}\n");
    }
}
