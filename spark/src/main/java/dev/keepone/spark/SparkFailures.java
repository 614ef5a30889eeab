package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.scan.Fault;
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
                if (cause instanceof SparkThrowable) {
                    message = String.valueOf(cause.getMessage());
                }
            }
            if (message == null) {
                throw e;
            }
            String line = message.lines().findFirst().orElse("").replaceAll(" SQLSTATE: .*", "");
            throw new KeeponeException("Spark stopped: " + line + (line.endsWith(".") ? "" : "."), e);
        }
    }
}
