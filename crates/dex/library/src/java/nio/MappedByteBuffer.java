package java.nio;

/** A direct buffer, or the contents of a file as they were when it was mapped. */
public final class MappedByteBuffer extends ByteBuffer {
    MappedByteBuffer(byte[] array, int offset, int capacity, boolean readOnly) {
        super(array, offset, capacity, readOnly, true);
    }

    public boolean isLoaded() { return true; }
    public MappedByteBuffer load() { return this; }
    @Override public MappedByteBuffer duplicate() { return (MappedByteBuffer) super.duplicate(); }
    @Override public MappedByteBuffer slice() { return (MappedByteBuffer) super.slice(); }
}
