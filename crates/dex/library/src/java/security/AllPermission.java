package java.security;

/** Every right. */
public final class AllPermission extends Permission {
    public AllPermission() { super("<all permissions>"); }
    public AllPermission(String name, String actions) { this(); }

    @Override public boolean implies(Permission other) { return true; }
    @Override public String getActions() { return "<all actions>"; }
    @Override public boolean equals(Object other) { return other instanceof AllPermission; }
    @Override public int hashCode() { return 1; }
}
