package java.nio.file;

/** A link leads to a directory that holds it. */
public class FileSystemLoopException extends FileSystemException {
    public FileSystemLoopException(String file) { super(file); }
}
