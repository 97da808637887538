package java.io;

import java.util.Objects;
import seaglass.ByteStreams;

/** The reading end of a pipe between threads. */
public class PipedInputStream extends InputStream {
    protected static final int PIPE_SIZE = 1024;

    protected byte[] buffer;
    private int start;
    private int count;
    private boolean readerClosed;
    private boolean writerClosed;
    private Thread writer;
    boolean connected;

    public PipedInputStream() { this(PIPE_SIZE); }
    public PipedInputStream(PipedOutputStream source) throws IOException { this(source, PIPE_SIZE); }

    public PipedInputStream(int size) {
        if (size <= 0) throw new IllegalArgumentException("Pipe Size <= 0");
        buffer = new byte[size];
    }

    public PipedInputStream(PipedOutputStream source, int size) throws IOException {
        this(size);
        connect(source);
    }

    public void connect(PipedOutputStream source) throws IOException { source.connect(this); }

    /** Waits for the other end, but not for long: its thread may end without closing it. */
    private void pause() throws InterruptedIOException {
        try {
            wait(1000);
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    protected synchronized void receive(int b) throws IOException {
        writer = Thread.currentThread();
        while (count == buffer.length && !readerClosed) pause();
        if (readerClosed || writerClosed) throw new IOException("Pipe closed");
        buffer[(start + count++) % buffer.length] = (byte) b;
        if (count == 1) notifyAll();
    }

    synchronized void endInput() {
        writerClosed = true;
        notifyAll();
    }

    @Override public int read() throws IOException { return ByteStreams.readOne(this); }
    @Override public synchronized int available() { return count; }

    @Override public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (!connected || readerClosed) throw new IOException(connected ? "Pipe closed" : "Pipe not connected");
        for (; count == 0 && length > 0; pause()) {
            if (writerClosed) return -1;
            if (writer != null && !writer.isAlive()) throw new IOException("Write end dead");
        }
        length = Math.min(length, count);
        for (int i = 0; i < length; i++, start = (start + 1) % buffer.length) bytes[offset + i] = buffer[start];
        count -= length;
        notifyAll();
        return length;
    }

    @Override public synchronized void close() throws IOException {
        readerClosed = true;
        notifyAll();
    }
}
