package dev.keepone.flows;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FileFormat;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.scan.Format;
import dev.keepone.parquet.Export;
import dev.keepone.parquet.ParquetFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A run's outputs, opened before the work so that a bad path stops it early, and committed together. */
final class Targets implements AutoCloseable {
    private final Map<Destination, Output> outputs = new LinkedHashMap<>();

    Targets(FlowJob job) {
        try {
            for (Destination destination : Stream.concat(job.targets().values().stream(), job.removed().stream())
                    .toList()) {
                if (outputs.containsKey(destination)) {
                    throw new KeeponeException(
                            "Two outputs cannot both go to " + nameOf(destination) + ". Give each a file of its own.");
                }
                outputs.put(destination, Output.open(destination));
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static String nameOf(Destination destination) {
        return switch (destination) {
            case Destination.File(Path path) -> path.toString();
            case Destination.InPlace(Path path) -> path.toString();
            case Destination.Stream stream -> stream.name();
        };
    }

    /**
     * Writes in the form that the destination's name asks for, else in the job's format, else like the input.
     *
     * @param rows the query from FROM on
     */
    long write(
            Destination destination,
            List<Field> fields,
            String rows,
            Optional<FileFormat> format,
            Feed first,
            Workshop workshop) {
        Output output = Objects.requireNonNull(outputs.get(destination));
        String name = nameOf(destination);
        Optional<Format> named = Format.ofName(name);
        Destination byName =
                destination instanceof Destination.Stream ? destination : new Destination.File(Path.of(name));
        boolean isTyped = ParquetFiles.asksForParquet(byName) || named.equals(Optional.of(Format.JSONL));
        if (isTyped || (format.isEmpty() && first.layout().isEmpty())) {
            boolean likeJson = !isTyped && named.isEmpty() && first.isJson();
            return export(
                    likeJson ? new Export(Optional.of(Format.JSONL), Compression.ofName(name)) : Export.to(byName),
                    fields,
                    rows,
                    output,
                    workshop);
        }
        // Export.to refuses the names of formats that nothing here writes.
        if (Compression.ofName(name) == Compression.NONE) {
            Export.to(byName);
        }
        Delimited layout = first.layout().orElse(Delimited.PLAIN);
        if (format.isPresent() && format.get().problem().isPresent()) {
            workshop.notes.add(name + " is plain delimited text, since the job's format cannot be written: "
                    + format.get().problem().get() + ".");
        } else if (format.isPresent()) {
            layout = layout.in(format.get());
        } else if (named.equals(Optional.of(Format.TSV)) || (named.isPresent() && layout.separator() == '\t')) {
            layout = layout.separatedBy(named.get() == Format.TSV ? '\t' : ',');
        }
        return layout.write(fields, rows, Compression.ofName(name), output, workshop);
    }

    private static long export(Export export, List<Field> fields, String rows, Output output, Workshop workshop) {
        List<String> names =
                fields.stream().map(field -> Workshop.name(field.name())).toList();
        List<List<String>> described =
                workshop.duckDb.query("DESCRIBE SELECT " + String.join(", ", names) + " " + rows);
        List<Export.Value> values = IntStream.range(0, fields.size())
                .mapToObj(index -> new Export.Value(
                        fields.get(index).name(),
                        names.get(index),
                        described.get(index).get(1)))
                .toList();
        return export.write(workshop.duckDb, values, rows, workshop.folder, output);
    }

    /** Returns the backup of a file that was replaced in place. */
    Optional<Path> commit() {
        outputs.values().forEach(Output::finish);
        List<Path> backups = new ArrayList<>();
        outputs.values().forEach(output -> output.commit().ifPresent(backups::add));
        return backups.stream().findFirst();
    }

    @Override
    public void close() {
        outputs.values().forEach(Output::close);
    }
}
