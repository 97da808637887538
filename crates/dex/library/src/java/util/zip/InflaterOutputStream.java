package java.util.zip;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Decompresses what is written through it. */
public class InflaterOutputStream extends FilterOutputStream {
    protected final Inflater inf;
    protected final byte[] buf;

    public InflaterOutputStream(OutputStream out) { this(out, new Inflater()); }
    public InflaterOutputStream(OutputStream out, Inflater inflater) { this(out, inflater, 512); }

    public InflaterOutputStream(OutputStream out, Inflater inflater, int size) {
        super(out);
        inf = inflater;
        buf = new byte[size];
    }

    public void finish() throws IOException { flush(); }
    @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }

    @Override public void write(byte[] bytes, int offset, int length) throws IOException {
        inf.setInput(bytes, offset, length);
        try {
            for (int count; (count = inf.inflate(buf)) > 0; ) out.write(buf, 0, count);
        } catch (DataFormatException e) {
            throw new ZipException(e.getMessage());
        }
        if (inf.needsDictionary()) throw new ZipException("ZLIB dictionary missing");
    }
}
