package java.util.zip;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import seaglass.ByteStreams;

/** Keeps a checksum of what is read through it. */
public class CheckedInputStream extends FilterInputStream {
    private final Checksum checksum;

    public CheckedInputStream(InputStream in, Checksum checksum) {
        super(in);
        this.checksum = checksum;
    }

    public Checksum getChecksum() { return checksum; }
    @Override public int read() throws IOException { return ByteStreams.readOne(this); }
    @Override public long skip(long count) throws IOException { return ByteStreams.discard(this, count); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = in.read(bytes, offset, length);
        if (count > 0) checksum.update(bytes, offset, count);
        return count;
    }
}
