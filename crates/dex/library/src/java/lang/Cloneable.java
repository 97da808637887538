package java.lang;

/** Marks the classes that {@code Object.clone} copies. */
public interface Cloneable {}
