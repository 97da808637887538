package java.nio;

/** A buffer of {@code int} values, over an array or as a view of bytes. */
public final class IntBuffer extends Chained.OfInt implements Comparable<IntBuffer> {
    private final int[] array;
    private final ByteBuffer bytes;

    IntBuffer(int[] array, ByteBuffer bytes, int offset, int capacity, boolean readOnly) {
        super(offset, capacity, readOnly);
        this.array = array;
        this.bytes = bytes;
    }

    public static IntBuffer wrap(int[] array) { return new IntBuffer(array, null, 0, array.length, false); }

    private IntBuffer part(int start, int length, boolean frozen) {
        return new IntBuffer(array, bytes, offset + start, length, frozen);
    }

    private int load(int index) { return array != null ? array[offset + index] : bytes.getInt(4 * (offset + index)); }

    private void store(int index, int value) {
        if (array != null) array[offset + index] = value;
        else bytes.putInt(4 * (offset + index), value);
    }

    @Override Object storage() { return array; }
    @Override public boolean isDirect() { return bytes != null && bytes.isDirect(); }
    public ByteOrder order() { return bytes == null ? ByteOrder.nativeOrder() : bytes.order(); }

    public static IntBuffer allocate(int capacity) { return wrap(new int[checkCapacity(capacity)]); }
    public static IntBuffer wrap(int[] array, int start, int length) { return window(wrap(array), start, length); }
    @Override public int[] array() { return (int[]) exposedArray(); }
    @Override public IntBuffer slice() { return part(position, remaining(), readOnly); }

    @Override public IntBuffer slice(int index, int length) {
        return part(checkIndex(index, length), length, readOnly);
    }

    @Override public IntBuffer duplicate() { return withMarks(part(0, capacity, readOnly)); }
    public IntBuffer asReadOnlyBuffer() { return withMarks(part(0, capacity, true)); }

    public int get() { return load(nextRead(1)); }
    public int get(int index) { return load(checkIndex(index, 1)); }
    public IntBuffer get(int[] target) { return get(target, 0, target.length); }

    public IntBuffer get(int[] target, int start, int length) {
        return get(nextRead(start, length, target.length), target, start, length);
    }

    public IntBuffer get(int index, int[] target) { return get(index, target, 0, target.length); }
    public IntBuffer put(int value) { store(nextWrite(1), value); return this; }
    public IntBuffer put(int index, int value) { store(checkWrite(index, 1), value); return this; }
    public IntBuffer put(int[] source) { return put(source, 0, source.length); }

    public IntBuffer put(int[] source, int start, int length) {
        return put(nextWrite(start, length, source.length), source, start, length);
    }

    public IntBuffer put(int index, int[] source) { return put(index, source, 0, source.length); }
    public IntBuffer compact() { return compacted(put(0, this, position, remaining())); }

    public IntBuffer get(int index, int[] target, int start, int length) {
        checkIndex(index, length);
        if (array != null) System.arraycopy(array, offset + index, target, start, length);
        else for (int i = 0; i < length; i++) target[start + i] = load(index + i);
        return this;
    }

    public IntBuffer put(int index, int[] source, int start, int length) {
        checkWrite(index, length);
        if (array != null) System.arraycopy(source, start, array, offset + index, length);
        else for (int i = 0; i < length; i++) store(index + i, source[start + i]);
        return this;
    }

    public IntBuffer put(int index, IntBuffer source, int start, int length) {
        source.checkIndex(start, length);
        if (source.array != null) return put(index, source.array, source.offset + start, length);
        int[] copy = new int[length];
        source.get(start, copy);
        return put(index, copy);
    }

    public IntBuffer put(IntBuffer source) {
        int length = lengthToTake(source);
        return put(nextWrite(length), source, source.nextRead(length), length);
    }

    @Override int compareAt(Buffer buffer, int i) {
        IntBuffer other = (IntBuffer) buffer;
        return Integer.compare(load(position + i), other.load(other.position + i));
    }

    @Override int hashAt(int index) { return load(index); }
    @Override public int compareTo(IntBuffer other) { return compare(other); }
    public int mismatch(IntBuffer other) { return firstDifference(other); }

    @Override public boolean equals(Object other) {
        return other instanceof IntBuffer that && firstDifference(that) < 0;
    }

    @Override public int hashCode() { return contentHash(); }
}
