package checks;

import static checks.Report.*;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Files, in a working directory that starts empty. */
public final class FileChecks {
    public static void main(String[] args) throws Exception {
        Path folder = Path.of("a", "b"), file = folder.resolve("c.txt");
        Files.createDirectories(folder);
        Files.write(file, List.of("one", "two"));
        try (Writer out = new FileWriter(file.toFile(), true)) {
            out.write("three");
        }
        show(Files.readAllLines(file), Files.size(file), file.toFile().isFile(), Path.of("a/x").relativize(file),
                Path.of("/a/../b/.").normalize());
        try (RandomAccessFile random = new RandomAccessFile("a/data", "rw")) {
            random.writeLong(1);
            random.seek(12);
            FileChannel channel = random.getChannel();
            channel.write(new ByteBuffer[] {ByteBuffer.wrap(new byte[] {2}), ByteBuffer.wrap(new byte[] {3})});
            FileLock lock = channel.tryLock();
            refused(channel::lock);
            lock.release();
            show(lock.isValid(), channel.lock().isValid());
            show(random.length(), channel.map(FileChannel.MapMode.READ_ONLY, 3, 5).position(1).getInt(),
                    hex(Channels.newInputStream(channel.position(7)).readAllBytes()));
        }
        Files.setPosixFilePermissions(Files.setLastModifiedTime(file, FileTime.fromMillis(86_400_000)),
                PosixFilePermissions.fromString("rwxr-----"));
        Path copy = Files.copy(file, Path.of("a/copy.txt"), StandardCopyOption.COPY_ATTRIBUTES);
        show(Files.readAttributes(copy, BasicFileAttributes.class).lastModifiedTime(),
                PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)),
                Files.getAttribute(copy, "size"), Files.isSameFile(copy, Path.of("a/b/../copy.txt")),
                        Files.isSameFile(copy, file), Files.mismatch(copy, file));
        show(Files.getFileAttributeView(copy, PosixFileAttributeView.class).readAttributes().permissions().size());
        show(Files.walk(Path.of("a")).sorted().toList(),
                Files.newDirectoryStream(Path.of("a"), "*.{txt,md}").iterator().next());
        for (String glob : new String[] {"**.txt", "*.txt", "a/?/[a-c].*", "a/b/[!c]*"}) {
            show(file.getFileSystem().getPathMatcher("glob:" + glob).matches(file));
        }
        attempt(() -> Files.move(copy, file));
        attempt(() -> Files.deleteIfExists(folder));
        attempt(() -> Files.readString(Path.of("none")));
        attempt(() -> new FileInputStream("a"));
        Files.walkFileTree(Path.of("a"), new SimpleFileVisitor<>() {
            @Override public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException {
                return postVisitDirectory(path, null);
            }

            @Override public FileVisitResult postVisitDirectory(Path path, IOException failure) throws IOException {
                Files.delete(path);
                return FileVisitResult.CONTINUE;
            }
        });
        show(new File("a").exists());
    }
}
