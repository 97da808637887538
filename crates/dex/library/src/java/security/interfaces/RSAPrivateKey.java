package java.security.interfaces;

import java.math.BigInteger;
import java.security.PrivateKey;

/** The private half of an RSA key pair. */
public interface RSAPrivateKey extends PrivateKey, RSAKey {
    BigInteger getPrivateExponent();
}
