package seaglass;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.List;

/** A path in the guest's one file system, whose working directory is its root. */
public final class FilePath implements Path {
    private final String text;

    public FilePath(String text) {
        if (text.indexOf(0) >= 0) throw new InvalidPathException(text, "Nul character not allowed");
        this.text = tidy(text);
    }

    /** Drops repeated slashes and a last one. */
    public static String tidy(String path) {
        while (path.contains("//")) path = path.replace("//", "/");
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    public static Path temporary() { return new FilePath(System.getProperty("java.io.tmpdir")); }

    public static String pathOf(URI uri) {
        if (!uri.isAbsolute()) throw new IllegalArgumentException("URI is not absolute");
        if (uri.isOpaque()) throw new IllegalArgumentException("URI is not hierarchical");
        if (!uri.getScheme().equalsIgnoreCase("file")) throw new IllegalArgumentException("URI scheme is not \"file\"");
        return uri.getPath();
    }

    public static URI uriOf(String absolute, boolean directory) {
        try {
            return new URI("file", null, directory && !absolute.endsWith("/") ? absolute + "/" : absolute, null);
        } catch (URISyntaxException e) {
            throw new AssertionError(e);
        }
    }

    private List<String> names() {
        return text.equals("/") ? List.of() : List.of(text.substring(isAbsolute() ? 1 : 0).split("/"));
    }

    private static Path of(boolean absolute, Iterable<String> names) {
        return new FilePath((absolute ? "/" : "") + String.join("/", names));
    }

    @Override public FileSystem getFileSystem() { return FileSystems.getDefault(); }
    @Override public boolean isAbsolute() { return text.startsWith("/"); }
    @Override public Path getRoot() { return isAbsolute() ? new FilePath("/") : null; }
    @Override public Path getFileName() { return text.equals("/") ? null : new FilePath(toFile().getName()); }

    @Override public Path getParent() {
        return toFile().getParent() == null ? null : new FilePath(toFile().getParent());
    }

    @Override public int getNameCount() { return names().size(); }
    @Override public Path getName(int index) { return subpath(index, index + 1); }
    @Override public Path toAbsolutePath() { return new FilePath("/" + text); }
    @Override public URI toUri() { return URI.create("file://" + toFile().toURI().getRawPath()); }

    @Override public boolean startsWith(Path other) {
        return equals(other) || !other.toString().isEmpty()
                && text.startsWith(other.getNameCount() == 0 ? "/" : other + "/");
    }

    @Override public boolean endsWith(Path other) {
        return equals(other) || !other.toString().isEmpty() && text.endsWith("/" + other);
    }

    @Override public Path resolve(Path other) {
        return other.isAbsolute() || text.isEmpty() ? other : new FilePath(text + "/" + other);
    }

    @Override public Path subpath(int begin, int end) {
        if (begin < 0 || begin >= end || end > getNameCount()) throw new IllegalArgumentException();
        return of(false, names().subList(begin, end));
    }

    private ArrayDeque<String> normalNames() {
        ArrayDeque<String> kept = new ArrayDeque<>();
        for (String name : names()) {
            if (name.equals("..") && (kept.isEmpty() ? isAbsolute() : !kept.getLast().equals(".."))) kept.pollLast();
            else if (!name.equals(".") && !name.isEmpty()) kept.add(name);
        }
        return kept;
    }

    @Override public Path normalize() { return of(isAbsolute(), normalNames()); }

    @Override public Path relativize(Path other) {
        if (isAbsolute() != other.isAbsolute()) throw new IllegalArgumentException("'other' is different type of Path");
        ArrayDeque<String> from = normalNames();
        ArrayDeque<String> to = ((FilePath) other).normalNames();
        for (; !from.isEmpty() && from.peek().equals(to.peek()); from.pop()) to.pop();
        for (int i = 0; i < from.size(); i++) to.push("..");
        return of(false, to);
    }

    @Override public Path toRealPath(LinkOption... options) throws IOException {
        if (!Files.exists(this)) throw new NoSuchFileException(text);
        return toAbsolutePath().normalize();
    }

    /** Passes on a result of {@link HostFiles}, or throws the exception for its error. */
    public static int check(int result, Path path) throws FileSystemException {
        if (result >= 0) return result;
        throw switch (result) {
            case HostFiles.NO_ENTRY -> new NoSuchFileException(path.toString());
            case HostFiles.DENIED -> new AccessDeniedException(path.toString());
            case HostFiles.EXISTS -> new FileAlreadyExistsException(path.toString());
            case HostFiles.NOT_EMPTY -> new DirectoryNotEmptyException(path.toString());
            default -> new FileSystemException(path.toString(), null, HostFiles.describe(result));
        };
    }

    public static OpenFile open(Path path, int flags, OpenOption... options) throws IOException {
        boolean deletes = false;
        for (OpenOption option : options) {
            // The flags are in the order of the first standard options.
            if (option instanceof StandardOpenOption standard
                    && 1 << standard.ordinal() <= HostFiles.CREATE_NEW) flags |= 1 << standard.ordinal();
            else if (option == StandardOpenOption.DELETE_ON_CLOSE) deletes = true;
            else if (option != StandardOpenOption.SPARSE) throw new UnsupportedOperationException(option
                    + " is not supported");
        }
        if ((flags & HostFiles.APPEND) != 0) flags |= HostFiles.WRITE;
        if ((flags & HostFiles.WRITE) == 0) flags = HostFiles.READ;
        OpenFile file = new OpenFile(check(HostFiles.open(path.toString(), flags), path), flags);
        if (deletes) HostFiles.remove(path.toString());
        return file;
    }

    @Override public int compareTo(Path other) { return text.compareTo(other.toString()); }
    @Override public boolean equals(Object other) { return other instanceof FilePath that && text.equals(that.text); }
    @Override public int hashCode() { return text.hashCode(); }
    @Override public String toString() { return text; }
}
