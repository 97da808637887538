package java.lang.reflect;

/** What may have type parameters. */
public interface GenericDeclaration extends AnnotatedElement {
    TypeVariable<?>[] getTypeParameters();
}
