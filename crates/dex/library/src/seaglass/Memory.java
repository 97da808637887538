package seaglass;

/**
 * Atomic access to fields and array elements, all of it sequentially consistent. Nothing here is checked: the
 * object must not be null, and must have a field or element of the right type at the offset.
 */
public final class Memory {
    private static final int ELEMENTS = 16;

    private Memory() {}

    /** The offset of an instance field that {@code owner} declares. Keep it in a static final field. */
    public static native int fieldOffset(Class<?> owner, String name);

    /** The offset of an element, after a check of its index. */
    public static int elementOffset(int[] array, int index) {
        return ELEMENTS + 4 * checked(index, array.length);
    }

    public static int elementOffset(long[] array, int index) {
        return ELEMENTS + 8 * checked(index, array.length);
    }

    /** What is stored there is not checked against the array's class. */
    public static int elementOffset(Object[] array, int index) {
        return ELEMENTS + 4 * checked(index, array.length);
    }

    private static int checked(int index, int length) {
        if (index < 0 || index >= length) throw outOfBounds(index, length);
        return index;
    }

    private static RuntimeException outOfBounds(int index, int length) {
        return new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    public static native int getInt(Object object, int offset);

    public static native long getLong(Object object, int offset);

    public static native Object getReference(Object object, int offset);

    public static native void setInt(Object object, int offset, int value);

    public static native void setLong(Object object, int offset, long value);

    public static native void setReference(Object object, int offset, Object value);

    public static native boolean compareAndSetInt(Object object, int offset, int expected, int value);

    public static native boolean compareAndSetLong(Object object, int offset, long expected, long value);

    public static native boolean compareAndSetReference(Object object, int offset, Object expected, Object value);

    public static native int getAndAddInt(Object object, int offset, int amount);

    public static native long getAndAddLong(Object object, int offset, long amount);

    public static native void fence();
}
