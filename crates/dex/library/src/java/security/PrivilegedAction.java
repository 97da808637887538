package java.security;

/** An action for {@link AccessController}. */
@FunctionalInterface
public interface PrivilegedAction<T> {
    T run();
}
