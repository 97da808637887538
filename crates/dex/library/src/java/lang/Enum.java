package java.lang;

import java.io.Serializable;

/** The superclass of enums. */
public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    private final String name;
    private final int ordinal;

    protected Enum(String name, int ordinal) {
        this.name = name;
        this.ordinal = ordinal;
    }

    public final String name() { return name; }
    public final int ordinal() { return ordinal; }
    @Override public String toString() { return name; }
    @Override public final boolean equals(Object other) { return this == other; }
    @Override public final int hashCode() { return super.hashCode(); }

    @Override protected final Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException();
    }

    @Override public final int compareTo(E other) {
        if (getClass() != other.getClass() && getDeclaringClass() != other.getDeclaringClass()) {
            throw new ClassCastException();
        }
        return ordinal - other.ordinal();
    }

    /** A constant with a body is an instance of a subclass of its enum. */
    public final Class<E> getDeclaringClass() {
        Class<?> parent = getClass().getSuperclass();
        return (Class<E>) (parent == Enum.class ? getClass() : parent);
    }

    public static <T extends Enum<T>> T valueOf(Class<T> type, String name) {
        if (!type.isEnum()) throw new IllegalArgumentException(type.getName() + " is not an enum class");
        if (name == null) throw new NullPointerException("Name is null");
        T constant = type.enumConstant(name);
        if (constant != null) return constant;
        throw new IllegalArgumentException("No enum constant " + type.getCanonicalName() + "." + name);
    }
}
