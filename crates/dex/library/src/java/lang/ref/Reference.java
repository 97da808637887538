package java.lang.ref;

import seaglass.Machine;

/**
 * A reference that does not keep its target alive. A full collection clears {@code referent}, which the linker knows by
 * name.
 */
public abstract class Reference<T> {
    private volatile T referent;
    /** Null if it has none, or has been in it. */
    ReferenceQueue<? super T> queue;
    boolean isWatched;
    boolean isQueued;

    Reference(T referent, ReferenceQueue<? super T> queue) {
        this.referent = referent;
        this.queue = queue;
        if (queue != null && referent != null) queue.watch(this);
    }

    public T get() { return referent; }
    public final boolean refersTo(T object) { return referent == object; }

    public void clear() {
        if (queue != null) queue.forget(this);
        referent = null;
    }

    public boolean isEnqueued() { return queue != null ? queue.holds(this) : isQueued; }

    public boolean enqueue() {
        referent = null;
        ReferenceQueue<? super T> target = queue;
        return target != null && target.add(this);
    }

    /** The native call needs the object, so it lives until then. */
    public static void reachabilityFence(Object object) { Machine.keepAlive(object); }
    @Override protected Object clone() throws CloneNotSupportedException { throw new CloneNotSupportedException(); }
}
