package java.lang.reflect;

import java.util.Objects;
import seaglass.Annotations;
import seaglass.Classes;
import seaglass.Machine;

/** A method. */
public final class Method extends Executable {
    public Method(seaglass.Member member) { super(member); }

    @Override public String getName() { return member.name; }

    @Override public TypeVariable<Method>[] getTypeParameters() {
        return (TypeVariable<Method>[]) super.getTypeParameters();
    }

    @Override public int hashCode() { return member.owner.getName().hashCode() ^ member.name.hashCode(); }
    public Class<?> getReturnType() { return member.type(); }
    public Type getGenericReturnType() { return member.generics().type(member.type()); }
    public boolean isBridge() { return member.has(Modifier.BRIDGE); }

    public boolean isDefault() {
        return member.owner.isInterface() && member.has(Modifier.PUBLIC)
                && !member.has(Modifier.ABSTRACT | Modifier.STATIC);
    }

    public Object getDefaultValue() {
        Object value = Annotations.defaultValue(member);
        if (value instanceof RuntimeException failure) throw failure;
        return value;
    }

    public Object invoke(Object receiver, Object... arguments)
            throws IllegalAccessException, InvocationTargetException {
        if (needsCheck()) check(Machine.callerClass());
        if (member.isStatic()) {
            Classes.initialize(member.owner);
        } else if (!member.owner.isInstance(Objects.requireNonNull(receiver))) {
            throw new IllegalArgumentException("object is not an instance of declaring class");
        }
        arguments = member.checkedArguments(arguments);
        try {
            return member.call(receiver, arguments, true);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }
}
