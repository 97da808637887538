package java.util.concurrent;

import java.util.Collection;
import java.util.Comparator;
import java.util.PriorityQueue;

public class PriorityBlockingQueue<E> extends LockedQueue<E> implements BlockingQueue<E> {
    public PriorityBlockingQueue() {
        this(11);
    }

    public PriorityBlockingQueue(int capacity) {
        this(capacity, null);
    }

    public PriorityBlockingQueue(int capacity, Comparator<? super E> order) {
        super(new PriorityQueue<E>(capacity, order), Integer.MAX_VALUE);
    }

    public PriorityBlockingQueue(Collection<? extends E> other) {
        super(new PriorityQueue<E>(other instanceof PriorityBlockingQueue<? extends E> queue ? queue.store : other),
                Integer.MAX_VALUE);
    }

    public Comparator<? super E> comparator() {
        return ((PriorityQueue<E>) store).comparator();
    }

    public void put(E element) {
        offer(element);
    }

    public boolean offer(E element, long timeout, TimeUnit unit) {
        return offer(element);
    }
}
