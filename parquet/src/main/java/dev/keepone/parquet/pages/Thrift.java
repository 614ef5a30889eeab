package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import java.io.IOException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/**
 * Reads footers and page headers from a buffer, or adds them to it. Parquet's own helpers take each byte through
 * several streams, which costs more than the values do where pages are small.
 */
final class Thrift extends TTransport {
    private final Bytes bytes;
    private final TCompactProtocol protocol;
    private int position;

    Thrift(Bytes bytes) {
        this.bytes = bytes;
        protocol = new TCompactProtocol(this);
    }

    /** Fills a structure from the next bytes. Its binary fields are views of the buffer. */
    <T extends TBase<?, ?>> T next(T structure) throws IOException {
        try {
            structure.read(protocol);
            return structure;
        } catch (TException e) {
            throw new IOException(e);
        }
    }

    void add(TBase<?, ?> structure) {
        try {
            structure.write(protocol);
        } catch (TException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public byte[] getBuffer() {
        return bytes.array();
    }

    @Override
    public int getBufferPosition() {
        return position;
    }

    @Override
    public int getBytesRemainingInBuffer() {
        return bytes.length() - position;
    }

    @Override
    public void consumeBuffer(int length) {
        position += length;
    }

    @Override
    public void checkReadBytesAvailable(long length) throws TTransportException {
        if (length < 0 || length > getBytesRemainingInBuffer()) {
            throw new TTransportException(TTransportException.END_OF_FILE);
        }
    }

    @Override
    public int read(byte[] into, int offset, int length) throws TTransportException {
        checkReadBytesAvailable(length);
        System.arraycopy(bytes.array(), position, into, offset, length);
        position += length;
        return length;
    }

    @Override
    public void write(byte[] from, int offset, int length) {
        bytes.add(from, offset, offset + length);
    }

    @Override
    public TConfiguration getConfiguration() {
        return TConfiguration.DEFAULT;
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void open() {}

    @Override
    public void close() {}

    @Override
    public void updateKnownMessageSize(long size) {}

    @Override
    public void resetMessageSizeAndConsumedBytes(long size) {}
}
