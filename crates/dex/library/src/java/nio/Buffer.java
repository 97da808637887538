package java.nio;

import java.util.Objects;

/** The mark, position, limit and capacity of a buffer, in that order of size; and the checks that all buffers make. */
public abstract class Buffer {
    /** Where index zero is in the storage. */
    final int offset;
    final int capacity;
    final boolean readOnly;
    int position;
    private int limit;
    private int mark = -1;

    Buffer(int offset, int capacity, boolean readOnly) {
        this.offset = offset;
        this.capacity = limit = capacity;
        this.readOnly = readOnly;
    }

    /** The array behind the buffer, or null for a view. */
    abstract Object storage();
    /** Compares the elements that are {@code i} past the position of each buffer. */
    abstract int compareAt(Buffer other, int i);
    abstract int hashAt(int index);
    public abstract Object array();
    public abstract boolean isDirect();
    public abstract Buffer slice();
    public abstract Buffer slice(int index, int length);
    public abstract Buffer duplicate();

    public final int capacity() { return capacity; }
    public final int position() { return position; }
    public final int limit() { return limit; }
    public final int remaining() { return limit - position; }
    public final boolean hasRemaining() { return position < limit; }
    public boolean isReadOnly() { return readOnly; }
    public boolean hasArray() { return storage() != null && !readOnly && !isDirect(); }
    public Buffer mark() { mark = position; return this; }
    public Buffer clear() { return restart(capacity); }
    public Buffer flip() { return restart(position); }
    public Buffer rewind() { return restart(limit); }

    private Buffer restart(int newLimit) {
        limit = newLimit;
        position = 0;
        mark = -1;
        return this;
    }

    public Buffer reset() {
        if (mark < 0) throw new InvalidMarkException();
        position = mark;
        return this;
    }

    public Buffer position(int index) {
        if (index < 0 || index > limit) throw outside("newPosition", index, "limit", limit);
        if (mark > index) mark = -1;
        position = index;
        return this;
    }

    public Buffer limit(int index) {
        if (index < 0 || index > capacity) throw outside("newLimit", index, "capacity", capacity);
        if (mark > index) mark = -1;
        position = Math.min(position, index);
        limit = index;
        return this;
    }

    public int arrayOffset() {
        exposedArray();
        return offset;
    }

    final Object exposedArray() {
        if (storage() == null || isDirect()) throw new UnsupportedOperationException();
        if (readOnly) throw new ReadOnlyBufferException();
        return storage();
    }

    private static IllegalArgumentException outside(String name, int value, String boundName, int bound) {
        return new IllegalArgumentException(
            value < 0 ? name + " < 0: (" + value + " < 0)"
                    : name + " > " + boundName + ": (" + value + " > " + bound + ")");
    }

    static int checkCapacity(int capacity) {
        if (capacity < 0) throw outside("capacity", capacity, "", 0);
        return capacity;
    }

    static <B extends Buffer> B window(B buffer, int start, int length) {
        Objects.checkFromIndexSize(start, length, buffer.capacity);
        buffer.limit(start + length).position(start);
        return buffer;
    }

    /** Finishes a compaction, whose elements have moved already. */
    static <B extends Buffer> B compacted(B buffer) {
        int kept = buffer.remaining();
        buffer.clear().position(kept);
        return buffer;
    }

    final <B extends Buffer> B withMarks(B copy) {
        Buffer target = copy;
        target.mark = mark;
        target.position = position;
        target.limit = limit;
        return copy;
    }

    /** Moves past elements to read, and gives the index of the first. */
    final int nextRead(int count) {
        int index = position;
        if (count > limit - index) throw new BufferUnderflowException();
        position = index + count;
        return index;
    }

    final int nextWrite(int count) {
        if (readOnly) throw new ReadOnlyBufferException();
        int index = position;
        if (count > limit - index) throw new BufferOverflowException();
        position = index + count;
        return index;
    }

    final int nextRead(int start, int count, int arrayLength) {
        Objects.checkFromIndexSize(start, count, arrayLength);
        return nextRead(count);
    }

    final int nextWrite(int start, int count, int arrayLength) {
        Objects.checkFromIndexSize(start, count, arrayLength);
        return nextWrite(count);
    }

    final int lengthToTake(Buffer source) {
        if (source == this) throw new IllegalArgumentException("The source buffer is this buffer");
        return source.remaining();
    }

    final int checkIndex(int index, int count) {
        if ((index | count) < 0 || count > limit - index) throw new IndexOutOfBoundsException();
        return index;
    }

    final int checkWrite(int index, int count) {
        if (readOnly) throw new ReadOnlyBufferException();
        return checkIndex(index, count);
    }

    final int firstDifference(Buffer other) {
        int shared = Math.min(remaining(), other.remaining());
        for (int i = 0; i < shared; i++) {
            if (compareAt(other, i) != 0) return i;
        }
        return remaining() == other.remaining() ? -1 : shared;
    }

    final int compare(Buffer other) {
        int i = firstDifference(other);
        return i >= 0 && i < Math.min(remaining(), other.remaining()) ? compareAt(other, i)
                : remaining() - other.remaining();
    }

    final int contentHash() {
        int hash = 1;
        for (int i = limit - 1; i >= position; i--) hash = 31 * hash + hashAt(i);
        return hash;
    }

    @Override public String toString() {
        String kind = getClass().getSimpleName().replace("Mapped", "");
        return "java.nio." + (isDirect() ? "Direct" : "Heap") + kind + (readOnly ? "R" : "")
            + "[pos=" + position + " lim=" + limit + " cap=" + capacity + "]";
    }
}
