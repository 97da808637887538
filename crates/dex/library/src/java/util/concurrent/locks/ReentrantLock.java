package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

public class ReentrantLock implements Lock, Serializable {
    private final LockState state;

    public ReentrantLock() {
        this(false);
    }

    public ReentrantLock(boolean fair) {
        state = new LockState(fair, false);
    }

    public void lock() {
        state.acquire(1);
    }

    public void lockInterruptibly() throws InterruptedException {
        state.acquireInterruptibly(1);
    }

    public boolean tryLock() {
        return state.tryWrite(1, false);
    }

    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        return state.tryAcquireNanos(1, unit.toNanos(timeout));
    }

    public void unlock() {
        state.release(1);
    }

    public Condition newCondition() {
        return state.new ConditionObject();
    }

    public int getHoldCount() {
        return state.writeHolds();
    }

    public boolean isHeldByCurrentThread() {
        return state.isHeldExclusively();
    }

    public boolean isLocked() {
        return state.isWriteLocked();
    }

    public final boolean isFair() {
        return state.fair;
    }

    protected Thread getOwner() {
        return state.owner();
    }

    public final boolean hasQueuedThreads() {
        return state.hasQueuedThreads();
    }

    public final boolean hasQueuedThread(Thread thread) {
        return state.isQueued(thread);
    }

    public final int getQueueLength() {
        return state.getQueueLength();
    }

    protected Collection<Thread> getQueuedThreads() {
        return state.getQueuedThreads();
    }

    public boolean hasWaiters(Condition condition) {
        return !state.waitingOn(condition).isEmpty();
    }

    public int getWaitQueueLength(Condition condition) {
        return state.waitingOn(condition).size();
    }

    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return state.waitingOn(condition);
    }

    public String toString() {
        return super.toString() + state.describeOwner();
    }
}
