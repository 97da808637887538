package java.lang.ref;

import java.util.ArrayList;

/** A reference that keeps its target until the heap is nearly full, and is then cleared like a weak one. */
public class SoftReference<T> extends Reference<T> {
    /** The machine sets this to null before it gives up on an allocation, and so lets go of every target. */
    private static ArrayList<Holder> holders;
    private static int sweepAt;

    /** Keeps a target for as long as its soft reference lives, and for one collection more. */
    private static final class Holder extends WeakReference<SoftReference<?>> {
        final Object target;

        Holder(SoftReference<?> owner, Object target) {
            super(owner);
            this.target = target;
        }

        boolean isNeeded() {
            SoftReference<?> owner = get();
            return owner != null && !owner.refersTo(null);
        }
    }

    public SoftReference(T referent) { this(referent, null); }

    public SoftReference(T referent, ReferenceQueue<? super T> queue) {
        super(referent, queue);
        if (referent != null) hold(new Holder(this, referent));
    }

    private static synchronized void hold(Holder holder) {
        ArrayList<Holder> list = holders;
        if (list == null) holders = list = new ArrayList<>();
        if (list.size() >= sweepAt) {
            list.removeIf(old -> !old.isNeeded());
            sweepAt = 2 * list.size() + 64;
        }
        list.add(holder);
    }
}
