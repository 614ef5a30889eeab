package dev.keepone.files.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppenderTest {
    private static final int UNIT = DirectWriter.ALIGNMENT;
    private static final long ENDLESS = Long.MAX_VALUE / 2;

    /** A patience below zero is spent at once, so the ways of writing alternate. */
    private static final long NONE = -1;

    @TempDir
    Path directory;

    @Test
    void theFileHasEveryByteWhereverTheWayOfWritingChanges() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Appender.Pace pace = new Appender.Pace(
                    (long) UNIT * (1 + random.nextInt(3)),
                    (long) UNIT * (1 + random.nextInt(3)),
                    UNIT * (1 + random.nextInt(3)),
                    random.nextBoolean() ? ENDLESS : NONE);
            int size = UNIT * random.nextInt(16) + (random.nextBoolean() ? 0 : random.nextInt(UNIT));
            assertWrittenWhole(directory.resolve("out" + seed), pace, size, random);
        }
    }

    @Test
    void whatTheDiskRefusesToTakeDirectlyGoesThroughTheCache() throws IOException {
        Appender.Pace misaligned = new Appender.Pace(UNIT + 1, UNIT, UNIT, ENDLESS);
        for (int units = 1; units < 7; units++) {
            assertWrittenWhole(directory.resolve("out" + units), misaligned, units * UNIT + 9, new Random(units));
        }
    }

    @Test
    void aFileSystemWithoutDirectWritesGetsEveryByte() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve("a.zip"), Map.of("create", "true"))) {
            Appender.Pace pace = new Appender.Pace(UNIT, UNIT, UNIT, ENDLESS);
            assertWrittenWhole(zip.getPath("out"), pace, 5 * UNIT + 9, new Random(1));
        }
    }

    private static void assertWrittenWhole(Path file, Appender.Pace pace, int size, Random random) throws IOException {
        byte[] content = new byte[size];
        random.nextBytes(content);
        try (FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE);
                Appender appender = new Appender(file, channel, pace)) {
            for (int from = 0; from < size; ) {
                int to = Math.min(size, from + random.nextInt(random.nextBoolean() ? 100 : 4 * UNIT));
                appender.write(content, from, to);
                from = to;
            }
            appender.flush();
        }
        assertThat(Files.readAllBytes(file)).as("%s, %d bytes", pace, size).isEqualTo(content);
    }
}
