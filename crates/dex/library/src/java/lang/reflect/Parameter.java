package java.lang.reflect;

import java.lang.annotation.Annotation;
import seaglass.Encoded;

/** A parameter of a method or a constructor. */
public final class Parameter implements AnnotatedElement {
    private final Executable executable;
    private final int index;

    Parameter(Executable executable, int index) {
        this.executable = executable;
        this.index = index;
    }

    private Encoded recorded(String element) {
        Encoded list = executable.member.encoded().system("MethodParameters", element);
        return list == null || index >= list.length() ? null : list.at(index);
    }

    public boolean isNamePresent() { return recorded("names") != null && recorded("names").text() != null; }
    public String getName() { return isNamePresent() ? recorded("names").text() : "arg" + index; }
    public int getModifiers() { return recorded("accessFlags") == null ? 0 : (int) recorded("accessFlags").bits(); }
    public boolean isSynthetic() { return (getModifiers() & Modifier.SYNTHETIC) != 0; }
    public boolean isImplicit() { return (getModifiers() & 0x8000) != 0; }
    public boolean isVarArgs() { return executable.isVarArgs() && index == executable.getParameterCount() - 1; }
    public Executable getDeclaringExecutable() { return executable; }
    public Class<?> getType() { return executable.member.parameters()[index]; }

    public Type getParameterizedType() {
        Type[] types = executable.getGenericParameterTypes();
        return types.length == executable.getParameterCount() ? types[index] : getType();
    }

    @Override public <T extends Annotation> T getAnnotation(Class<T> type) { return getDeclaredAnnotation(type); }
    @Override public Annotation[] getAnnotations() { return getDeclaredAnnotations(); }
    @Override public Annotation[] getDeclaredAnnotations() { return executable.getParameterAnnotations()[index]; }

    @Override public boolean equals(Object other) {
        return other instanceof Parameter that && index == that.index && executable.equals(that.executable);
    }

    @Override public int hashCode() { return executable.hashCode() ^ index; }

    @Override public String toString() {
        String type = getParameterizedType().getTypeName();
        return Modifier.prefix(getModifiers() & Modifier.FINAL)
                + (isVarArgs() ? type.substring(0, type.length() - 2) + "..." : type) + " " + getName();
    }
}
