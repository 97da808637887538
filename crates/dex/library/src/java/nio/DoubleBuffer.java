package java.nio;

/** A buffer of {@code double} values, over an array or as a view of bytes. */
public final class DoubleBuffer extends Chained.OfDouble implements Comparable<DoubleBuffer> {
    private final double[] array;
    private final ByteBuffer bytes;

    DoubleBuffer(double[] array, ByteBuffer bytes, int offset, int capacity, boolean readOnly) {
        super(offset, capacity, readOnly);
        this.array = array;
        this.bytes = bytes;
    }

    public static DoubleBuffer wrap(double[] array) { return new DoubleBuffer(array, null, 0, array.length, false); }

    private DoubleBuffer part(int start, int length, boolean frozen) {
        return new DoubleBuffer(array, bytes, offset + start, length, frozen);
    }

    private double load(int index) {
        return array != null ? array[offset + index] : bytes.getDouble(8 * (offset + index));
    }

    private void store(int index, double value) {
        if (array != null) array[offset + index] = value;
        else bytes.putDouble(8 * (offset + index), value);
    }

    @Override Object storage() { return array; }
    @Override public boolean isDirect() { return bytes != null && bytes.isDirect(); }
    public ByteOrder order() { return bytes == null ? ByteOrder.nativeOrder() : bytes.order(); }

    public static DoubleBuffer allocate(int capacity) { return wrap(new double[checkCapacity(capacity)]); }

    public static DoubleBuffer wrap(double[] array, int start, int length) {
        return window(wrap(array), start, length);
    }

    @Override public double[] array() { return (double[]) exposedArray(); }
    @Override public DoubleBuffer slice() { return part(position, remaining(), readOnly); }

    @Override public DoubleBuffer slice(int index, int length) {
        return part(checkIndex(index, length), length, readOnly);
    }

    @Override public DoubleBuffer duplicate() { return withMarks(part(0, capacity, readOnly)); }
    public DoubleBuffer asReadOnlyBuffer() { return withMarks(part(0, capacity, true)); }

    public double get() { return load(nextRead(1)); }
    public double get(int index) { return load(checkIndex(index, 1)); }
    public DoubleBuffer get(double[] target) { return get(target, 0, target.length); }

    public DoubleBuffer get(double[] target, int start, int length) {
        return get(nextRead(start, length, target.length), target, start, length);
    }

    public DoubleBuffer get(int index, double[] target) { return get(index, target, 0, target.length); }
    public DoubleBuffer put(double value) { store(nextWrite(1), value); return this; }
    public DoubleBuffer put(int index, double value) { store(checkWrite(index, 1), value); return this; }
    public DoubleBuffer put(double[] source) { return put(source, 0, source.length); }

    public DoubleBuffer put(double[] source, int start, int length) {
        return put(nextWrite(start, length, source.length), source, start, length);
    }

    public DoubleBuffer put(int index, double[] source) { return put(index, source, 0, source.length); }
    public DoubleBuffer compact() { return compacted(put(0, this, position, remaining())); }

    public DoubleBuffer get(int index, double[] target, int start, int length) {
        checkIndex(index, length);
        if (array != null) System.arraycopy(array, offset + index, target, start, length);
        else for (int i = 0; i < length; i++) target[start + i] = load(index + i);
        return this;
    }

    public DoubleBuffer put(int index, double[] source, int start, int length) {
        checkWrite(index, length);
        if (array != null) System.arraycopy(source, start, array, offset + index, length);
        else for (int i = 0; i < length; i++) store(index + i, source[start + i]);
        return this;
    }

    public DoubleBuffer put(int index, DoubleBuffer source, int start, int length) {
        source.checkIndex(start, length);
        if (source.array != null) return put(index, source.array, source.offset + start, length);
        double[] copy = new double[length];
        source.get(start, copy);
        return put(index, copy);
    }

    public DoubleBuffer put(DoubleBuffer source) {
        int length = lengthToTake(source);
        return put(nextWrite(length), source, source.nextRead(length), length);
    }

    @Override int compareAt(Buffer buffer, int i) {
        DoubleBuffer other = (DoubleBuffer) buffer;
        return load(position + i) == other.load(other.position + i) ? 0
                : Double.compare(load(position + i), other.load(other.position + i));
    }

    @Override int hashAt(int index) { return (int) load(index); }
    @Override public int compareTo(DoubleBuffer other) { return compare(other); }
    public int mismatch(DoubleBuffer other) { return firstDifference(other); }

    @Override public boolean equals(Object other) {
        return other instanceof DoubleBuffer that && firstDifference(that) < 0;
    }

    @Override public int hashCode() { return contentHash(); }
}
