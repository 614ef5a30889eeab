package dev.keepone.cli;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import java.util.stream.Stream;

/** Where a command runs. {@link Main} hands a command for Spark over before it is parsed, so these are for the rest. */
final class EngineOptions extends Options {
    final Option<String> engine = defaulted(
            String.class,
            "local",
            "--engine",
            "local|spark",
            500,
            "spark runs it through spark-submit, and takes --master, --conf, --jars and --packages."
                    + " Add --help for its other options.");

    EngineOptions(Options owner) {
        super(owner);
    }

    /** Whether the arguments ask for Spark. */
    static boolean asksForSpark(String... args) {
        for (int index = 0; index < args.length && !args[index].equals("--"); index++) {
            if (args[index].equals("--engine=spark")
                    || (args[index].equals("--engine") && index + 1 < args.length && args[index + 1].equals("spark"))) {
                return true;
            }
        }
        return false;
    }

    /** Says so at once, rather than start Spark only to have it refuse the option. */
    static void refuseHtml(String... args) {
        if (Stream.of(args)
                .takeWhile(arg -> !arg.equals("--"))
                .anyMatch(arg -> arg.equals("--html") || arg.startsWith("--html="))) {
            throw new KeeponeException("--html does not work with --engine spark. Leave out either: find lists the same"
                    + " groups as text on Spark, and writes the page for local files and for --db.");
        }
    }

    void requireLocal() {
        if (!engine.get().equals("local")) {
            throw new KeeponeException("--engine takes local or spark, not " + quote(engine.get()) + ".");
        }
    }
}
