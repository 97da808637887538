package java.nio;

/** A direct buffer, or the contents of a file as they were when it was mapped. */
public final class MappedByteBuffer extends ByteBuffer {
    MappedByteBuffer(byte[] array, int offset, int capacity, boolean readOnly) { super(array, offset, capacity, readOnly, true); }

    public boolean isLoaded() { return true; }
    public MappedByteBuffer load() { return this; }
    @Override public MappedByteBuffer position(int index) { super.position(index); return this; }
    @Override public MappedByteBuffer limit(int index) { super.limit(index); return this; }
    @Override public MappedByteBuffer clear() { super.clear(); return this; }
    @Override public MappedByteBuffer flip() { super.flip(); return this; }
    @Override public MappedByteBuffer rewind() { super.rewind(); return this; }
    @Override public MappedByteBuffer duplicate() { return (MappedByteBuffer) super.duplicate(); }
    @Override public MappedByteBuffer slice() { return (MappedByteBuffer) super.slice(); }
}
