package java.lang.ref;

/** A reference that only tells when its target has died. */
public class PhantomReference<T> extends Reference<T> {
    public PhantomReference(T referent, ReferenceQueue<? super T> queue) { super(referent, queue); }

    @Override public T get() { return null; }
}
