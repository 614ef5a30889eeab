package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Source;
import java.util.regex.Pattern;

/** The lines that psql, sqlcmd, SSMS, SQL*Plus and DOS write after the rows. */
final class Footers {
    private static final int CTRL_Z = 0x1a;
    private static final int TAIL_SIZE = 128;

    private Footers() {}

    /** Compiled only once a line comes near. */
    private static final class Spellings {
        static final Pattern ALL = Pattern.compile(
                "\\(\\d+ (rows?|row\\(s\\))( affected)?\\)|\\d+ rows? selected\\.|SQL> .*|Completion time: \\d{4}-[-+:.T\\d]+|\\\\\\.|\\x1a+");
    }

    static boolean isFooter(byte[] bytes, int from, int to) {
        if (to == from) {
            return false;
        }
        byte last = bytes[to - 1];
        return (last == ')'
                        || last == '.'
                        || last == CTRL_Z
                        || (bytes[from] == 'S' && bytes[from + 1] == 'Q')
                        || (bytes[from] == 'C' && last >= '0' && last <= '9'))
                && Spellings.ALL
                        .matcher(new String(bytes, from, to - from, ISO_8859_1))
                        .matches();
    }

    /** Among several columns a footer shows by its one cell, and is skipped. Elsewhere it could be a value. */
    static void refuseDoubtful(Source source, long origin, int columns) {
        if (columns > 1 && source.compression() != Compression.NONE) {
            // Spark would have to unpack the whole file to see its end.
            return;
        }
        long offset = Math.max(0, source.size() - TAIL_SIZE);
        Bytes tail = new Bytes();
        source.read(offset, source.size(), tail);
        byte[] bytes = tail.array();
        int to = tail.length();
        while (to > 0 && (LineEnds.isLineEnd(bytes[to - 1]) || bytes[to - 1] == ' ')) {
            to--;
        }
        int from = to;
        while (from > 0 && !LineEnds.isLineEnd(bytes[from - 1])) {
            from--;
        }
        if (to == from || bytes[from] == CTRL_Z) {
            return;
        }
        if (bytes[to - 1] == CTRL_Z) {
            throw new Fault(
                    origin + offset + from,
                    "the last cell ends in Ctrl-Z, which DOS and the copy command add to a file. Remove it, as with"
                            + " tr -d '\\032'." + LayoutFinder.AS_IT_IS);
        }
        if (columns == 1 && isFooter(bytes, from, to)) {
            throw new Fault(
                    origin + offset + from,
                    Wording.quote(new String(bytes, from, to - from, ISO_8859_1))
                            + " may be a database client's footer, or a value. If it is a footer, remove it."
                            + LayoutFinder.AS_IT_IS);
        }
    }
}
