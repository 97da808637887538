package java.util.concurrent;

import java.util.ArrayDeque;
import java.util.Collection;

public class LinkedTransferQueue<E> extends LockedQueue<E> implements TransferQueue<E> {
    public LinkedTransferQueue() {
        super(new ArrayDeque<>(), Integer.MAX_VALUE);
    }

    public LinkedTransferQueue(Collection<? extends E> other) {
        this();
        store.addAll(other);
    }

    public void put(E element) {
        offer(element);
    }

    public boolean offer(E element, long timeout, TimeUnit unit) {
        return offer(element);
    }

    public int getWaitingConsumerCount() {
        synchronized (store) {
            return Math.max(0, consumers - store.size());
        }
    }

    public boolean hasWaitingConsumer() {
        return getWaitingConsumerCount() > 0;
    }

    public boolean tryTransfer(E element) {
        synchronized (store) {
            return hasWaitingConsumer() && offer(element);
        }
    }

    public void transfer(E element) throws InterruptedException {
        tryTransfer(element, Monitors.FOREVER, TimeUnit.NANOSECONDS);
    }

    public boolean tryTransfer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        synchronized (store) {
            boolean taken = false;
            offer(element);
            try {
                return taken = awaitRemoval(
                               unit.toNanos(timeout), () -> store.stream().noneMatch(queued -> queued == element));
            } finally {
                if (!taken) removeSame(element, 0, true);
            }
        }
    }
}
