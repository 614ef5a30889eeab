package dev.keepone.flows;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FieldType;
import dev.keepone.core.flow.FileFormat;
import dev.keepone.core.flow.Inlet;
import dev.keepone.files.io.Source;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.files.scan.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Text files opened for an inlet, and where each of its columns is in them.
 *
 * @param positions of each field but the one for the file's name
 */
record TextColumns(Table table, Inlet inlet, List<Field> fields, Map<String, Integer> positions) {
    static TextColumns of(Inlet inlet, List<Source> sources, Workshop workshop) {
        List<String> names = inlet.fields().stream().map(Field::name).toList();
        ReadOptions typed = workshop.engine.options();
        Optional<Format> named =
                typed.format().or(() -> Format.ofName(sources.getFirst().name()));
        if (inlet.format().isEmpty() || named.equals(Optional.of(Format.JSONL))) {
            return byName(inlet, new Table(sources, typed, names), workshop);
        }
        FileFormat format = inlet.format().get();
        boolean singleQuotes = format.cells().stream()
                .anyMatch(cell -> cell.quote().filter(quote -> quote != '"').isPresent());
        Optional<String> problem = singleQuotes ? Optional.of("its quotes are not double quotes") : format.problem();
        if (problem.isPresent() && typed.separator().isEmpty()) {
            throw new KeeponeException("The file format of " + quote(inlet.name()) + " cannot be read: " + problem.get()
                    + ". Give its rows as delimited text with a header, and name the separator with -d.");
        }
        Function<OptionalInt, ReadOptions> options = headerLine -> new ReadOptions(
                Optional.empty(),
                typed.separator().or(() -> Optional.of(format.delimiter())),
                headerLine,
                typed.quoted()
                        && (problem.isPresent()
                                || format.cells().stream()
                                        .anyMatch(cell -> cell.quote().isPresent())),
                typed.encoding(),
                typed.nullValues(),
                Optional.empty(),
                typed.escapes(),
                typed.skipsEmptyRows());
        Optional<Table> headed = typed.hasHeader()
                ? withHeader(sources, options.apply(typed.headerLine()), format, inlet)
                : Optional.empty();
        if (headed.isPresent()) {
            if (!format.header()) {
                workshop.notes.add("The job expects no header in "
                        + sources.getFirst().name() + ". It has one, which was skipped.");
            }
            return byName(inlet, headed.get(), workshop);
        }
        int headerLine = typed.headerLine().orElse(format.header() ? 1 : ReadOptions.NO_HEADER);
        return byPosition(
                inlet, format, new Table(sources, options.apply(OptionalInt.of(headerLine)), List.of()), workshop);
    }

    /** The files, if they start with the job's own column names. */
    private static Optional<Table> withHeader(
            List<Source> sources, ReadOptions options, FileFormat format, Inlet inlet) {
        List<String> names = inlet.fields().stream()
                .map(Field::name)
                .filter(name -> !inlet.fileNameColumn().equals(Optional.of(name)))
                .toList();
        try {
            Table table = new Table(
                    sources,
                    options,
                    format.cells().stream().map(FileFormat.Cell::column).toList());
            Columns columns = table.columns();
            return names.stream().allMatch(name -> columns.matches(name).size() == 1)
                    ? Optional.of(table)
                    : Optional.empty();
        } catch (KeeponeException noHeader) {
            // A fault in the text itself is met again when the files are read by position.
            return Optional.empty();
        }
    }

    private static TextColumns byName(Inlet inlet, Table table, Workshop workshop) {
        if (table.isJson()) {
            return new TextColumns(table, inlet, List.of(), Map.of());
        }
        Columns columns = table.columns();
        List<Field> fields = inlet.isOpen() && !table.isEmpty()
                ? columns.names().stream()
                        .map(name -> new Field(name, FieldType.UNKNOWN, true))
                        .toList()
                : inlet.fields();
        Map<String, Integer> positions = new HashMap<>();
        for (Field field : fields) {
            if (!table.isEmpty()
                    && !(inlet.fileNameColumn().equals(Optional.of(field.name()))
                            && columns.matches(field.name()).isEmpty())) {
                positions.put(field.name(), columns.indexOf(field.name()));
            }
        }
        List<String> unread = IntStream.range(0, columns.size())
                .filter(index -> !positions.containsValue(index))
                .mapToObj(columns.names()::get)
                .toList();
        if (!unread.isEmpty()) {
            workshop.notes.add("The job does not read " + quoteAll(unread) + " of " + columns.source() + ".");
        }
        return new TextColumns(table, inlet, typed(fields), positions);
    }

    private static TextColumns byPosition(Inlet inlet, FileFormat format, Table table, Workshop workshop) {
        Columns columns = table.columns();
        List<String> names =
                format.cells().stream().map(FileFormat.Cell::column).toList();
        int extra = format.endsWithDelimiter() && columns.size() > names.size() ? 1 : 0;
        if (!table.isEmpty() && columns.size() != names.size() + extra) {
            throw new KeeponeException(
                    table.locate(table.files().getFirst().layout().headerStart()) + ": the job expects "
                            + Wording.count(names.size(), "column") + " separated by "
                            + quote(String.valueOf(table.options().separator().orElseThrow())) + ", and this has "
                            + columns.size() + ". Name another separator with -d, or bind another file to "
                            + quote(inlet.name()) + ".");
        }
        if (table.options().hasHeader() && !table.isEmpty()) {
            workshop.notes.add(
                    "The first line of " + columns.source()
                            + " was skipped as a header, though it does not have the job's column names. If it is a row, give --no-header.");
        }
        Map<String, Integer> positions = new HashMap<>();
        IntStream.range(0, table.isEmpty() ? 0 : names.size()).forEach(index -> positions.put(names.get(index), index));
        for (Field field : inlet.fields()) {
            if (!names.contains(field.name()) && !inlet.fileNameColumn().equals(Optional.of(field.name()))) {
                throw new KeeponeException("DataStage adds the column " + quote(field.name())
                        + " as it reads. Give a file that has it, and a header.");
            }
        }
        return new TextColumns(table, inlet, typed(inlet.fields()), positions);
    }

    private static List<Field> typed(List<Field> fields) {
        return fields.stream()
                .map(field ->
                        field.type().equals(FieldType.UNKNOWN) ? new Field(field.name(), FieldType.CELL, true) : field)
                .toList();
    }

    Optional<FileFormat.Cell> format(Field field) {
        return inlet.format().flatMap(format -> format.cell(field.name()));
    }
}
