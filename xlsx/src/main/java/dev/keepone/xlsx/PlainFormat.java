package dev.keepone.xlsx;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.files.io.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;

/** A number as Excel's formula bar has it: 15 significant digits, and no exponent. */
final class PlainFormat implements NumberFormat {
    static final NumberFormat INSTANCE = new PlainFormat();

    private static final int DIGITS = 15;
    private static final MathContext SHOWN = new MathContext(DIGITS);
    private static final int MOST_ZEROS = 30;
    private static final int LONGEST = 400;

    private PlainFormat() {}

    @Override
    public boolean add(Text number, Bytes out) {
        int length = number.length();
        char[] chars = number.chars();
        byte[] target = out.room(length);
        int first = chars[0] == '-' ? 1 : 0;
        int point = -1;
        boolean plain = length > first && length <= DIGITS;
        for (int at = 0; at < length && plain; at++) {
            target[out.length() + at] = (byte) chars[at];
            if (chars[at] == '.' && point < 0 && at > first) {
                point = at;
            } else {
                plain = at < first || (chars[at] >= '0' && chars[at] <= '9');
            }
        }
        boolean needlessZero =
                (chars[first] == '0' && length > 1 && point != first + 1) || (point >= 0 && chars[length - 1] <= '0');
        if (!plain || needlessZero) {
            return addRounded(number, out);
        }
        out.setLength(out.length() + length);
        return point >= 0;
    }

    private static boolean addRounded(Text number, Bytes out) {
        BigDecimal stored;
        try {
            stored = new BigDecimal(number.chars(), 0, number.length() > LONGEST ? 0 : number.length());
        } catch (NumberFormatException notANumber) {
            // Some programs write NaN or INF.
            number.addTo(out);
            return false;
        }
        BigDecimal shown = stored.round(SHOWN);
        // Long whole numbers are identifiers, which rounding would make equal. Excel's own only have noise to lose.
        if (stored.precision() - (long) stored.scale() > DIGITS
                && (stored.scale() == 0 || shown.doubleValue() != stored.doubleValue())) {
            shown = stored;
        }
        shown = shown.stripTrailingZeros();
        boolean extreme = shown.scale() < -MOST_ZEROS || shown.scale() > MOST_ZEROS + DIGITS;
        out.add((extreme ? shown.toString() : shown.toPlainString()).getBytes(US_ASCII));
        return shown.scale() > 0;
    }
}
