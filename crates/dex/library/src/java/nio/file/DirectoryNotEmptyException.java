package java.nio.file;

/** A directory still has entries. */
public class DirectoryNotEmptyException extends FileSystemException {
    public DirectoryNotEmptyException(String directory) { super(directory); }
}
