package seaglass;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.FileLockInterruptionException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;

/** The channel of an open file. */
public final class HostChannel extends FileChannel {
    private static final int CHUNK = 1 << 20;
    private static final long PAUSE_NANOS = 10_000_000;

    private final OpenFile file;
    private volatile FileLock held;

    public HostChannel(OpenFile file) { this.file = file; }

    private OpenFile file() throws ClosedChannelException {
        if (!file.isOpen()) throw new ClosedChannelException();
        return file;
    }

    @Override public boolean isOpen() { return file.isOpen(); }
    @Override public void close() { file.close(); }
    @Override public long position() throws IOException { return file().position(); }
    @Override public long size() throws IOException { return file().size(); }
    @Override public void force(boolean metadata) throws IOException { file().sync(); }
    @Override public FileChannel position(long position) throws IOException { file().seek(position); return this; }

    @Override public FileChannel truncate(long size) throws IOException {
        file().resize(Math.min(size, size()));
        return this;
    }

    @Override public int read(ByteBuffer target, long position) throws IOException {
        return at(position, target, false);
    }

    @Override public int write(ByteBuffer source, long position) throws IOException {
        return at(position, source, true);
    }

    private int at(long position, ByteBuffer buffer, boolean writing) throws IOException {
        synchronized (file) {
            long saved = position();
            try {
                return writing ? position(position).write(buffer) : position(position).read(buffer);
            } finally {
                position(saved);
            }
        }
    }

    @Override public int read(ByteBuffer target) throws IOException {
        if (!file().has(HostFiles.READ)) throw new NonReadableChannelException();
        byte[] bytes = new byte[target.remaining()];
        int count = file.read(bytes, 0, bytes.length);
        target.put(bytes, 0, Math.max(count, 0));
        return count;
    }

    @Override public int write(ByteBuffer source) throws IOException {
        if (!file().has(HostFiles.WRITE)) throw new NonWritableChannelException();
        byte[] bytes = new byte[source.remaining()];
        source.get(bytes);
        file.write(bytes, 0, bytes.length);
        return bytes.length;
    }

    @Override public long read(ByteBuffer[] targets, int offset, int length) throws IOException {
        long done = 0;
        for (int i = offset, count; i < offset + length; done += count) {
            if ((count = read(targets[i])) < 0) return done == 0 ? -1 : done;
            if (!targets[i].hasRemaining()) i++;
        }
        return done;
    }

    @Override public long write(ByteBuffer[] sources, int offset, int length) throws IOException {
        long done = 0;
        for (int i = offset; i < offset + length; i++) done += write(sources[i]);
        return done;
    }

    @Override public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK);
        long done = 0;
        while (read(chunk.clear().limit((int) Math.min(count - done, CHUNK)), position + done) > 0) {
            done += target.write(chunk.flip());
        }
        return done;
    }

    @Override public long transferFrom(ReadableByteChannel source, long position, long count) throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK);
        long done = 0;
        while (source.read(chunk.clear().limit((int) Math.min(count - done, CHUNK))) > 0) {
            done += write(chunk.flip(), position + done);
        }
        return done;
    }

    /** The host locks the whole file, whatever part is asked for. */
    @Override public synchronized FileLock tryLock(long position, long size, boolean shared) throws IOException {
        if (held != null) throw new OverlappingFileLockException();
        if (!file().has(shared ? HostFiles.READ : HostFiles.WRITE)) {
            throw shared ? new NonReadableChannelException() : new NonWritableChannelException();
        }
        if (!file.lock(shared ? HostFiles.SHARED : HostFiles.EXCLUSIVE)) return null;
        return held = new FileLock(this, position, size, shared) {
            @Override public boolean isValid() { return held == this && isOpen(); }

            @Override public void release() throws IOException {
                if (held == this && file().lock(HostFiles.UNLOCKED)) held = null;
            }
        };
    }

    @Override public FileLock lock(long position, long size, boolean shared) throws IOException {
        for (; !Thread.currentThread().isInterrupted(); Machine.sleep(PAUSE_NANOS)) {
            FileLock lock = tryLock(position, size, shared);
            if (lock != null) return lock;
        }
        throw new FileLockInterruptionException();
    }

    @Override public MappedByteBuffer map(MapMode mode, long position, long size) throws IOException {
        if (mode == MapMode.READ_WRITE) {
            throw new UnsupportedOperationException("mapping a file for writing is not supported");
        }
        ByteBuffer copy = ByteBuffer.allocateDirect(Math.toIntExact(size));
        while (copy.hasRemaining()) {
            if (read(copy, position + copy.position()) < 0) throw new EOFException("the mapping ends beyond the file");
        }
        return (MappedByteBuffer) (mode == MapMode.PRIVATE ? copy.flip() : copy.flip().asReadOnlyBuffer());
    }
}
