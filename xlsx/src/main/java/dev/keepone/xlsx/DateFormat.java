package dev.keepone.xlsx;

import dev.keepone.files.io.Bytes;
import java.time.LocalDate;
import tools.jackson.core.io.NumberInput;

/**
 * A count of days as an ISO date and time, to the millisecond, which is the most that Excel shows. The value decides
 * which parts are written, so that equal moments are equal keys in whatever formats.
 */
final class DateFormat implements NumberFormat {
    private static final long DAY = 86_400_000;
    private static final long START_1900 = LocalDate.of(1899, 12, 30).toEpochDay();
    private static final long START_1904 = LocalDate.of(1904, 1, 1).toEpochDay();
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** Excel counts a 29 February 1900, which never was. */
    private static final int FALSE_LEAP_DAY = 60;

    /** Below this, a time format holds a sum of hours rather than a moment. */
    private static final int LONGEST_SUM = 366;

    enum Kind {
        DATE,
        TIME,
        ELAPSED
    }

    private final Kind kind;
    private final boolean from1904;

    DateFormat(Kind kind, boolean from1904) {
        this.kind = kind;
        this.from1904 = from1904;
    }

    @Override
    public boolean add(Text number, Bytes out) {
        double serial;
        try {
            serial = NumberInput.parseDouble(number.chars(), 0, number.length(), true);
        } catch (NumberFormatException notANumber) {
            serial = Double.NaN;
        }
        double day = serial + (from1904 ? START_1904 : START_1900);
        if (Double.isNaN(day) || day < FIRST_DAY || day >= LAST_DAY + 1) {
            return PlainFormat.INSTANCE.add(number, out);
        }
        long milliseconds = Math.round(serial * DAY);
        long days = Math.floorDiv(milliseconds, DAY);
        if (kind == Kind.ELAPSED || (kind == Kind.TIME ? Math.abs(days) < LONGEST_SUM : days == 0 && !from1904)) {
            addTime(milliseconds, out);
            return false;
        }
        addDate(days, out);
        if (milliseconds != days * DAY) {
            out.add(' ');
            addTime(milliseconds - days * DAY, out);
        }
        return false;
    }

    private void addDate(long days, Bytes out) {
        boolean early = !from1904 && days > 0 && days < FALSE_LEAP_DAY;
        LocalDate date = LocalDate.ofEpochDay(days + (from1904 ? START_1904 : START_1900) + (early ? 1 : 0));
        addDigits(date.getYear(), 4, out);
        out.add('-');
        addDigits(date.getMonthValue(), 2, out);
        out.add('-');
        addDigits(date.getDayOfMonth() + (!from1904 && days == FALSE_LEAP_DAY ? 1 : 0), 2, out);
    }

    /** Adds the date and time that a workbook gives as ISO text, spelled as those from numbers are. */
    static void addIso(Text text, Bytes out) {
        String spelled = text.toString()
                .replaceFirst("(?<=\\d)T", " ")
                .replaceFirst("^T|Z$", "")
                .replaceFirst("\\.0+$", "")
                .replaceFirst(" 00:00:00$", "");
        Text.addCell(spelled, out);
    }

    private static void addTime(long milliseconds, Bytes out) {
        if (milliseconds < 0) {
            out.add('-');
        }
        int seconds = (int) (Math.abs(milliseconds) / 1000 % 3600);
        int hours = (int) (Math.abs(milliseconds) / 3_600_000);
        addDigits(hours, hours < 100 ? 2 : Integer.toString(hours).length(), out);
        out.add(':');
        addDigits(seconds / 60, 2, out);
        out.add(':');
        addDigits(seconds % 60, 2, out);
        if (milliseconds % 1000 != 0) {
            out.add('.');
            addDigits((int) (Math.abs(milliseconds) % 1000), 3, out);
        }
    }

    private static void addDigits(int value, int count, Bytes out) {
        byte[] target = out.room(count);
        int left = value;
        for (int at = out.length() + count - 1; at >= out.length(); at--) {
            target[at] = (byte) ('0' + left % 10);
            left /= 10;
        }
        out.setLength(out.length() + count);
    }
}
