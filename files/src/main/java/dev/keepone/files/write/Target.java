package dev.keepone.files.write;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Encoding;
import dev.keepone.files.io.Source;
import dev.keepone.files.scan.Dialect;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.Table;
import java.util.List;
import java.util.Optional;

/**
 * The form of an output: the input's, unless the output's name asks for another.
 *
 * @param dialect absent for JSON Lines
 */
record Target(Optional<Dialect> dialect, Encoding encoding, Compression compression) {
    private static final List<String> UNWRITABLE = List.of("zip", "bz2", "xz", "avro", "parquet");

    static Target of(Table table, Destination destination) {
        Source first = table.firstSource();
        Optional<Dialect> own = table.isJson()
                ? Optional.empty()
                : Optional.of(
                        table.files().isEmpty()
                                ? Dialect.COMMAS
                                : table.files().getFirst().layout().dialect());
        if (!(destination instanceof Destination.File file)) {
            boolean inPlace = destination instanceof Destination.InPlace;
            return new Target(own, first.encoding(), inPlace ? first.compression() : Compression.NONE);
        }
        String name = file.path().toString();
        if (UNWRITABLE.contains(Compression.extension(name))) {
            throw new KeeponeException("Cannot write " + name + " in the format that its name promises. End the name in"
                    + " .csv, .tsv or .jsonl, and then .gz or .zst to compress it.");
        }
        Optional<Format> asked = Format.ofName(name);
        // A .csv file may have any separator, so a name like the input's asks for no change.
        boolean namedAlike =
                asked.equals(Format.ofName(first.name())) && table.isJson() == asked.equals(Optional.of(Format.JSONL));
        Optional<Dialect> dialect = asked.isEmpty() || namedAlike ? own : dialectFor(asked.get(), own);
        Encoding encoding = dialect.isPresent() == own.isPresent() ? first.encoding() : Encoding.PLAIN;
        return new Target(dialect, encoding, Compression.ofName(name));
    }

    private static Optional<Dialect> dialectFor(Format format, Optional<Dialect> own) {
        boolean tabs = own.isPresent() && own.get().separator() == '\t';
        return switch (format) {
            case CSV -> own.isPresent() && !tabs ? own : Optional.of(Dialect.COMMAS);
            case TSV -> tabs ? own : Optional.of(Dialect.TABS);
            case JSONL -> Optional.empty();
        };
    }
}
