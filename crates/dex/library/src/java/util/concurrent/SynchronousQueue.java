package java.util.concurrent;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;

public class SynchronousQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private static final int GIVER = 0;
    private static final int TAKER = 1;
    private final Rendezvous place = new Rendezvous();

    public SynchronousQueue() {}

    /** It is always fair. */
    public SynchronousQueue(boolean fair) {}

    private E taken(Object received) {
        return received == Rendezvous.NOBODY ? null : (E) received;
    }

    public boolean offer(E element) {
        return place.meet(GIVER, TAKER, Objects.requireNonNull(element), 0) != Rendezvous.NOBODY;
    }

    public boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return place.meetInterruptibly(GIVER, TAKER, Objects.requireNonNull(element), unit.toNanos(timeout))
                != Rendezvous.NOBODY;
    }

    public void put(E element) throws InterruptedException {
        offer(element, Monitors.FOREVER, TimeUnit.NANOSECONDS);
    }

    public E poll() {
        return taken(place.meet(TAKER, GIVER, null, 0));
    }

    public E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return taken(place.meetInterruptibly(TAKER, GIVER, null, unit.toNanos(timeout)));
    }

    public E take() throws InterruptedException {
        return poll(Monitors.FOREVER, TimeUnit.NANOSECONDS);
    }

    public int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    public int drainTo(Collection<? super E> sink, int limit) {
        int count = 0;
        for (E element; count < limit && (element = poll()) != null; count++) sink.add(element);
        return count;
    }

    public E peek() {
        return null;
    }

    public int size() {
        return 0;
    }

    public int remainingCapacity() {
        return 0;
    }

    public void clear() {}

    public Iterator<E> iterator() {
        return Collections.emptyIterator();
    }
}
