package java.nio.file;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Iterator;
import java.util.stream.IntStream;
import seaglass.FilePath;

/** A sequence of names that may lead to a file. */
public interface Path extends Comparable<Path>, Iterable<Path> {
    static Path of(URI uri) { return new FilePath(FilePath.pathOf(uri)); }

    static Path of(String first, String... more) {
        StringBuilder path = new StringBuilder(first);
        for (String name : more) path.append(path.length() == 0 ? "" : "/").append(name);
        return new FilePath(path.toString());
    }

    FileSystem getFileSystem();
    boolean isAbsolute();
    Path getRoot();
    Path getFileName();
    Path getParent();
    int getNameCount();
    Path getName(int index);
    Path subpath(int begin, int end);
    boolean startsWith(Path other);
    boolean endsWith(Path other);
    Path normalize();
    Path resolve(Path other);
    Path relativize(Path other);
    URI toUri();
    Path toAbsolutePath();
    Path toRealPath(LinkOption... options) throws IOException;
    @Override int compareTo(Path other);

    default boolean startsWith(String other) { return startsWith(of(other)); }
    default boolean endsWith(String other) { return endsWith(of(other)); }
    default Path resolve(String other) { return resolve(of(other)); }
    default Path resolveSibling(Path other) { return getParent() == null ? other : getParent().resolve(other); }
    default Path resolveSibling(String other) { return resolveSibling(of(other)); }
    default File toFile() { return new File(toString()); }

    @Override default Iterator<Path> iterator() {
        return IntStream.range(0, getNameCount()).mapToObj(this::getName).iterator();
    }
}
