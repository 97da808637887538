package java.security.cert;

import java.io.Serializable;
import java.security.PublicKey;

/** A public key with a statement of whose it is. The library has no implementation. */
public abstract class Certificate implements Serializable {
    private final String type;

    protected Certificate(String type) { this.type = type; }

    public final String getType() { return type; }
    public abstract byte[] getEncoded() throws CertificateException;
    public abstract PublicKey getPublicKey();
}
