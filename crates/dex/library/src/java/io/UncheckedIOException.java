package java.io;

import java.util.Objects;

/** Carries an {@link IOException} through code that does not declare it. */
public class UncheckedIOException extends RuntimeException {
    public UncheckedIOException(IOException cause) { super(Objects.requireNonNull(cause)); }
    public UncheckedIOException(String message, IOException cause) { super(message, Objects.requireNonNull(cause)); }

    @Override public IOException getCause() { return (IOException) super.getCause(); }
}
