package java.security.spec;

/** A public key in the encoding of X.509. */
public class X509EncodedKeySpec extends EncodedKeySpec {
    public X509EncodedKeySpec(byte[] encoded) { super(encoded); }

    @Override public final String getFormat() { return "X.509"; }
}
