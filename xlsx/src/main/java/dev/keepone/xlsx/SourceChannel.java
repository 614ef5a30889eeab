package dev.keepone.xlsx;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Source;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** An input as the channel that a zip reader needs. That reader asks for little at a time, so a block is kept. */
final class SourceChannel implements SeekableByteChannel {
    private static final int BLOCK_SIZE = 1 << 16;

    private final Source source;
    private final Bytes block = new Bytes();
    private long blockStart = -1;
    private long position;

    SourceChannel(Source source) {
        this.source = source;
    }

    @Override
    public int read(ByteBuffer into) {
        if (position >= size() || position < 0) {
            return -1;
        }
        int offset = (int) (position % BLOCK_SIZE);
        if (blockStart != position - offset) {
            blockStart = position - offset;
            block.clear();
            source.read(blockStart, Math.min(size(), blockStart + BLOCK_SIZE), block);
        }
        int count = Math.min(into.remaining(), block.length() - offset);
        into.put(block.array(), offset, count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long next) {
        position = next;
        return this;
    }

    @Override
    public long size() {
        return source.size();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void close() {}
}
