package dev.keepone.files.engine;

import org.jspecify.annotations.Nullable;

/** Stored bytes: a part of an array or, where there is none, of the scratch file. */
final class Page {
    final byte @Nullable [] array;
    final long position;
    final int length;

    Page(byte @Nullable [] array, long position, int length) {
        this.array = array;
        this.position = position;
        this.length = length;
    }
}
