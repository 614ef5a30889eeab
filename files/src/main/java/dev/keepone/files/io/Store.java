package dev.keepone.files.io;

/** Bytes that can be read at any position. */
public interface Store {
    void read(long position, byte[] into, int offset, int length);
}
