package java.security.spec;

/** A private key in the encoding of PKCS#8. */
public class PKCS8EncodedKeySpec extends EncodedKeySpec {
    public PKCS8EncodedKeySpec(byte[] encoded) { super(encoded); }

    @Override public final String getFormat() { return "PKCS#8"; }
}
