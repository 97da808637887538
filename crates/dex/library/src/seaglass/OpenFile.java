package seaglass;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;

/** An open file of the host. Streams and channels over the same file share one. */
public final class OpenFile {
    private final int flags;
    private int number;

    public OpenFile(int number, int flags) {
        this.number = number;
        this.flags = flags;
    }

    public static OpenFile open(File file, int flags) throws FileNotFoundException {
        int number = HostFiles.open(file.getPath(), flags);
        if (number < 0) throw new FileNotFoundException(file.getPath() + " (" + HostFiles.describe(number) + ")");
        return new OpenFile(number, flags);
    }

    public boolean has(int flag) { return (flags & flag) != 0; }
    public synchronized boolean isOpen() { return number >= 0; }

    private int number() throws IOException {
        if (number < 0) throw new IOException("Stream Closed");
        return number;
    }

    private static long check(long result) throws IOException {
        if (result < 0) throw new IOException(HostFiles.describe((int) result));
        return result;
    }

    public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (length == 0) return 0;
        int count = (int) check(HostFiles.read(number(), bytes, offset, length));
        return count == 0 ? -1 : count;
    }

    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int done = 0; done < length; ) {
            done += check(HostFiles.write(number(), bytes, offset + done, length - done));
        }
    }

    public synchronized long position() throws IOException {
        return check(HostFiles.seek(number(), 0, HostFiles.FROM_HERE));
    }

    public synchronized void seek(long position) throws IOException {
        check(HostFiles.seek(number(), position, HostFiles.FROM_START));
    }

    public synchronized void sync() throws IOException { check(HostFiles.sync(number())); }

    public synchronized boolean lock(int mode) throws IOException {
        int result = HostFiles.lock(number(), mode);
        return result != HostFiles.BUSY && check(result) == 0;
    }

    public synchronized long size() throws IOException {
        long position = position();
        long size = check(HostFiles.seek(number(), 0, HostFiles.FROM_END));
        seek(position);
        return size;
    }

    public synchronized void resize(long size) throws IOException {
        check(HostFiles.resize(number(), size));
        if (position() > size) seek(size);
    }

    public synchronized void close() {
        if (number >= 0) HostFiles.close(number);
        number = -1;
    }

    public InputStream input() {
        return new InputStream() {
            @Override public int read() throws IOException { return ByteStreams.readOne(this); }

            @Override public int read(byte[] bytes, int offset, int length) throws IOException {
                return OpenFile.this.read(bytes, offset, length);
            }

            @Override public int available() throws IOException {
                return (int) Math.min(Math.max(size() - position(), 0), Integer.MAX_VALUE);
            }

            @Override public void close() { OpenFile.this.close(); }

            @Override public long skip(long count) throws IOException {
                seek(position() + count);
                return count;
            }
        };
    }

    public OutputStream output() {
        return new OutputStream() {
            @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }

            @Override public void write(byte[] bytes, int offset, int length) throws IOException {
                OpenFile.this.write(bytes, offset, length);
            }

            @Override public void close() { OpenFile.this.close(); }
        };
    }
}
