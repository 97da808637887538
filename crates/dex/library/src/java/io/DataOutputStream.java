package java.io;

import seaglass.Bytes;

/** Writes primitive values to another stream. */
public class DataOutputStream extends FilterOutputStream implements DataOutput {
    protected int written;
    private final byte[] scratch = new byte[8];

    public DataOutputStream(OutputStream out) { super(out); }

    private void count(int length) { written = (int) Math.min((long) written + length, Integer.MAX_VALUE); }

    private void emit(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        count(length);
    }

    private void writeNumber(long value, int size) throws IOException {
        Bytes.putLong(scratch, 0, Long.reverseBytes(value));
        emit(scratch, 8 - size, size);
    }

    @Override public final void writeByte(int value) throws IOException {
        out.write(value);
        count(1);
    }

    public final int size() { return written; }
    @Override public synchronized void write(int b) throws IOException { writeByte(b); }

    @Override public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        emit(bytes, offset, length);
    }

    @Override public final void writeBoolean(boolean value) throws IOException { writeByte(value ? 1 : 0); }
    @Override public final void writeShort(int value) throws IOException { writeNumber(value, 2); }
    @Override public final void writeChar(int value) throws IOException { writeNumber(value, 2); }
    @Override public final void writeInt(int value) throws IOException { writeNumber(value, 4); }
    @Override public final void writeLong(long value) throws IOException { writeNumber(value, 8); }
    @Override public final void writeFloat(float value) throws IOException { writeInt(Float.floatToIntBits(value)); }

    @Override public final void writeDouble(double value) throws IOException {
        writeLong(Double.doubleToLongBits(value));
    }

    @Override public final void writeBytes(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) writeByte(text.charAt(i));
    }

    @Override public final void writeChars(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) writeChar(text.charAt(i));
    }

    @Override public final void writeUTF(String text) throws IOException {
        byte[] bytes = ModifiedUtf8.encode(text);
        if (bytes.length > 0xffff) {
            throw new UTFDataFormatException("encoded string too long: " + bytes.length + " bytes");
        }
        writeShort(bytes.length);
        emit(bytes, 0, bytes.length);
    }
}
