package java.lang.reflect;

import java.util.Objects;
import seaglass.Classes;
import seaglass.Machine;
import seaglass.Primitives;

/** A field. */
public final class Field extends AccessibleObject implements java.lang.reflect.Member {
    public Field(seaglass.Member member) { super(Objects.requireNonNull(member)); }

    @Override public Class<?> getDeclaringClass() { return member.owner; }
    @Override public String getName() { return member.name; }
    @Override public int getModifiers() { return member.flags; }
    @Override public boolean isSynthetic() { return member.has(Modifier.SYNTHETIC); }
    public boolean isEnumConstant() { return member.has(Modifier.ENUM); }
    public Class<?> getType() { return member.type(); }
    public Type getGenericType() { return member.generics().type(getType()); }

    @Override public boolean equals(Object other) {
        return other instanceof Field that && member.owner == that.member.owner
                && member.offset() == that.member.offset();
    }

    @Override public int hashCode() { return member.owner.getName().hashCode() ^ member.name.hashCode(); }
    @Override public String toString() { return describe(getType()); }
    public String toGenericString() { return describe(getGenericType()); }

    private String describe(Type type) {
        return Modifier.prefix(member.flags & Modifier.fieldModifiers()) + type.getTypeName() + " "
                + member.owner.getTypeName() + "." + member.name;
    }

    private Class<?> caller() { return needsCheck() ? Machine.callerOfCallerClass() : member.owner; }

    private String cannotSet(Object value) {
        return "Can not set " + Modifier.prefix(member.flags & (Modifier.STATIC | Modifier.FINAL)) + getType().getName()
                + " field "
                + member.owner.getName() + "." + member.name + " to "
                + (value == null ? "null value" : value.getClass().getName());
    }

    private void checkUse(Class<?> caller, Object receiver) throws IllegalAccessException {
        if (caller != member.owner) check(caller);
        if (!member.isStatic() && !member.owner.isInstance(Objects.requireNonNull(receiver))) {
            throw new IllegalArgumentException(cannotSet(receiver));
        }
    }

    private long read(Class<?> caller, Object receiver, char letter) throws IllegalAccessException {
        checkUse(caller, receiver);
        if (!Primitives.widens(member.letter, letter)) {
            throw new IllegalArgumentException("Attempt to get " + getType().getName() + " field \""
                    + member.owner.getName() + "."
                    + member.name + "\" with illegal data type conversion to " + Classes.primitive(letter));
        }
        return Primitives.unbox(member.get(receiver), letter);
    }

    private void write(Class<?> caller, Object receiver, Object value) throws IllegalAccessException {
        checkUse(caller, receiver);
        // A public final field of the library's is open to be read, not to be changed.
        boolean mayChangeFinal = isForced && !member.isStatic()
                && !(member.isPublic() && Classes.isLibrary(member.owner));
        if (member.has(Modifier.FINAL) && !mayChangeFinal) throw new IllegalAccessException(cannotSet(value));
        if (!seaglass.Member.fits(value, getType())) throw new IllegalArgumentException(cannotSet(value));
        member.set(receiver, value);
    }

    public Object get(Object receiver) throws IllegalAccessException {
        checkUse(caller(), receiver);
        return member.get(receiver);
    }

    public boolean getBoolean(Object receiver) throws IllegalAccessException {
        return read(caller(), receiver, 'Z') != 0;
    }

    public byte getByte(Object receiver) throws IllegalAccessException { return (byte) read(caller(), receiver, 'B'); }
    public char getChar(Object receiver) throws IllegalAccessException { return (char) read(caller(), receiver, 'C'); }

    public short getShort(Object receiver) throws IllegalAccessException {
        return (short) read(caller(), receiver, 'S');
    }

    public int getInt(Object receiver) throws IllegalAccessException { return (int) read(caller(), receiver, 'I'); }
    public long getLong(Object receiver) throws IllegalAccessException { return read(caller(), receiver, 'J'); }

    public float getFloat(Object receiver) throws IllegalAccessException {
        return Float.intBitsToFloat((int) read(caller(), receiver, 'F'));
    }

    public double getDouble(Object receiver) throws IllegalAccessException {
        return Double.longBitsToDouble(read(caller(), receiver, 'D'));
    }

    public void set(Object receiver, Object value) throws IllegalAccessException { write(caller(), receiver, value); }

    public void setBoolean(Object receiver, boolean value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    public void setByte(Object receiver, byte value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    public void setChar(Object receiver, char value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    public void setShort(Object receiver, short value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    public void setInt(Object receiver, int value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    public void setLong(Object receiver, long value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    public void setFloat(Object receiver, float value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    public void setDouble(Object receiver, double value) throws IllegalAccessException {
        write(caller(), receiver, primitive(value));
    }

    private Object primitive(Object box) {
        if (member.letter == 'L') throw new IllegalArgumentException(cannotSet(box));
        return box;
    }
}
