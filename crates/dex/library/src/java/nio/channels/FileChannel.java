package java.nio.channels;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.util.Set;
import seaglass.FilePath;
import seaglass.HostChannel;

/** A channel to a file. */
public abstract class FileChannel implements SeekableByteChannel, GatheringByteChannel, ScatteringByteChannel {
    /** What may be done to a mapped file. */
    public static class MapMode {
        public static final MapMode READ_ONLY = new MapMode(), READ_WRITE = new MapMode(), PRIVATE = new MapMode();

        MapMode() {}
    }

    protected FileChannel() {}

    public static FileChannel open(Path path, OpenOption... options) throws IOException {
        return new HostChannel(FilePath.open(path, 0, options));
    }

    @Override public abstract FileChannel position(long position) throws IOException;
    @Override public abstract FileChannel truncate(long size) throws IOException;
    public abstract int read(ByteBuffer target, long position) throws IOException;
    public abstract int write(ByteBuffer source, long position) throws IOException;
    public abstract void force(boolean metadata) throws IOException;
    public abstract long transferTo(long position, long count, WritableByteChannel target) throws IOException;
    public abstract long transferFrom(ReadableByteChannel source, long position, long count) throws IOException;
    public abstract MappedByteBuffer map(MapMode mode, long position, long size) throws IOException;

    public abstract FileLock lock(long position, long size, boolean shared) throws IOException;
    public abstract FileLock tryLock(long position, long size, boolean shared) throws IOException;
    public final FileLock lock() throws IOException { return lock(0, Long.MAX_VALUE, false); }
    public final FileLock tryLock() throws IOException { return tryLock(0, Long.MAX_VALUE, false); }

    @Override public final long read(ByteBuffer[] targets) throws IOException {
        return read(targets, 0, targets.length);
    }

    @Override public final long write(ByteBuffer[] sources) throws IOException {
        return write(sources, 0, sources.length);
    }

    public static FileChannel open(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        boolean existed = Files.exists(path);
        FileChannel channel = open(path, options.toArray(new OpenOption[0]));
        for (int i = 0; !existed && i < attributes.length; i++) {
            Files.setAttribute(path, attributes[i].name(), attributes[i].value());
        }
        return channel;
    }
}
