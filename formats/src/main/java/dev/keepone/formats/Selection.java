package dev.keepone.formats;

import java.util.Map;
import java.util.Optional;

/** Which part of a rule file is wanted, and the values of its parameters or macros. */
public record Selection(Optional<String> job, Optional<String> stage, Map<String, String> parameters) {
    public static final Selection ALL = new Selection(Optional.empty(), Optional.empty(), Map.of());

    public Selection {
        parameters = Map.copyOf(parameters);
    }
}
