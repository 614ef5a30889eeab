package dev.keepone.files.order;

import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.NullMarkers;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one order column's values while its type is still being worked out. A value with two readings is encoded in
 * the likelier, and {@link Evidence} tells afterwards whether that held.
 */
final class ValueEncoder {
    private static final int ANY_ZONE_OR_CURRENCY = Readings.ZONES | Readings.CURRENCIES;
    private static final int LONGEST_VERSION_LIKE_DATE = "10.13.10".length();
    private static final byte[][] UNBOUNDED =
            Cursor.spellings("-infinity", "-inf", "+infinity", "+inf", "infinity", "inf", "nan");

    private final Evidence evidence;
    private final NullMarkers.Finder markers;
    private final NumberParser points = new NumberParser();
    private final NumberParser commas = new NumberParser();
    private final IsoTimes isoTimes = new IsoTimes();
    private final DateParser dates = new DateParser(isoTimes);
    private final Cursor words = new Cursor();
    private final KnownDays knownDays;
    private final @Nullable Stencil stencil;

    /** A stated type settles that offsets or currencies may be mixed. */
    private final int settled;

    /** Once there has been a date without an offset, a plain ISO timestamp is no news. */
    private boolean seenLocalDate;

    ValueEncoder(Evidence evidence, NullMarkers.Finder markers) {
        this.markers = markers;
        this.evidence = evidence;
        settled = evidence.type().isStated() ? ANY_ZONE_OR_CURRENCY : 0;
        DatePattern pattern = evidence.type().pattern();
        knownDays = new KnownDays(pattern == null || pattern.endsWithTime());
        stencil = pattern == null ? null : pattern.stencil();
    }

    /** Adds a cell that is not empty. Returns false, having added nothing, if it is null on the column's reading. */
    boolean add(Cell cell, long position, Bytes out) {
        long word = word(cell.bytes(), cell.from(), cell.to());
        if (word == OrderEncoder.NO_WORD) {
            return addAnyValue(cell, position, out);
        }
        out.addWord(word, Sortable.WHOLE_SECOND);
        return true;
    }

    /** The encoding of a date that is no news, or {@link OrderEncoder#NO_WORD}. */
    long word(byte[] bytes, int from, int to) {
        long seconds = seenLocalDate && to - from == IsoTimes.LENGTH ? isoTimes.seconds(bytes, from) : IsoTimes.NONE;
        if (seconds == IsoTimes.NONE) {
            seconds = knownDays.secondsOf(bytes, from, to);
        }
        if (seconds == IsoTimes.NONE && stencil != null) {
            seconds = stencil.wholeSeconds(bytes, from, to);
        }
        return seconds == IsoTimes.NONE ? OrderEncoder.NO_WORD : Sortable.wholeSecond(seconds);
    }

    private boolean addAnyValue(Cell cell, long position, Bytes out) {
        byte[] bytes = cell.bytes();
        int from = cell.from();
        int to = cell.to();
        if (cell.kind() == Cell.Kind.NESTED) {
            throw new Fault(
                    position,
                    "cannot order by " + Wording.quote(cell.text()) + ", an object or array. Order by a plain value.");
        }
        if ((evidence.type().readings() & Readings.TYPES) == Readings.TEXT) {
            Sortable.addText(bytes, from, to, out);
            return true;
        }
        while (from < to && bytes[from] == ' ') {
            from++;
        }
        while (from < to && bytes[to - 1] == ' ') {
            to--;
        }
        if (from == to) {
            boolean isText = addIfText(Readings.TYPES, cell, out);
            if (isText && markers.finds(cell)) {
                evidence.noteMarker(cell, position);
            }
            return isText;
        }
        int start = out.length();
        int accepts = addValue(cell, from, to, position, out);
        evidence.note(accepts | settled, cell, position);
        if (isDate(accepts) && out.length() - start == Sortable.WHOLE_SECOND) {
            knownDays.remember(bytes, cell.from(), cell.to(), Sortable.secondsAt(out.array(), start));
        }
        return true;
    }

    private boolean isDate(int accepts) {
        return (accepts & Readings.DATES) != 0
                && ((accepts & Readings.TEXT) == 0 || evidence.type().pattern() != null);
    }

    /** Returns the readings that the value accepts. */
    private int addValue(Cell cell, int from, int to, long position, Bytes out) {
        DatePattern pattern = evidence.type().pattern();
        if (pattern != null) {
            boolean fits = (stencil != null && stencil.addTo(cell.bytes(), from, to, out))
                    || pattern.addTo(cell.text().strip(), out);
            return fits ? Readings.ALL : 0;
        }
        // No value is both, so this only saves a column of dates from trying numbers first.
        boolean numbersFirst = (evidence.possible() & Readings.NUMBERS) != 0;
        int accepts = numbersFirst ? addNumber(cell, from, to, position, out) : 0;
        if (accepts == 0) {
            accepts = addDate(cell, from, to, position, out);
        }
        return accepts != 0 ? accepts : addOther(cell, from, to, position, out);
    }

    private int addNumber(Cell cell, int from, int to, long position, Bytes out) {
        boolean withPoint = points.parse(cell.bytes(), from, to, '.');
        if (withPoint && points.marks() == 0) {
            evidence.noteNumberMarks(Evidence.UNMARKED);
            points.addTo(out);
            return Readings.NUMBERS | Readings.ZONES | points.currencies();
        }
        boolean withComma = cell.kind() == Cell.Kind.TEXT && commas.parse(cell.bytes(), from, to, ',');
        if (!withPoint && !withComma) {
            return 0;
        }
        int accepts = (withPoint ? Readings.DECIMAL_POINT : 0) | (withComma ? Readings.DECIMAL_COMMA : 0);
        int reading = accepts;
        if (accepts == Readings.NUMBERS) {
            evidence.noteNumberMarks(points.marks() | (points.isScaled() ? Evidence.UNMARKED : 0));
            evidence.noteAmbiguous(cell, position);
            reading = evidence.assume(accepts);
        }
        NumberParser parser = reading == Readings.DECIMAL_POINT ? points : commas;
        parser.addTo(out);
        return accepts | Readings.ZONES | parser.currencies();
    }

    private int addDate(Cell cell, int from, int to, long position, Bytes out) {
        int accepts = dates.parse(cell.bytes(), from, to);
        if (accepts == 0) {
            return 0;
        }
        int reading = Integer.lowestOneBit(accepts);
        if (reading != accepts && dates.differs(accepts)) {
            evidence.noteAmbiguous(cell, position);
            reading = evidence.assume(accepts);
        }
        if (dates.centuryInDoubt() != 0) {
            evidence.noteCenturyInDoubt(dates.centuryInDoubt(), cell, position);
        }
        // A year of four digits leaves no doubt.
        if (to - from <= LONGEST_VERSION_LIKE_DATE && cell.bytes()[Math.max(from, to - ".10".length())] == '.') {
            evidence.noteVersion(Versions.widths(cell.bytes(), from, to), cell, position);
        }
        dates.addTo(reading, out);
        seenLocalDate |= !dates.hasOffset && reading != Readings.TIME_OF_DAY;
        return accepts | (dates.hasOffset ? Readings.WITH_OFFSET : Readings.LOCAL) | Readings.CURRENCIES;
    }

    private int addOther(Cell cell, int from, int to, long position, Bytes out) {
        int accepts = (evidence.possible() & Readings.NUMBERS) == 0 ? addNumber(cell, from, to, position, out) : 0;
        if (accepts != 0) {
            return accepts;
        }
        words.start(cell.bytes(), from, to);
        int word = words.takeOneOf(UNBOUNDED);
        boolean notANumber = word == UNBOUNDED.length - 1;
        // Some programs write NaN for a missing value, so it is a number only when the user says so.
        if (word < 0 || !words.atEnd() || (notANumber && !evidence.type().isStated())) {
            if (!cell.isAscii() && hasDigitsButNoLetters(cell)) {
                // It may be an amount, with a currency sign or no-break spaces in some other encoding.
                cell.exactText(position, "its place in the order");
            }
            if (markers.finds(cell)) {
                evidence.noteMarker(cell, position);
            }
            int resembles = Quantities.isQuantity(cell.bytes(), from, to) ? Readings.NUMBERS : 0;
            evidence.noteText(dates.isPartOfDate() ? Readings.DATES : resembles, cell, position);
            evidence.noteVersion(Versions.widths(cell.bytes(), from, to), cell, position);
            Sortable.addText(cell.bytes(), cell.from(), cell.to(), out);
            return (dates.resemblesDate() ? 0 : Readings.TEXT) | ANY_ZONE_OR_CURRENCY;
        }
        accepts = notANumber ? Readings.NUMBERS : Readings.NUMBERS | Readings.DATES | Readings.TEXT;
        if (!addIfText(accepts, cell, out)) {
            out.add(notANumber ? Sortable.NOT_A_NUMBER : word < 2 ? Sortable.MINUS_INFINITY : Sortable.INFINITY);
        }
        return accepts | ANY_ZONE_OR_CURRENCY;
    }

    private static boolean hasDigitsButNoLetters(Cell cell) {
        boolean digits = false;
        for (int at = cell.from(); at < cell.to(); at++) {
            if (Cursor.isLetter(cell.bytes()[at])) {
                return false;
            }
            digits |= Cursor.isDigit(cell.bytes()[at]);
        }
        return digits;
    }

    /** For a value that is text among text, and something else among numbers or dates. */
    private boolean addIfText(int accepts, Cell cell, Bytes out) {
        boolean text = evidence.assume(accepts) == Readings.TEXT;
        if (text) {
            Sortable.addText(cell.bytes(), cell.from(), cell.to(), out);
        }
        return text;
    }
}
