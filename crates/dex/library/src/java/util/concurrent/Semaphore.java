package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.function.IntUnaryOperator;

public class Semaphore implements Serializable {
    private final Permits permits;
    private final boolean fair;

    private final class Permits extends AbstractQueuedSynchronizer {
        Permits(int count) {
            setState(count);
        }

        int available() {
            return getState();
        }

        /** Returns how many are left, which is negative if it took none. */
        int take(int count) {
            while (true) {
                int now = getState();
                if (now < count) return -1;
                if (compareAndSetState(now, now - count)) return now - count;
            }
        }

        /** Returns how many there were. */
        int change(IntUnaryOperator operator) {
            while (true) {
                int now = getState();
                if (compareAndSetState(now, operator.applyAsInt(now))) return now;
            }
        }

        protected int tryAcquireShared(int count) {
            return fair && hasQueuedPredecessors() ? -1 : take(count);
        }

        protected boolean tryReleaseShared(int count) {
            change(now -> {
                if (now + count < now) throw new Error("Maximum permit count exceeded");
                return now + count;
            });
            return true;
        }
    }

    public Semaphore(int count) {
        this(count, false);
    }

    public Semaphore(int count, boolean fair) {
        permits = new Permits(count);
        this.fair = fair;
    }

    private static int checked(int count) {
        if (count < 0) throw new IllegalArgumentException();
        return count;
    }

    public void acquire() throws InterruptedException {
        permits.acquireSharedInterruptibly(1);
    }

    public void acquire(int count) throws InterruptedException {
        permits.acquireSharedInterruptibly(checked(count));
    }

    public void acquireUninterruptibly() {
        permits.acquireShared(1);
    }

    public void acquireUninterruptibly(int count) {
        permits.acquireShared(checked(count));
    }

    public boolean tryAcquire() {
        return permits.take(1) >= 0;
    }

    public boolean tryAcquire(int count) {
        return permits.take(checked(count)) >= 0;
    }

    public boolean tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
        return tryAcquire(1, timeout, unit);
    }

    public boolean tryAcquire(int count, long timeout, TimeUnit unit) throws InterruptedException {
        return permits.tryAcquireSharedNanos(checked(count), unit.toNanos(timeout));
    }

    public void release() {
        permits.releaseShared(1);
    }

    public void release(int count) {
        permits.releaseShared(checked(count));
    }

    public int availablePermits() {
        return permits.available();
    }

    public int drainPermits() {
        return permits.change(now -> 0);
    }

    protected void reducePermits(int count) {
        permits.change(now -> now - checked(count));
    }

    public boolean isFair() {
        return fair;
    }

    public final boolean hasQueuedThreads() {
        return permits.hasQueuedThreads();
    }

    protected Collection<Thread> getQueuedThreads() {
        return permits.getQueuedThreads();
    }

    public final int getQueueLength() {
        return permits.getQueueLength();
    }

    public String toString() {
        return super.toString() + "[Permits = " + availablePermits() + "]";
    }
}
