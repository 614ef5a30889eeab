package dev.keepone.files.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** How a file stores its text. UTF-8 here also stands for any bytes that pass through undecoded. */
public record Encoding(Charset charset, boolean byteOrderMark) {
    public static final Encoding PLAIN = new Encoding(StandardCharsets.UTF_8, false);

    public boolean passesThrough() {
        return charset.equals(StandardCharsets.UTF_8);
    }
}
