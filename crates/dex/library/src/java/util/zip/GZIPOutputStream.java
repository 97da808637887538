package java.util.zip;

import java.io.IOException;
import java.io.OutputStream;

/** Writes the gzip format of RFC 1952. */
public class GZIPOutputStream extends DeflaterOutputStream {
    protected CRC32 crc = new CRC32();

    public GZIPOutputStream(OutputStream out) throws IOException { this(out, false); }
    public GZIPOutputStream(OutputStream out, boolean syncFlush) throws IOException { this(out, 512, syncFlush); }
    public GZIPOutputStream(OutputStream out, int size) throws IOException { this(out, size, false); }

    public GZIPOutputStream(OutputStream out, int size, boolean syncFlush) throws IOException {
        super(out, new Deflater(Deflater.DEFAULT_COMPRESSION, true), size, syncFlush);
        out.write(new byte[] {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, -1});
    }

    @Override public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        super.write(bytes, offset, length);
        crc.update(bytes, offset, length);
    }

    @Override public void finish() throws IOException {
        if (def.finished()) return;
        super.finish();
        out.write(fields(8).putInt((int) crc.getValue()).putInt(def.getTotalIn()).array());
    }
}
