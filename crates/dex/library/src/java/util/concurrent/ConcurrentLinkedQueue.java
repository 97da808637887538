package java.util.concurrent;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Queue;

public class ConcurrentLinkedQueue<E> extends LockedQueue<E> implements Queue<E> {
    public ConcurrentLinkedQueue() {
        super(new ArrayDeque<>(), Integer.MAX_VALUE);
    }

    public ConcurrentLinkedQueue(Collection<? extends E> other) {
        this();
        store.addAll(other);
    }
}
