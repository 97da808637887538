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
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import seaglass.FilePath;
import seaglass.HostFiles;

/** Operations on the files beneath the granted directories. */
public final class Files {
    private Files() {}

    private static long[] status(Path path, LinkOption... options) { return HostFiles.status(path.toString(), options.length == 0); }

    private static boolean is(int kind, Path path, LinkOption... options) {
        long[] status = status(path, options);
        return status != null && status[HostFiles.KIND] == kind;
    }

    private static void refuse(FileAttribute<?>[] attributes) {
        if (attributes.length > 0) throw new UnsupportedOperationException("file attributes are not supported");
    }

    public static boolean exists(Path path, LinkOption... options) { return status(path, options) != null; }
    public static boolean notExists(Path path, LinkOption... options) { return !exists(path, options); }
    public static boolean isDirectory(Path path, LinkOption... options) { return is(HostFiles.DIRECTORY, path, options); }
    public static boolean isRegularFile(Path path, LinkOption... options) { return is(HostFiles.REGULAR, path, options); }
    public static boolean isSymbolicLink(Path path) { return is(HostFiles.LINK, path, LinkOption.NOFOLLOW_LINKS); }
    public static boolean isReadable(Path path) { return exists(path); }
    public static boolean isWritable(Path path) { return path.toFile().canWrite(); }
    public static boolean isHidden(Path path) throws IOException { return path.toFile().isHidden(); }
    public static long size(Path path) throws IOException { return path.toRealPath().toFile().length(); }
    public static void delete(Path path) throws IOException { check(HostFiles.remove(path.toString()), path); }

    public static boolean deleteIfExists(Path path) throws IOException {
        int result = HostFiles.remove(path.toString());
        return result != HostFiles.NO_ENTRY && check(result, path) == 0;
    }

    public static Path createFile(Path path, FileAttribute<?>... attributes) throws IOException {
        refuse(attributes);
        newOutputStream(path, StandardOpenOption.CREATE_NEW).close();
        return path;
    }

    public static Path createDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
        refuse(attributes);
        check(HostFiles.makeDirectory(path.toString()), path);
        return path;
    }

    public static Path createDirectories(Path path, FileAttribute<?>... attributes) throws IOException {
        refuse(attributes);
        return path.toFile().mkdirs() || isDirectory(path) ? path : createDirectory(path);
    }

    private static String temporaryName(String prefix, String suffix) {
        return Objects.toString(prefix, "") + Long.toUnsignedString(new Random().nextLong()) + suffix;
    }

    public static Path createTempFile(Path directory, String prefix, String suffix, FileAttribute<?>... attributes) throws IOException {
        return createFile(directory.resolve(temporaryName(prefix, Objects.toString(suffix, ".tmp"))), attributes);
    }

    public static Path createTempDirectory(Path directory, String prefix, FileAttribute<?>... attributes) throws IOException {
        return createDirectory(directory.resolve(temporaryName(prefix, "")), attributes);
    }

    public static Path createTempFile(String prefix, String suffix, FileAttribute<?>... attributes) throws IOException { return createTempFile(FilePath.temporary(), prefix, suffix, attributes); }
    public static Path createTempDirectory(String prefix, FileAttribute<?>... attributes) throws IOException { return createTempDirectory(FilePath.temporary(), prefix, attributes); }

    public static InputStream newInputStream(Path path, OpenOption... options) throws IOException { return FilePath.open(path, HostFiles.READ, options).input(); }

    public static OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        return FilePath.open(path, HostFiles.WRITE | (options.length == 0 ? HostFiles.CREATE | HostFiles.TRUNCATE : 0), options).output();
    }

    public static SeekableByteChannel newByteChannel(Path path, OpenOption... options) throws IOException { return FileChannel.open(path, options); }
    public static BufferedReader newBufferedReader(Path path) throws IOException { return newBufferedReader(path, UTF_8); }
    public static BufferedWriter newBufferedWriter(Path path, OpenOption... options) throws IOException { return newBufferedWriter(path, UTF_8, options); }

    public static BufferedReader newBufferedReader(Path path, Charset charset) throws IOException {
        return new BufferedReader(new InputStreamReader(newInputStream(path), charset.newDecoder()));
    }

    public static BufferedWriter newBufferedWriter(Path path, Charset charset, OpenOption... options) throws IOException {
        return new BufferedWriter(new OutputStreamWriter(newOutputStream(path, options), charset.newEncoder()));
    }

    public static byte[] readAllBytes(Path path) throws IOException {
        try (InputStream in = newInputStream(path)) {
            return in.readAllBytes();
        }
    }

    public static String readString(Path path) throws IOException { return readString(path, UTF_8); }
    public static String readString(Path path, Charset charset) throws IOException { return charset.newDecoder().decode(ByteBuffer.wrap(readAllBytes(path))).toString(); }
    public static Stream<String> lines(Path path) throws IOException { return lines(path, UTF_8); }
    public static Stream<String> lines(Path path, Charset charset) throws IOException { return readString(path, charset).lines(); }
    public static List<String> readAllLines(Path path) throws IOException { return readAllLines(path, UTF_8); }
    public static List<String> readAllLines(Path path, Charset charset) throws IOException { return new ArrayList<>(lines(path, charset).toList()); }

    public static Path write(Path path, byte[] bytes, OpenOption... options) throws IOException {
        try (OutputStream out = newOutputStream(path, options)) {
            out.write(bytes);
        }
        return path;
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, Charset charset, OpenOption... options) throws IOException {
        StringBuilder text = new StringBuilder();
        for (CharSequence line : lines) text.append(line).append('\n');
        return writeString(path, text, charset, options);
    }

    public static Path writeString(Path path, CharSequence text, Charset charset, OpenOption... options) throws IOException {
        try (Writer out = newBufferedWriter(path, charset, options)) {
            out.append(text);
        }
        return path;
    }

    public static Path write(Path path, Iterable<? extends CharSequence> lines, OpenOption... options) throws IOException { return write(path, lines, UTF_8, options); }
    public static Path writeString(Path path, CharSequence text, OpenOption... options) throws IOException { return writeString(path, text, UTF_8, options); }
    private static boolean replaces(CopyOption[] options) { return Arrays.asList(options).contains(StandardCopyOption.REPLACE_EXISTING); }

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
        if (isDirectory(source)) return createDirectory(target);
        try (InputStream in = newInputStream(source)) {
            copy(in, target, options);
        }
        return target;
    }

    public static Path move(Path source, Path target, CopyOption... options) throws IOException {
        if (options.length == 0 && exists(target)) throw new FileAlreadyExistsException(target.toString());
        check(HostFiles.rename(source.toString(), target.toString()), source);
        return target;
    }

    public static Stream<Path> list(Path directory) throws IOException {
        String[] names = HostFiles.list(directory.toString());
        if (names == null) throw exists(directory) ? new NotDirectoryException(directory.toString()) : new NoSuchFileException(directory.toString());
        return Arrays.stream(names).map(directory::resolve);
    }

    public static DirectoryStream<Path> newDirectoryStream(Path directory) throws IOException {
        Stream<Path> entries = list(directory);
        return new DirectoryStream<>() {
            @Override public Iterator<Path> iterator() { return entries.iterator(); }
            @Override public void close() { entries.close(); }
        };
    }

    public static Stream<Path> walk(Path start, FileVisitOption... options) throws IOException { return walk(start, Integer.MAX_VALUE, options); }

    public static Stream<Path> walk(Path start, int depth, FileVisitOption... options) throws IOException {
        start.toRealPath();
        List<Path> found = new ArrayList<>(List.of(start));
        if (depth > 0 && (options.length > 0 ? isDirectory(start) : isDirectory(start, LinkOption.NOFOLLOW_LINKS))) {
            for (Path entry : list(start).toList()) walk(entry, depth - 1, options).forEach(found::add);
        }
        return found.stream();
    }
}
