package dev.keepone.files.engine;

/** The Java heap, between choosing the winners and writing them. */
public final class Heap {
    private static final long WORTH_TRIMMING = 256 << 20;

    private Heap() {}

    /**
     * Gives the partitions' memory back to the system, whose file cache is about to need as much for the output. The
     * launcher asks for this; a host application's heap is left alone.
     */
    public static void trim(long inputSize) {
        if (inputSize > WORTH_TRIMMING && Boolean.getBoolean("keepone.trimHeap")) {
            System.gc();
        }
    }
}
