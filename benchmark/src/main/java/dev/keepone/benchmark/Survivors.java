package dev.keepone.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a contender leaves its result. */
interface Survivors {
    /** Undoes a run, so that the next one starts from the same state. */
    void reset() throws IOException;

    Digest digest() throws IOException;

    /** A CSV or JSON Lines file. */
    record TextFile(Path path) implements Survivors {
        @Override
        public void reset() throws IOException {
            Files.deleteIfExists(path);
        }

        @Override
        public Digest digest() throws IOException {
            return Digest.of(path);
        }
    }

    /** Two counts in a JSON file. */
    record Counts(Path path, String first, String second) implements Survivors {
        /** The number of repeated keys, and one more count. */
        Counts(Path path, String field) {
            this(path, "duplicate_keys", field);
        }

        @Override
        public void reset() throws IOException {
            Files.deleteIfExists(path);
        }

        @Override
        public Digest digest() throws IOException {
            return new Digest(number(first), number(second));
        }

        private long number(String name) throws IOException {
            Matcher member = Pattern.compile('"' + name + "\" ?: ?(\\d+)").matcher(Files.readString(path));
            if (!member.find()) {
                throw new BenchmarkException(path + " has no " + name + ".");
            }
            return Long.parseLong(member.group(1));
        }
    }

    /** The kept and the removed rows. */
    record Both(Survivors kept, Survivors removed) implements Survivors {
        @Override
        public void reset() throws IOException {
            kept.reset();
            removed.reset();
        }

        @Override
        public Digest digest() throws IOException {
            Digest first = kept.digest();
            Digest second = removed.digest();
            return new Digest(first.rows() + second.rows(), Shuffle.mix(first.sum()) + second.sum());
        }
    }
}
