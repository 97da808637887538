package java.util.zip;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Compresses what is written through it. */
public class DeflaterOutputStream extends FilterOutputStream {
    protected Deflater def;
    protected byte[] buf;
    private final boolean syncFlush;
    private boolean closed;

    public DeflaterOutputStream(OutputStream out) { this(out, false); }
    public DeflaterOutputStream(OutputStream out, boolean syncFlush) { this(out, new Deflater(), syncFlush); }
    public DeflaterOutputStream(OutputStream out, Deflater deflater) { this(out, deflater, false); }

    public DeflaterOutputStream(OutputStream out, Deflater deflater, boolean syncFlush) {
        this(out, deflater, 512, syncFlush);
    }

    public DeflaterOutputStream(OutputStream out, Deflater deflater, int size) { this(out, deflater, size, false); }

    public DeflaterOutputStream(OutputStream out, Deflater deflater, int size, boolean syncFlush) {
        super(Objects.requireNonNull(out));
        if (size <= 0) throw new IllegalArgumentException("buffer size <= 0");
        def = Objects.requireNonNull(deflater);
        buf = new byte[size];
        this.syncFlush = syncFlush;
    }

    @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }

    @Override public void write(byte[] bytes, int offset, int length) throws IOException {
        if (def.finished()) throw new IOException("write beyond end of stream");
        def.setInput(bytes, offset, length);
        while (!def.needsInput()) deflate();
    }

    protected void deflate() throws IOException {
        int count = def.deflate(buf, 0, buf.length);
        if (count > 0) out.write(buf, 0, count);
    }

    public void finish() throws IOException {
        def.finish();
        while (!def.finished()) deflate();
    }

    @Override public void flush() throws IOException {
        for (int count; syncFlush && (count = def.deflate(buf, 0, buf.length, Deflater.SYNC_FLUSH)) > 0; ) {
            out.write(buf, 0, count);
        }
        out.flush();
    }

    @Override public void close() throws IOException {
        if (closed) return;
        closed = true;
        try (OutputStream target = out) {
            finish();
        }
    }

    static ByteBuffer fields(int size) { return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN); }
}
