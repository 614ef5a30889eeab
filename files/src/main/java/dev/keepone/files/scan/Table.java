package dev.keepone.files.scan;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.io.Sheet;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.Spreadsheets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Text inputs taken as one table, with the columns of the first. */
public final class Table {
    static final int MOST_COLUMNS = 100_000;
    static final String TOO_MANY_COLUMNS = "there are more than the limit of 100,000 columns.";

    private static final int SAMPLE_SIZE = 1 << 14;
    private static final int START_SIZE = 256;

    private final List<Source> sources;
    private final ReadOptions options;
    private final List<TextFile> files = new ArrayList<>();
    private final @Nullable MemberNames members;

    /** Reads each input's header. The names are those that the rule uses. */
    public Table(List<Source> sources, ReadOptions options, List<String> names) {
        this.sources = List.copyOf(sources);
        this.options = options;
        for (Source source : sources) {
            if (!source.isSheet() && Spreadsheets.isWorkbook(source)) {
                throw new KeeponeException(
                        source.name()
                                + " is a workbook or another zip archive, which neither Spark nor a job's stages can read. Save its sheet as CSV, or unpack it.");
            }
        }
        members = allJson() ? new MemberNames() : null;
        long origin = 0;
        try {
            for (Source source : sources) {
                if (members == null) {
                    addDelimited(source, origin, names);
                } else if (!start(source).isBlank() || source.size() > START_SIZE) {
                    files.add(new TextFile(source, origin, Layout.unknown(Dialect.COMMAS)));
                }
                origin += source.size();
            }
            if (members != null && !files.isEmpty()) {
                files.get(0).index(newRows(), 0, SAMPLE_SIZE);
            }
        } catch (Fault fault) {
            throw explain(fault);
        }
    }

    /** Opens inputs, which may be workbooks, and reads their headers. */
    public static Table open(
            List<Input> inputs, ReadOptions options, List<String> names, Scratch scratch, Progress progress) {
        return new Table(Sources.open(inputs, options, names, scratch, progress), options, names);
    }

    private boolean allJson() {
        Source first = null;
        boolean json = false;
        for (Source source : sources) {
            if (source.size() == 0) {
                continue;
            }
            if (first == null) {
                first = source;
                json = isJson(source);
            } else if (json != isJson(source)) {
                throw new KeeponeException("Only one of " + first.name() + " and " + source.name()
                        + " is JSON Lines. Convert one with keepone run -o, or read them apart.");
            }
        }
        return json;
    }

    private boolean isJson(Source source) {
        if (source.isSheet()) {
            return false;
        }
        if (options.format().isPresent() || options.separator().isPresent()) {
            return options.format().orElse(Format.CSV) == Format.JSONL;
        }
        Optional<Format> named = Format.ofName(source.name());
        if (named.isPresent()) {
            return named.get() == Format.JSONL;
        }
        return start(source).matches("(?s)\\s*(\\[\\s*)?\\{\\s*[\"}].*");
    }

    private static String start(Source source) {
        Bytes start = new Bytes();
        source.read(0, Math.min(START_SIZE, source.size()), start);
        return new String(start.toArray(), ISO_8859_1);
    }

    private void addDelimited(Source source, long origin, List<String> names) {
        List<String> wanted = files.isEmpty() ? names : files.get(0).layout().names();
        Optional<Layout> found = new LayoutFinder(source, origin, options, wanted).find();
        if (found.isPresent()) {
            Layout layout = found.get();
            boolean same = files.isEmpty() || layout.names().equals(wanted);
            files.add(new TextFile(source, origin, same ? layout : arrange(source, layout)));
        }
    }

    /** Matches a later file's columns to the first file's by name. */
    private Layout arrange(Source source, Layout layout) {
        Columns first = columns();
        Columns own = new Columns(source.name(), layout.names());
        int[] cellOfColumn = new int[first.size()];
        boolean[] taken = new boolean[own.size()];
        for (int column = 0; column < first.size(); column++) {
            String name = first.names().get(column);
            cellOfColumn[column] = own.matches(name).stream()
                    .filter(cell -> !taken[cell])
                    .findFirst()
                    .orElseThrow(() -> lacks(own, name, first));
            taken[cellOfColumn[column]] = true;
        }
        for (int cell = 0; cell < own.size(); cell++) {
            if (!taken[cell]) {
                throw lacks(first, own.names().get(cell), own);
            }
        }
        return layout.arranged(cellOfColumn);
    }

    private static KeeponeException lacks(Columns without, String name, Columns with) {
        return new KeeponeException(with.source() + " has a column " + quote(name) + " that " + without.source()
                + " lacks. Files read together need the same columns, in any order.");
    }

    /** The inputs that hold anything. */
    public List<TextFile> files() {
        return List.copyOf(files);
    }

    /** The input that gives the table its columns, and its outputs their form. */
    public Source firstSource() {
        return files.isEmpty() ? sources.get(0) : files.get(0).source();
    }

    /** Whether the inputs have neither a header nor a row. */
    public boolean isEmpty() {
        return files.isEmpty();
    }

    /** The inputs' bytes, after decompression. */
    public long size() {
        long size = 0;
        for (Source source : sources) {
            size += source.size();
        }
        return size;
    }

    public ReadOptions options() {
        return options;
    }

    /** What a place in these inputs is called. */
    public Findings.Unit unit() {
        for (Source source : sources) {
            if (!source.isSheet()) {
                return Findings.Unit.LINE;
            }
        }
        return Findings.Unit.ROW;
    }

    /** Whether a workbook has shown, by storing them as numbers, that a column's decimals follow a point. */
    public boolean hasDecimalPoints(int column) {
        boolean shown = false;
        for (TextFile file : files) {
            if (!(file.source().store() instanceof Sheet sheet)) {
                return false;
            }
            shown |= sheet.hasDecimals(file.layout().cellOfColumn()[column]);
        }
        return shown;
    }

    public boolean isJson() {
        return members != null;
    }

    /**
     * The columns. Those of JSON Lines are the members met so far; they keep their numbers as later ones are met, but
     * no {@link Rows} may be in use during this call.
     */
    public Columns columns() {
        if (members != null) {
            return new Columns(firstSource().name(), members.renumber());
        }
        return new Columns(
                firstSource().name(),
                files.isEmpty() ? List.of() : files.get(0).layout().names());
    }

    /** The names by the numbers in rows that were indexed since {@link #columns} was last called. */
    public List<String> namesAsIndexed() {
        return members == null ? columns().names() : members.asNumbered();
    }

    /** Gives JSON Lines the members that other readers met, in the order of their first appearance. */
    public void declare(List<String> names) {
        for (int index = 0; members != null && index < names.size(); index++) {
            members.columnOf(names.get(index), Long.MIN_VALUE + index);
        }
    }

    public Rows newRows() {
        return members == null ? new CsvRows() : new JsonRows(members);
    }

    public Cell newCell() {
        return new Cell(options.nullValues());
    }

    /** The line end that the first input uses. */
    public byte[] lineEnd() {
        Source source = files.get(0).source();
        long from = Math.max(0, files.get(0).layout().rowsStart() - LineEnds.LONGEST);
        Bytes text = new Bytes();
        source.read(from, Math.min(source.size(), from + SAMPLE_SIZE), text);
        int end = LineEnds.find(text.array(), 0, text.length());
        return end == text.length()
                ? new byte[] {'\n'}
                : Arrays.copyOfRange(text.array(), end, LineEnds.skip(text.array(), end, text.length()));
    }

    /** How many lines come before the headers. */
    public long titleLines() {
        long lines = 0;
        for (TextFile file : files) {
            lines += LineEnds.count(file.source(), 0, file.layout().headerStart());
        }
        return lines;
    }

    /** How many headers have a line of dashes under them. */
    public long underlines() {
        long lines = 0;
        for (TextFile file : files) {
            lines += file.layout().signs().underlined() ? 1 : 0;
        }
        return lines;
    }

    private NullMarkers markers() {
        return files.isEmpty()
                ? NullMarkers.UNSEEN
                : files.get(0).layout().signs().markers();
    }

    /** JSON has a null of its own, and an empty --null-value says that text has no other. */
    boolean hasDoubts() {
        return !isJson() && !options.nullValues().contains("");
    }

    /** Finds what may be a null in a key or an order column, though it was not named as one. */
    public NullMarkers.Finder markersIn(int column) {
        return new NullMarkers.Finder(hasDoubts() ? markers().inDeciding(column) : List.of());
    }

    /** Finds what may be a null among values that are only to be stored. */
    public NullMarkers.Finder storedMarkersIn(int column) {
        return new NullMarkers.Finder(hasDoubts() ? markers().in(column) : List.of());
    }

    /** Throws if a key takes in the row numbers that pandas and R add, which would make every row unique. */
    public void refuseRowNumbersIn(Key key) {
        if (key.kind() != Key.Kind.COLUMNS
                && !files.isEmpty()
                && files.get(0).layout().signs().numbersRows()
                && key.indexesIn(columns()).contains(0)) {
            throw new KeeponeException("In " + firstSource().name()
                    + ", the first column numbers the rows, as pandas and R do, so no row would be a duplicate. Leave it out with --key-except '"
                    + quote(columns().names().get(0)) + "', or name the key with -k." + LayoutFinder.AS_IT_IS);
        }
    }

    public void verifyUnchanged() {
        for (Source source : sources) {
            source.verifyUnchanged();
        }
    }

    /** The file and line at a position, such as "orders.csv, line 12". */
    public String locate(long position) {
        long offset = position;
        int index = 0;
        while (index < sources.size() - 1 && offset >= sources.get(index).size()) {
            offset -= sources.get(index++).size();
        }
        return locate(sources.get(index), offset);
    }

    static String locate(Source source, long offset) {
        return source.name() + (source.isSheet() ? ", row " : ", line ") + (LineEnds.count(source, 0, offset) + 1);
    }

    public KeeponeException explain(Fault fault) {
        // Text that changes under the reader looks malformed.
        verifyUnchanged();
        return new KeeponeException(locate(fault.position()) + ": " + fault.getMessage(), fault);
    }
}
