package seaglass;

/** The body of a method handle. Primitives are in their own boxes, and the array is the callee's to keep. */
public interface Invoker {
    Object call(Object[] arguments) throws Throwable;
}
