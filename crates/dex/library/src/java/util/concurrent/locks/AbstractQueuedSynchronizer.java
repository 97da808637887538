package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import seaglass.Memory;

/**
 * Threads that could not acquire wait in a queue, which changes under a monitor; only the first of them tries again.
 * A release marks the first as signalled and unparks it. One that leaves with a mark it did not act on passes it on,
 * and the releaser looks again in case the first left meanwhile, so no wake-up is lost.
 */
public abstract class AbstractQueuedSynchronizer extends AbstractOwnableSynchronizer implements Serializable {
    private static final int STATE = Memory.fieldOffset(AbstractQueuedSynchronizer.class, "state");
    private static final long FOREVER = Long.MAX_VALUE;

    private volatile int state;
    private final ArrayDeque<Waiter> queue = new ArrayDeque<>(2);
    private transient volatile Waiter first;
    private transient volatile boolean contended;

    private static final class Waiter {
        final Thread thread = Thread.currentThread();
        final boolean shared;
        volatile boolean signalled;
        volatile boolean queued;

        Waiter(boolean shared) {
            this.shared = shared;
        }
    }

    protected AbstractQueuedSynchronizer() {}

    protected final int getState() {
        return state;
    }

    protected final void setState(int value) {
        state = value;
    }

    protected final boolean compareAndSetState(int expected, int value) {
        return Memory.compareAndSetInt(this, STATE, expected, value);
    }

    protected boolean tryAcquire(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryRelease(int amount) {
        throw new UnsupportedOperationException();
    }

    protected int tryAcquireShared(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean tryReleaseShared(int amount) {
        throw new UnsupportedOperationException();
    }

    protected boolean isHeldExclusively() {
        throw new UnsupportedOperationException();
    }

    /** False if it was queued before. */
    private boolean enqueue(Waiter waiter) {
        synchronized (queue) {
            if (waiter.queued) return false;
            queue.add(waiter);
            first = queue.peek();
            waiter.queued = true;
            contended = true;
            return true;
        }
    }

    private void signalFirst() {
        for (Waiter waiter = first, done = null; waiter != null && waiter != done; done = waiter, waiter = first) {
            if (waiter.signalled) continue;
            waiter.signalled = true;
            LockSupport.unpark(waiter.thread);
        }
    }

    private boolean attempt(boolean shared, int amount) {
        return shared ? tryAcquireShared(amount) >= 0 : tryAcquire(amount);
    }

    /** Parks once, unless the time is up. */
    private boolean park(long start, long nanos) {
        if (nanos == FOREVER) {
            LockSupport.park(this);
            return true;
        }
        long waited = System.nanoTime() - start;
        if (waited < nanos) LockSupport.parkNanos(this, nanos - waited);
        return waited < nanos;
    }

    /** False if the time ran out or an interrupt ended the wait. The interrupt stays set in any case. */
    private boolean awaitTurn(Waiter waiter, int amount, boolean interruptible, long nanos) {
        enqueue(waiter);
        boolean acquired = false;
        boolean interrupted = false;
        long start = System.nanoTime();
        try {
            do {
                waiter.signalled = false;
                if (first == waiter && attempt(waiter.shared, amount)) return acquired = true;
                interrupted |= Thread.interrupted();
            } while (!(interrupted && interruptible) && park(start, nanos));
            return false;
        } finally {
            synchronized (queue) {
                queue.remove(waiter);
                first = queue.peek();
            }
            if (!acquired || waiter.shared || waiter.signalled) signalFirst();
            if (interrupted) waiter.thread.interrupt();
        }
    }

    private static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
    }

    private boolean acquireWithin(boolean shared, int amount, long nanos) throws InterruptedException {
        checkInterrupt();
        if (attempt(shared, amount) || nanos > 0 && awaitTurn(new Waiter(shared), amount, true, nanos)) return true;
        checkInterrupt();
        return false;
    }

    public final void acquire(int amount) {
        if (!tryAcquire(amount)) awaitTurn(new Waiter(false), amount, false, FOREVER);
    }

    public final void acquireShared(int amount) {
        if (tryAcquireShared(amount) < 0) awaitTurn(new Waiter(true), amount, false, FOREVER);
    }

    public final void acquireInterruptibly(int amount) throws InterruptedException {
        acquireWithin(false, amount, FOREVER);
    }

    public final void acquireSharedInterruptibly(int amount) throws InterruptedException {
        acquireWithin(true, amount, FOREVER);
    }

    public final boolean tryAcquireNanos(int amount, long nanos) throws InterruptedException {
        return acquireWithin(false, amount, nanos);
    }

    public final boolean tryAcquireSharedNanos(int amount, long nanos) throws InterruptedException {
        return acquireWithin(true, amount, nanos);
    }

    public final boolean release(int amount) {
        boolean free = tryRelease(amount);
        if (free && first != null) signalFirst();
        return free;
    }

    public final boolean releaseShared(int amount) {
        boolean free = tryReleaseShared(amount);
        if (free && first != null) signalFirst();
        return free;
    }

    private static List<Thread> threads(Collection<Waiter> waiters, Predicate<Waiter> test) {
        synchronized (waiters) {
            return waiters.stream().filter(test).map(waiter -> waiter.thread).collect(Collectors.toList());
        }
    }

    public final boolean hasQueuedThreads() {
        return first != null;
    }

    public final boolean hasContended() {
        return contended;
    }

    public final Thread getFirstQueuedThread() {
        Waiter waiter = first;
        return waiter == null ? null : waiter.thread;
    }

    public final boolean hasQueuedPredecessors() {
        Waiter waiter = first;
        return waiter != null && waiter.thread != Thread.currentThread();
    }

    final boolean isExclusiveWaiterFirst() {
        Waiter waiter = first;
        return waiter != null && !waiter.shared;
    }

    public final boolean isQueued(Thread thread) {
        return getQueuedThreads().contains(Objects.requireNonNull(thread));
    }

    public final int getQueueLength() {
        synchronized (queue) {
            return queue.size();
        }
    }

    public final Collection<Thread> getQueuedThreads() {
        return threads(queue, waiter -> true);
    }

    public final Collection<Thread> getExclusiveQueuedThreads() {
        return threads(queue, waiter -> !waiter.shared);
    }

    public final Collection<Thread> getSharedQueuedThreads() {
        return threads(queue, waiter -> waiter.shared);
    }

    public final boolean owns(ConditionObject condition) {
        return condition.synchronizer() == this;
    }

    public final boolean hasWaiters(ConditionObject condition) {
        return getWaitQueueLength(condition) > 0;
    }

    public final int getWaitQueueLength(ConditionObject condition) {
        return getWaitingThreads(condition).size();
    }

    public final Collection<Thread> getWaitingThreads(ConditionObject condition) {
        if (!owns(condition)) throw new IllegalArgumentException("Not owner");
        return threads(condition.sleepers(), waiter -> !waiter.queued);
    }

    public String toString() {
        return super.toString() + "[State = " + state + ", " + (hasQueuedThreads() ? "non" : "") + "empty queue]";
    }

    /** A signal moves a sleeper to the synchronizer's queue. One that gives up moves itself, and signals pass it by. */
    public class ConditionObject implements Condition, Serializable {
        private final ArrayDeque<Waiter> sleepers = new ArrayDeque<>(2);

        public ConditionObject() {}

        AbstractQueuedSynchronizer synchronizer() {
            return AbstractQueuedSynchronizer.this;
        }

        private ArrayDeque<Waiter> sleepers() {
            if (!isHeldExclusively()) throw new IllegalMonitorStateException();
            return sleepers;
        }

        /** Whether a signal ended the wait. */
        private boolean sleep(boolean interruptible, long nanos) {
            Waiter waiter = new Waiter(false);
            sleepers().add(waiter);
            int held = state;
            release(held);
            boolean interrupted = false;
            for (long start = System.nanoTime();
                    !waiter.queued && !(interrupted && interruptible) && park(start, nanos);)
                interrupted |= Thread.interrupted();
            boolean gaveUp = enqueue(waiter);
            awaitTurn(waiter, held, false, FOREVER);
            if (gaveUp) sleepers.remove(waiter);
            if (interrupted) waiter.thread.interrupt();
            return !gaveUp;
        }

        public final boolean await(long timeout, TimeUnit unit) throws InterruptedException {
            checkInterrupt();
            if (sleep(true, unit.toNanos(timeout))) return true;
            checkInterrupt();
            return false;
        }

        public final void await() throws InterruptedException {
            await(FOREVER, TimeUnit.NANOSECONDS);
        }

        public final void awaitUninterruptibly() {
            sleep(false, FOREVER);
        }

        public final long awaitNanos(long nanos) throws InterruptedException {
            long start = System.nanoTime();
            await(nanos, TimeUnit.NANOSECONDS);
            return Math.max(nanos, 0) - (System.nanoTime() - start);
        }

        public final boolean awaitUntil(Date deadline) throws InterruptedException {
            return await(deadline.getTime() - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
        }

        public final void signal() {
            while (!sleepers().isEmpty() && !enqueue(sleepers.poll())) continue;
        }

        public final void signalAll() {
            while (!sleepers().isEmpty()) enqueue(sleepers.poll());
        }
    }
}
