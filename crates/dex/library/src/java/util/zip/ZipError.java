package java.util.zip;

/** A zip archive is damaged beyond use. */
public class ZipError extends InternalError {
    public ZipError(String message) { super(message); }
}
