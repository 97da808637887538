package seaglass;

/**
 * The host's loops over arrays, which use vector instructions. A call repays itself from {@link #WORTHWHILE} elements.
 */
public final class Bulk {
    public static final int WORTHWHILE = 96;

    private Bulk() {}

    public static native void widen(byte[] from, int start, char[] to, int at, int count);
    public static native void narrow(char[] from, int start, byte[] to, int at, int count);
    public static native boolean fitLatin1(char[] chars, int start, int count);
    public static native boolean equalInts(int[] a, int[] b);
    public static native boolean equalLongs(long[] a, long[] b);
    public static native boolean equalChars(char[] a, char[] b);

    /** Null if the bytes are malformed. */
    static native char[] decodeUtf8(byte[] bytes, int start, int count);

    /** Null if a surrogate has no partner. */
    static native byte[] encodeUtf8(char[] chars);

    /** Repeats the {@link #WORTHWHILE} elements at {@code from} up to {@code to}, by copies that double. */
    public static void spread(Object array, int from, int to) {
        for (int done = WORTHWHILE, step; done < to - from; done += step) {
            step = Math.min(Math.min(done, to - from - done), 1 << 11);
            System.arraycopy(array, from, array, from + done, step);
        }
    }
}
