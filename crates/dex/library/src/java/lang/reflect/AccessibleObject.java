package java.lang.reflect;

import java.lang.annotation.Annotation;
import seaglass.Annotations;
import seaglass.Machine;

/** A member whose access checks can be turned off. */
public class AccessibleObject implements AnnotatedElement {
    final seaglass.Member member;
    boolean isForced;

    protected AccessibleObject() { member = null; }
    AccessibleObject(seaglass.Member member) { this.member = member; }

    public final seaglass.Member member() { return member; }

    public static void setAccessible(AccessibleObject[] objects, boolean flag) {
        Class<?> caller = Machine.callerClass();
        for (AccessibleObject object : objects) object.force(flag, caller);
    }

    public void setAccessible(boolean flag) { force(flag, Machine.callerClass()); }
    public boolean isAccessible() { return isForced; }

    public final boolean trySetAccessible() {
        return isForced = isForced || member == null
                || member.opensTo(seaglass.Member.actingClass(Machine.callerClass()));
    }

    private void force(boolean flag, Class<?> caller) {
        if (flag && member != null && !member.opensTo(seaglass.Member.actingClass(caller))) {
            throw new InaccessibleObjectException("Unable to make " + this
                    + " accessible: the core library does not open "
                    + member.owner.getPackageName() + " to reflection");
        }
        isForced = flag;
    }

    public final boolean canAccess(Object receiver) {
        if (member == null) return isForced;
        boolean needsReceiver = !member.isStatic() && !member.isConstructor();
        if (needsReceiver ? !member.owner.isInstance(receiver) : receiver != null) {
            throw new IllegalArgumentException("wrong object for " + this);
        }
        return isForced || member.allows(seaglass.Member.actingClass(Machine.callerClass()));
    }

    /** Walking the stack is dear, so callers ask this first. */
    final boolean needsCheck() { return !isForced && !member.isPublic(); }

    final void check(Class<?> caller) throws IllegalAccessException {
        member.checkAccess(seaglass.Member.actingClass(caller));
    }

    @Override public <T extends Annotation> T getAnnotation(Class<T> type) {
        return Annotations.find(member.annotations(), type);
    }

    @Override public Annotation[] getAnnotations() { return getDeclaredAnnotations(); }
    @Override public Annotation[] getDeclaredAnnotations() { return member.annotations().clone(); }
}
