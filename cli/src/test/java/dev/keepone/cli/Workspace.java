package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;

/** Runs command lines in this JVM. In them, {@code @name} is a file in a fresh directory, and quotes group words. */
abstract class Workspace {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    @TempDir
    Path directory;

    record Outcome(int status, String out, String errors) {}

    Outcome keepone(String line) {
        return keepone(line, "");
    }

    Outcome keepone(String line, String input) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] words = WORD.matcher(line)
                .results()
                .map(word -> word.group(word.group(1) == null ? 2 : 1))
                .map(word -> word.startsWith("@") ? path(word.substring(1)).toString() : word)
                .toArray(String[]::new);
        int status = Main.run(new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, errors), words);
        return new Outcome(status, local(out), local(errors));
    }

    private String local(ByteArrayOutputStream text) {
        return text.toString(UTF_8).replace(directory + File.separator, "");
    }

    /** The output of a command that must succeed. */
    String output(String line, String input) {
        Outcome outcome = keepone(line, input);
        assertThat(outcome.status).as(outcome.errors).isZero();
        return outcome.out;
    }

    /** The message of a command that must fail having written nothing. */
    String error(String line, String input) {
        Outcome outcome = keepone(line, input);
        assertThat(outcome.out).isEmpty();
        assertThat(outcome.status).isEqualTo(2);
        return outcome.errors.strip().replaceFirst("^keepone: ", "").replaceFirst(" Nothing was changed\\.$", "");
    }

    Path path(String name) {
        return directory.resolve(name);
    }

    Path write(String name, String text) {
        return write(name, text.getBytes(UTF_8));
    }

    Path write(String name, byte[] bytes) {
        try {
            return Files.write(path(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String[] files() {
        return directory.toFile().list();
    }
}
