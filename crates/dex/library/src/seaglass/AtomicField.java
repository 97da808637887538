package seaglass;

import java.lang.reflect.Modifier;

/** The volatile field of an atomic updater. Every object is checked before its memory is touched. */
public final class AtomicField {
    public final int offset;
    private final Class<?> owner;

    public AtomicField(Class<?> owner, String name, Class<?> type, Class<?> caller) {
        Member field;
        try {
            field = owner.getDeclaredField(name).member();
            field.checkAccess(Member.actingClass(caller));
        } catch (ReflectiveOperationException refused) {
            throw new RuntimeException(refused);
        }
        if (field.type() != type) {
            throw type.isPrimitive() ? new IllegalArgumentException("Must be " + type + " type")
                    : new ClassCastException();
        }
        if (!field.has(Modifier.VOLATILE) || field.isStatic()) {
            throw new IllegalArgumentException("Must be volatile type");
        }
        this.owner = owner;
        offset = field.number;
    }

    public Object checked(Object object) {
        if (!owner.isInstance(object)) throw new ClassCastException();
        return object;
    }
}
