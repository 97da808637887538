package java.security;

/** What an implementation of a digest provides. */
public abstract class MessageDigestSpi {
    protected abstract void engineUpdate(byte b);
    protected abstract void engineUpdate(byte[] data, int offset, int length);
    protected abstract byte[] engineDigest();
    protected abstract void engineReset();
    protected int engineGetDigestLength() { return 0; }
    @Override public Object clone() throws CloneNotSupportedException { return super.clone(); }
}
