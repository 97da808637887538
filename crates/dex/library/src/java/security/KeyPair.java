package java.security;

import java.io.Serializable;

/** A public key and its private key. */
public final class KeyPair implements Serializable {
    private final PublicKey publicKey;
    private final PrivateKey privateKey;

    public KeyPair(PublicKey publicKey, PrivateKey privateKey) {
        this.publicKey = publicKey;
        this.privateKey = privateKey;
    }

    public PublicKey getPublic() { return publicKey; }
    public PrivateKey getPrivate() { return privateKey; }
}
