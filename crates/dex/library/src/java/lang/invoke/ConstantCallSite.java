package java.lang.invoke;

/** A call site whose target never changes. */
public class ConstantCallSite extends CallSite {
    public ConstantCallSite(MethodHandle target) { super(target); }

    @Override public final MethodHandle getTarget() { return target; }
    @Override public final void setTarget(MethodHandle ignored) { throw new UnsupportedOperationException(); }
    @Override public final MethodHandle dynamicInvoker() { return target; }
}
