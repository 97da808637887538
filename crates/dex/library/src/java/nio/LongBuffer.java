package java.nio;

/** A buffer of {@code long} values, over an array or as a view of bytes. */
public final class LongBuffer extends Chained.OfLong implements Comparable<LongBuffer> {
    private final long[] array;
    private final ByteBuffer bytes;

    LongBuffer(long[] array, ByteBuffer bytes, int offset, int capacity, boolean readOnly) {
        super(offset, capacity, readOnly);
        this.array = array;
        this.bytes = bytes;
    }

    public static LongBuffer wrap(long[] array) { return new LongBuffer(array, null, 0, array.length, false); }

    private LongBuffer part(int start, int length, boolean frozen) {
        return new LongBuffer(array, bytes, offset + start, length, frozen);
    }

    private long load(int index) { return array != null ? array[offset + index] : bytes.getLong(8 * (offset + index)); }

    private void store(int index, long value) {
        if (array != null) array[offset + index] = value;
        else bytes.putLong(8 * (offset + index), value);
    }

    @Override Object storage() { return array; }
    @Override public boolean isDirect() { return bytes != null && bytes.isDirect(); }
    public ByteOrder order() { return bytes == null ? ByteOrder.nativeOrder() : bytes.order(); }

    public static LongBuffer allocate(int capacity) { return wrap(new long[checkCapacity(capacity)]); }
    public static LongBuffer wrap(long[] array, int start, int length) { return window(wrap(array), start, length); }
    @Override public long[] array() { return (long[]) exposedArray(); }
    @Override public LongBuffer slice() { return part(position, remaining(), readOnly); }

    @Override public LongBuffer slice(int index, int length) {
        return part(checkIndex(index, length), length, readOnly);
    }

    @Override public LongBuffer duplicate() { return withMarks(part(0, capacity, readOnly)); }
    public LongBuffer asReadOnlyBuffer() { return withMarks(part(0, capacity, true)); }

    public long get() { return load(nextRead(1)); }
    public long get(int index) { return load(checkIndex(index, 1)); }
    public LongBuffer get(long[] target) { return get(target, 0, target.length); }

    public LongBuffer get(long[] target, int start, int length) {
        return get(nextRead(start, length, target.length), target, start, length);
    }

    public LongBuffer get(int index, long[] target) { return get(index, target, 0, target.length); }
    public LongBuffer put(long value) { store(nextWrite(1), value); return this; }
    public LongBuffer put(int index, long value) { store(checkWrite(index, 1), value); return this; }
    public LongBuffer put(long[] source) { return put(source, 0, source.length); }

    public LongBuffer put(long[] source, int start, int length) {
        return put(nextWrite(start, length, source.length), source, start, length);
    }

    public LongBuffer put(int index, long[] source) { return put(index, source, 0, source.length); }
    public LongBuffer compact() { return compacted(put(0, this, position, remaining())); }

    public LongBuffer get(int index, long[] target, int start, int length) {
        checkIndex(index, length);
        if (array != null) System.arraycopy(array, offset + index, target, start, length);
        else for (int i = 0; i < length; i++) target[start + i] = load(index + i);
        return this;
    }

    public LongBuffer put(int index, long[] source, int start, int length) {
        checkWrite(index, length);
        if (array != null) System.arraycopy(source, start, array, offset + index, length);
        else for (int i = 0; i < length; i++) store(index + i, source[start + i]);
        return this;
    }

    public LongBuffer put(int index, LongBuffer source, int start, int length) {
        source.checkIndex(start, length);
        if (source.array != null) return put(index, source.array, source.offset + start, length);
        long[] copy = new long[length];
        source.get(start, copy);
        return put(index, copy);
    }

    public LongBuffer put(LongBuffer source) {
        int length = lengthToTake(source);
        return put(nextWrite(length), source, source.nextRead(length), length);
    }

    @Override int compareAt(Buffer buffer, int i) {
        LongBuffer other = (LongBuffer) buffer;
        return Long.compare(load(position + i), other.load(other.position + i));
    }

    @Override int hashAt(int index) { return (int) load(index); }
    @Override public int compareTo(LongBuffer other) { return compare(other); }
    public int mismatch(LongBuffer other) { return firstDifference(other); }

    @Override public boolean equals(Object other) {
        return other instanceof LongBuffer that && firstDifference(that) < 0;
    }

    @Override public int hashCode() { return contentHash(); }
}
