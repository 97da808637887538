package java.io;

import seaglass.Bytes;

/** Reads primitive values from another stream. */
public class DataInputStream extends FilterInputStream implements DataInput {
    private final byte[] scratch = new byte[8];

    public DataInputStream(InputStream in) { super(in); }

    @Override public final void readFully(byte[] bytes) throws IOException { readFully(bytes, 0, bytes.length); }

    @Override public final void readFully(byte[] bytes, int offset, int length) throws IOException {
        if (readNBytes(bytes, offset, length) < length) throw new EOFException();
    }

    @Override public final int skipBytes(int count) throws IOException {
        int total = 0;
        for (long step; total < count && (step = in.skip(count - total)) > 0; ) total += step;
        return total;
    }

    @Override public final int readUnsignedByte() throws IOException {
        int b = in.read();
        if (b < 0) throw new EOFException();
        return b;
    }

    private long readNumber(int size) throws IOException {
        readFully(scratch, 8 - size, size);
        return Long.reverseBytes(Bytes.getLong(scratch, 0));
    }

    @Override public final boolean readBoolean() throws IOException { return readUnsignedByte() != 0; }
    @Override public final byte readByte() throws IOException { return (byte) readUnsignedByte(); }
    @Override public final short readShort() throws IOException { return (short) readNumber(2); }
    @Override public final int readUnsignedShort() throws IOException { return readChar(); }
    @Override public final char readChar() throws IOException { return (char) readNumber(2); }
    @Override public final int readInt() throws IOException { return (int) readNumber(4); }
    @Override public final long readLong() throws IOException { return readNumber(8); }
    @Override public final float readFloat() throws IOException { return Float.intBitsToFloat(readInt()); }
    @Override public final double readDouble() throws IOException { return Double.longBitsToDouble(readLong()); }
    @Override public final String readUTF() throws IOException { return readUTF(this); }

    public static final String readUTF(DataInput in) throws IOException {
        byte[] bytes = new byte[in.readUnsignedShort()];
        in.readFully(bytes);
        return ModifiedUtf8.decode(bytes);
    }

    @Deprecated @Override public final String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        int b;
        while ((b = in.read()) >= 0 && b != '\n' && b != '\r') line.append((char) b);
        if (b < 0 && line.length() == 0) return null;
        if (b == '\r' && (b = in.read()) >= 0 && b != '\n') {
            if (!(in instanceof PushbackInputStream)) in = new PushbackInputStream(in);
            ((PushbackInputStream) in).unread(b);
        }
        return line.toString();
    }
}
