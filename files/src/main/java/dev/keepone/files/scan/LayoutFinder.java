package dev.keepone.files.scan;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out a delimited file's separator and header by trying each separator on its first lines. */
final class LayoutFinder {
    /** Ends the refusal of what only looks wrong. */
    static final String AS_IT_IS = " To read the lines as they are, name the header with --header-line.";

    private static final int READ_SIZE = 1 << 16;

    private final Source source;
    private final long origin;
    private final ReadOptions options;
    private final List<String> wanted;
    private final boolean expectsTabs;

    /** Takes the names that the header should have, which are the best evidence of where it is. */
    LayoutFinder(Source source, long origin, ReadOptions options, List<String> wanted) {
        this.source = source;
        this.origin = origin;
        this.options = options;
        this.wanted = options.hasHeader() ? wanted : List.of();
        expectsTabs = options.format().or(() -> Format.ofName(source.name())).orElse(Format.CSV) == Format.TSV;
    }

    /** The layout, unless the file has only blank lines. */
    Optional<Layout> find() {
        long from = startOfLine(options.headerLine().orElse(1));
        List<HeaderSample> samples = new ArrayList<>();
        HeaderSample usual = null;
        for (char separator : separators()) {
            HeaderSample sample = sample(separator, from);
            usual = usual == null ? sample : usual;
            if (!sample.isEmpty()) {
                samples.add(sample);
            }
        }
        if (samples.isEmpty() && usual != null) {
            usual.throwAnyFault();
            if (from > 0) {
                throw new KeeponeException(source.name() + " ends before the line that --header-line names.");
            }
            return Optional.empty();
        }
        return Optional.of(layout(best(samples)));
    }

    private HeaderSample sample(char separator, long from) {
        boolean escaped = options.escapes().orElse(Escapes.NONE) == Escapes.BACKSLASH;
        Dialect dialect = new Dialect(separator, options.quoted() && !escaped, escaped, false);
        HeaderSample plain = sample(dialect, from);
        if (options.separator().isEmpty() && !source.isSheet() && !escaped && plain.hasSpacedLine()) {
            HeaderSample spaced = sample(dialect.withSpaces(), from);
            if (!spaced.isEmpty() && spaced.isSpaced()) {
                return spaced;
            }
        }
        return plain;
    }

    private HeaderSample sample(Dialect dialect, long from) {
        HeaderSample sample = new HeaderSample(new TextFile(source, origin, Layout.unknown(dialect)), from);
        if (!sample.isEmpty() && options.headerLine().isEmpty()) {
            sample.skipTitles(wanted);
        }
        return sample;
    }

    /** The separators to try, the one for a single column first. */
    private char[] separators() {
        if (source.isSheet()) {
            return new char[] {','};
        }
        if (options.separator().isPresent()) {
            return new char[] {options.separator().get()};
        }
        if (options.format().orElse(Format.CSV) == Format.TSV
                || options.escapes().orElse(Escapes.NONE) == Escapes.BACKSLASH) {
            return new char[] {'\t'};
        }
        return (expectsTabs ? "\t,;|" : ",\t;|").toCharArray();
    }

    private HeaderSample best(List<HeaderSample> samples) {
        HeaderSample best = samples.get(0);
        HeaderSample rival = null;
        for (HeaderSample sample : samples.subList(1, samples.size())) {
            int comparison = compare(sample, best);
            if (comparison > 0) {
                best = sample;
                rival = null;
            } else if (comparison == 0) {
                rival = sample;
            }
        }
        if (rival != null && splits(best)) {
            throw new KeeponeException(source.name() + " reads as well with the separator "
                    + best.dialect().typed() + " as with " + rival.dialect().typed() + ". Name the right one with -d.");
        }
        return best;
    }

    private int compare(HeaderSample one, HeaderSample other) {
        int result = Integer.compare(one.namesInHeader(wanted), other.namesInHeader(wanted));
        if (result == 0) {
            result = Boolean.compare(splits(one), splits(other));
        }
        if (result != 0 || !splits(one)) {
            return result;
        }
        result = Double.compare(one.fit(), other.fit());
        if (result == 0) {
            result = Integer.compare(other.titleCount(), one.titleCount());
        }
        if (result == 0) {
            // Tabs are rare inside cells, so lines that they cut evenly are cut by them.
            result = Boolean.compare(
                    one.dialect().separator() == '\t', other.dialect().separator() == '\t');
        }
        return result != 0 || !options.hasHeader() ? result : Integer.compare(width(one), width(other));
    }

    private static boolean splits(HeaderSample sample) {
        return width(sample) > 1;
    }

    private static int width(HeaderSample sample) {
        return sample.header().cells().size();
    }

    private Layout layout(HeaderSample sample) {
        HeaderSample.Line header = sample.header();
        if (header.cells().size() > Table.MOST_COLUMNS) {
            throw new Fault(origin + header.start(), Table.TOO_MANY_COLUMNS);
        }
        refuseBinary(header);
        Opening opening = new Opening(sample, origin);
        boolean guessed = options.headerLine().isEmpty();
        if (guessed) {
            opening.refuseScreenTable();
        }
        if (sample.headerInDoubt()) {
            throw doubt(header, "its first line may be the header, or a title");
        }
        Optional<HeaderSample.Line> rival = guessed ? sample.otherLineWith(wanted) : Optional.empty();
        if (rival.isPresent()) {
            throw doubt(rival.get(), "what looks like its header lacks one of " + Wording.quoteAll(wanted));
        }
        if (guessed) {
            refuseMisreading(opening, sample);
        }
        if (options.hasHeader()) {
            return new Layout(
                    sample.dialect(),
                    header.cells(),
                    header.start(),
                    guessed ? opening.rowsStart() : header.end(),
                    signs(sample, opening, header.cells().size()));
        }
        List<String> numbers = new ArrayList<>();
        for (int column = 1; column <= Math.max(header.cells().size(), sample.usualWidth()); column++) {
            numbers.add(Integer.toString(column));
        }
        return new Layout(sample.dialect(), numbers, 0, 0, signs(sample, opening, numbers.size()));
    }

    private Layout.Signs signs(HeaderSample sample, Opening opening, int width) {
        boolean guessed = options.headerLine().isEmpty();
        return new Layout.Signs(
                // Only the first file's markers are used, and there may be thousands of files.
                origin == 0 ? opening.markers(isQuoted(sample.header())) : NullMarkers.UNSEEN,
                // A lone name may well be a value too.
                guessed && sample.header().filled() > 1
                        ? sample.watchingHeader(options.skipsEmptyRows())
                        : new OddLines(sample.dialect(), width, options.skipsEmptyRows()),
                guessed && opening.numbersRows(),
                guessed && opening.isUnderlined(),
                sample.dialect().separator() == '\t' && options.escapes().isEmpty() && !opening.hasPlainBackslash());
    }

    private void refuseMisreading(Opening opening, HeaderSample sample) {
        opening.refuseWriteTable();
        if (origin == 0) {
            // Later files must match the first one's names.
            opening.refuseMissingHeader(wanted);
        }
        boolean isTable = width(sample) > 1;
        // Spark would have to unpack a whole file to see its end.
        if (!isTable || source.compression() == Compression.NONE) {
            Ending ending = new Ending(source, origin);
            ending.refuseFooter(isTable);
            if (isTable) {
                ending.refuseTotals(opening, sample.dialect().separator());
            }
        }
    }

    /** Whether a header of plain names is in quotes all the same, as R writes it. */
    private boolean isQuoted(HeaderSample.Line header) {
        long plain = header.cells().size();
        for (String name : header.cells()) {
            plain += name.length();
        }
        return header.end() - header.start() >= plain + 2L * header.cells().size();
    }

    private KeeponeException doubt(HeaderSample.Line candidate, String reason) {
        long line = LineEnds.count(source, 0, candidate.start()) + 1;
        return new KeeponeException("Cannot tell where the rows of " + source.name() + " start: " + reason
                + ". If the header is " + Wording.quoteAll(candidate.cells()) + ", give --header-line " + line
                + ". If not, give --header-line 1"
                + (source.isSheet() ? "." : ", and for a single column -d with a character that it does not hold."));
    }

    private void refuseBinary(HeaderSample.Line header) {
        for (String cell : header.cells()) {
            for (int at = 0; at < cell.length(); at++) {
                if (cell.charAt(at) < '\t') {
                    throw new KeeponeException(source.name() + " starts with control characters, so it is not CSV, TSV"
                            + " or JSON Lines. Save a spreadsheet as CSV, unpack an archive, or give --encoding (such"
                            + " as UTF-16LE) or -d.");
                }
            }
        }
    }

    private long startOfLine(int line) {
        if (source.isSheet()) {
            return SheetRows.startOf(source, line);
        }
        Bytes buffer = new Bytes();
        long start = 0;
        for (int passed = 1; passed < line && start < source.size(); ) {
            buffer.clear();
            source.read(start, Math.min(source.size(), start + READ_SIZE + LineEnds.LONGEST), buffer);
            int length = Math.min(READ_SIZE, buffer.length());
            int end = LineEnds.find(buffer.array(), 0, length);
            passed += end < length ? 1 : 0;
            start += end < length ? LineEnds.skip(buffer.array(), end, buffer.length()) : length;
        }
        return start;
    }
}
