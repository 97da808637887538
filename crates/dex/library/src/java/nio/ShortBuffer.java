package java.nio;

/** A buffer of {@code short} values, over an array or as a view of bytes. */
public final class ShortBuffer extends Chained.OfShort implements Comparable<ShortBuffer> {
    private final short[] array;
    private final ByteBuffer bytes;

    ShortBuffer(short[] array, ByteBuffer bytes, int offset, int capacity, boolean readOnly) {
        super(offset, capacity, readOnly);
        this.array = array;
        this.bytes = bytes;
    }

    public static ShortBuffer wrap(short[] array) { return new ShortBuffer(array, null, 0, array.length, false); }

    private ShortBuffer part(int start, int length, boolean frozen) {
        return new ShortBuffer(array, bytes, offset + start, length, frozen);
    }

    private short load(int index) {
        return array != null ? array[offset + index] : bytes.getShort(2 * (offset + index));
    }

    private void store(int index, short value) {
        if (array != null) array[offset + index] = value;
        else bytes.putShort(2 * (offset + index), value);
    }

    @Override Object storage() { return array; }
    @Override public boolean isDirect() { return bytes != null && bytes.isDirect(); }
    public ByteOrder order() { return bytes == null ? ByteOrder.nativeOrder() : bytes.order(); }

    public static ShortBuffer allocate(int capacity) { return wrap(new short[checkCapacity(capacity)]); }
    public static ShortBuffer wrap(short[] array, int start, int length) { return window(wrap(array), start, length); }
    @Override public short[] array() { return (short[]) exposedArray(); }
    @Override public ShortBuffer slice() { return part(position, remaining(), readOnly); }

    @Override public ShortBuffer slice(int index, int length) {
        return part(checkIndex(index, length), length, readOnly);
    }

    @Override public ShortBuffer duplicate() { return withMarks(part(0, capacity, readOnly)); }
    public ShortBuffer asReadOnlyBuffer() { return withMarks(part(0, capacity, true)); }

    public short get() { return load(nextRead(1)); }
    public short get(int index) { return load(checkIndex(index, 1)); }
    public ShortBuffer get(short[] target) { return get(target, 0, target.length); }

    public ShortBuffer get(short[] target, int start, int length) {
        return get(nextRead(start, length, target.length), target, start, length);
    }

    public ShortBuffer get(int index, short[] target) { return get(index, target, 0, target.length); }
    public ShortBuffer put(short value) { store(nextWrite(1), value); return this; }
    public ShortBuffer put(int index, short value) { store(checkWrite(index, 1), value); return this; }
    public ShortBuffer put(short[] source) { return put(source, 0, source.length); }

    public ShortBuffer put(short[] source, int start, int length) {
        return put(nextWrite(start, length, source.length), source, start, length);
    }

    public ShortBuffer put(int index, short[] source) { return put(index, source, 0, source.length); }
    public ShortBuffer compact() { return compacted(put(0, this, position, remaining())); }

    public ShortBuffer get(int index, short[] target, int start, int length) {
        checkIndex(index, length);
        if (array != null) System.arraycopy(array, offset + index, target, start, length);
        else for (int i = 0; i < length; i++) target[start + i] = load(index + i);
        return this;
    }

    public ShortBuffer put(int index, short[] source, int start, int length) {
        checkWrite(index, length);
        if (array != null) System.arraycopy(source, start, array, offset + index, length);
        else for (int i = 0; i < length; i++) store(index + i, source[start + i]);
        return this;
    }

    public ShortBuffer put(int index, ShortBuffer source, int start, int length) {
        source.checkIndex(start, length);
        if (source.array != null) return put(index, source.array, source.offset + start, length);
        short[] copy = new short[length];
        source.get(start, copy);
        return put(index, copy);
    }

    public ShortBuffer put(ShortBuffer source) {
        int length = lengthToTake(source);
        return put(nextWrite(length), source, source.nextRead(length), length);
    }

    @Override int compareAt(Buffer buffer, int i) {
        ShortBuffer other = (ShortBuffer) buffer;
        return Short.compare(load(position + i), other.load(other.position + i));
    }

    @Override int hashAt(int index) { return load(index); }
    @Override public int compareTo(ShortBuffer other) { return compare(other); }
    public int mismatch(ShortBuffer other) { return firstDifference(other); }

    @Override public boolean equals(Object other) {
        return other instanceof ShortBuffer that && firstDifference(that) < 0;
    }

    @Override public int hashCode() { return contentHash(); }
}
