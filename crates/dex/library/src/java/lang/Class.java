package java.lang;

import java.io.InputStream;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import seaglass.Annotations;
import seaglass.Classes;
import seaglass.Encoded;
import seaglass.Generics;
import seaglass.Machine;
import seaglass.Member;
import seaglass.Memory;
import seaglass.Reflection;

/** A type at run time. Only the machine makes one. */
public final class Class<T> implements Serializable, GenericDeclaration, Type, AnnotatedElement {
    private static final long serialVersionUID = 3206093459760846163L;
    private static final int SYNTHETIC = 0x1000;
    private static final int ANNOTATION = 0x2000;
    private static final int ENUM = 0x4000;

    /** The header of its instances, by which the machine knows it. */
    private transient int descriptor;
    private transient String name;
    private transient Reflection reflection;

    private Class() {}

    static Class<?> primitive(char letter) { return Classes.primitive(letter); }

    public Reflection reflection() { return reflection != null ? reflection : (reflection = new Reflection(this)); }

    public static Class<?> forName(String name) throws ClassNotFoundException {
        return forName(name, true, ClassLoader.getSystemClassLoader());
    }

    public static Class<?> forName(String name, boolean initialize, ClassLoader loader) throws ClassNotFoundException {
        Class<?> found = loader == null || name.startsWith("[") ? Classes.named(name) : loader.loadClass(name);
        if (found == null || loader == null && !Classes.isLibrary(found)) throw new ClassNotFoundException(name);
        if (initialize) Classes.initialize(found);
        return found;
    }

    public boolean isInstance(Object object) { return object != null && isAssignableFrom(object.getClass()); }
    public boolean isInterface() { return (reflection().flags & Modifier.INTERFACE) != 0; }
    public boolean isArray() { return reflection().component != null; }
    public boolean isPrimitive() { return reflection().letter != 'L'; }
    public boolean isAnnotation() { return (reflection().flags & ANNOTATION) != 0; }
    public boolean isSynthetic() { return (reflection().flags & SYNTHETIC) != 0; }
    public boolean isEnum() { return (reflection().flags & ENUM) != 0 && reflection().superclass == Enum.class; }
    public boolean isRecord() { return reflection().superclass == Record.class; }
    public boolean isSealed() { return false; }
    public boolean isHidden() { return false; }
    public boolean desiredAssertionStatus() { return false; }
    public Object[] getSigners() { return null; }
    public ClassLoader getClassLoader() { return Classes.isLibrary(this) ? null : ClassLoader.getSystemClassLoader(); }
    public Class<? super T> getSuperclass() { return (Class<? super T>) reflection().superclass; }
    public Class<?>[] getInterfaces() { return Classes.interfaces(this); }
    public Class<?> getComponentType() { return reflection().component; }
    public Class<?> componentType() { return getComponentType(); }
    public String descriptorString() { return reflection().descriptor; }

    public boolean isAssignableFrom(Class<?> other) {
        if (other == this || other.reflection().hasSupertype(descriptor)) return true;
        return other.isArray() && isArray() && Classes.isSubtype(other, this);
    }

    public Class<?> arrayType() {
        Reflection known = reflection();
        if (known.arrayType == null && (known.arrayType = Classes.arrayOf(this)) == null) {
            throw new IllegalArgumentException();
        }
        return known.arrayType;
    }

    public T cast(Object object) {
        if (object != null && !isInstance(object)) {
            throw new ClassCastException("Cannot cast " + object.getClass().getName() + " to " + getName());
        }
        return (T) object;
    }

    public <U> Class<? extends U> asSubclass(Class<U> other) {
        if (!other.isAssignableFrom(this)) throw new ClassCastException(toString());
        return (Class<? extends U>) this;
    }

    public int getModifiers() {
        int access = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;
        if (isArray()) return getComponentType().getModifiers() & access | Modifier.ABSTRACT | Modifier.FINAL;
        Encoded inner = reflection().encoded().system("InnerClass", "accessFlags");
        return (inner != null ? (int) inner.bits() : reflection().flags) & 0xffff & ~Modifier.SYNCHRONIZED;
    }

    // Names

    public String getName() { return name != null ? name : (name = Classes.name(descriptorString()).intern()); }
    @Override public String getTypeName() { return isArray() ? getComponentType().getTypeName() + "[]" : getName(); }

    @Override public String toString() {
        return (isInterface() ? "interface " : isPrimitive() ? "" : "class ") + getName();
    }

    public String toGenericString() {
        if (isPrimitive() || isArray()) return getTypeName();
        String modifiers = Modifier.toString(getModifiers() & Modifier.classModifiers());
        String kind = isAnnotation() ? "@interface " : isInterface() ? "interface " : isEnum() ? "enum " : "class ";
        return (modifiers.isEmpty() ? "" : modifiers + " ") + kind + getName() + Generics.declare(getTypeParameters());
    }

    public String getSimpleName() {
        if (isArray()) return getComponentType().getSimpleName() + "[]";
        Encoded inner = innerName();
        if (inner == null) return getName().substring(getName().lastIndexOf('.') + 1);
        return inner.text() == null ? "" : inner.text();
    }

    public String getCanonicalName() {
        Class<?> outer = isArray() ? getComponentType() : getDeclaringClass();
        if (outer == null) return isLocalClass() || isAnonymousClass() ? null : getName();
        String start = outer.getCanonicalName();
        return start == null ? null : isArray() ? start + "[]" : start + "." + getSimpleName();
    }

    public String getPackageName() {
        if (isArray() || isPrimitive()) return isArray() ? getComponentType().getPackageName() : "java.lang";
        return getName().substring(0, Math.max(0, getName().lastIndexOf('.')));
    }

    public Package getPackage() { return isArray() || isPrimitive() ? null : Package.getPackage(getPackageName()); }

    // Nesting

    private Encoded innerName() { return reflection().encoded().system("InnerClass", "name"); }
    public boolean isAnonymousClass() { return innerName() != null && innerName().text() == null; }
    public boolean isMemberClass() { return getDeclaringClass() != null; }

    public boolean isLocalClass() {
        return innerName() != null && !isAnonymousClass() && reflection().enclosingMethod() != null;
    }

    public Class<?> getDeclaringClass() { return isAnonymousClass() || isLocalClass() ? null : getEnclosingClass(); }
    public Class<?>[] getDeclaredClasses() { return reflection().encoded().classes("MemberClasses"); }
    public boolean isNestmateOf(Class<?> other) { return getNestHost() == other.getNestHost(); }

    public Class<?> getEnclosingClass() {
        Encoded outer = reflection().encoded().system("EnclosingClass", "value");
        if (outer != null) return Classes.require(outer.text());
        Member method = reflection().enclosingMethod();
        return method == null ? null : method.owner;
    }

    public Method getEnclosingMethod() {
        Member method = reflection().enclosingMethod();
        return method != null && method.isMethod() ? new Method(method) : null;
    }

    public Constructor<?> getEnclosingConstructor() {
        Member method = reflection().enclosingMethod();
        return method != null && method.isConstructor() ? new Constructor<>(method) : null;
    }

    public Class<?> getNestHost() {
        Class<?> outer = getEnclosingClass();
        return outer == null ? this : outer.getNestHost();
    }

    public Class<?>[] getClasses() {
        List<Class<?>> found = new ArrayList<>();
        for (Class<?> owner = this; owner != null; owner = owner.getSuperclass()) {
            for (Class<?> member : owner.getDeclaredClasses()) {
                if (Modifier.isPublic(member.getModifiers())) found.add(member);
            }
        }
        return found.toArray(new Class<?>[0]);
    }

    // Members

    public Field[] getDeclaredFields() {
        List<Field> found = new ArrayList<>();
        for (Member field : reflection().fields()) {
            if (field.isVisible) found.add(new Field(field));
        }
        return found.toArray(new Field[0]);
    }

    public Field getDeclaredField(String name) throws NoSuchFieldException {
        for (Member field : reflection().fields()) {
            if (field.isVisible && name.equals(field.name)) return new Field(field);
        }
        throw new NoSuchFieldException(Objects.requireNonNull(name));
    }

    private void addPublicFields(Set<Field> found) {
        for (Member field : reflection().fields()) {
            if (field.isVisible && field.has(Modifier.PUBLIC)) found.add(new Field(field));
        }
        for (Class<?> face : getInterfaces()) face.addPublicFields(found);
        if (getSuperclass() != null) getSuperclass().addPublicFields(found);
    }

    public Field[] getFields() {
        Set<Field> found = new LinkedHashSet<>();
        addPublicFields(found);
        return found.toArray(new Field[0]);
    }

    public Field getField(String name) throws NoSuchFieldException {
        for (Field field : getFields()) {
            if (name.equals(field.getName())) return field;
        }
        throw new NoSuchFieldException(Objects.requireNonNull(name));
    }

    private static Method[] methods(List<Member> members) {
        List<Method> found = new ArrayList<>();
        for (Member method : members) {
            if (method.isMethod()) found.add(new Method(method));
        }
        return found.toArray(new Method[0]);
    }

    /** Of several that differ in their results alone, the one with the narrowest. */
    private Member choose(List<Member> members, String name, Class<?>[] parameters, boolean isConstructor)
            throws NoSuchMethodException {
        String opening = Member.opening(parameters);
        Member best = null;
        for (Member member : members) {
            boolean isCandidate = opening != null && name.equals(member.name) && member.signature.startsWith(opening);
            if (!isCandidate || !(isConstructor ? member.isConstructor() : member.isMethod())) continue;
            if (best == null || best.type() != member.type() && best.type().isAssignableFrom(member.type())) {
                best = member;
            }
        }
        if (best != null) return best;
        StringJoiner list = new StringJoiner(",", getName() + "." + name + "(", ")");
        for (int i = 0; parameters != null && i < parameters.length; i++) {
            list.add(parameters[i] == null ? "null" : parameters[i].getName());
        }
        throw new NoSuchMethodException(list.toString());
    }

    private List<Member> declared() { return Arrays.asList(reflection().methods()); }

    private List<Member> constructors(boolean onlyPublic) {
        List<Member> found = new ArrayList<>();
        for (Member member : reflection().methods()) {
            if (member.isConstructor() && (!onlyPublic || member.has(Modifier.PUBLIC))) found.add(member);
        }
        return found;
    }

    private static Constructor<?>[] wrap(List<Member> constructors) {
        Constructor<?>[] found = new Constructor<?>[constructors.size()];
        for (int i = 0; i < found.length; i++) found[i] = new Constructor<>(constructors.get(i));
        return found;
    }

    public Method[] getDeclaredMethods() { return methods(declared()); }
    public Method[] getMethods() { return methods(reflection().publicMethods(null)); }
    public Constructor<?>[] getDeclaredConstructors() { return wrap(constructors(false)); }
    public Constructor<?>[] getConstructors() { return wrap(constructors(true)); }

    public Method getDeclaredMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        return new Method(choose(declared(), Objects.requireNonNull(name), parameters, false));
    }

    public Method getMethod(String name, Class<?>... parameters) throws NoSuchMethodException {
        return new Method(choose(reflection().publicMethods(Objects.requireNonNull(name)), name, parameters, false));
    }

    public Constructor<T> getDeclaredConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return new Constructor<>(choose(declared(), "<init>", parameters, true));
    }

    public Constructor<T> getConstructor(Class<?>... parameters) throws NoSuchMethodException {
        return new Constructor<>(choose(constructors(true), "<init>", parameters, true));
    }

    public T newInstance() throws InstantiationException, IllegalAccessException {
        Member constructor;
        try {
            constructor = choose(declared(), "<init>", null, true);
        } catch (NoSuchMethodException missing) {
            throw (InstantiationException) new InstantiationException(getName()).initCause(missing);
        }
        if (!constructor.isPublic()) constructor.checkAccess(Member.actingClass(Machine.callerClass()));
        return (T) constructor.construct(new Object[0]);
    }

    // Enums

    /**
     * The constants in order, which the caller must not change, or null. A shrinker may have renamed {@code values}.
     */
    private Object[] sharedConstants() {
        Reflection known = reflection();
        if (known.enumConstants != null || !isEnum()) return known.enumConstants;
        Member values = null;
        for (Member method : known.methods()) {
            boolean givesAll = method.isStatic() && method.signature.equals("()[" + known.descriptor);
            if (givesAll && (method.name.equals("values") || values == null)) values = method;
        }
        return known.enumConstants = values == null ? null : (Object[]) values.call(null, null, false);
    }

    public T[] getEnumConstants() { return sharedConstants() == null ? null : (T[]) sharedConstants().clone(); }

    T enumConstant(String name) {
        Reflection known = reflection();
        if (known.enumNames == null && sharedConstants() != null) {
            Map<String, Object> names = new HashMap<>();
            for (Object constant : sharedConstants()) names.put(((Enum<?>) constant).name(), constant);
            Memory.fence();
            known.enumNames = names;
        }
        return known.enumNames == null ? null : (T) known.enumNames.get(name);
    }

    // Generic types and annotations

    @Override public TypeVariable<Class<T>>[] getTypeParameters() {
        return (TypeVariable<Class<T>>[]) reflection().generics().variables();
    }

    public Type getGenericSuperclass() {
        return getSuperclass() == null ? null : reflection().generics().type(getSuperclass());
    }

    public Type[] getGenericInterfaces() { return reflection().generics().types(getInterfaces()); }
    @Override public Annotation[] getDeclaredAnnotations() { return reflection().annotations().clone(); }

    @Override public <A extends Annotation> A getAnnotation(Class<A> type) {
        return Annotations.find(getAnnotations(), type);
    }

    @Override public Annotation[] getAnnotations() {
        if (getSuperclass() == null || getSuperclass() == Object.class) return getDeclaredAnnotations();
        Map<Class<?>, Annotation> found = new LinkedHashMap<>();
        for (Annotation inherited : getSuperclass().getAnnotations()) {
            if (Annotations.isInherited(inherited.annotationType())) found.put(inherited.annotationType(), inherited);
        }
        for (Annotation own : reflection().annotations()) found.put(own.annotationType(), own);
        return found.values().toArray(new Annotation[0]);
    }

    @Override public <A extends Annotation> A[] getAnnotationsByType(Class<A> type) {
        A[] own = getDeclaredAnnotationsByType(type);
        return own.length == 0 && getSuperclass() != null && Annotations.isInherited(type)
                ? getSuperclass().getAnnotationsByType(type) : own;
    }

    // Resources

    private String resourcePath(String name) {
        if (name.startsWith("/")) return name.substring(1);
        return getPackageName().isEmpty() ? name : getPackageName().replace('.', '/') + "/" + name;
    }

    public InputStream getResourceAsStream(String name) {
        return ClassLoader.getSystemResourceAsStream(resourcePath(name));
    }

    public URL getResource(String name) { return ClassLoader.getSystemResource(resourcePath(name)); }

    public ProtectionDomain getProtectionDomain() { return new ProtectionDomain(null, null); }
}
