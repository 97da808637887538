package seaglass;

/** What the library asks of the machine: clocks, streams, resources, threads and the heap. */
public final class Machine {
    public static final int OUTPUT = 1;
    public static final int ERROR = 2;
    /** A time to wait that never passes. */
    public static final long FOREVER = Long.MAX_VALUE;

    private Machine() {}

    public static native long nanoTime();

    /** Nanoseconds since the start of 1970. */
    public static native long currentTimeNanos();

    /** Writes to {@link #OUTPUT} or {@link #ERROR} with no buffering, and says whether that worked. */
    public static native boolean write(int stream, byte[] bytes, int offset, int length);

    /** Reads standard input. Gives the count, -1 at its end, or -2 if reading failed. */
    public static native int read(byte[] bytes, int offset, int length);

    /** The {@code skip + 1}th file of this name (no leading slash) in the class path's archives, or null. */
    public static native byte[] resource(String name, int skip);

    /** The environment variables that were granted: a name, its value, the next name, and so on. */
    public static native String[] environment();

    /** Stops every thread at once. It does not return. */
    public static native void halt(int status);

    public static native int availableProcessors();

    public static native long maxMemory();

    public static native long usedMemory();

    public static native void collect();

    public static native boolean isInitialized(Class<?> type);

    /** Does nothing, but the compiler cannot know that. */
    public static native void keepAlive(Object object);

    public static native int identityHashCode(Object object);

    /** The one string with these contents that literals share. */
    public static native String intern(String string);

    /** An array of the same class as {@code like}. */
    public static native <T> T[] newArrayLike(T[] like, int length);

    /** The class of the method that called the one which asks, or null if the host did. */
    public static native Class<?> callerClass();

    /** The same, one frame further out. */
    public static native Class<?> callerOfCallerClass();

    /** The class of the innermost method that is not the library's, or null. */
    public static native Class<?> guestCaller();

    /** Sleeps until {@link #wake} or for about this long. It may also return for no reason. */
    public static native void sleep(long nanos);

    /** Ends the current or the next sleep of the thread with this number. */
    public static native void wake(int thread);

    /** Throws a checked exception that the caller does not declare. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
