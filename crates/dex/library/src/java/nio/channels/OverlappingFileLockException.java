package java.nio.channels;

/** A channel holds a lock on that part of the file already. */
public class OverlappingFileLockException extends IllegalStateException {
    public OverlappingFileLockException() {}
}
