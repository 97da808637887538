package java.util.concurrent;

import java.util.Collection;
import java.util.PriorityQueue;

public class DelayQueue<E extends Delayed> extends LockedQueue<E> implements BlockingQueue<E> {
    public DelayQueue() {
        super(new PriorityQueue<>(), Integer.MAX_VALUE);
    }

    public DelayQueue(Collection<? extends E> other) {
        this();
        store.addAll(other);
    }

    long delay() {
        return store.isEmpty() ? Monitors.FOREVER : store.peek().getDelay(TimeUnit.NANOSECONDS);
    }

    /** Every consumer has to work out its sleep again. */
    void added() {
        store.notifyAll();
    }

    public void put(E element) {
        offer(element);
    }

    public boolean offer(E element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    // Programs call these with Delayed as the erased type.

    public boolean add(E element) {
        return offer(element);
    }

    public boolean offer(E element) {
        return super.offer(element);
    }

    public E peek() {
        return super.peek();
    }

    public E poll() {
        return super.poll();
    }

    public E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return super.poll(timeout, unit);
    }

    public E take() throws InterruptedException {
        return super.take();
    }
}
