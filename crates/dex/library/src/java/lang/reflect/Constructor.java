package java.lang.reflect;

import seaglass.Classes;
import seaglass.Machine;

/** A constructor. */
public final class Constructor<T> extends Executable {
    public Constructor(seaglass.Member member) { super(member); }

    @Override public Class<T> getDeclaringClass() { return (Class<T>) member.owner; }
    @Override public String getName() { return member.owner.getName(); }

    @Override public TypeVariable<Constructor<T>>[] getTypeParameters() {
        return (TypeVariable<Constructor<T>>[]) super.getTypeParameters();
    }

    @Override public int hashCode() { return getName().hashCode(); }

    public T newInstance(Object... arguments)
            throws InstantiationException, IllegalAccessException, InvocationTargetException {
        if (needsCheck()) check(Machine.callerClass());
        if ((member.owner.reflection().flags & Modifier.ENUM) != 0) {
            throw new IllegalArgumentException("Cannot reflectively create enum objects");
        }
        if ((member.owner.reflection().flags & Modifier.ABSTRACT) != 0) throw new InstantiationException();
        Object object = Classes.allocate(member.owner);
        arguments = member.checkedArguments(arguments);
        try {
            member.call(object, arguments, false);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
        return (T) object;
    }
}
