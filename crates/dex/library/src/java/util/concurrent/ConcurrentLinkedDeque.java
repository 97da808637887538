package java.util.concurrent;

import java.util.Collection;
import java.util.Deque;

public class ConcurrentLinkedDeque<E> extends LockedDeque<E> implements Deque<E> {
    public ConcurrentLinkedDeque() {
        super(Integer.MAX_VALUE);
    }

    public ConcurrentLinkedDeque(Collection<? extends E> other) {
        this();
        store.addAll(other);
    }
}
