package java.util.zip;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Reads the gzip format of RFC 1952, one member after another. */
public class GZIPInputStream extends InflaterInputStream {
    public static final int GZIP_MAGIC = 0x8b1f;

    private static final int HEADER_CRC = 2, EXTRA = 4, NAME = 8, COMMENT = 16;

    protected CRC32 crc = new CRC32();
    protected boolean eos;

    public GZIPInputStream(InputStream in) throws IOException { this(in, 512); }

    public GZIPInputStream(InputStream in, int size) throws IOException {
        super(new PushbackInputStream(Objects.requireNonNull(in), size), new Inflater(true), size);
        ownsInflater = true;
        readHeader();
    }

    private void readHeader() throws IOException {
        if (readFields(2).getChar() != GZIP_MAGIC) throw new ZipException("Not in GZIP format");
        ByteBuffer header = readFields(8);
        if (header.get() != Deflater.DEFLATED) throw new ZipException("Unsupported compression method");
        int flags = header.get();
        if ((flags & EXTRA) != 0) readFields(readFields(2).getChar());
        for (int texts = Integer.bitCount(flags & (NAME | COMMENT)); texts > 0; ) {
            if (readFields(1).get() == 0) texts--;
        }
        readFields(flags & HEADER_CRC);
        crc.reset();
    }

    @Override public int available() throws IOException { checkOpen(); return eos ? 0 : 1; }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        while (!eos) {
            int count = super.read(bytes, offset, length);
            if (count >= 0) {
                crc.update(bytes, offset, count);
                return count;
            }
            long expected = inf.getBytesWritten() << 32 | crc.getValue();
            unreadRest();
            if (readFields(8).getLong() != expected) throw new ZipException("Corrupt GZIP trailer");
            try {
                readHeader();
            } catch (EOFException | ZipException noMember) {
                eos = true;
            }
        }
        return -1;
    }
}
