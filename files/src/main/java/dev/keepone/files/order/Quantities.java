package dev.keepone.files.order;

/** Tells the texts whose order is that of a number in them: 9 kg, 512MB, 3 days 04:00:00, P9D and Excel's ="9" and '9. */
final class Quantities {
    private static final int LONGEST_UNIT = 12;

    private Quantities() {}

    static boolean isQuantity(byte[] bytes, int from, int to) {
        if (bytes[from] == '\'') {
            int digit = from + 1;
            while (digit < to && (Cursor.isDigit(bytes[digit]) || ".,-".indexOf(bytes[digit]) >= 0)) {
                digit++;
            }
            return digit == to && Cursor.isDigit(bytes[to - 1]);
        }
        boolean formula = to - from > 3 && bytes[from] == '=' && bytes[from + 1] == '"';
        boolean period = bytes[from] == 'P' && "YMWDHS".indexOf(bytes[to - 1]) >= 0;
        int at = from + (formula ? 2 : period ? 1 : 0);
        if (at < to && (bytes[at] == '-' || bytes[at] == '+' || (period && bytes[at] == 'T'))) {
            at++;
        }
        if (at == to || !Cursor.isDigit(bytes[at])) {
            return false;
        }
        while (at < to && (Cursor.isDigit(bytes[at]) || bytes[at] == '.' || bytes[at] == ',')) {
            at++;
        }
        if (formula || period || at == to) {
            return at < to;
        }
        boolean spaced = bytes[at] == ' ';
        int unit = spaced ? ++at : at;
        while (at < to && isUnit(bytes[at])) {
            at++;
        }
        if (at == unit) {
            // Oracle's intervals, such as +9 04:00:00.
            return spaced && to - at > 2 && bytes[at + 2] == ':';
        }
        return at - unit <= LONGEST_UNIT && (at == to || goesOn(bytes, unit, at, to));
    }

    private static boolean isUnit(byte next) {
        return Cursor.isLetter(next) || next < 0 || next == '/';
    }

    /** As in 1 day 04:00 and 1h30m, but not in a street address or a hash. */
    private static boolean goesOn(byte[] bytes, int unit, int at, int to) {
        int next = bytes[at] == ',' ? at + 1 : at;
        if (next + 1 < to && bytes[next] == ' ') {
            return Cursor.isDigit(bytes[next + 1]) || bytes[next + 1] == '-' || bytes[next + 1] == '+';
        }
        return at == unit + 1 && "dhm".indexOf(bytes[unit]) >= 0 && "hms".indexOf(bytes[to - 1]) >= 0;
    }
}
