package java.lang.invoke;

import java.util.Objects;

/** A call site whose target may change. */
public class MutableCallSite extends CallSite {
    public MutableCallSite(MethodType type) { super(type); }
    public MutableCallSite(MethodHandle target) { super(target); }

    @Override public final MethodHandle getTarget() { return target; }
    @Override public void setTarget(MethodHandle target) { retarget(target); }
    @Override public final MethodHandle dynamicInvoker() { return invoker(); }

    /** Every target is volatile already. */
    public static void syncAll(MutableCallSite[] sites) {
        for (MutableCallSite site : sites) Objects.requireNonNull(site);
    }
}
