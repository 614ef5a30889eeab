package dev.keepone.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/**
 * A file that may hold a rule.
 *
 * @param head its first 64 KiB of text
 */
public record RuleFile(Path path, String head) {
    private static final int HEAD_LENGTH = 1 << 16;

    public static RuleFile of(Path path) {
        RuleFile file = new RuleFile(path, "");
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new KeeponeException(path + " is not a regular file. Save the rule in one.");
        }
        try (Reader reader = file.open(UTF_8)) {
            char[] head = new char[HEAD_LENGTH];
            return new RuleFile(path, new String(head, 0, IOUtils.read(reader, head)));
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The file's name without its extension. */
    public String stem() {
        return FilenameUtils.getBaseName(path.toString());
    }

    /** Decodes the file as its byte order mark says, or else as given. */
    public Reader open(Charset otherwise) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(path))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(in, in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : otherwise);
    }

    /** The whole file as UTF-8, if it is no larger than the limit. */
    public String text(int mostMegabytes) {
        try (Reader reader = open(UTF_8)) {
            if (Files.size(path) > (long) mostMegabytes << 20) {
                throw new KeeponeException(
                        path + " is larger than the limit of " + mostMegabytes + " MB for its kind.");
            }
            return IOUtils.toString(reader);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    public KeeponeException unreadable(IOException cause) {
        String reason = cause instanceof NoSuchFileException ? "there is no such file" : cause.toString();
        return new KeeponeException("Cannot read " + path + ": " + reason + ".", cause);
    }
}
