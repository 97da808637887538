package java.security;

import java.util.Objects;

/** A right with a dotted name, which may end in a wildcard. */
public abstract class BasicPermission extends Permission {
    public BasicPermission(String name) { super(Objects.requireNonNull(name)); }
    public BasicPermission(String name, String actions) { this(name); }

    @Override public String getActions() { return ""; }

    @Override public boolean equals(Object other) {
        return other != null && other.getClass() == getClass() && ((Permission) other).getName().equals(getName());
    }

    @Override public int hashCode() { return getName().hashCode(); }

    @Override public boolean implies(Permission other) {
        boolean wild = getName().equals("*") || getName().endsWith(".*");
        return equals(other) || wild && other != null && other.getClass() == getClass()
                && other.getName().startsWith(getName().replace("*", ""));
    }
}
