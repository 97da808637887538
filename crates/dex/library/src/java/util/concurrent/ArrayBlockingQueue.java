package java.util.concurrent;

import java.util.ArrayDeque;
import java.util.Collection;

/** Waiting threads are served in no particular order, even if fairness is asked for. */
public class ArrayBlockingQueue<E> extends LockedQueue<E> implements BlockingQueue<E> {
    public ArrayBlockingQueue(int capacity) {
        super(new ArrayDeque<>(), capacity);
    }

    public ArrayBlockingQueue(int capacity, boolean fair) {
        this(capacity);
    }

    public ArrayBlockingQueue(int capacity, boolean fair, Collection<? extends E> other) {
        this(capacity);
        if (other.size() > capacity) throw new IllegalArgumentException();
        store.addAll(other);
    }
}
