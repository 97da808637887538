package java.lang;

/** Stands for the keyword {@code void}; it has no instances. */
public final class Void {
    public static final Class<Void> TYPE = (Class<Void>) Class.primitive('V');

    private Void() {}
}
