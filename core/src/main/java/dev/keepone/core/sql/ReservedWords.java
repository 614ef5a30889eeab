package dev.keepone.core.sql;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;

/** The words that cannot be a bare name, from reserved-words.properties. */
final class ReservedWords {
    private static final Map<Dialect, Set<String>> WORDS = load();

    private ReservedWords() {}

    static boolean contains(Dialect dialect, String name) {
        return WORDS.getOrDefault(dialect, Set.of()).contains(name.toLowerCase(Locale.ROOT));
    }

    private static Map<Dialect, Set<String>> load() {
        Properties lists = new Properties();
        try (InputStream file = ReservedWords.class.getResourceAsStream("reserved-words.properties")) {
            lists.load(Objects.requireNonNull(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<Dialect, Set<String>> words = new EnumMap<>(Dialect.class);
        for (Dialect dialect : Dialect.values()) {
            StringBuilder all = new StringBuilder(lists.getProperty("all"));
            for (String dialects : lists.stringPropertyNames()) {
                if (Arrays.asList(dialects.split(",")).contains(dialect.id())) {
                    all.append(' ').append(lists.getProperty(dialects));
                }
            }
            words.put(dialect, Set.copyOf(Arrays.asList(all.toString().split(" "))));
        }
        return words;
    }
}
