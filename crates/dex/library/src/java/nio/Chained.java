package java.nio;

/**
 * The overrides that narrow the result of Buffer's methods. They cannot be in the buffers themselves: D8 turns a call
 * of {@code ByteBuffer.flip()} into one of its bridge method, even within that bridge.
 */
final class Chained {
    private Chained() {}

    abstract static class OfByte extends Buffer {
        OfByte(int offset, int capacity, boolean readOnly) { super(offset, capacity, readOnly); }

        @Override public ByteBuffer position(int index) { return (ByteBuffer) super.position(index); }
        @Override public ByteBuffer limit(int index) { return (ByteBuffer) super.limit(index); }
        @Override public ByteBuffer mark() { return (ByteBuffer) super.mark(); }
        @Override public ByteBuffer reset() { return (ByteBuffer) super.reset(); }
        @Override public ByteBuffer clear() { return (ByteBuffer) super.clear(); }
        @Override public ByteBuffer flip() { return (ByteBuffer) super.flip(); }
        @Override public ByteBuffer rewind() { return (ByteBuffer) super.rewind(); }
    }

    abstract static class OfChar extends Buffer {
        OfChar(int offset, int capacity, boolean readOnly) { super(offset, capacity, readOnly); }

        @Override public CharBuffer position(int index) { return (CharBuffer) super.position(index); }
        @Override public CharBuffer limit(int index) { return (CharBuffer) super.limit(index); }
        @Override public CharBuffer mark() { return (CharBuffer) super.mark(); }
        @Override public CharBuffer reset() { return (CharBuffer) super.reset(); }
        @Override public CharBuffer clear() { return (CharBuffer) super.clear(); }
        @Override public CharBuffer flip() { return (CharBuffer) super.flip(); }
        @Override public CharBuffer rewind() { return (CharBuffer) super.rewind(); }
    }

    abstract static class OfShort extends Buffer {
        OfShort(int offset, int capacity, boolean readOnly) { super(offset, capacity, readOnly); }

        @Override public ShortBuffer position(int index) { return (ShortBuffer) super.position(index); }
        @Override public ShortBuffer limit(int index) { return (ShortBuffer) super.limit(index); }
        @Override public ShortBuffer mark() { return (ShortBuffer) super.mark(); }
        @Override public ShortBuffer reset() { return (ShortBuffer) super.reset(); }
        @Override public ShortBuffer clear() { return (ShortBuffer) super.clear(); }
        @Override public ShortBuffer flip() { return (ShortBuffer) super.flip(); }
        @Override public ShortBuffer rewind() { return (ShortBuffer) super.rewind(); }
    }

    abstract static class OfInt extends Buffer {
        OfInt(int offset, int capacity, boolean readOnly) { super(offset, capacity, readOnly); }

        @Override public IntBuffer position(int index) { return (IntBuffer) super.position(index); }
        @Override public IntBuffer limit(int index) { return (IntBuffer) super.limit(index); }
        @Override public IntBuffer mark() { return (IntBuffer) super.mark(); }
        @Override public IntBuffer reset() { return (IntBuffer) super.reset(); }
        @Override public IntBuffer clear() { return (IntBuffer) super.clear(); }
        @Override public IntBuffer flip() { return (IntBuffer) super.flip(); }
        @Override public IntBuffer rewind() { return (IntBuffer) super.rewind(); }
    }

    abstract static class OfLong extends Buffer {
        OfLong(int offset, int capacity, boolean readOnly) { super(offset, capacity, readOnly); }

        @Override public LongBuffer position(int index) { return (LongBuffer) super.position(index); }
        @Override public LongBuffer limit(int index) { return (LongBuffer) super.limit(index); }
        @Override public LongBuffer mark() { return (LongBuffer) super.mark(); }
        @Override public LongBuffer reset() { return (LongBuffer) super.reset(); }
        @Override public LongBuffer clear() { return (LongBuffer) super.clear(); }
        @Override public LongBuffer flip() { return (LongBuffer) super.flip(); }
        @Override public LongBuffer rewind() { return (LongBuffer) super.rewind(); }
    }

    abstract static class OfFloat extends Buffer {
        OfFloat(int offset, int capacity, boolean readOnly) { super(offset, capacity, readOnly); }

        @Override public FloatBuffer position(int index) { return (FloatBuffer) super.position(index); }
        @Override public FloatBuffer limit(int index) { return (FloatBuffer) super.limit(index); }
        @Override public FloatBuffer mark() { return (FloatBuffer) super.mark(); }
        @Override public FloatBuffer reset() { return (FloatBuffer) super.reset(); }
        @Override public FloatBuffer clear() { return (FloatBuffer) super.clear(); }
        @Override public FloatBuffer flip() { return (FloatBuffer) super.flip(); }
        @Override public FloatBuffer rewind() { return (FloatBuffer) super.rewind(); }
    }

    abstract static class OfDouble extends Buffer {
        OfDouble(int offset, int capacity, boolean readOnly) { super(offset, capacity, readOnly); }

        @Override public DoubleBuffer position(int index) { return (DoubleBuffer) super.position(index); }
        @Override public DoubleBuffer limit(int index) { return (DoubleBuffer) super.limit(index); }
        @Override public DoubleBuffer mark() { return (DoubleBuffer) super.mark(); }
        @Override public DoubleBuffer reset() { return (DoubleBuffer) super.reset(); }
        @Override public DoubleBuffer clear() { return (DoubleBuffer) super.clear(); }
        @Override public DoubleBuffer flip() { return (DoubleBuffer) super.flip(); }
        @Override public DoubleBuffer rewind() { return (DoubleBuffer) super.rewind(); }
    }
}
