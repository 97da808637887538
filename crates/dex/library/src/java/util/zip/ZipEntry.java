package java.util.zip;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Objects;

/** What a zip archive says of one file. Unknown numbers are -1, and times are in UTC. */
public class ZipEntry implements Cloneable {
    public static final int STORED = 0, DEFLATED = 8;

    static final int LOCAL = 0x04034b50, DESCRIPTOR = 0x08074b50, CENTRAL = 0x02014b50, END = 0x06054b50;
    static final int ENCRYPTED = 1, HAS_DESCRIPTOR = 8, UTF8_NAMES = 0x800;
    /** The size of the fields that the local and the central header share. */
    static final int SHARED_SIZE = 26;

    String name, comment;
    byte[] extra;
    int method = -1, flags;
    long time = -1, crc = -1, size = -1, compressedSize = -1, offset;

    public ZipEntry(String name) { this.name = Objects.requireNonNull(name, "name"); }

    public ZipEntry(ZipEntry other) {
        name = other.name;
        comment = other.comment;
        extra = other.extra;
        method = other.method;
        time = other.time;
        crc = other.crc;
        size = other.size;
        compressedSize = other.compressedSize;
    }

    /** Reads the shared fields, but for the lengths of the name and the extra data, which come next. */
    ZipEntry(ByteBuffer header) {
        header.getShort();
        flags = header.getChar();
        method = header.getChar();
        int stamp = header.getInt();
        long day = LocalDate.of(1980 + (stamp >>> 25), 1, 1).plusMonths((stamp >> 21 & 15) - 1).toEpochDay() + (stamp >> 16 & 31) - 1;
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

    ByteBuffer writeShared(ByteBuffer header, boolean withSizes, int nameLength) {
        LocalDateTime at = LocalDateTime.ofEpochSecond(Math.max(time / 1000, 315532800), 0, ZoneOffset.UTC);
        header.putShort(version()).putChar((char) flags).putChar((char) method);
        header.putInt(at.getYear() - 1980 << 25 | at.getMonthValue() << 21 | at.getDayOfMonth() << 16 | at.getHour() << 11 | at.getMinute() << 5 | at.getSecond() / 2);
        (withSizes ? writeSizes(header) : header.put(new byte[12])).putChar((char) nameLength);
        return header.putChar((char) (extra == null ? 0 : extra.length));
    }

    ByteBuffer writeSizes(ByteBuffer header) { return header.putInt((int) crc).putInt((int) compressedSize).putInt((int) size); }
    short version() { return (short) (method == STORED ? 10 : 20); }
    boolean has(int flag) { return (flags & flag) != 0; }
    String decode(byte[] text, Charset charset) { return has(UTF8_NAMES) ? new String(text) : new String(text, charset); }

    /** Checks the entry's numbers against those of its data. */
    void verify(long actualCrc, long actualSize) throws ZipException {
        if (size != actualSize) throw new ZipException("invalid entry size (expected " + size + " but got " + actualSize + " bytes)");
        if (crc != actualCrc) throw new ZipException(String.format("invalid entry CRC (expected 0x%x but got 0x%x)", crc, actualCrc));
    }

    public String getName() { return name; }
    public boolean isDirectory() { return name.endsWith("/"); }
    public String getComment() { return comment; }
    public void setComment(String comment) { this.comment = comment; }
    public byte[] getExtra() { return extra; }
    public void setExtra(byte[] extra) { this.extra = extra; }
    public int getMethod() { return method; }
    public long getTime() { return time; }
    public void setTime(long time) { this.time = time; }
    public long getCrc() { return crc; }
    public void setCrc(long crc) { this.crc = crc; }
    public long getSize() { return size; }
    public void setSize(long size) { this.size = size; }
    public long getCompressedSize() { return compressedSize; }
    public void setCompressedSize(long size) { compressedSize = size; }
    @Override public String toString() { return getName(); }
    @Override public int hashCode() { return name.hashCode(); }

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
