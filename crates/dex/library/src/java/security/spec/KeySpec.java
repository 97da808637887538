package java.security.spec;

/** The material of a key. */
public interface KeySpec {}
