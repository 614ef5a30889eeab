package dev.keepone.files.order;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Wording;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.NullMarkers;
import java.io.Serializable;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What the values seen so far say about an order column's type. Each thread gathers its own, in input order. */
final class Evidence implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Joins a number's marks, as bits, when a number had none. */
    static final int UNMARKED = Readings.TEXT;

    private final String column;
    // Evidence that has travelled is only merged.
    private final transient OrderType type;

    /** For each reading, the first value that ruled it out. */
    private final @Nullable Witness[] objections = new Witness[Readings.COUNT];

    /** For each reading, the first value whose century is uncertain in it. */
    private final @Nullable Witness[] shortYears = new Witness[Readings.COUNT];

    private @Nullable Witness firstAmbiguous;
    private @Nullable Witness firstMarker;
    private @Nullable Witness firstMisfit;
    private @Nullable Witness firstVersion;

    /** By how many the texts whose order is not that of text, such as 9 kg and March, outnumber the others. */
    private long misfitLead;

    /** The {@link Versions#widths} of all the values. */
    private long versionWidths;

    private int possible;
    private int objected;
    private int assumed;
    private int numberMarks;

    private record Witness(long position, String value, int accepts) implements Serializable {}

    Evidence(String column, OrderType type) {
        this.column = column;
        this.type = type;
        possible = type.readings();
    }

    /** Evidence for a thread that starts from what is known here. */
    Evidence branch() {
        Evidence branch = new Evidence(column, type);
        branch.possible = possible;
        return branch;
    }

    OrderType type() {
        return type;
    }

    int possible() {
        return possible;
    }

    void note(int accepts, Cell cell, long position) {
        if ((accepts | objected) != Readings.ALL) {
            object(new Witness(position, cell.text(), accepts));
        }
    }

    private void object(Witness witness) {
        for (int fresh = Readings.ALL & ~(witness.accepts | objected); fresh != 0; fresh &= fresh - 1) {
            objections[Integer.numberOfTrailingZeros(fresh)] = witness;
        }
        objected |= Readings.ALL & ~witness.accepts;
        possible &= witness.accepts;
    }

    /** Picks the reading in which to encode a value that differs between those it accepts, and remembers the bet. */
    int assume(int accepts) {
        int left = possible & accepts & Readings.TYPES;
        int reading = Integer.lowestOneBit(left == 0 ? accepts : left);
        assumed |= reading;
        return reading;
    }

    void noteAmbiguous(Cell cell, long position) {
        if (firstAmbiguous == null) {
            firstAmbiguous = new Witness(position, cell.text(), 0);
        }
    }

    void noteCenturyInDoubt(int readings, Cell cell, long position) {
        for (int left = readings; left != 0; left &= left - 1) {
            int reading = Integer.numberOfTrailingZeros(left);
            if (shortYears[reading] == null) {
                shortYears[reading] = new Witness(position, cell.text(), 0);
            }
        }
    }

    void noteMarker(Cell cell, long position) {
        if (firstMarker == null) {
            firstMarker = new Witness(position, cell.text(), 0);
        }
    }

    /** Takes {@link Readings#NUMBERS} or {@link Readings#DATES} for a text that is like one, and otherwise 0. */
    void noteText(int resembles, Cell cell, long position) {
        misfitLead += resembles != 0 ? 1 : -1;
        if (resembles != 0 && firstMisfit == null) {
            firstMisfit = new Witness(position, cell.text(), resembles);
        }
    }

    void noteVersion(long widths, Cell cell, long position) {
        versionWidths |= widths;
        if (widths != 0 && firstVersion == null) {
            firstVersion = new Witness(position, cell.text(), 0);
        }
    }

    void noteNumberMarks(int marks) {
        numberMarks |= marks;
    }

    /** Whether reading on is pointless, because no type is left or a bet is lost. */
    boolean isSpoiled() {
        return Readings.exhaustedGroup(possible) != 0 || (assumed & ~possible) != 0;
    }

    void merge(Evidence other) {
        for (int reading = 0; reading < objections.length; reading++) {
            objections[reading] = earlier(objections[reading], other.objections[reading]);
            shortYears[reading] = earlier(shortYears[reading], other.shortYears[reading]);
        }
        firstAmbiguous = earlier(firstAmbiguous, other.firstAmbiguous);
        firstMarker = earlier(firstMarker, other.firstMarker);
        firstMisfit = earlier(firstMisfit, other.firstMisfit);
        firstVersion = earlier(firstVersion, other.firstVersion);
        misfitLead += other.misfitLead;
        versionWidths |= other.versionWidths;
        possible &= other.possible;
        assumed |= other.assumed;
        numberMarks |= other.numberMarks;
    }

    private static @Nullable Witness earlier(@Nullable Witness one, @Nullable Witness other) {
        return one == null || (other != null && other.position < one.position) ? other : one;
    }

    /** Whether every bet was on the reading that the column now has. Forgets the bets. */
    boolean settleBets() {
        boolean won = (assumed & ~Integer.lowestOneBit(possible)) == 0;
        assumed = 0;
        if (!won) {
            misfitLead = 0;
        }
        return won;
    }

    /** Throws if no reading suits all the values. */
    void refuseConflict(LongFunction<String> locate) {
        int group = Readings.exhaustedGroup(possible);
        Witness last = null;
        for (int left = group & type.readings(); left != 0; left &= left - 1) {
            Witness objection = objections[Integer.numberOfTrailingZeros(left)];
            last = last == null || (objection != null && objection.position > last.position) ? objection : last;
        }
        if (last == null) {
            return;
        }
        Witness rival = null;
        for (int left = group & type.readings() & last.accepts; left != 0; left &= left - 1) {
            rival = earlier(rival, objections[Integer.numberOfTrailingZeros(left)]);
        }
        if (rival == null) {
            throw fault(last, unreadable(last));
        }
        throw fault(
                last,
                " here but " + quote(rival.value) + " at " + locate.apply(rival.position) + ". "
                        + advice(group, last, rival));
    }

    private String unreadable(Witness witness) {
        if (type.isStated()) {
            return ", not a " + Wording.printable(type.toString()) + ". Correct the value or the type, or give "
                    + nullValue(witness) + ".";
        }
        if ((witness.accepts & Readings.TEXT) != 0) {
            return ", and this rule takes the highest or lowest only of numbers, dates and times, not of text. Give "
                    + nullValue(witness) + ", or " + option("text") + " to compare as text all the same.";
        }
        return ", which looks like a date or time but has no certain reading. Give " + option("timestamp:PATTERN")
                + " (such as dd/MM/yy HH:mm z), " + option("text") + ", or " + nullValue(witness) + ".";
    }

    private String advice(int group, Witness one, Witness other) {
        if (group == Readings.ZONES) {
            return "Only one has an offset. Give " + option("timestamp") + " to take times without one as UTC.";
        }
        if (group == Readings.CURRENCIES) {
            return "The currencies differ. Give " + option("number") + " to compare the bare amounts.";
        }
        Witness text = (one.accepts & Readings.TEXT) != 0 ? one : other;
        if (text.value.strip().equalsIgnoreCase(column.strip())) {
            return "The header is repeated, as when files are joined. Remove it there, or name the files one by one.";
        }
        String first = (text.accepts & Readings.TEXT) != 0 ? "Give " + nullValue(text) : "Spell them in one way";
        String notANumber = text.value.strip().equalsIgnoreCase("nan")
                ? option("number") + " to rank it above all numbers, or "
                : "";
        return first + ", or give " + notANumber + option("text") + " to compare as text.";
    }

    /** Throws if two readings suit all the values, and may put them in different orders. */
    void refuseAmbiguity() {
        refuseTwoReadings();
        refuseDoubtfulText();
        refuseVersions();
        Witness shortYear = shortYears[Integer.numberOfTrailingZeros(possible)];
        if (shortYear != null && !type.isStated()) {
            throw fault(
                    shortYear,
                    ", whose year may be in this century or the last. Write it in full, or give " + option("timestamp")
                            + " to take two-digit years as 1970 to 2069.");
        }
    }

    private void refuseDoubtfulText() {
        if (firstMarker != null) {
            throw new Fault(
                    firstMarker.position,
                    "the order column " + quote(column) + " has " + NullMarkers.doubt(firstMarker.value));
        }
        if (firstMisfit != null && misfitLead > 0) {
            String problem = firstMisfit.accepts == Readings.DATES
                    ? ", which is only part of a date. As text, April comes before March. Write whole dates"
                    : ", an amount that is not a plain number. As text, 9 comes after 10. Write bare numbers in one unit";
            throw fault(firstMisfit, problem + ", or give " + option("text") + " to compare as text all the same.");
        }
    }

    private void refuseVersions() {
        if (firstVersion == null || type.isStated()) {
            return;
        }
        String cure = " Order by a column for each number, or give " + option("text") + " to compare as text.";
        if ((possible & Readings.TYPES) == Readings.TEXT && Versions.vary(versionWidths)) {
            throw fault(firstVersion, ", which looks like a version. As text, 1.9.0 comes after 1.10.0." + cure);
        }
        // Where dates have points, the day nearly always comes first.
        if ((possible & Readings.TYPES) == Readings.MONTH_FIRST) {
            throw fault(
                    firstVersion,
                    ", which may be a version, or a date with the month first. For a date, give "
                            + option("timestamp:mdy") + ". A version has no type." + cure);
        }
    }

    private void refuseTwoReadings() {
        if (firstAmbiguous == null) {
            return;
        }
        // 1.250 and 2.500 are in the same order whatever the point is, unless a number without one joins them.
        if ((possible & Readings.NUMBERS) == Readings.NUMBERS
                && !type.isStated()
                && Integer.bitCount(numberMarks) > 1) {
            throw fault(
                    firstAmbiguous,
                    ", whose mark may be for decimals or for thousands. Name the decimal mark with "
                            + option("number:point") + " or " + option("number:comma") + ".");
        }
        if (Integer.bitCount(possible & Readings.DATES) > 1) {
            String year = (possible & Readings.YEAR_FIRST) == 0 ? "" : ", or :ymd if the year does";
            throw fault(
                    firstAmbiguous,
                    ", and no value shows which part is the day. Give " + option("timestamp:dmy")
                            + " if the day comes first, :mdy if the month does" + year + ".");
        }
    }

    private Fault fault(Witness witness, String rest) {
        return new Fault(witness.position, "the order column " + quote(column) + " has " + quote(witness.value) + rest);
    }

    private String option(String setting) {
        return "--type " + forShell(column + "=" + setting);
    }

    private static String nullValue(Witness witness) {
        return "--null-value " + forShell(witness.value) + " if that stands for no value";
    }

    private static String forShell(String text) {
        String shown = Wording.printable(text);
        return shown.matches("[\\w=:./-]+") ? shown : "'" + shown.replace("'", "'\\''") + "'";
    }
}
