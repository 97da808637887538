package java.nio.channels;

/** A channel in both directions. */
public interface ByteChannel extends ReadableByteChannel, WritableByteChannel {}
