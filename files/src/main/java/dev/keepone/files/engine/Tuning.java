package dev.keepone.files.engine;

/**
 * The sizes that the engine works in. Tests shrink them, to reach in a few rows what otherwise takes gigabytes.
 *
 * @param blockSize bytes of input that a thread takes at a time; with their index they should fit its cache
 * @param partitionInput bytes of input for each partition
 * @param threadMemory the least memory that is worth another thread
 * @param smallestPage the least that is spilled in one write
 * @param longEntry the average entry size above which hashes are sifted first
 * @param hashMask the bits of a hash that are used
 */
public record Tuning(
        int blockSize, int partitionInput, int threadMemory, int smallestPage, int longEntry, long hashMask) {
    public static final Tuning DEFAULT = new Tuning(256 << 10, 1 << 20, 8 << 20, 4 << 10, 80, -1L);
}
