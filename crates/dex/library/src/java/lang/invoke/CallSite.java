package java.lang.invoke;

import java.util.Objects;

/** Holds the handle that an {@code invoke-custom} calls. */
public abstract class CallSite {
    volatile MethodHandle target;

    CallSite(MethodHandle target) { this.target = Objects.requireNonNull(target); }

    CallSite(MethodType type) {
        this(new MethodHandle(type, arguments -> { throw new IllegalStateException("uninitialized call site"); }));
    }

    public MethodType type() { return target.type(); }
    public abstract MethodHandle getTarget();
    public abstract void setTarget(MethodHandle target);
    public abstract MethodHandle dynamicInvoker();

    final void retarget(MethodHandle handle) {
        if (!handle.type().equals(target.type())) {
            throw new WrongMethodTypeException(handle + " should be of type " + target.type());
        }
        target = handle;
    }

    final MethodHandle invoker() { return new MethodHandle(target.type(), arguments -> target.body.call(arguments)); }
}
