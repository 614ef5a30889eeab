package dev.keepone.cli;

/** The jar's main class. It is compiled for Java 17, so that a Spark on an older Java than ours can be told so. */
public final class SparkStart {
    private static final int JAVA = 25;

    private SparkStart() {}

    public static void main(String[] args) {
        int java = Runtime.version().feature();
        if (java < JAVA) {
            System.err.println("keepone: Spark is running on Java " + java + ", so set JAVA_HOME to Java " + JAVA
                    + " or later, in Spark's conf/spark-env.sh too if that sets it. Nothing was changed.");
            System.exit(Main.FAILED);
        }
        SparkMain.main(args);
    }
}
