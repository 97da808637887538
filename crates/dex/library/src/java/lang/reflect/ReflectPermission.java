package java.lang.reflect;

import java.security.BasicPermission;

/** A right of reflection. */
public final class ReflectPermission extends BasicPermission {
    public ReflectPermission(String name) { super(name); }
    public ReflectPermission(String name, String actions) { super(name); }
}
