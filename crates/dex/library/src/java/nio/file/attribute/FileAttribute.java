package java.nio.file.attribute;

/** An attribute for a new file. */
public interface FileAttribute<T> {
    String name();
    T value();
}
