package java.nio;

/** A buffer of {@code float} values, over an array or as a view of bytes. */
public final class FloatBuffer extends Chained.OfFloat implements Comparable<FloatBuffer> {
    private final float[] array;
    private final ByteBuffer bytes;

    FloatBuffer(float[] array, ByteBuffer bytes, int offset, int capacity, boolean readOnly) {
        super(offset, capacity, readOnly);
        this.array = array;
        this.bytes = bytes;
    }

    public static FloatBuffer wrap(float[] array) { return new FloatBuffer(array, null, 0, array.length, false); }

    private FloatBuffer part(int start, int length, boolean frozen) {
        return new FloatBuffer(array, bytes, offset + start, length, frozen);
    }

    private float load(int index) {
        return array != null ? array[offset + index] : bytes.getFloat(4 * (offset + index));
    }

    private void store(int index, float value) {
        if (array != null) array[offset + index] = value;
        else bytes.putFloat(4 * (offset + index), value);
    }

    @Override Object storage() { return array; }
    @Override public boolean isDirect() { return bytes != null && bytes.isDirect(); }
    public ByteOrder order() { return bytes == null ? ByteOrder.nativeOrder() : bytes.order(); }

    public static FloatBuffer allocate(int capacity) { return wrap(new float[checkCapacity(capacity)]); }
    public static FloatBuffer wrap(float[] array, int start, int length) { return window(wrap(array), start, length); }
    @Override public float[] array() { return (float[]) exposedArray(); }
    @Override public FloatBuffer slice() { return part(position, remaining(), readOnly); }

    @Override public FloatBuffer slice(int index, int length) {
        return part(checkIndex(index, length), length, readOnly);
    }

    @Override public FloatBuffer duplicate() { return withMarks(part(0, capacity, readOnly)); }
    public FloatBuffer asReadOnlyBuffer() { return withMarks(part(0, capacity, true)); }

    public float get() { return load(nextRead(1)); }
    public float get(int index) { return load(checkIndex(index, 1)); }
    public FloatBuffer get(float[] target) { return get(target, 0, target.length); }

    public FloatBuffer get(float[] target, int start, int length) {
        return get(nextRead(start, length, target.length), target, start, length);
    }

    public FloatBuffer get(int index, float[] target) { return get(index, target, 0, target.length); }
    public FloatBuffer put(float value) { store(nextWrite(1), value); return this; }
    public FloatBuffer put(int index, float value) { store(checkWrite(index, 1), value); return this; }
    public FloatBuffer put(float[] source) { return put(source, 0, source.length); }

    public FloatBuffer put(float[] source, int start, int length) {
        return put(nextWrite(start, length, source.length), source, start, length);
    }

    public FloatBuffer put(int index, float[] source) { return put(index, source, 0, source.length); }
    public FloatBuffer compact() { return compacted(put(0, this, position, remaining())); }

    public FloatBuffer get(int index, float[] target, int start, int length) {
        checkIndex(index, length);
        if (array != null) System.arraycopy(array, offset + index, target, start, length);
        else for (int i = 0; i < length; i++) target[start + i] = load(index + i);
        return this;
    }

    public FloatBuffer put(int index, float[] source, int start, int length) {
        checkWrite(index, length);
        if (array != null) System.arraycopy(source, start, array, offset + index, length);
        else for (int i = 0; i < length; i++) store(index + i, source[start + i]);
        return this;
    }

    public FloatBuffer put(int index, FloatBuffer source, int start, int length) {
        source.checkIndex(start, length);
        if (source.array != null) return put(index, source.array, source.offset + start, length);
        float[] copy = new float[length];
        source.get(start, copy);
        return put(index, copy);
    }

    public FloatBuffer put(FloatBuffer source) {
        int length = lengthToTake(source);
        return put(nextWrite(length), source, source.nextRead(length), length);
    }

    @Override int compareAt(Buffer buffer, int i) {
        FloatBuffer other = (FloatBuffer) buffer;
        return load(position + i) == other.load(other.position + i) ? 0
                : Float.compare(load(position + i), other.load(other.position + i));
    }

    @Override int hashAt(int index) { return (int) load(index); }
    @Override public int compareTo(FloatBuffer other) { return compare(other); }
    public int mismatch(FloatBuffer other) { return firstDifference(other); }

    @Override public boolean equals(Object other) {
        return other instanceof FloatBuffer that && firstDifference(that) < 0;
    }

    @Override public int hashCode() { return contentHash(); }
}
