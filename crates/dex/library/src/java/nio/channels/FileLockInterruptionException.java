package java.nio.channels;

import java.io.IOException;

/** A thread was interrupted as it waited for a lock on a file. */
public class FileLockInterruptionException extends IOException {
    public FileLockInterruptionException() {}
}
