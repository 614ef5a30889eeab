package dev.keepone.files.scan;

import dev.keepone.files.io.Compression;
import java.util.Optional;

/** The kinds of text file. CSV stands for any separator. */
public enum Format {
    CSV,
    TSV,
    JSONL;

    /** The format that a file name's extension promises, if any. */
    public static Optional<Format> ofName(String name) {
        return switch (Compression.extension(name)) {
            case "csv" -> Optional.of(CSV);
            case "tsv", "tab" -> Optional.of(TSV);
            case "jsonl", "ndjson", "json" -> Optional.of(JSONL);
            default -> Optional.empty();
        };
    }
}
