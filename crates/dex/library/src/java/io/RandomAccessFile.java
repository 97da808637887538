package java.io;

import java.nio.channels.FileChannel;
import seaglass.HostChannel;
import seaglass.HostFiles;
import seaglass.OpenFile;

/** Reads and writes a file at any position. */
public class RandomAccessFile implements DataInput, DataOutput, Closeable {
    private final OpenFile file;
    private final DataInputStream input;
    private final DataOutputStream output;

    public RandomAccessFile(String path, String mode) throws FileNotFoundException { this(new File(path), mode); }

    public RandomAccessFile(File path, String mode) throws FileNotFoundException {
        int flags = switch (mode) {
            case "r" -> HostFiles.READ;
            case "rw", "rws", "rwd" -> HostFiles.READ | HostFiles.WRITE | HostFiles.CREATE;
            default -> throw new IllegalArgumentException(
                "Illegal mode \"" + mode + "\" must be one of \"r\", \"rw\", \"rws\", or \"rwd\"");
        };
        file = OpenFile.open(path, flags);
        input = new DataInputStream(file.input());
        output = new DataOutputStream(file.output());
    }

    public final FileDescriptor getFD() throws IOException { return new FileDescriptor(file); }
    public final FileChannel getChannel() { return new HostChannel(file); }
    public long getFilePointer() throws IOException { return file.position(); }
    public long length() throws IOException { return file.size(); }
    public void setLength(long length) throws IOException { file.resize(length); }
    @Override public void close() throws IOException { file.close(); }

    public void seek(long position) throws IOException {
        if (position < 0) throw new IOException("Negative seek offset");
        file.seek(position);
    }

    @Override public int skipBytes(int count) throws IOException {
        return input.skipBytes(Math.min(count, input.available()));
    }

    @Override public final String readLine() throws IOException {
        DataInputStream once = new DataInputStream(file.input());
        String line = once.readLine();
        // It may have read one byte past a carriage return.
        seek(file.position() - (once.available() - input.available()));
        return line;
    }

    public int read() throws IOException { return input.read(); }
    public int read(byte[] bytes) throws IOException { return input.read(bytes); }

    public int read(byte[] bytes, int offset, int length) throws IOException {
        return input.read(bytes, offset, length);
    }

    @Override public final void readFully(byte[] bytes) throws IOException { input.readFully(bytes); }

    @Override public final void readFully(byte[] bytes, int offset, int length) throws IOException {
        input.readFully(bytes, offset, length);
    }

    @Override public final boolean readBoolean() throws IOException { return input.readBoolean(); }
    @Override public final byte readByte() throws IOException { return input.readByte(); }
    @Override public final int readUnsignedByte() throws IOException { return input.readUnsignedByte(); }
    @Override public final short readShort() throws IOException { return input.readShort(); }
    @Override public final int readUnsignedShort() throws IOException { return input.readUnsignedShort(); }
    @Override public final char readChar() throws IOException { return input.readChar(); }
    @Override public final int readInt() throws IOException { return input.readInt(); }
    @Override public final long readLong() throws IOException { return input.readLong(); }
    @Override public final float readFloat() throws IOException { return input.readFloat(); }
    @Override public final double readDouble() throws IOException { return input.readDouble(); }
    @Override public final String readUTF() throws IOException { return input.readUTF(); }

    @Override public void write(int b) throws IOException { output.write(b); }
    @Override public void write(byte[] bytes) throws IOException { output.write(bytes); }

    @Override public void write(byte[] bytes, int offset, int length) throws IOException {
        output.write(bytes, offset, length);
    }

    @Override public final void writeBoolean(boolean value) throws IOException { output.writeBoolean(value); }
    @Override public final void writeByte(int value) throws IOException { output.writeByte(value); }
    @Override public final void writeShort(int value) throws IOException { output.writeShort(value); }
    @Override public final void writeChar(int value) throws IOException { output.writeChar(value); }
    @Override public final void writeInt(int value) throws IOException { output.writeInt(value); }
    @Override public final void writeLong(long value) throws IOException { output.writeLong(value); }
    @Override public final void writeFloat(float value) throws IOException { output.writeFloat(value); }
    @Override public final void writeDouble(double value) throws IOException { output.writeDouble(value); }
    @Override public final void writeBytes(String value) throws IOException { output.writeBytes(value); }
    @Override public final void writeChars(String value) throws IOException { output.writeChars(value); }
    @Override public final void writeUTF(String value) throws IOException { output.writeUTF(value); }
}
