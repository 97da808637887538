package java.security.spec;

/** The parameters of an algorithm. */
public interface AlgorithmParameterSpec {}
