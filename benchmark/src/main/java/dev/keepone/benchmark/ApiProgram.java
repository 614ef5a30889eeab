package dev.keepone.benchmark;

import dev.keepone.api.Dedup;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A user's program that calls the library, on a JVM with none of the launcher's flags. */
public final class ApiProgram {
    private ApiProgram() {}

    public static void main(String[] arguments) {
        Dedup.byKey(Orders.KEY).max(Orders.TIME).onFiles(Path.of(arguments[0])).writeTo(Path.of(arguments[1]));
    }

    static List<String> command(Path input, Path output) {
        return java(ApiProgram.class, input.toString(), output.toString());
    }

    static List<String> java(Class<?> program, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(java, "-cp", System.getProperty("java.class.path"), program.getName()),
                        Stream.of(arguments))
                .toList();
    }
}
