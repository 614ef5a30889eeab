package dev.keepone.cli;

import java.io.File;
import java.nio.file.Path;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The name of a file to write. A {@link Path} forgets a last slash, so that out/ would make a file called out. */
final class OutputFile implements ITypeConverter<Path> {
    @Override
    public Path convert(String typed) {
        if (typed.endsWith("/") || typed.endsWith(File.separator)) {
            throw new TypeConversionException(typed + " names a directory. Give the name of a file in it");
        }
        return Path.of(typed);
    }
}
