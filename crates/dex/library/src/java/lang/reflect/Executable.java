package java.lang.reflect;

import java.lang.annotation.Annotation;
import java.util.Objects;
import seaglass.Generics;

/** A method or a constructor. */
public abstract class Executable extends AccessibleObject implements java.lang.reflect.Member, GenericDeclaration {
    Executable(seaglass.Member member) { super(Objects.requireNonNull(member)); }

    @Override public Class<?> getDeclaringClass() { return member.owner; }
    @Override public abstract String getName();
    @Override public int getModifiers() { return member.flags; }
    @Override public boolean isSynthetic() { return member.has(Modifier.SYNTHETIC); }
    @Override public TypeVariable<?>[] getTypeParameters() { return member.generics().variables(); }
    public boolean isVarArgs() { return member.has(Modifier.VARARGS); }
    public Class<?>[] getParameterTypes() { return member.parameters().clone(); }
    public int getParameterCount() { return member.parameters().length; }
    public Type[] getGenericParameterTypes() { return member.generics().types(getParameterTypes()); }
    public Class<?>[] getExceptionTypes() { return member.encoded().classes("Throws"); }
    public Type[] getGenericExceptionTypes() { return member.generics().exceptions(getExceptionTypes()); }
    public Annotation[][] getParameterAnnotations() { return member.parameterAnnotations(); }

    public Parameter[] getParameters() {
        Parameter[] parameters = new Parameter[getParameterCount()];
        for (int i = 0; i < parameters.length; i++) parameters[i] = new Parameter(this, i);
        return parameters;
    }

    @Override public boolean equals(Object other) {
        return other instanceof Executable that && member.offset() == that.member.offset();
    }

    @Override public String toString() {
        return describe("", member.type(), getParameterTypes(), getExceptionTypes(), false);
    }

    public String toGenericString() {
        String variables = Generics.declare(getTypeParameters());
        Type result = member.generics().type(member.type());
        return describe(variables.isEmpty() ? "" : variables + " ", result, getGenericParameterTypes(),
                getGenericExceptionTypes(), isVarArgs());
    }

    private String describe(String variables, Type result, Type[] parameters, Type[] exceptions, boolean showsDots) {
        int access = member.flags & Modifier.constructorModifiers(),
                rest = member.flags & Modifier.methodModifiers() & ~access;
        String modifiers = Modifier.prefix(access)
                + (this instanceof Method method && method.isDefault() ? "default " : "") + Modifier.prefix(rest);
        String name = this instanceof Method
                ? result.getTypeName() + " " + member.owner.getTypeName() + "." + member.name : getName();
        String list = Generics.join(parameters, ",");
        if (showsDots && list.endsWith("[]")) list = list.substring(0, list.length() - 2) + "...";
        return modifiers + variables + name + "(" + list + ")"
                + (exceptions.length == 0 ? "" : " throws " + Generics.join(exceptions, ","));
    }
}
