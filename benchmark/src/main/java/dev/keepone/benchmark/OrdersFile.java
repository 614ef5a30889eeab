package dev.keepone.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** Writes {@link Orders} as CSV or JSON Lines. */
final class OrdersFile {
    private static final int CHUNK_ROWS = 5_000;
    private static final int CHUNKS_AT_ONCE = 32;

    private OrdersFile() {}

    /** The file of these orders in the directory, written first if it is not there. */
    static Path in(Path directory, Orders orders) throws IOException {
        Path file = directory.resolve(name(orders));
        if (Files.exists(file)) {
            return file;
        }
        System.err.println("Generating " + file);
        Files.createDirectories(directory);
        // Only a finished file gets the name that later runs trust.
        Path partial = directory.resolve(name(orders) + ".partial");
        try (OutputStream out = Files.newOutputStream(partial)) {
            write(orders, out);
        }
        return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }

    static String name(Orders orders) {
        return orders.shape().name().toLowerCase(Locale.ROOT).replace('_', '-') + "-" + orders.rows() + "-dup"
                + orders.duplicatePercent() + (orders.shape() == Shape.JSON_LINES ? ".jsonl" : ".csv");
    }

    private static void write(Orders orders, OutputStream out) throws IOException {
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
