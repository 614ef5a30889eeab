package dev.keepone.files.engine;

/**
 * How a run divides its memory.
 *
 * @param partitions a power of two
 * @param pageMemory bytes for the pages that hold keys, shared by all threads
 * @param workMemory bytes for each thread's table of groups
 */
record Budget(int threads, int partitions, int pageSize, long pageMemory, int workMemory) {
    /** More would not keep the end of each partition's page in the cache. */
    private static final int MOST_PARTITIONS = 512;

    private static final int LARGEST_PAGE = 32 << 10;
    private static final int LARGEST_TABLE = 256 << 20;

    static Budget of(Resources resources, Tuning tuning, long inputSize) {
        long memory = Math.min(resources.memory(), Runtime.getRuntime().maxMemory() / 5 * 3);
        long worthwhile = Math.min(memory / tuning.threadMemory(), inputSize / tuning.blockSize() + 1);
        int threads = (int) clamp(worthwhile, 1, resources.threads());
        long pageMemory = memory / 5 * 3;
        long openPages = pageMemory / 4 / threads;
        long wanted = Math.min(2 * inputSize / tuning.partitionInput(), openPages / tuning.smallestPage());
        int partitions = Integer.highestOneBit((int) clamp(wanted, 1, MOST_PARTITIONS));
        int pageSize = (int) clamp(openPages / partitions, tuning.smallestPage(), LARGEST_PAGE);
        int workMemory = (int) clamp(memory / 8 / threads, tuning.threadMemory() / 8, LARGEST_TABLE);
        return new Budget(threads, partitions, pageSize, pageMemory, workMemory);
    }

    private static long clamp(long value, long least, long most) {
        return Math.max(least, Math.min(most, value));
    }
}
