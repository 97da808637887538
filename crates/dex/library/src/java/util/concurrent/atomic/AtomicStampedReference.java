package java.util.concurrent.atomic;

public class AtomicStampedReference<V> {
    private V reference;
    private int stamp;

    public AtomicStampedReference(V reference, int stamp) {
        this.reference = reference;
        this.stamp = stamp;
    }

    public synchronized V getReference() {
        return reference;
    }

    public synchronized int getStamp() {
        return stamp;
    }

    public synchronized V get(int[] holder) {
        holder[0] = stamp;
        return reference;
    }

    public synchronized void set(V next, int nextStamp) {
        reference = next;
        stamp = nextStamp;
    }

    public synchronized boolean compareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
        if (reference != expected || stamp != expectedStamp) return false;
        set(next, nextStamp);
        return true;
    }

    public boolean weakCompareAndSet(V expected, V next, int expectedStamp, int nextStamp) {
        return compareAndSet(expected, next, expectedStamp, nextStamp);
    }

    public synchronized boolean attemptStamp(V expected, int nextStamp) {
        return compareAndSet(expected, expected, stamp, nextStamp);
    }
}
