package dev.keepone.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The yardstick for reading an export: a plain Java program that reads a file's lines. */
public final class LineCount {
    private LineCount() {}

    public static void main(String[] args) throws IOException {
        try (BufferedReader lines = Files.newBufferedReader(Path.of(args[0]))) {
            System.out.println(lines.lines().count());
        }
    }
}
