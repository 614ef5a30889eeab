package dev.keepone.formats.datastage;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An operator's option, without its dash, and what follows it. */
record Option(String name, List<String> values) {
    static List<Option> in(String options) {
        List<Option> all = new ArrayList<>();
        for (Tokens.Token token : Tokens.of(options, 0)) {
            if (token.isOption()) {
                all.add(new Option(token.text().substring(1), new ArrayList<>()));
            } else if (all.isEmpty()) {
                throw new KeeponeException("Its options do not start with one, such as -key.");
            } else {
                all.getLast().values().add(token.text());
            }
        }
        return all;
    }

    static Optional<Option> find(List<Option> options, String name) {
        return options.stream()
                .filter(option -> option.name().equalsIgnoreCase(name))
                .findFirst();
    }

    String lowerCaseName() {
        return name.toLowerCase(Locale.ROOT);
    }

    String value() {
        if (values.isEmpty() || values.getFirst().isBlank()) {
            throw new KeeponeException(
                    "Its option -" + Wording.printable(name) + " is empty, so the stage is unfinished.");
        }
        allowValues(1);
        return values.getFirst().strip();
    }

    /** A word that nothing reads may be a key that lacks its option. */
    void allowValues(int most) {
        if (values.size() > most) {
            throw new KeeponeException("Its option -" + Wording.printable(name) + " takes "
                    + (most == 0 ? "no value" : "one value") + ", and has " + values.size()
                    + ". Each key needs a -key of its own.");
        }
    }

    /** Whether the value is the first of two that it may be. */
    boolean is(String one, String other) {
        if (!value().equalsIgnoreCase(one) && !value().equalsIgnoreCase(other)) {
            throw new KeeponeException("Its option -" + name + " takes " + one + " or " + other + ".");
        }
        return value().equalsIgnoreCase(one);
    }

    KeeponeException unsupported() {
        return new KeeponeException("Its option -" + Wording.printable(name) + " has no translation.");
    }
}
