package java.util.zip;

import java.nio.ByteBuffer;
import seaglass.Crypto;

/** A running check value over bytes. */
public interface Checksum {
    void update(int b);
    void update(byte[] bytes, int offset, int length);
    long getValue();
    void reset();

    default void update(byte[] bytes) { update(bytes, 0, bytes.length); }
    default void update(ByteBuffer buffer) { update(Crypto.drain(buffer)); }
}
