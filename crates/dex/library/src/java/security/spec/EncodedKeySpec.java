package java.security.spec;

/** A key as bytes. */
public abstract class EncodedKeySpec implements KeySpec {
    private final byte[] encoded;

    public EncodedKeySpec(byte[] encoded) { this.encoded = encoded.clone(); }

    public byte[] getEncoded() { return encoded.clone(); }
    public abstract String getFormat();
}
