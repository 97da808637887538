package java.security;

/** An action for {@link AccessController} that may throw a checked exception. */
@FunctionalInterface
public interface PrivilegedExceptionAction<T> {
    T run() throws Exception;
}
