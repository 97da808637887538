package java.io;

/** The type of what {@link System#console} returns, which is always null. */
public final class Console {
    private Console() {}
}
