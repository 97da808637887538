package java.nio.file;

import java.io.Closeable;
import java.util.Set;

/** A tree of files. */
public abstract class FileSystem implements Closeable {
    protected FileSystem() {}

    public abstract boolean isOpen();
    public abstract boolean isReadOnly();
    public abstract String getSeparator();
    public abstract Iterable<Path> getRootDirectories();
    public abstract Set<String> supportedFileAttributeViews();
    public abstract Path getPath(String first, String... more);
    public abstract PathMatcher getPathMatcher(String syntaxAndPattern);
}
