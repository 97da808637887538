package java.util.concurrent.atomic;

public class AtomicMarkableReference<V> {
    private V reference;
    private boolean mark;

    public AtomicMarkableReference(V reference, boolean mark) {
        this.reference = reference;
        this.mark = mark;
    }

    public synchronized V getReference() {
        return reference;
    }

    public synchronized boolean isMarked() {
        return mark;
    }

    public synchronized V get(boolean[] holder) {
        holder[0] = mark;
        return reference;
    }

    public synchronized void set(V next, boolean nextMark) {
        reference = next;
        mark = nextMark;
    }

    public synchronized boolean compareAndSet(V expected, V next, boolean expectedMark, boolean nextMark) {
        if (reference != expected || mark != expectedMark) return false;
        set(next, nextMark);
        return true;
    }

    public boolean weakCompareAndSet(V expected, V next, boolean expectedMark, boolean nextMark) {
        return compareAndSet(expected, next, expectedMark, nextMark);
    }

    public synchronized boolean attemptMark(V expected, boolean nextMark) {
        return compareAndSet(expected, expected, mark, nextMark);
    }
}
