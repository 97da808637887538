package java.security.interfaces;

import java.math.BigInteger;
import java.security.PublicKey;

/** The public half of an RSA key pair. */
public interface RSAPublicKey extends PublicKey, RSAKey {
    BigInteger getPublicExponent();
}
