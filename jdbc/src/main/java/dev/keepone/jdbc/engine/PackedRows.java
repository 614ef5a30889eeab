package dev.keepone.jdbc.engine;

import dev.keepone.jdbc.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Many values in one, since an embedded engine's driver costs more for each value than the engine does. The form is
 * that of PostgreSQL's COPY: a backslash escapes, and {@code \N} is a null. COPY ends a value with a tab. SQL ends it with
 * {@code \;}, so that only backslashes need replacing.
 */
final class PackedRows {
    /** Keeps an expression well within SQLite's limit on depth. */
    private static final int VALUES_IN_A_PACK = 32;

    private static final byte ESCAPE = '\\';

    private PackedRows() {}

    /** Takes SQL for text that may hold a backslash. */
    static String escaped(String text) {
        return "replace(" + text + ", '\\', '\\\\')";
    }

    /** Takes SQL for escaped texts, and what joins the parts of a pack into UTF-8. Returns the number of rows. */
    static long stream(
            Session session,
            List<String> texts,
            Function<List<String>, String> joining,
            String from,
            Consumer<Cells> rows) {
        List<String> packs = new ArrayList<>();
        for (int first = 0; first < texts.size(); first += VALUES_IN_A_PACK) {
            List<String> parts = new ArrayList<>();
            for (String text : texts.subList(first, Math.min(texts.size(), first + VALUES_IN_A_PACK))) {
                parts.addAll(List.of("'\\;'", "ifnull(" + text + ", '\\N')"));
            }
            packs.add(joining.apply(parts.subList(1, parts.size())));
        }
        Cells cells = new Cells(texts.size());
        return session.forEach(Engine.select(packs, from), Engine.FETCH_SIZE, result -> {
            for (int pack = 0; pack < packs.size(); pack++) {
                byte[] bytes = Objects.requireNonNull(result.getBytes(pack + 1));
                unpack(bytes, bytes.length, ESCAPE, cells, pack * VALUES_IN_A_PACK);
            }
            rows.accept(cells);
        });
    }

    /** Takes a line of COPY, with its line feed, and overwrites it. */
    static void unpackLine(byte[] line, Cells cells) {
        unpack(line, line.length - 1, (byte) '\t', cells, 0);
    }

    private static void unpack(byte[] bytes, int length, byte separator, Cells cells, int firstCell) {
        int at = 0;
        for (int index = firstCell; ; index++) {
            int start = at;
            at = endOfPlain(bytes, at, length, separator);
            int end = at;
            boolean isNull = false;
            while (at < length && bytes[at] == ESCAPE && bytes[at + 1] != ';') {
                isNull = bytes[at + 1] == 'N';
                bytes[end++] = unescaped(bytes[at + 1]);
                int rest = at + 2;
                at = endOfPlain(bytes, rest, length, separator);
                System.arraycopy(bytes, rest, bytes, end, at - rest);
                end += at - rest;
            }
            cells.set(index, isNull ? null : bytes, start, end);
            if (at == length) {
                return;
            }
            at += bytes[at] == ESCAPE ? 2 : 1;
        }
    }

    private static int endOfPlain(byte[] bytes, int from, int to, byte separator) {
        int at = from;
        while (at < to && bytes[at] != ESCAPE && bytes[at] != separator) {
            at++;
        }
        return at;
    }

    private static byte unescaped(byte letter) {
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> 0x0B;
            default -> letter;
        };
    }
}
