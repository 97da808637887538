package java.security;

import java.io.Serializable;
import java.util.Enumeration;

/** A set of rights. */
public abstract class PermissionCollection implements Serializable {
    public abstract void add(Permission permission);
    public abstract boolean implies(Permission permission);
    public abstract Enumeration<Permission> elements();
}
