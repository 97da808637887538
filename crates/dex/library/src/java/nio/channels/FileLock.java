package java.nio.channels;

import java.io.IOException;

/** A lock on a part of a file. */
public abstract class FileLock implements AutoCloseable {
    private final FileChannel channel;
    private final long position, size;
    private final boolean shared;

    protected FileLock(FileChannel channel, long position, long size, boolean shared) {
        this.channel = channel;
        this.position = position;
        this.size = size;
        this.shared = shared;
    }

    public final FileChannel channel() { return channel; }
    public Channel acquiredBy() { return channel; }
    public final long position() { return position; }
    public final long size() { return size; }
    public final boolean isShared() { return shared; }

    public final boolean overlaps(long start, long length) {
        return start + length > position && position + size > start;
    }

    public abstract boolean isValid();
    public abstract void release() throws IOException;
    @Override public final void close() throws IOException { release(); }
}
