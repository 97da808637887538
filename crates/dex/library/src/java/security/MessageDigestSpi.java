package java.security;

import java.nio.ByteBuffer;
import seaglass.Crypto;

/** What an implementation of a digest provides. */
public abstract class MessageDigestSpi {
    protected abstract void engineUpdate(byte b);
    protected abstract void engineUpdate(byte[] data, int offset, int length);
    protected abstract byte[] engineDigest();
    protected abstract void engineReset();
    protected int engineGetDigestLength() { return 0; }

    protected void engineUpdate(ByteBuffer data) {
        byte[] bytes = Crypto.drain(data);
        engineUpdate(bytes, 0, bytes.length);
    }

    @Override public Object clone() throws CloneNotSupportedException { return super.clone(); }
}
