package seaglass;

/**
 * The host's files, beneath the directories that were granted. Relative paths start at the guest's root. A negative
 * result is an error number, negated.
 */
public final class HostFiles {
    public static final int READ = 1, WRITE = 2, APPEND = 4, TRUNCATE = 8, CREATE = 16, CREATE_NEW = 32;
    public static final int FROM_START = 0, FROM_HERE = 1, FROM_END = 2;
    public static final int UNLOCKED = 0, SHARED = 1, EXCLUSIVE = 2;
    public static final int NO_ENTRY = -2, BUSY = -11, DENIED = -13, EXISTS = -17, NOT_DIRECTORY = -20, NOT_EMPTY = -39;

    /** The indices in the result of {@link #status}. */
    public static final int KIND = 0, SIZE = 1, MODIFIED = 2, WRITABLE = 3, MODE = 4, DEVICE = 5, INODE = 6;
    public static final int REGULAR = 1, DIRECTORY = 2, LINK = 3;

    private HostFiles() {}

    public static native int open(String path, int flags);
    public static native int read(int file, byte[] bytes, int offset, int length);
    public static native int write(int file, byte[] bytes, int offset, int length);
    public static native long seek(int file, long offset, int origin);
    public static native int resize(int file, long size);
    public static native int sync(int file);
    /** Does not wait: the result is {@link #BUSY} if the file is locked otherwise. */
    public static native int lock(int file, int mode);
    public static native void close(int file);

    /** Kind, size, time of change in milliseconds, whether it may be written, and so on; null if it is out of reach. */
    public static native long[] status(String path, boolean followLink);

    /** The names in a directory, sorted; null if it cannot be listed. */
    public static native String[] list(String path);
    public static native int makeDirectory(String path);
    public static native int remove(String path);
    public static native int rename(String from, String to);
    public static native int setModified(String path, long millis);
    public static native int setMode(String path, int mode);
    /** Null if it is no link within the granted directories. */
    public static native String readLink(String path);
    public static native String describe(int error);
}
