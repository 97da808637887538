package java.util.zip;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import seaglass.ByteStreams;

/** Compresses what is read through it. */
public class DeflaterInputStream extends FilterInputStream {
    protected final Deflater def;
    protected final byte[] buf;

    public DeflaterInputStream(InputStream in) { this(in, new Deflater()); }
    public DeflaterInputStream(InputStream in, Deflater deflater) { this(in, deflater, 512); }

    public DeflaterInputStream(InputStream in, Deflater deflater, int size) {
        super(Objects.requireNonNull(in));
        if (size < 1) throw new IllegalArgumentException("Buffer size < 1");
        def = Objects.requireNonNull(deflater);
        buf = new byte[size];
    }

    @Override public int read() throws IOException { return ByteStreams.readOne(this); }
    @Override public long skip(long count) throws IOException { return ByteStreams.discard(this, count); }
    @Override public int available() throws IOException { return def.finished() ? 0 : 1; }
    @Override public boolean markSupported() { return false; }
    @Override public void mark(int limit) {}
    @Override public void reset() throws IOException { throw new IOException("mark/reset not supported"); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        while (done < length && !def.finished()) {
            int count = def.needsInput() ? in.read(buf) : 0;
            if (count < 0) def.finish();
            else if (count > 0) def.setInput(buf, 0, count);
            done += def.deflate(bytes, offset + done, length - done);
        }
        return done == 0 && length > 0 ? -1 : done;
    }
}
