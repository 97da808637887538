package java.nio.file;

import java.io.Closeable;

/** The entries of a directory. */
public interface DirectoryStream<T> extends Closeable, Iterable<T> {}
