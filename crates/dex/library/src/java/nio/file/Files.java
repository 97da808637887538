package java.nio.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static seaglass.FilePath.check;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import seaglass.FilePath;
import seaglass.HostFiles;

/** Operations on the files beneath the granted directories. */
public final class Files {
    private Files() {}

    private static long[] status(Path path, LinkOption... options) {
        return HostFiles.status(path.toString(), options.length == 0);
    }

    private static boolean is(int kind, Path path, LinkOption... options) {
        long[] status = status(path, options);
        return status != null && status[HostFiles.KIND] == kind;
    }

    private static Path apply(Path path, FileAttribute<?>[] attributes) throws IOException {
        for (FileAttribute<?> attribute : attributes) setAttribute(path, attribute.name(), attribute.value());
        return path;
    }

    public static boolean exists(Path path, LinkOption... options) { return status(path, options) != null; }
    public static boolean notExists(Path path, LinkOption... options) { return !exists(path, options); }

    public static boolean isDirectory(Path path, LinkOption... options) {
        return is(HostFiles.DIRECTORY, path, options);
    }

    public static boolean isRegularFile(Path path, LinkOption... options) {
        return is(HostFiles.REGULAR, path, options);
    }

    public static boolean isSymbolicLink(Path path) { return is(HostFiles.LINK, path, LinkOption.NOFOLLOW_LINKS); }
    public static boolean isReadable(Path path) { return exists(path); }
    public static boolean isWritable(Path path) { return path.toFile().canWrite(); }
    public static boolean isExecutable(Path path) { return path.toFile().canExecute(); }
    public static boolean isHidden(Path path) throws IOException { return path.toFile().isHidden(); }
    public static long size(Path path) throws IOException { return new FileStatus(path).size(); }
    public static void delete(Path path) throws IOException { check(HostFiles.remove(path.toString()), path); }

    public static boolean deleteIfExists(Path path) throws IOException {
        int result = HostFiles.remove(path.toString());
        return result != HostFiles.NO_ENTRY && check(result, path) == 0;
    }

    public static Path createFile(Path path, FileAttribute<?>... attributes) throws IOException {
        newOutputStream(path, StandardOpenOption.CREATE_NEW).close();
        return apply(path, attributes);
    }

    public static Path createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        check(HostFiles.makeDirectory(path.toString()), path);
        return apply(path, attributes);
    }

    public static Path createDirectories(Path path, FileAttribute<?>... attributes) throws IOException {
        if (isDirectory(path)) return path;
        if (path.getParent() != null && !exists(path.getParent())) createDirectories(path.getParent(), attributes);
        return createDirectory(path, attributes);
    }

    private static String temporaryName(String prefix, String suffix) {
        return Objects.toString(prefix, "") + Long.toUnsignedString(new Random().nextLong()) + suffix;
    }

    public static Path createTempFile(Path directory, String prefix, String suffix, FileAttribute<?>... attributes)
            throws IOException {
        return createFile(directory.resolve(temporaryName(prefix, Objects.toString(suffix, ".tmp"))), attributes);
    }

    public static Path createTempDirectory(Path directory, String prefix, FileAttribute<?>... attributes)
            throws IOException {
        return createDirectory(directory.resolve(temporaryName(prefix, "")), attributes);
    }

    public static Path createTempFile(String prefix, String suffix, FileAttribute<?>... attributes) throws IOException {
        return createTempFile(FilePath.temporary(), prefix, suffix, attributes);
    }

    public static Path createTempDirectory(String prefix, FileAttribute<?>... attributes) throws IOException {
        return createTempDirectory(FilePath.temporary(), prefix, attributes);
    }

    public static InputStream newInputStream(Path path, OpenOption... options) throws IOException {
        return FilePath.open(path, HostFiles.READ, options).input();
    }

    public static OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        return FilePath.open(path, HostFiles.WRITE | (options.length == 0 ? HostFiles.CREATE | HostFiles.TRUNCATE : 0),
                options).output();
    }

    public static SeekableByteChannel newByteChannel(Path path, OpenOption... options) throws IOException {
        return FileChannel.open(path, options);
    }

    public static SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options,
            FileAttribute<?>... attributes) throws IOException {
        return FileChannel.open(path, options, attributes);
    }

    public static BufferedReader newBufferedReader(Path path) throws IOException {
        return newBufferedReader(path, UTF_8);
    }

    public static BufferedWriter newBufferedWriter(Path path, OpenOption... options) throws IOException {
        return newBufferedWriter(path, UTF_8, options);
    }

    public static BufferedReader newBufferedReader(Path path, Charset charset) throws IOException {
        return new BufferedReader(new InputStreamReader(newInputStream(path), charset.newDecoder()));
    }

    public static BufferedWriter newBufferedWriter(Path path, Charset charset, OpenOption... options)
            throws IOException {
        return new BufferedWriter(new OutputStreamWriter(newOutputStream(path, options), charset.newEncoder()));
    }

    public static byte[] readAllBytes(Path path) throws IOException {
        try (InputStream in = newInputStream(path)) {
            return in.readAllBytes();
        }
    }

    public static String readString(Path path) throws IOException { return readString(path, UTF_8); }

    public static String readString(Path path, Charset charset) throws IOException {
        return charset.newDecoder().decode(ByteBuffer.wrap(readAllBytes(path))).toString();
    }

    public static Stream<String> lines(Path path) throws IOException { return lines(path, UTF_8); }

    public static Stream<String> lines(Path path, Charset charset) throws IOException {
        return readString(path, charset).lines();
    }

    public static List<String> readAllLines(Path path) throws IOException { return readAllLines(path, UTF_8); }

    public static List<String> readAllLines(Path path, Charset charset) throws IOException {
        return new ArrayList<>(lines(path, charset).toList());
    }

    public static Path write(Path path, byte[] bytes, OpenOption... options) throws IOException {
        try (OutputStream out = newOutputStream(path, options)) {
            out.write(bytes);
        }
        return path;
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, Charset charset, OpenOption... options)
            throws IOException {
        StringBuilder text = new StringBuilder();
        for (CharSequence line : lines) text.append(line).append('\n');
        return writeString(path, text, charset, options);
    }

    public static Path writeString(Path path, CharSequence text, Charset charset, OpenOption... options)
            throws IOException {
        try (Writer out = newBufferedWriter(path, charset, options)) {
            out.append(text);
        }
        return path;
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, OpenOption... options)
            throws IOException {
        return write(path, lines, UTF_8, options);
    }

    public static Path writeString(Path path, CharSequence text, OpenOption... options) throws IOException {
        return writeString(path, text, UTF_8, options);
    }

    private static boolean replaces(CopyOption[] options) {
        return Arrays.asList(options).contains(StandardCopyOption.REPLACE_EXISTING);
    }

    public static long copy(InputStream in, Path target, CopyOption... options) throws IOException {
        if (replaces(options)) deleteIfExists(target);
        try (OutputStream out = newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
            return in.transferTo(out);
        }
    }

    public static long copy(Path source, OutputStream out) throws IOException {
        try (InputStream in = newInputStream(source)) {
            return in.transferTo(out);
        }
    }

    public static Path copy(Path source, Path target, CopyOption... options) throws IOException {
        FileStatus status = new FileStatus(source);
        if (exists(target) && isSameFile(source, target)) return target;
        if (replaces(options)) deleteIfExists(target);
        if (status.isDirectory()) {
            createDirectory(target);
        } else {
            try (InputStream in = newInputStream(source)) {
                copy(in, target);
            }
        }
        if (Arrays.asList(options).contains(StandardCopyOption.COPY_ATTRIBUTES)) {
            setLastModifiedTime(target, status.lastModifiedTime());
        }
        return setPosixFilePermissions(target, status.permissions());
    }

    public static Path move(Path source, Path target, CopyOption... options) throws IOException {
        if (options.length == 0 && exists(target)) throw new FileAlreadyExistsException(target.toString());
        check(HostFiles.rename(source.toString(), target.toString()), source);
        return target;
    }

    public static Stream<Path> list(Path directory) throws IOException {
        String[] names = HostFiles.list(directory.toString());
        if (names == null) {
            throw exists(directory) ? new NotDirectoryException(directory.toString())
                    : new NoSuchFileException(directory.toString());
        }
        return Arrays.stream(names).map(directory::resolve);
    }

    public static DirectoryStream<Path> newDirectoryStream(Path directory) throws IOException {
        return newDirectoryStream(directory, entry -> true);
    }

    public static DirectoryStream<Path> newDirectoryStream(Path directory, String glob) throws IOException {
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob);
        return newDirectoryStream(directory, entry -> matcher.matches(entry.getFileName()));
    }

    public static DirectoryStream<Path> newDirectoryStream(Path directory, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> accepted = new ArrayList<>();
        for (Path entry : list(directory).toList()) {
            if (filter.accept(entry)) accepted.add(entry);
        }
        Stream<Path> entries = accepted.stream();
        return new DirectoryStream<>() {
            @Override public Iterator<Path> iterator() { return entries.iterator(); }
            @Override public void close() { entries.close(); }
        };
    }

    public static Stream<Path> walk(Path start, FileVisitOption... options) throws IOException {
        return walk(start, Integer.MAX_VALUE, options);
    }

    public static Stream<Path> walk(Path start, int depth, FileVisitOption... options) throws IOException {
        return find(start, depth, (path, status) -> true, options);
    }

    public static Path walkFileTree(Path start, FileVisitor<? super Path> visitor) throws IOException {
        return walkFileTree(start, Set.of(), Integer.MAX_VALUE, visitor);
    }

    public static Path walkFileTree(Path start, Set<FileVisitOption> options, int depth,
            FileVisitor<? super Path> visitor) throws IOException {
        new Walk(visitor, !options.isEmpty()).visit(start, depth);
        return start;
    }

    public static Stream<Path> find(Path start, int depth, BiPredicate<Path, BasicFileAttributes> test,
            FileVisitOption... options) throws IOException {
        List<Path> found = new ArrayList<>();
        walkFileTree(start, Set.copyOf(List.of(options)), depth, new SimpleFileVisitor<>() {
            @Override public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes status) {
                return visitFile(path, status);
            }

            @Override public FileVisitResult visitFile(Path path, BasicFileAttributes status) {
                if (test.test(path, status)) found.add(path);
                return FileVisitResult.CONTINUE;
            }
        });
        return found.stream();
    }

    public static boolean isSameFile(Path a, Path b) throws IOException {
        return a.equals(b) || new FileStatus(a).fileKey().equals(new FileStatus(b).fileKey());
    }

    public static long mismatch(Path a, Path b) throws IOException {
        return Arrays.mismatch(readAllBytes(a), readAllBytes(b));
    }

    public static FileTime getLastModifiedTime(Path path, LinkOption... options) throws IOException {
        return new FileStatus(path, options).lastModifiedTime();
    }

    public static Set<PosixFilePermission> getPosixFilePermissions(Path path, LinkOption... options)
            throws IOException {
        return new FileStatus(path, options).permissions();
    }

    public static Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
            throws IOException {
        return new FileStatus(path, options).named(names);
    }

    public static Object getAttribute(Path path, String name, LinkOption... options) throws IOException {
        return readAttributes(path, name, options).values().iterator().next();
    }

    public static Path createLink(Path link, Path target) throws IOException {
        throw new UnsupportedOperationException("a guest cannot make links");
    }

    public static Path createSymbolicLink(Path link, Path target, FileAttribute<?>... attributes) throws IOException {
        return createLink(link, target);
    }

    public static Path readSymbolicLink(Path link) throws IOException {
        if (!new FileStatus(link, LinkOption.NOFOLLOW_LINKS).isSymbolicLink()) {
            throw new NotLinkException(link.toString());
        }
        String target = HostFiles.readLink(link.toString());
        if (target == null) throw new AccessDeniedException(link.toString());
        return Path.of(target);
    }

    public static <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (!type.isAssignableFrom(FileStatus.class)) {
            throw new UnsupportedOperationException(type.getName() + " is not supported");
        }
        return type.cast(new FileStatus(path, options));
    }

    public static <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type,
            LinkOption... options) {
        StatusView view = new StatusView(type == PosixFileAttributeView.class ? "posix" : "basic", path, options);
        return type.isInstance(view) ? type.cast(view) : null;
    }

    @SuppressWarnings("unchecked")
    public static Path setAttribute(Path path, String name, Object value, LinkOption... options) throws IOException {
        return switch (name) {
            case "lastModifiedTime", "basic:lastModifiedTime" -> setLastModifiedTime(path, (FileTime) value);
            case "posix:permissions" -> setPosixFilePermissions(path, (Set<PosixFilePermission>) value);
            default -> throw new UnsupportedOperationException("the attribute " + name + " cannot be set");
        };
    }

    public static Path setLastModifiedTime(Path path, FileTime time) throws IOException {
        check(HostFiles.setModified(path.toString(), Math.max(time.toMillis(), 0)), path);
        return path;
    }

    public static Path setPosixFilePermissions(Path path, Set<PosixFilePermission> permissions) throws IOException {
        check(HostFiles.setMode(path.toString(), permissions.stream().mapToInt(FileStatus::bit).sum()), path);
        return path;
    }
}
