package dev.keepone.formats.document;

import static dev.keepone.core.Wording.quote;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The names that a mapping's fields, or the like, may have. */
public record Vocabulary(List<String> names) {
    public static Vocabulary of(String... names) {
        return new Vocabulary(List.of(names));
    }

    /** Throws at the first field of another name. The owner is what the message calls the mapping. */
    public void enforce(Node.Mapping mapping, String owner) {
        for (Field field : mapping.fields()) {
            if (!names.contains(field.name())) {
                throw field.fault("is not a field of " + owner + ". " + suggestionFor(field.name()) + "Its fields are "
                        + String.join(", ", names) + ".");
            }
        }
    }

    /** A question and a space, or nothing if no name is near. */
    public String suggestionFor(String typed) {
        return nearest(typed).map(name -> "Did you mean " + quote(name) + "? ").orElse("");
    }

    /** How well these names explain those found: two for each that is known, and one for each misspelling. */
    public int fit(List<String> found) {
        return found.stream()
                .mapToInt(name -> names.contains(name) ? 2 : nearest(name).isPresent() ? 1 : 0)
                .sum();
    }

    private Optional<String> nearest(String name) {
        String typed = letters(name);
        int allowed = typed.length() < 3 ? 0 : Math.max(2, typed.length() / 3);
        Optional<String> nearest = Optional.empty();
        for (int index = 0; index < names.size() && allowed >= 0; index++) {
            String known = letters(names.get(index));
            int distance = new LevenshteinDistance(allowed).apply(typed, known);
            // Two edits turn any short word into any other, unless they only swap its letters.
            boolean plausible = distance * 2 < known.length()
                    || typed.chars().sum() == known.chars().sum();
            if (distance >= 0 && plausible) {
                nearest = Optional.of(names.get(index));
                allowed = distance - 1;
            }
        }
        return nearest.or(() -> names.stream()
                .filter(known -> typed.length() > 3
                        && (letters(known).startsWith(typed) || letters(known).endsWith(typed)))
                .findFirst());
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(" ", "");
    }
}
