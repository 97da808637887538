package java.util.zip;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the entries of a zip archive in any order, by its central directory. */
public class ZipFile implements Closeable {
    public static final int OPEN_READ = 1, OPEN_DELETE = 4;

    private static final int END_SIZE = 22;

    private final String name;
    private final RandomAccessFile file;
    private final Map<String, ZipEntry> entries = new LinkedHashMap<>();
    private String comment;

    public ZipFile(String path) throws IOException { this(new File(path)); }
    public ZipFile(String path, Charset charset) throws IOException { this(new File(path), charset); }
    public ZipFile(File path) throws IOException { this(path, StandardCharsets.UTF_8); }
    public ZipFile(File path, Charset charset) throws IOException { this(path, OPEN_READ, charset); }
    public ZipFile(File path, int mode) throws IOException { this(path, mode, StandardCharsets.UTF_8); }

    public ZipFile(File path, int mode, Charset charset) throws IOException {
        if ((mode & ~OPEN_DELETE) != OPEN_READ) {
            throw new IllegalArgumentException("Illegal mode: 0x" + Integer.toHexString(mode));
        }
        name = path.getPath();
        if (!path.exists()) throw new NoSuchFileException(name);
        file = new RandomAccessFile(path, "r");
        if (mode != OPEN_READ) path.delete();
        try {
            readDirectory(charset);
        } catch (IOException | BufferUnderflowException e) {
            file.close();
            throw e instanceof IOException known ? known : new ZipException("invalid CEN header (bad header size)");
        }
    }

    private synchronized ByteBuffer read(long position, long length) throws IOException {
        if (position < 0 || length > Math.min(file.length() - position, Integer.MAX_VALUE)) {
            throw new ZipException("invalid offset or size");
        }
        byte[] bytes = new byte[(int) length];
        file.seek(position);
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] take(ByteBuffer buffer, int length) {
        byte[] bytes = new byte[length];
        buffer.get(bytes);
        return bytes;
    }

    private void readDirectory(Charset charset) throws IOException {
        long tailStart = Math.max(file.length() - END_SIZE - 0xffff, 0);
        ByteBuffer tail = read(tailStart, file.length() - tailStart);
        int end = tail.limit() - END_SIZE;
        while (end >= 0 && tail.getInt(end) != ZipEntry.END) end--;
        if (end < 0) throw new ZipException("zip END header not found");
        long size = tail.position(end + 12).getInt() & 0xffffffffL;
        long start = tailStart + end - size;
        long prefix = start - (tail.getInt() & 0xffffffffL);
        byte[] note = take(tail, tail.getChar());
        if (note.length > 0) comment = new String(note, charset);
        for (ByteBuffer directory = read(start, size); directory.hasRemaining(); ) {
            if (directory.getInt() != ZipEntry.CENTRAL) throw new ZipException("invalid CEN header (bad signature)");
            directory.getShort();
            ZipEntry entry = new ZipEntry(directory);
            int nameLength = directory.getChar(), extraLength = directory.getChar(),
                    commentLength = directory.getChar();
            directory.getLong();
            entry.offset = prefix + (directory.getInt() & 0xffffffffL);
            entry.name = entry.decode(take(directory, nameLength), charset);
            if (extraLength > 0) entry.setExtra(take(directory, extraLength));
            if (commentLength > 0) entry.comment = entry.decode(take(directory, commentLength), charset);
            entries.put(entry.name, entry);
        }
    }

    public String getName() { return name; }
    public String getComment() { return comment; }
    public int size() { return entries.size(); }
    public ZipEntry getEntry(String path) { return entries.getOrDefault(path, entries.get(path + "/")); }
    public Enumeration<? extends ZipEntry> entries() { return Collections.enumeration(entries.values()); }
    public Stream<? extends ZipEntry> stream() { return entries.values().stream(); }
    @Override public void close() throws IOException { file.close(); }

    public InputStream getInputStream(ZipEntry wanted) throws IOException {
        ZipEntry entry = entries.get(wanted.name);
        if (entry == null) return null;
        entry.checkReadable();
        ByteBuffer lengths = read(entry.offset + ZipEntry.SHARED_SIZE, 4);
        long start = entry.offset + ZipEntry.SHARED_SIZE + 4 + lengths.getChar() + lengths.getChar();
        InputStream data = new ByteArrayInputStream(read(start, entry.compressedSize).array());
        if (entry.method == ZipEntry.STORED) return data;
        InflaterInputStream expanded = new InflaterInputStream(data, new Inflater(true), 8192) {
            @Override public int available() {
                return (int) Math.min(entry.size - inf.getBytesWritten(), Integer.MAX_VALUE);
            }
        };
        expanded.ownsInflater = true;
        return expanded;
    }
}
