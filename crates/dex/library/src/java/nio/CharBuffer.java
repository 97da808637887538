package java.nio;

import java.io.IOException;
import java.util.Objects;

/** A buffer of {@code char} values, over an array or as a view of bytes. */
public final class CharBuffer extends Chained.OfChar implements Comparable<CharBuffer>, Appendable, CharSequence,
        Readable {
    private final char[] array;
    private final ByteBuffer bytes;
    private CharSequence text;

    CharBuffer(char[] array, ByteBuffer bytes, int offset, int capacity, boolean readOnly) {
        super(offset, capacity, readOnly);
        this.array = array;
        this.bytes = bytes;
    }

    public static CharBuffer wrap(char[] array) { return new CharBuffer(array, null, 0, array.length, false); }

    private CharBuffer part(int start, int length, boolean frozen) {
        CharBuffer part = new CharBuffer(array, bytes, offset + start, length, frozen);
        part.text = text;
        return part;
    }

    private char load(int index) {
        return array != null ? array[offset + index] : text != null ? text.charAt(offset + index)
                : bytes.getChar(2 * (offset + index));
    }

    private void store(int index, char value) {
        if (array != null) array[offset + index] = value;
        else bytes.putChar(2 * (offset + index), value);
    }

    @Override Object storage() { return array; }
    @Override public boolean isDirect() { return bytes != null && bytes.isDirect(); }
    public ByteOrder order() { return bytes == null ? ByteOrder.nativeOrder() : bytes.order(); }

    public static CharBuffer allocate(int capacity) { return wrap(new char[checkCapacity(capacity)]); }
    public static CharBuffer wrap(char[] array, int start, int length) { return window(wrap(array), start, length); }
    @Override public char[] array() { return (char[]) exposedArray(); }
    @Override public CharBuffer slice() { return part(position, remaining(), readOnly); }

    @Override public CharBuffer slice(int index, int length) {
        return part(checkIndex(index, length), length, readOnly);
    }

    @Override public CharBuffer duplicate() { return withMarks(part(0, capacity, readOnly)); }
    public CharBuffer asReadOnlyBuffer() { return withMarks(part(0, capacity, true)); }

    public char get() { return load(nextRead(1)); }
    public char get(int index) { return load(checkIndex(index, 1)); }
    public CharBuffer get(char[] target) { return get(target, 0, target.length); }

    public CharBuffer get(char[] target, int start, int length) {
        return get(nextRead(start, length, target.length), target, start, length);
    }

    public CharBuffer get(int index, char[] target) { return get(index, target, 0, target.length); }
    public CharBuffer put(char value) { store(nextWrite(1), value); return this; }
    public CharBuffer put(int index, char value) { store(checkWrite(index, 1), value); return this; }
    public CharBuffer put(char[] source) { return put(source, 0, source.length); }

    public CharBuffer put(char[] source, int start, int length) {
        return put(nextWrite(start, length, source.length), source, start, length);
    }

    public CharBuffer put(int index, char[] source) { return put(index, source, 0, source.length); }
    public CharBuffer compact() { return compacted(put(0, this, position, remaining())); }

    public CharBuffer get(int index, char[] target, int start, int length) {
        checkIndex(index, length);
        if (array != null) System.arraycopy(array, offset + index, target, start, length);
        else for (int i = 0; i < length; i++) target[start + i] = load(index + i);
        return this;
    }

    public CharBuffer put(int index, char[] source, int start, int length) {
        checkWrite(index, length);
        if (array != null) System.arraycopy(source, start, array, offset + index, length);
        else for (int i = 0; i < length; i++) store(index + i, source[start + i]);
        return this;
    }

    public CharBuffer put(int index, CharBuffer source, int start, int length) {
        source.checkIndex(start, length);
        if (source.array != null) return put(index, source.array, source.offset + start, length);
        char[] copy = new char[length];
        source.get(start, copy);
        return put(index, copy);
    }

    public CharBuffer put(CharBuffer source) {
        int length = lengthToTake(source);
        return put(nextWrite(length), source, source.nextRead(length), length);
    }

    @Override int compareAt(Buffer buffer, int i) {
        CharBuffer other = (CharBuffer) buffer;
        return Character.compare(load(position + i), other.load(other.position + i));
    }

    @Override int hashAt(int index) { return load(index); }
    @Override public int compareTo(CharBuffer other) { return compare(other); }
    public int mismatch(CharBuffer other) { return firstDifference(other); }

    @Override public boolean equals(Object other) {
        return other instanceof CharBuffer that && firstDifference(that) < 0;
    }

    @Override public int hashCode() { return contentHash(); }

    public static CharBuffer wrap(CharSequence text, int start, int end) {
        return window(wrap(text), start, end - start);
    }

    public static CharBuffer wrap(CharSequence text) {
        CharBuffer buffer = new CharBuffer(null, null, 0, text.length(), true);
        buffer.text = text;
        return buffer;
    }

    public CharBuffer put(String source) { return put(source.toCharArray()); }
    public CharBuffer put(String source, int start, int end) { return put(source.substring(start, end)); }
    @Override public CharBuffer append(char c) { return put(c); }
    @Override public CharBuffer append(CharSequence source) { return put(String.valueOf(source)); }

    @Override public CharBuffer append(CharSequence source, int start, int end) {
        return put(String.valueOf(source), start, end);
    }

    @Override public int length() { return remaining(); }
    @Override public char charAt(int index) { return load(position + Objects.checkIndex(index, remaining())); }

    @Override public CharBuffer subSequence(int start, int end) {
        Objects.checkFromToIndex(start, end, remaining());
        return window(duplicate(), position + start, end - start);
    }

    @Override public int read(CharBuffer target) throws IOException {
        if (!hasRemaining()) return -1;
        int count = Math.min(remaining(), target.remaining());
        target.put(slice(nextRead(count), count));
        return count;
    }

    @Override public String toString() {
        char[] chars = new char[remaining()];
        get(position, chars);
        return new String(chars);
    }
}
