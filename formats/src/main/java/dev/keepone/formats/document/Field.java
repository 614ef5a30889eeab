package dev.keepone.formats.document;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** A named value. Its accessors throw a message that names the field and its line. */
public record Field(String name, Place place, Node value) {
    public KeeponeException fault(String predicate) {
        return place.fault(quote(name) + " " + predicate);
    }

    /** The failure for a value that is not what is described. */
    public KeeponeException takes(String description) {
        String found = switch (value) {
            case Node.Scalar scalar -> "not " + quote(scalar.text());
            case Node.Nothing _ -> "and has none";
            case Node.Items _ -> "not a list";
            case Node.Mapping _ -> "not a mapping";
        };
        return fault("takes " + description + ", " + found + ".");
    }

    public String text() {
        if (value instanceof Node.Scalar scalar) {
            return scalar.text();
        }
        throw takes("a single value");
    }

    public <T> T parsed(Function<String, T> parser) {
        String text = text();
        return place.blame(() -> parser.apply(text));
    }

    public Node.Mapping mapping() {
        if (value instanceof Node.Mapping mapping) {
            return mapping;
        }
        throw takes("a mapping of names to values");
    }

    /** Each item of a list under this field's name, or else this field alone. */
    public List<Field> items() {
        return value instanceof Node.Items list
                ? list.items().stream()
                        .map(item -> new Field(name, item.place(), item))
                        .toList()
                : List.of(this);
    }

    /** The value, if it is a boolean in either version of YAML. */
    public Optional<Boolean> asFlag() {
        return switch (value instanceof Node.Scalar scalar ? scalar.text().toLowerCase(Locale.ROOT) : "") {
            case "true", "yes", "on" -> Optional.of(true);
            case "false", "no", "off" -> Optional.of(false);
            default -> Optional.empty();
        };
    }

    public boolean flag() {
        return asFlag().orElseThrow(() -> takes("true or false"));
    }

    public int count() {
        String digits = text().strip();
        if (!digits.matches("\\+?0*[1-9]\\d{0,8}")) {
            throw takes("a whole number above zero");
        }
        return Integer.parseInt(digits);
    }

    /** This field with other text for its value. */
    public Field holding(String text) {
        return new Field(name, place, new Node.Scalar(place, text, true));
    }
}
