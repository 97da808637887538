package java.io;

/** Marks the classes whose objects can be written to an {@link ObjectOutputStream}. */
public interface Serializable {}
