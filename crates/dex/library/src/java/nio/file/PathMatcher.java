package java.nio.file;

/** A test of paths. */
public interface PathMatcher {
    boolean matches(Path path);
}
