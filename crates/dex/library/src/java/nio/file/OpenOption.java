package java.nio.file;

/** A way to open a file. */
public interface OpenOption {}
