package java.security;

import javax.security.auth.Destroyable;

/** The private half of a key pair. */
public interface PrivateKey extends Key, Destroyable {}
