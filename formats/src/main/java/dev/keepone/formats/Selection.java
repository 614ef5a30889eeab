package dev.keepone.formats;

import java.util.Map;
import java.util.Optional;

/** Which part of a rule file is wanted, and the values of its parameters or macros. */
public record Selection(Optional<String> job, Optional<String> stage, Map<String, String> parameters) {
    public static final Selection ALL = new Selection(Optional.empty(), Optional.empty(), Map.of());

    public Selection {
        parameters = Map.copyOf(parameters);
    }

    public Selection withJob(String name) {
        return new Selection(Optional.of(name), stage, parameters);
    }

    public Selection withStage(String name) {
        return new Selection(job, Optional.of(name), parameters);
    }

    public Selection withParameters(Map<String, String> values) {
        return new Selection(job, stage, values);
    }
}
