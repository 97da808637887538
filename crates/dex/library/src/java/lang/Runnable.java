package java.lang;

/** An action without arguments or result. */
@FunctionalInterface
public interface Runnable {
    void run();
}
