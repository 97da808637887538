package java.security.interfaces;

import java.math.BigInteger;

/** Either half of an RSA key pair. */
public interface RSAKey {
    BigInteger getModulus();
}
