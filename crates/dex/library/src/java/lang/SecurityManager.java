package java.lang;

/** The type of what {@link System#getSecurityManager} returns, which is always null. */
public class SecurityManager {}
