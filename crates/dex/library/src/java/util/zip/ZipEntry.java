package java.util.zip;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;
import seaglass.Crypto;

/** What a zip archive says of one file. Unknown numbers are -1, and times are in UTC. */
public class ZipEntry implements Cloneable {
    public static final int STORED = 0, DEFLATED = 8;

    static final int LOCAL = 0x04034b50, DESCRIPTOR = 0x08074b50, CENTRAL = 0x02014b50, END = 0x06054b50;
    static final int ENCRYPTED = 1, HAS_DESCRIPTOR = 8, UTF8_NAMES = 0x800;
    private static final int TIMESTAMP = 0x5455;
    /** The size of the fields that the local and the central header share. */
    static final int SHARED_SIZE = 26;

    String name, comment;
    byte[] extra;
    int method = -1, flags;
    long time = -1, crc = -1, size = -1, compressedSize = -1, offset;
    /** The times of the extended timestamp in the extra data; each may be null. */
    private FileTime modified, accessed, created;

    public ZipEntry(String name) { this.name = Objects.requireNonNull(name, "name"); }

    public ZipEntry(ZipEntry other) { copy(other); }

    final void copy(ZipEntry other) {
        name = other.name;
        comment = other.comment;
        extra = other.extra;
        method = other.method;
        flags = other.flags;
        time = other.time;
        crc = other.crc;
        size = other.size;
        compressedSize = other.compressedSize;
        modified = other.modified;
        accessed = other.accessed;
        created = other.created;
    }

    /** Reads the shared fields, but for the lengths of the name and the extra data, which come next. */
    ZipEntry(ByteBuffer header) {
        header.getShort();
        flags = header.getChar();
        method = header.getChar();
        int stamp = header.getInt();
        long day = LocalDate.of(1980 + (stamp >>> 25), 1, 1).plusMonths((stamp >> 21 & 15) - 1).toEpochDay()
                + (stamp >> 16 & 31) - 1;
        time = 1000 * (86400 * day + 3600 * (stamp >> 11 & 31) + 60 * (stamp >> 5 & 63) + 2 * (stamp & 31));
        crc = header.getInt() & 0xffffffffL;
        compressedSize = header.getInt() & 0xffffffffL;
        size = header.getInt() & 0xffffffffL;
    }

    void checkReadable() throws ZipException {
        if (has(ENCRYPTED)) throw new ZipException("encrypted ZIP entry not supported");
        if (method != STORED && method != DEFLATED) throw new ZipException("invalid compression method");
        if (Math.max(size, compressedSize) == 0xffffffffL) throw new ZipException("Zip64 is not supported");
    }

    ByteBuffer writeShared(ByteBuffer header, boolean withSizes, int nameLength, byte[] extraData) {
        LocalDateTime at = LocalDateTime.ofEpochSecond(Math.max(time / 1000, 315532800), 0, ZoneOffset.UTC);
        header.putShort(version()).putChar((char) flags).putChar((char) method);
        header.putInt(at.getYear() - 1980 << 25 | at.getMonthValue() << 21 | at.getDayOfMonth() << 16
                | at.getHour() << 11 | at.getMinute() << 5 | at.getSecond() / 2);
        (withSizes ? writeSizes(header) : header.put(new byte[12])).putChar((char) nameLength);
        return header.putChar((char) extraData.length);
    }

    ByteBuffer writeSizes(ByteBuffer header) {
        return header.putInt((int) crc).putInt((int) compressedSize).putInt((int) size);
    }

    short version() { return (short) (method == STORED ? 10 : 20); }
    boolean has(int flag) { return (flags & flag) != 0; }

    String decode(byte[] text, Charset charset) {
        return has(UTF8_NAMES) ? new String(text) : new String(text, charset);
    }

    /** Checks the entry's numbers against those of its data. */
    void verify(long actualCrc, long actualSize) throws ZipException {
        if (size != actualSize) {
            throw new ZipException("invalid entry size (expected " + size + " but got " + actualSize + " bytes)");
        }
        if (crc != actualCrc) {
            throw new ZipException(String.format("invalid entry CRC (expected 0x%x but got 0x%x)", crc, actualCrc));
        }
    }

    public String getName() { return name; }
    public boolean isDirectory() { return name.endsWith("/"); }
    public String getComment() { return comment; }
    public void setComment(String comment) { this.comment = comment; }
    public byte[] getExtra() { return extra; }
    public int getMethod() { return method; }
    public long getTime() { return modified != null ? modified.toMillis() : time; }
    public void setTime(long time) { this.time = time; modified = null; }

    public LocalDateTime getTimeLocal() {
        return getTime() == -1 ? null : LocalDateTime.ofInstant(Instant.ofEpochMilli(getTime()), ZoneOffset.UTC);
    }

    public void setTimeLocal(LocalDateTime local) { setTime(local.toInstant(ZoneOffset.UTC).toEpochMilli()); }

    public FileTime getLastModifiedTime() {
        return modified != null || time == -1 ? modified : FileTime.fromMillis(time);
    }

    public ZipEntry setLastModifiedTime(FileTime when) { time = when.toMillis(); modified = when; return this; }
    public FileTime getLastAccessTime() { return accessed; }
    public ZipEntry setLastAccessTime(FileTime when) { accessed = Objects.requireNonNull(when); return this; }
    public FileTime getCreationTime() { return created; }
    public ZipEntry setCreationTime(FileTime when) { created = Objects.requireNonNull(when); return this; }
    public long getCrc() { return crc; }
    public long getSize() { return size; }
    public long getCompressedSize() { return compressedSize; }
    public void setCompressedSize(long size) { compressedSize = size; }
    @Override public String toString() { return getName(); }
    @Override public int hashCode() { return name.hashCode(); }

    public void setCrc(long crc) {
        if (crc >>> 32 != 0) throw new IllegalArgumentException("invalid entry crc-32");
        this.crc = crc;
    }

    public void setSize(long size) {
        if (size < 0) throw new IllegalArgumentException("invalid entry size");
        this.size = size;
    }

    public void setExtra(byte[] extra) {
        if (extra != null && extra.length > 0xffff) throw new IllegalArgumentException("invalid extra field length");
        this.extra = extra;
        ByteBuffer stamp = timestamp();
        if (stamp == null || stamp.limit() - stamp.position() <= 4) return;
        int present = stamp.position(stamp.position() + 4).get();
        if ((present & 1) != 0) modified = readTime(stamp);
        if ((present & 2) != 0) accessed = readTime(stamp);
        if ((present & 4) != 0) created = readTime(stamp);
    }

    private static FileTime readTime(ByteBuffer stamp) {
        return stamp.remaining() < 4 ? null : FileTime.fromMillis(1000L * stamp.getInt());
    }

    /** The extra data, with its bounds around the extended timestamp; null if it has none. */
    private ByteBuffer timestamp() {
        ByteBuffer fields = ByteBuffer.wrap(extra == null ? new byte[0] : extra).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0, end; at + 4 <= fields.limit() && (end = at + 4 + fields.getChar(at + 2)) <= fields.limit();
                at = end) {
            if (fields.getChar(at) == TIMESTAMP) return fields.position(at).limit(end);
        }
        return null;
    }

    /** The extra data to write. The central header's timestamp has only the time of change. */
    byte[] extraData(boolean central) {
        ByteBuffer data = DeflaterOutputStream.fields(17 + (extra == null ? 0 : extra.length));
        FileTime[] times = {modified, accessed, created};
        if (modified != null || accessed != null || created != null) {
            int present = 0;
            data.putChar((char) TIMESTAMP).position(5);
            for (int i = 0; i < times.length; i++) {
                if (times[i] != null) present |= 1 << i;
                if (times[i] != null && (i == 0 || !central)) data.putInt((int) (times[i].toMillis() / 1000));
            }
            data.putChar(2, (char) (data.position() - 4)).put(4, (byte) present);
        }
        ByteBuffer old = timestamp();
        if (old != null) data.put(extra, 0, old.position()).put(extra, old.limit(), extra.length - old.limit());
        else if (extra != null) data.put(extra);
        return Crypto.drain(data.flip());
    }

    public void setMethod(int method) {
        if (method != STORED && method != DEFLATED) throw new IllegalArgumentException("invalid compression method");
        this.method = method;
    }

    @Override public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
