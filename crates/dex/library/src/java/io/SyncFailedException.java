package java.io;

/** A file could not be forced to its device. */
public class SyncFailedException extends IOException {
    public SyncFailedException(String message) { super(message); }
}
