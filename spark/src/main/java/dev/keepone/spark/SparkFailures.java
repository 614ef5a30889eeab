package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.scan.Fault;
import java.net.URISyntaxException;
import java.util.function.Supplier;
import org.apache.spark.SparkThrowable;

/** Finds the sentence in what Spark throws. */
final class SparkFailures {
    private SparkFailures() {}

    /** Throws what a task of ours threw, and else the most particular of Spark's own messages. */
    static <T> T explained(Supplier<T> work) {
        try {
            return work.get();
        } catch (KeeponeException | Fault e) {
            throw e;
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            String message = null;
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof KeeponeException || cause instanceof Fault) {
                    throw (RuntimeException) cause;
                }
                if (cause instanceof UnsupportedClassVersionError) {
                    throw new KeeponeException(
                            "Spark's executors run on an older Java than 25, so set spark.executorEnv.JAVA_HOME to"
                                    + " Java 25 or later.",
                            e);
                }
                if (cause instanceof URISyntaxException syntax
                        && syntax.getInput().contains(":")) {
                    throw new KeeponeException(
                            "Spark cannot use the name " + syntax.getInput()
                                    + ", since it has a colon. Rename the file.",
                            e);
                }
                if (cause instanceof SparkThrowable) {
                    message = String.valueOf(cause.getMessage());
                }
            }
            if (message == null) {
                throw e;
            }
            String line = message.lines().findFirst().orElse("").replaceAll(" SQLSTATE: .*", "");
            String advice = line.matches("\\[(PARQUET_TYPE_|UNSUPPORTED_TIME_TYPE).*")
                    ? " Spark reads no Parquet column of nanoseconds, UUIDs or times of day. Run without --engine spark."
                    : "";
            throw new KeeponeException("Spark stopped: " + line + (line.endsWith(".") ? "" : ".") + advice, e);
        }
    }
}
