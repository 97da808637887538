package java.security;

import java.util.Objects;

/** The rights of a stack of callers, which are always all rights. */
public final class AccessControlContext {
    public AccessControlContext(ProtectionDomain[] domains) {}

    public void checkPermission(Permission permission) { Objects.requireNonNull(permission); }
}
