package dev.keepone.formats.datastage;

import java.util.Optional;

/**
 * A job or a shared container.
 *
 * @param sortsItself whether the engine is told not to add the sorts that stages need
 */
record Job(String name, Kind kind, Design design, Optional<Script> script, Parameters parameters, boolean sortsItself) {
    enum Kind {
        PARALLEL,
        CONTAINER,
        /** A sequence or a server job. */
        OTHER
    }

    Job with(Script compiled) {
        return new Job(name, kind, design, Optional.of(compiled), parameters, sortsItself);
    }
}
