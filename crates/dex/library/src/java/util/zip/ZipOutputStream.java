package java.util.zip;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** Writes a zip archive of fewer than 65,535 entries and 4 GiB. */
public class ZipOutputStream extends DeflaterOutputStream {
    public static final int STORED = ZipEntry.STORED, DEFLATED = ZipEntry.DEFLATED;

    private final Charset charset;
    private final Map<String, ZipEntry> entries = new LinkedHashMap<>();
    private final CRC32 crc = new CRC32();
    private ZipEntry entry;
    private String comment;
    private int method = DEFLATED;
    private long written;
    private long size;
    private boolean finished;

    public ZipOutputStream(OutputStream out) { this(out, StandardCharsets.UTF_8); }

    public ZipOutputStream(OutputStream out, Charset charset) {
        super(out, new Deflater(Deflater.DEFAULT_COMPRESSION, true));
        this.charset = charset;
    }

    public void setComment(String comment) { this.comment = comment; }
    public void setMethod(int method) { this.method = method; }
    public void setLevel(int level) { def.setLevel(level); }
    private byte[] encode(String text) { return text == null ? null : text.getBytes(charset); }

    private void emit(byte[]... pieces) throws IOException {
        for (byte[] piece : pieces) {
            if (piece == null) continue;
            out.write(piece);
            written += piece.length;
        }
    }

    public void putNextEntry(ZipEntry next) throws IOException {
        closeEntry();
        if (next.time == -1) next.time = System.currentTimeMillis();
        if (next.method == -1) next.setMethod(method);
        if (next.method == STORED) {
            next.size = next.compressedSize = Math.max(next.size, next.compressedSize);
            if (next.size < 0 || next.crc < 0) {
                throw new ZipException("STORED entry missing size, compressed size, or crc-32");
            }
        }
        if (entries.putIfAbsent(next.name, next) != null) throw new ZipException("duplicate entry: " + next.name);
        next.flags = (next.method == STORED ? 0 : ZipEntry.HAS_DESCRIPTOR)
                | (charset == StandardCharsets.UTF_8 ? ZipEntry.UTF8_NAMES : 0);
        next.offset = written;
        byte[] name = encode(next.name);
        byte[] extra = next.extraData(false);
        emit(next.writeShared(fields(30).putInt(ZipEntry.LOCAL), next.method == STORED, name.length, extra).array(),
                name, extra);
        entry = next;
    }

    @Override public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        if (entry == null) throw new ZipException("no current ZIP entry");
        if (entry.method == STORED) out.write(bytes, offset, length);
        else super.write(bytes, offset, length);
        crc.update(bytes, offset, length);
        size += length;
    }

    public void closeEntry() throws IOException {
        if (entry == null) return;
        if (entry.method == DEFLATED) {
            super.finish();
            entry.crc = crc.getValue();
            entry.size = size;
            entry.compressedSize = def.getBytesWritten();
            def.reset();
            emit(entry.writeSizes(fields(16).putInt(ZipEntry.DESCRIPTOR)).array());
        }
        entry.verify(crc.getValue(), size);
        written += entry.compressedSize;
        if (Math.max(written, size) >= 0xffffffffL || entries.size() >= 0xffff) {
            throw new ZipException("Zip64 is not supported");
        }
        crc.reset();
        size = 0;
        entry = null;
    }

    @Override public void finish() throws IOException {
        if (finished) return;
        closeEntry();
        finished = true;
        long start = written;
        for (ZipEntry each : entries.values()) {
            byte[] name = encode(each.name);
            byte[] note = encode(Objects.toString(each.comment, ""));
            byte[] extra = each.extraData(true);
            ByteBuffer header = each.writeShared(fields(46).putInt(ZipEntry.CENTRAL).putShort(each.version()), true,
                    name.length, extra);
            emit(header.putChar((char) note.length).putLong(0).putInt((int) each.offset).array(), name, extra, note);
        }
        byte[] note = encode(Objects.toString(comment, ""));
        ByteBuffer end = fields(22).putInt(ZipEntry.END).putInt(0).putChar((char) entries.size())
                .putChar((char) entries.size());
        emit(end.putInt((int) (written - start)).putInt((int) start).putChar((char) note.length).array(), note);
    }
}
