package java.lang.ref;

/** A reference that is cleared when only such references lead to its target. */
public class WeakReference<T> extends Reference<T> {
    public WeakReference(T referent) { super(referent, null); }
    public WeakReference(T referent, ReferenceQueue<? super T> queue) { super(referent, queue); }
}
