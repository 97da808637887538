package javax.crypto;

import java.security.Key;

/** A key for a symmetric algorithm. */
public interface SecretKey extends Key {}
