package java.nio;

import seaglass.Bytes;

/** Bytes, with typed access in either byte order. Direct buffers are in the heap like the others. */
public class ByteBuffer extends Chained.OfByte implements Comparable<ByteBuffer> {
    private final byte[] array;
    private final boolean direct;
    private boolean bigEndian = true;

    ByteBuffer(byte[] array, int offset, int capacity, boolean readOnly, boolean direct) {
        super(offset, capacity, readOnly);
        this.array = array;
        this.direct = direct;
    }

    public static ByteBuffer allocateDirect(int capacity) {
        return new MappedByteBuffer(new byte[checkCapacity(capacity)], 0, capacity, false);
    }

    public static ByteBuffer wrap(byte[] array) { return new ByteBuffer(array, 0, array.length, false, false); }

    private ByteBuffer part(int start, int length, boolean frozen) {
        return direct ? new MappedByteBuffer(array, offset + start, length, frozen)
                : new ByteBuffer(array, offset + start, length, frozen, false);
    }

    private byte load(int index) { return array[offset + index]; }
    private void store(int index, byte value) { array[offset + index] = value; }
    @Override Object storage() { return array; }
    @Override public boolean isDirect() { return direct; }
    public final ByteOrder order() { return bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN; }
    public final ByteBuffer order(ByteOrder order) { bigEndian = order == ByteOrder.BIG_ENDIAN; return this; }

    public static ByteBuffer allocate(int capacity) { return wrap(new byte[checkCapacity(capacity)]); }
    public static ByteBuffer wrap(byte[] array, int start, int length) { return window(wrap(array), start, length); }
    @Override public byte[] array() { return (byte[]) exposedArray(); }
    @Override public ByteBuffer slice() { return part(position, remaining(), readOnly); }

    @Override public ByteBuffer slice(int index, int length) {
        return part(checkIndex(index, length), length, readOnly);
    }

    @Override public ByteBuffer duplicate() { return withMarks(part(0, capacity, readOnly)); }
    public ByteBuffer asReadOnlyBuffer() { return withMarks(part(0, capacity, true)); }

    public byte get() { return load(nextRead(1)); }
    public byte get(int index) { return load(checkIndex(index, 1)); }
    public ByteBuffer get(byte[] target) { return get(target, 0, target.length); }

    public ByteBuffer get(byte[] target, int start, int length) {
        return get(nextRead(start, length, target.length), target, start, length);
    }

    public ByteBuffer get(int index, byte[] target) { return get(index, target, 0, target.length); }
    public ByteBuffer put(byte value) { store(nextWrite(1), value); return this; }
    public ByteBuffer put(int index, byte value) { store(checkWrite(index, 1), value); return this; }
    public ByteBuffer put(byte[] source) { return put(source, 0, source.length); }

    public ByteBuffer put(byte[] source, int start, int length) {
        return put(nextWrite(start, length, source.length), source, start, length);
    }

    public ByteBuffer put(int index, byte[] source) { return put(index, source, 0, source.length); }
    public ByteBuffer compact() { return compacted(put(0, this, position, remaining())); }

    public ByteBuffer get(int index, byte[] target, int start, int length) {
        checkIndex(index, length);
        System.arraycopy(array, offset + index, target, start, length);
        return this;
    }

    public ByteBuffer put(int index, byte[] source, int start, int length) {
        checkWrite(index, length);
        System.arraycopy(source, start, array, offset + index, length);
        return this;
    }

    public ByteBuffer put(int index, ByteBuffer source, int start, int length) {
        source.checkIndex(start, length);
        return put(index, source.array, source.offset + start, length);
    }

    public ByteBuffer put(ByteBuffer source) {
        int length = lengthToTake(source);
        return put(nextWrite(length), source, source.nextRead(length), length);
    }

    @Override int compareAt(Buffer buffer, int i) {
        ByteBuffer other = (ByteBuffer) buffer;
        return Byte.compare(load(position + i), other.load(other.position + i));
    }

    @Override int hashAt(int index) { return load(index); }
    @Override public int compareTo(ByteBuffer other) { return compare(other); }
    public int mismatch(ByteBuffer other) { return firstDifference(other); }

    @Override public boolean equals(Object other) {
        return other instanceof ByteBuffer that && firstDifference(that) < 0;
    }

    @Override public int hashCode() { return contentHash(); }

    private short swapped(short value) { return bigEndian ? Short.reverseBytes(value) : value; }
    public short getShort() { return swapped(Bytes.getShort(array, offset + nextRead(2))); }
    public short getShort(int index) { return swapped(Bytes.getShort(array, offset + checkIndex(index, 2))); }

    public ByteBuffer putShort(short value) {
        Bytes.putShort(array, offset + nextWrite(2), swapped(value));
        return this;
    }

    public ByteBuffer putShort(int index, short value) {
        Bytes.putShort(array, offset + checkWrite(index, 2), swapped(value));
        return this;
    }

    private int swapped(int value) { return bigEndian ? Integer.reverseBytes(value) : value; }
    public int getInt() { return swapped(Bytes.getInt(array, offset + nextRead(4))); }
    public int getInt(int index) { return swapped(Bytes.getInt(array, offset + checkIndex(index, 4))); }
    public ByteBuffer putInt(int value) { Bytes.putInt(array, offset + nextWrite(4), swapped(value)); return this; }

    public ByteBuffer putInt(int index, int value) {
        Bytes.putInt(array, offset + checkWrite(index, 4), swapped(value));
        return this;
    }

    private long swapped(long value) { return bigEndian ? Long.reverseBytes(value) : value; }
    public long getLong() { return swapped(Bytes.getLong(array, offset + nextRead(8))); }
    public long getLong(int index) { return swapped(Bytes.getLong(array, offset + checkIndex(index, 8))); }
    public ByteBuffer putLong(long value) { Bytes.putLong(array, offset + nextWrite(8), swapped(value)); return this; }

    public ByteBuffer putLong(int index, long value) {
        Bytes.putLong(array, offset + checkWrite(index, 8), swapped(value));
        return this;
    }

    public char getChar() { return (char) getShort(); }
    public char getChar(int index) { return (char) getShort(index); }
    public ByteBuffer putChar(char value) { return putShort((short) value); }
    public ByteBuffer putChar(int index, char value) { return putShort(index, (short) value); }

    public float getFloat() { return Float.intBitsToFloat(getInt()); }
    public float getFloat(int index) { return Float.intBitsToFloat(getInt(index)); }
    public ByteBuffer putFloat(float value) { return putInt(Float.floatToRawIntBits(value)); }
    public ByteBuffer putFloat(int index, float value) { return putInt(index, Float.floatToRawIntBits(value)); }

    public double getDouble() { return Double.longBitsToDouble(getLong()); }
    public double getDouble(int index) { return Double.longBitsToDouble(getLong(index)); }
    public ByteBuffer putDouble(double value) { return putLong(Double.doubleToRawLongBits(value)); }
    public ByteBuffer putDouble(int index, double value) { return putLong(index, Double.doubleToRawLongBits(value)); }

    private ByteBuffer rest() { return slice().order(order()); }
    public CharBuffer asCharBuffer() { return new CharBuffer(null, rest(), 0, remaining() / 2, readOnly); }
    public ShortBuffer asShortBuffer() { return new ShortBuffer(null, rest(), 0, remaining() / 2, readOnly); }
    public IntBuffer asIntBuffer() { return new IntBuffer(null, rest(), 0, remaining() / 4, readOnly); }
    public LongBuffer asLongBuffer() { return new LongBuffer(null, rest(), 0, remaining() / 8, readOnly); }
    public FloatBuffer asFloatBuffer() { return new FloatBuffer(null, rest(), 0, remaining() / 4, readOnly); }
    public DoubleBuffer asDoubleBuffer() { return new DoubleBuffer(null, rest(), 0, remaining() / 8, readOnly); }
}
