package java.security;

/** Someone with a name. */
public interface Principal {
    String getName();
}
