package java.nio.file;

import java.io.IOException;
import java.nio.file.attribute.BasicFileAttributes;

/** A visitor that goes everywhere, and stops at a failure. */
public class SimpleFileVisitor<T> implements FileVisitor<T> {
    protected SimpleFileVisitor() {}

    @Override public FileVisitResult preVisitDirectory(T directory, BasicFileAttributes attributes) throws IOException {
        return FileVisitResult.CONTINUE;
    }

    @Override public FileVisitResult visitFile(T file, BasicFileAttributes attributes) throws IOException {
        return FileVisitResult.CONTINUE;
    }

    @Override public FileVisitResult visitFileFailed(T file, IOException failure) throws IOException { throw failure; }

    @Override public FileVisitResult postVisitDirectory(T directory, IOException failure) throws IOException {
        if (failure != null) throw failure;
        return FileVisitResult.CONTINUE;
    }
}
