package dev.keepone.files.io;

import dev.keepone.core.KeeponeException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells workbooks from text, and keeps text from being written in their place. */
public final class Spreadsheets {
    private static final List<String> EXTENSIONS = List.of("xlsx", "xlsm", "xlsb", "xltx", "xltm", "xls", "ods");
    private static final int ZIP = 0x04034b50;

    /** The container of .xls files and of encrypted workbooks. */
    private static final int COMPOUND_FILE = 0xe011cfd0;

    private Spreadsheets() {}

    /** Whether an input starts as an .xlsx does. Throws for the workbooks that cannot be read. */
    public static boolean isWorkbook(Source source) {
        Bytes start = new Bytes();
        source.read(0, Math.min(Integer.BYTES, source.size()), start);
        int magic = Words.loadInt(start.array(), 0);
        if (magic == COMPOUND_FILE) {
            throw new KeeponeException(source.name() + " is an .xls workbook or an encrypted one, and keepone reads"
                    + " neither. Save it as .xlsx or CSV, without a password.");
        }
        return magic == ZIP;
    }

    static void refuseWriting(Destination destination) {
        if (destination instanceof Destination.InPlace original) {
            if (isZip(original.path())) {
                throw new KeeponeException("--in-place cannot replace " + original.path() + ", since keepone writes no"
                        + " workbooks. Give -o with a name that ends in .csv, .tsv, .jsonl or .parquet.");
            }
            return;
        }
        String name = destination instanceof Destination.File file
                ? file.path().toString()
                : ((Destination.Stream) destination).name();
        if (EXTENSIONS.contains(Compression.extension(name))) {
            throw new KeeponeException("Cannot write " + name + ", since keepone writes no workbooks. End the name in"
                    + " .csv, which spreadsheets open, or in .tsv, .jsonl or .parquet.");
        }
    }

    private static boolean isZip(Path path) {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (BufferedInputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            byte[] start = new byte[Integer.BYTES];
            try (InputStream content = Compression.ofContent(in).decompress(in)) {
                content.readNBytes(start, 0, start.length);
            }
            return Words.loadInt(start, 0) == ZIP;
        } catch (IOException e) {
            throw Failures.cannot("read " + path, e);
        }
    }
}
