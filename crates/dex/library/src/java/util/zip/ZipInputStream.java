package java.util.zip;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Reads the entries of a zip archive in order, by their local headers. */
public class ZipInputStream extends InflaterInputStream {
    private final Charset charset;
    private final CRC32 crc = new CRC32();
    /** Null once its data has ended. */
    private ZipEntry entry;
    private long done;

    public ZipInputStream(InputStream in) { this(in, StandardCharsets.UTF_8); }

    public ZipInputStream(InputStream in, Charset charset) {
        super(new PushbackInputStream(Objects.requireNonNull(in), 512), new Inflater(true), 512);
        this.charset = charset;
        ownsInflater = true;
    }

    protected ZipEntry createZipEntry(String name) { return new ZipEntry(name); }
    public void closeEntry() throws IOException { checkOpen(); skip(Long.MAX_VALUE); }
    @Override public int available() throws IOException { return entry == null ? 0 : 1; }

    public ZipEntry getNextEntry() throws IOException {
        closeEntry();
        ByteBuffer header = ByteBuffer.wrap(in.readNBytes(4 + ZipEntry.SHARED_SIZE)).order(ByteOrder.LITTLE_ENDIAN);
        if (header.remaining() < 4 + ZipEntry.SHARED_SIZE || header.getInt() != ZipEntry.LOCAL) return null;
        ZipEntry next = new ZipEntry(header);
        next.checkReadable();
        next.name = next.decode(readFields(header.getChar()).array(), charset);
        byte[] extra = readFields(header.getChar()).array();
        if (extra.length > 0) next.setExtra(extra);
        if (next.has(ZipEntry.HAS_DESCRIPTOR)) {
            if (next.method == ZipEntry.STORED) throw new ZipException("only DEFLATED entries can have EXT descriptor");
            next.crc = next.size = next.compressedSize = -1;
        }
        crc.reset();
        done = 0;
        entry = createZipEntry(next.name);
        entry.copy(next);
        return entry;
    }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        checkOpen();
        if (entry == null || length == 0) return length == 0 ? 0 : -1;
        int count = entry.method == ZipEntry.DEFLATED ? super.read(bytes, offset, length)
            : done == entry.size ? -1 : in.read(bytes, offset, (int) Math.min(length, entry.size - done));
        if (count < 0) {
            endEntry();
        } else {
            crc.update(bytes, offset, count);
            done += count;
        }
        return count;
    }

    private void endEntry() throws IOException {
        ZipEntry ended = entry;
        entry = null;
        unreadRest();
        if (ended.has(ZipEntry.HAS_DESCRIPTOR)) {
            int first = readFields(4).getInt();
            ended.crc = (first == ZipEntry.DESCRIPTOR ? readFields(4).getInt() : first) & 0xffffffffL;
            ended.compressedSize = readFields(4).getInt() & 0xffffffffL;
            ended.size = readFields(4).getInt() & 0xffffffffL;
        }
        ended.verify(crc.getValue(), done);
    }
}
