package dev.keepone.files.order;

/**
 * The ways to read a column, as bits. Each value accepts some, and the column can be read in those that all its values
 * accept. It needs one from each group.
 */
final class Readings {
    static final int DECIMAL_POINT = 1;
    static final int DECIMAL_COMMA = 1 << 1;
    static final int DAY_FIRST = 1 << 2;
    static final int MONTH_FIRST = 1 << 3;
    static final int YEAR_FIRST = 1 << 4;
    static final int TIME_OF_DAY = 1 << 5;
    static final int TEXT = 1 << 6;
    static final int NUMBERS = DECIMAL_POINT | DECIMAL_COMMA;
    static final int DATES = DAY_FIRST | MONTH_FIRST | YEAR_FIRST;
    static final int TYPES = NUMBERS | DATES | TIME_OF_DAY | TEXT;

    static final int LOCAL = 1 << 7;
    static final int WITH_OFFSET = 1 << 8;
    static final int ZONES = LOCAL | WITH_OFFSET;

    static final int FIRST_CURRENCY = 1 << 9;
    static final int CURRENCIES = ((1 << NumberParser.CURRENCY_COUNT) - 1) * FIRST_CURRENCY;

    static final int ALL = TYPES | ZONES | CURRENCIES;
    static final int COUNT = Integer.bitCount(ALL);

    private Readings() {}

    /** The first group that has no reading left, or 0. */
    static int exhaustedGroup(int readings) {
        if ((readings & TYPES) == 0) {
            return TYPES;
        }
        if ((readings & ZONES) == 0) {
            return ZONES;
        }
        return (readings & CURRENCIES) == 0 ? CURRENCIES : 0;
    }
}
