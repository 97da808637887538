package java.io;

import seaglass.Classes;

/** A field of a serial form. Primitive fields come first, and each kind is in order of name. */
public class ObjectStreamField implements Comparable<Object> {
    private final String name;
    final String descriptor;

    public ObjectStreamField(String name, Class<?> type) { this(name, Classes.descriptor(type)); }

    ObjectStreamField(String name, String descriptor) {
        this.name = name;
        this.descriptor = descriptor.intern();
    }

    public String getName() { return name; }
    public Class<?> getType() { return Classes.require(descriptor); }
    public char getTypeCode() { return descriptor.charAt(0); }
    public String getTypeString() { return isPrimitive() ? null : descriptor; }
    public boolean isPrimitive() { return descriptor.length() == 1; }
    @Override public String toString() { return descriptor + ' ' + name; }

    @Override public int compareTo(Object other) {
        ObjectStreamField that = (ObjectStreamField) other;
        return isPrimitive() == that.isPrimitive() ? name.compareTo(that.name) : isPrimitive() ? -1 : 1;
    }
}
