package java.util.concurrent;

import java.util.Collection;

public class LinkedBlockingDeque<E> extends LockedDeque<E> implements BlockingDeque<E> {
    public LinkedBlockingDeque() {
        this(Integer.MAX_VALUE);
    }

    public LinkedBlockingDeque(int capacity) {
        super(capacity);
    }

    public LinkedBlockingDeque(Collection<? extends E> other) {
        this();
        store.addAll(other);
    }

    public void putFirst(E element) throws InterruptedException {
        insert(element, true, Monitors.FOREVER);
    }

    public void putLast(E element) throws InterruptedException {
        insert(element, false, Monitors.FOREVER);
    }

    public boolean offerFirst(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return insert(element, true, unit.toNanos(timeout));
    }

    public boolean offerLast(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return insert(element, false, unit.toNanos(timeout));
    }

    public E takeFirst() throws InterruptedException {
        return extract(false, Monitors.FOREVER);
    }

    public E takeLast() throws InterruptedException {
        return extract(true, Monitors.FOREVER);
    }

    public E pollFirst(long timeout, TimeUnit unit) throws InterruptedException {
        return extract(false, unit.toNanos(timeout));
    }

    public E pollLast(long timeout, TimeUnit unit) throws InterruptedException {
        return extract(true, unit.toNanos(timeout));
    }
}
