package seaglass;

import java.lang.annotation.Annotation;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.GenericDeclaration;
import java.lang.reflect.GenericSignatureFormatError;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** A parsed generic signature (section 4.7.9.1 of the Java Virtual Machine Specification). */
public final class Generics {
    private final GenericDeclaration scope;
    private final String text;
    private final List<TypeVariable<?>> variables = new ArrayList<>();
    /** Where the types start. They are read when asked for, as they may name classes that are missing. */
    private final int start;

    private Generics(GenericDeclaration scope, String text) {
        this.scope = scope;
        this.text = text;
        int at = 0;
        if (text != null && text.startsWith("<")) {
            for (at = 1; text.charAt(at) != '>'; ) {
                int colon = text.indexOf(':', at);
                variables.add(new Variable(this, text.substring(at, colon), colon));
                for (at = colon; text.charAt(at) == ':'; ) at = text.charAt(at + 1) == ':' ? at + 1 : skip(at + 1);
            }
            at++;
        }
        start = at;
    }

    private static Generics parse(GenericDeclaration scope, String text) {
        try {
            return new Generics(scope, text);
        } catch (IndexOutOfBoundsException malformed) {
            throw new GenericSignatureFormatError(text);
        }
    }

    static Generics ofClass(Class<?> type, String signature) { return parse(type, signature); }

    static Generics ofMember(Member member, String signature) {
        return parse(member.isField() ? member.owner : member.executable(), signature);
    }

    /** The end of the type that starts at {@code at}. */
    private int skip(int at) {
        while (text.charAt(at) == '[') at++;
        if (text.charAt(at) != 'L' && text.charAt(at) != 'T') return at + 1;
        for (int depth = 0; ; at++) {
            char c = text.charAt(at);
            depth += c == '<' ? 1 : c == '>' ? -1 : 0;
            if (c == ';' && depth == 0) return at + 1;
        }
    }

    public TypeVariable<?>[] variables() { return variables.toArray(new TypeVariable<?>[0]); }

    /**
     * A field's type, a method's result or a class's superclass. Each of these is {@code plain} without a signature.
     */
    public Type type(Class<?> plain) {
        return text == null ? plain : new Parser(Math.max(start, text.indexOf(')') + 1)).whole();
    }

    /** A method's parameters or a class's interfaces. */
    public Type[] types(Class<?>[] plain) {
        if (text == null) return plain;
        List<Type> types = new ArrayList<>();
        Parser parser = new Parser(text.startsWith("(", start) ? start + 1 : skip(start));
        while (parser.at < text.length() && !parser.accept(')')) types.add(parser.whole());
        return types.toArray(new Type[0]);
    }

    public Type[] exceptions(Class<?>[] plain) {
        if (text == null || text.indexOf('^') < 0) return plain;
        List<Type> types = new ArrayList<>();
        for (Parser parser = new Parser(text.indexOf('^')); parser.accept('^'); ) types.add(parser.whole());
        return types.toArray(new Type[0]);
    }

    public static String join(Type[] types, String separator) {
        StringJoiner list = new StringJoiner(separator);
        for (Type type : types) list.add(type.getTypeName());
        return list.toString();
    }

    /** As in {@code <K,V extends Number>}, or nothing. */
    public static String declare(TypeVariable<?>[] variables) {
        StringJoiner list = new StringJoiner(",", "<", ">").setEmptyValue("");
        for (TypeVariable<?> variable : variables) {
            Type[] bounds = variable.getBounds();
            list.add(variable.getName()
                    + (bounds.length == 1 && bounds[0] == Object.class ? "" : " extends " + join(bounds, " & ")));
        }
        return list.toString();
    }

    private final class Parser {
        int at;

        Parser(int at) { this.at = at; }

        boolean accept(char c) {
            boolean isThere = at < text.length() && text.charAt(at) == c;
            if (isThere) at++;
            return isThere;
        }

        Type whole() {
            try {
                return type();
            } catch (IndexOutOfBoundsException malformed) {
                throw new GenericSignatureFormatError(text);
            }
        }

        private String name() {
            int from = at;
            while (";<.".indexOf(text.charAt(at)) < 0) at++;
            return text.substring(from, at);
        }

        private Type type() {
            char letter = text.charAt(at++);
            if (letter == 'L') return classType();
            if (letter == '[') {
                Type component = type();
                return component instanceof Class<?> plain ? plain.arrayType() : new GenericArray(component);
            }
            if (letter != 'T') return Classes.primitive(letter);
            String name = name();
            at++;
            return variable(name);
        }

        private Type classType() {
            Parameterized outer = null;
            for (String path = name(); ; path += "$" + name()) {
                List<Type> arguments = new ArrayList<>();
                if (accept('<')) {
                    while (!accept('>')) arguments.add(argument());
                }
                boolean isLast = text.charAt(at++) != '.', isPlain = outer == null && arguments.isEmpty();
                if (isPlain && !isLast) continue;
                Class<?> raw = Classes.find("L" + path + ";");
                if (raw == null) throw new TypeNotPresentException(path.replace('/', '.'), null);
                if (isPlain) return raw;
                outer = new Parameterized(raw, arguments.toArray(new Type[0]), outer != null ? outer
                        : raw.getDeclaringClass());
                if (isLast) return outer;
            }
        }

        private Type argument() {
            if (accept('*')) return new Wildcard(Object.class, null);
            return accept('+') ? new Wildcard(type(), null) : accept('-') ? new Wildcard(Object.class, type()) : type();
        }

        /** A shrinker may have dropped the declaration, and then the erasure has to do. */
        private Type variable(String name) {
            for (GenericDeclaration declaration = scope; declaration != null; declaration = enclosing(declaration)) {
                for (TypeVariable<?> variable : declaration.getTypeParameters()) {
                    if (variable.getName().equals(name)) return variable;
                }
            }
            return Object.class;
        }

        private GenericDeclaration enclosing(GenericDeclaration declaration) {
            if (!(declaration instanceof Class<?> type)) return ((Executable) declaration).getDeclaringClass();
            Member method = type.reflection().enclosingMethod();
            return method != null ? method.executable() : type.getEnclosingClass();
        }
    }

    private static final class Variable implements TypeVariable<GenericDeclaration> {
        private final Generics generics;
        private final String name;
        private final int bounds;

        Variable(Generics generics, String name, int bounds) {
            this.generics = generics;
            this.name = name;
            this.bounds = bounds;
        }

        @Override public Type[] getBounds() {
            List<Type> types = new ArrayList<>();
            for (Parser parser = generics.new Parser(bounds); parser.accept(':'); types.add(parser.whole())) {
                parser.accept(':');
            }
            return types.toArray(new Type[0]);
        }

        @Override public GenericDeclaration getGenericDeclaration() { return generics.scope; }
        @Override public String getName() { return name; }
        @Override public <A extends Annotation> A getAnnotation(Class<A> type) { return null; }
        @Override public Annotation[] getAnnotations() { return new Annotation[0]; }
        @Override public Annotation[] getDeclaredAnnotations() { return getAnnotations(); }

        @Override public boolean equals(Object other) {
            return other instanceof Variable that && name.equals(that.name)
                    && generics.scope.equals(that.generics.scope);
        }

        @Override public int hashCode() { return generics.scope.hashCode() ^ name.hashCode(); }
        @Override public String toString() { return name; }
    }

    private static final class Parameterized implements ParameterizedType {
        private final Class<?> raw;
        private final Type[] arguments;
        private final Type owner;

        Parameterized(Class<?> raw, Type[] arguments, Type owner) {
            this.raw = raw;
            this.arguments = arguments;
            this.owner = owner;
        }

        @Override public Type[] getActualTypeArguments() { return arguments.clone(); }
        @Override public Type getRawType() { return raw; }
        @Override public Type getOwnerType() { return owner; }

        @Override public int hashCode() {
            return Arrays.hashCode(arguments) ^ Objects.hashCode(owner) ^ raw.hashCode();
        }

        @Override public boolean equals(Object other) {
            return other instanceof ParameterizedType that && raw.equals(that.getRawType())
                    && Objects.equals(owner, that.getOwnerType())
                    && Arrays.equals(arguments, that.getActualTypeArguments());
        }

        @Override public String toString() {
            String name = owner instanceof Parameterized ? owner + "$" + raw.getSimpleName() : raw.getName();
            return arguments.length == 0 ? name : name + "<" + join(arguments, ", ") + ">";
        }
    }

    private static final class Wildcard implements WildcardType {
        private final Type upper;
        private final Type lower;

        Wildcard(Type upper, Type lower) {
            this.upper = upper;
            this.lower = lower;
        }

        @Override public Type[] getUpperBounds() { return new Type[] {upper}; }
        @Override public Type[] getLowerBounds() { return lower == null ? new Type[0] : new Type[] {lower}; }

        @Override public int hashCode() {
            return Arrays.hashCode(getLowerBounds()) ^ Arrays.hashCode(getUpperBounds());
        }

        @Override public String toString() {
            return lower != null ? "? super " + lower.getTypeName() : upper == Object.class ? "?"
                    : "? extends " + upper.getTypeName();
        }

        @Override public boolean equals(Object other) {
            return other instanceof WildcardType that && Arrays.equals(getLowerBounds(), that.getLowerBounds())
                    && Arrays.equals(getUpperBounds(), that.getUpperBounds());
        }
    }

    private static final class GenericArray implements GenericArrayType {
        private final Type component;

        GenericArray(Type component) { this.component = component; }

        @Override public Type getGenericComponentType() { return component; }

        @Override public boolean equals(Object other) {
            return other instanceof GenericArrayType that && component.equals(that.getGenericComponentType());
        }

        @Override public int hashCode() { return component.hashCode(); }
        @Override public String toString() { return component.getTypeName() + "[]"; }
    }
}
