package dev.keepone.files.order;

/** Tells the texts that are numbers between points, such as 1.9.0, v2.10, 1.0.0-rc1 and 10.0.0.9. */
final class Versions {
    private Versions() {}

    /** A byte for each of a version's first numbers, with a bit for how many digits it has. 0 for any other text. */
    static long widths(byte[] bytes, int from, int to) {
        boolean prefixed = (bytes[from] | 0x20) == 'v';
        int at = prefixed ? from + 1 : from;
        long widths = 0;
        int numbers = 0;
        do {
            int start = at;
            while (at < to && Cursor.isDigit(bytes[at])) {
                at++;
            }
            if (at == start) {
                return 0;
            }
            widths |= numbers < Long.BYTES ? 1L << (Byte.SIZE * numbers + Math.min(at - start, Byte.SIZE) - 1) : 0;
            numbers++;
        } while (at < to && bytes[at++] == '.');
        boolean ends = Cursor.isDigit(bytes[at - 1]) || bytes[at - 1] == '-' || bytes[at - 1] == '+';
        return ends && numbers >= (prefixed ? 2 : 3) ? widths : 0;
    }

    /** Takes the widths of many versions together. Where each number keeps its width, their order is that of text. */
    static boolean vary(long widths) {
        for (long rest = widths; rest != 0; rest >>>= Byte.SIZE) {
            if (Long.bitCount(rest & 0xff) > 1) {
                return true;
            }
        }
        return false;
    }
}
