package java.nio.channels;

import java.io.Closeable;

/** A connection for input or output. */
public interface Channel extends Closeable {
    boolean isOpen();
}
