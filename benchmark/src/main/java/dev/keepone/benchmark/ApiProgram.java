package dev.keepone.benchmark;

import dev.keepone.api.Dedup;
import java.nio.file.Path;
import java.util.List;

/** A user's program that calls the library, on a JVM with none of the launcher's flags. */
public final class ApiProgram {
    private ApiProgram() {}

    public static void main(String[] arguments) {
        Dedup.byKey(Orders.KEY).max(Orders.TIME).onFiles(Path.of(arguments[0])).writeTo(Path.of(arguments[1]));
    }

    static List<String> command(Path input, Path output) {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                ApiProgram.class.getName(),
                input.toString(),
                output.toString());
    }
}
