package java.security;

/** Where classes came from. They are loaded from memory, so there is no place to tell. */
public class ProtectionDomain {
    private final CodeSource source;

    public ProtectionDomain(CodeSource source, PermissionCollection permissions) { this.source = source; }

    public final CodeSource getCodeSource() { return source; }
}
