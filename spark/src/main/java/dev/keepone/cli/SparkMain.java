package dev.keepone.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The commands as {@code spark-submit} runs them. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] args) {
        int status = run(Terminal.system(), args);
        SparkSession.getDefaultSession().foreach(spark -> {
            spark.stop();
            return spark;
        });
        // YARN takes any call of exit for a failure.
        if (status != Main.DONE) {
            String duplicates = System.getenv(SparkSubmit.DUPLICATES_VARIABLE);
            System.exit(status == Main.DUPLICATES_FOUND && duplicates != null ? Integer.parseInt(duplicates) : status);
        }
    }

    static int run(Terminal terminal, String... args) {
        Map<String, Subcommand> subcommands = new LinkedHashMap<>();
        for (String name : Main.wanted(List.of("run", "find", "check", "merge"), args)) {
            subcommands.put(
                    name,
                    switch (name) {
                        case "run" -> new SparkRun();
                        case "find" -> new SparkFind();
                        case "check" -> new SparkCheck();
                        case "merge" -> new SparkMerge();
                        default -> throw new IllegalArgumentException(name);
                    });
        }
        return Main.run(terminal, subcommands, args);
    }
}
