package dev.keepone.benchmark;

import java.nio.file.Path;
import java.util.List;

/** One whole process to time. Its input is read into the page cache before each run. */
record Contender(String name, Role role, List<String> command, Path input, Survivors survivors) {
    Contender {
        command = List.copyOf(command);
    }

    enum Role {
        KEEPONE,
        /** Another tool doing the same job, which must leave the same survivors. */
        PEER,
        /** A different job, there only for its time. */
        BASELINE
    }
}
