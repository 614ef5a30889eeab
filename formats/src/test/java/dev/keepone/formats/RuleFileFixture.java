package dev.keepone.formats;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keepone.core.KeeponeException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** Reads text as a file named "rule", so that only its content can tell its format. */
public abstract class RuleFileFixture {
    @TempDir
    protected Path directory;

    protected Path file(String text) {
        try {
            return Files.writeString(directory.resolve("rule"), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    protected Imported.OfRule load(String text) {
        return load(text, Selection.ALL);
    }

    protected Imported.OfRule load(String text, Selection selection) {
        return RuleFiles.load(file(text), selection).asRule();
    }

    protected String error(String text) {
        return error(text, Selection.ALL);
    }

    protected String error(String text, Selection selection) {
        return catchThrowableOfType(KeeponeException.class, () -> load(text, selection))
                .getMessage()
                .replace(directory + File.separator, "");
    }
}
