package java.lang.ref;

import java.util.ArrayDeque;
import java.util.ArrayList;

/** The references that were cleared. No thread fills it: whoever asks after a full collection looks for them. */
public class ReferenceQueue<T> {
    /** A collection wakes no one, so a thread that waits looks this often. */
    private static final long PAUSE_MILLIS = 50;

    private final ArrayDeque<Reference<? extends T>> ready = new ArrayDeque<>();
    private final ArrayList<Reference<? extends T>> watched = new ArrayList<>();
    /** It is cleared by the same collections as the watched ones. */
    private WeakReference<Object> sentinel = new WeakReference<>(new Object());
    private int forgotten;

    public ReferenceQueue() {}

    final void watch(Reference<? extends T> reference) {
        synchronized (ready) {
            reference.isWatched = true;
            watched.add(reference);
        }
    }

    final void forget(Reference<?> reference) {
        synchronized (ready) {
            if (!reference.isWatched || reference.refersTo(null)) return;
            reference.isWatched = false;
            if (2 * ++forgotten > watched.size()) sweep();
        }
    }

    final boolean holds(Reference<?> reference) {
        synchronized (ready) {
            catchUp();
            return reference.isQueued;
        }
    }

    final boolean add(Reference<? extends T> reference) {
        synchronized (ready) {
            if (reference.queue == null) return false;
            reference.queue = null;
            reference.isWatched = false;
            reference.isQueued = true;
            ready.add(reference);
            ready.notifyAll();
            return true;
        }
    }

    private void catchUp() {
        if (!sentinel.refersTo(null)) return;
        sentinel = new WeakReference<>(new Object());
        sweep();
    }

    private void sweep() {
        int kept = 0;
        for (int i = 0; i < watched.size(); i++) {
            Reference<? extends T> reference = watched.get(i);
            if (reference.isWatched && reference.refersTo(null)) add(reference);
            if (reference.isWatched) watched.set(kept++, reference);
        }
        while (watched.size() > kept) watched.remove(watched.size() - 1);
        forgotten = 0;
    }

    public Reference<? extends T> poll() {
        if (ready.isEmpty() && !sentinel.refersTo(null)) return null;
        synchronized (ready) {
            catchUp();
            Reference<? extends T> reference = ready.poll();
            if (reference != null) reference.isQueued = false;
            return reference;
        }
    }

    public Reference<? extends T> remove() throws InterruptedException { return remove(0); }

    public Reference<? extends T> remove(long millis) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("Negative timeout value");
        long start = System.nanoTime();
        synchronized (ready) {
            for (;;) {
                Reference<? extends T> reference = poll();
                long left = millis == 0 ? PAUSE_MILLIS : millis - (System.nanoTime() - start) / 1_000_000;
                if (reference != null || left <= 0) return reference;
                ready.wait(Math.min(left, PAUSE_MILLIS));
            }
        }
    }
}
