package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A plain queue under a monitor, with a bound: the base of the concurrent queues. Iterators walk a snapshot. */
abstract class LockedQueue<E> extends AbstractQueue<E> implements Serializable {
    /** Also the monitor. */
    final Queue<E> store;
    private final int capacity;
    transient int consumers;
    private transient int producers;

    LockedQueue(Queue<E> store, int capacity) {
        if (capacity <= 0) throw new IllegalArgumentException();
        this.store = store;
        this.capacity = capacity;
    }

    /** Nanoseconds until the first element may be taken. */
    long delay() {
        return store.isEmpty() ? Monitors.FOREVER : 0;
    }

    /** Producers and consumers share the monitor, so waking just one is safe only while one kind is waiting. */
    void added() {
        if (consumers == 0) return;
        if (producers == 0) {
            store.notify();
        } else {
            store.notifyAll();
        }
    }

    final void removed() {
        if (producers > 0) store.notifyAll();
    }

    final boolean insert(E element, boolean atFront) {
        Objects.requireNonNull(element);
        synchronized (store) {
            if (store.size() == capacity) return false;
            if (atFront) {
                ((Deque<E>) store).addFirst(element);
            } else {
                store.add(element);
            }
            added();
            return true;
        }
    }

    final E extract(boolean fromBack) {
        synchronized (store) {
            if (delay() > 0) return null;
            removed();
            return fromBack ? ((Deque<E>) store).pollLast() : store.poll();
        }
    }

    final boolean insert(E element, boolean atFront, long nanos) throws InterruptedException {
        Monitors.checkInterrupt();
        synchronized (store) {
            return insert(element, atFront) || awaitRemoval(nanos, () -> insert(element, atFront));
        }
    }

    final boolean awaitRemoval(long nanos, BooleanSupplier condition) throws InterruptedException {
        producers++;
        try {
            return Monitors.await(store, nanos, condition);
        } finally {
            producers--;
        }
    }

    final E extract(boolean fromBack, long nanos) throws InterruptedException {
        Monitors.checkInterrupt();
        synchronized (store) {
            for (long delay; (delay = delay()) > 0;) {
                if (nanos <= 0) return null;
                long start = System.nanoTime();
                consumers++;
                try {
                    if (Math.min(delay, nanos) == Monitors.FOREVER) {
                        store.wait();
                    } else {
                        TimeUnit.NANOSECONDS.timedWait(store, Math.min(delay, nanos));
                    }
                } catch (InterruptedException interrupted) {
                    // The wake-up that this thread may have had goes to another.
                    if (!store.isEmpty()) store.notifyAll();
                    throw interrupted;
                } finally {
                    consumers--;
                }
                if (nanos != Monitors.FOREVER) nanos -= System.nanoTime() - start;
            }
            return extract(fromBack);
        }
    }

    /** Removes the very object, passing over so many earlier occurrences of it if there are that many. */
    final void removeSame(Object element, long earlier, boolean fromBack) {
        synchronized (store) {
            if (earlier > 0)
                earlier = Math.min(earlier, store.stream().filter(queued -> queued == element).count() - 1);
            for (Iterator<E> cursor = fromBack ? ((Deque<E>) store).descendingIterator() : store.iterator();
                    cursor.hasNext();) {
                if (cursor.next() != element || earlier-- > 0) continue;
                cursor.remove();
                removed();
                return;
            }
        }
    }

    public boolean offer(E element) {
        return insert(element, false);
    }

    public E poll() {
        return extract(false);
    }

    public E peek() {
        synchronized (store) {
            return store.peek();
        }
    }

    public int size() {
        synchronized (store) {
            return store.size();
        }
    }

    public boolean contains(Object wanted) {
        synchronized (store) {
            return store.contains(wanted);
        }
    }

    public boolean remove(Object wanted) {
        synchronized (store) {
            removed();
            return store.remove(wanted);
        }
    }

    public boolean removeIf(Predicate<? super E> filter) {
        synchronized (store) {
            removed();
            return store.removeIf(filter);
        }
    }

    public boolean removeAll(Collection<?> other) {
        return removeIf(other::contains);
    }

    public boolean retainAll(Collection<?> other) {
        return removeIf(element -> !other.contains(element));
    }

    public void clear() {
        synchronized (store) {
            removed();
            store.clear();
        }
    }

    public Object[] toArray() {
        synchronized (store) {
            return store.toArray();
        }
    }

    public Iterator<E> iterator() {
        return cursor(false);
    }

    final Iterator<E> cursor(boolean fromBack) {
        Object[] snapshot = toArray();
        if (fromBack) Collections.reverse(Arrays.asList(snapshot));
        return new Iterator<E>() {
            private int next;

            public boolean hasNext() {
                return next < snapshot.length;
            }
            public E next() {
                if (!hasNext()) throw new NoSuchElementException();
                return (E) snapshot[next++];
            }
            public void remove() {
                if (next == 0 || snapshot[next - 1] == null) throw new IllegalStateException();
                Object element = snapshot[next - 1];
                snapshot[next - 1] = null;
                int earlier = 0;
                for (int i = 0; i < next; i++) earlier += snapshot[i] == element ? 1 : 0;
                removeSame(element, earlier, fromBack);
            }
        };
    }

    public void put(E element) throws InterruptedException {
        insert(element, false, Monitors.FOREVER);
    }

    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return insert(element, false, unit.toNanos(timeout));
    }

    public E take() throws InterruptedException {
        return extract(false, Monitors.FOREVER);
    }

    public E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return extract(false, unit.toNanos(timeout));
    }

    public int remainingCapacity() {
        return store instanceof PriorityQueue ? capacity : capacity - size();
    }

    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    public int drainTo(Collection<? super E> sink, int limit) {
        if (Objects.requireNonNull(sink) == this) throw new IllegalArgumentException();
        synchronized (store) {
            int count = 0;
            for (; count < limit && delay() <= 0; count++) {
                sink.add(store.peek());
                extract(false);
            }
            return count;
        }
    }
}
