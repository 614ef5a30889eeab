package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/** The lines that psql, sqlcmd, SSMS, SQL*Plus and DOS write after the rows, and Markdown's code fence. */
final class Footers {
    static final int CTRL_Z = 0x1a;

    private Footers() {}

    /** Compiled only once a line comes near. */
    private static final class Spellings {
        static final Pattern ALL = Pattern.compile(
                "\\(\\d+ (rows?|row\\(s\\))( affected)?\\)|\\d+ rows? selected\\.|SQL> .*|Completion time: \\d{4}-[-+:.T\\d]+|\\\\\\.|\\x1a+|```\\w*");
    }

    static boolean isFooter(byte[] bytes, int from, int to) {
        if (to == from) {
            return false;
        }
        byte last = bytes[to - 1];
        return (last == ')'
                        || last == '.'
                        || last == CTRL_Z
                        || bytes[from] == '`'
                        || (bytes[from] == 'S' && bytes[from + 1] == 'Q')
                        || (bytes[from] == 'C' && last >= '0' && last <= '9'))
                && Spellings.ALL
                        .matcher(new String(bytes, from, to - from, ISO_8859_1))
                        .matches();
    }

    /** The start of the next line that is neither blank nor a footer, or the limit. */
    static int skip(byte[] bytes, int from, int limit) {
        int at = from;
        while (at < limit) {
            int lineEnd = LineEnds.find(bytes, at, limit);
            if (!CsvRows.isBlank(bytes, at, lineEnd) && !isFooter(bytes, at, lineEnd)) {
                break;
            }
            at = LineEnds.skip(bytes, lineEnd, limit);
        }
        return at;
    }
}
