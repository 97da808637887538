package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;

public class ReentrantReadWriteLock implements ReadWriteLock, Serializable {
    private final LockState state;
    private final ReadLock readLock;
    private final WriteLock writeLock;

    public ReentrantReadWriteLock() {
        this(false);
    }

    public ReentrantReadWriteLock(boolean fair) {
        state = new LockState(fair, true);
        readLock = new ReadLock(this);
        writeLock = new WriteLock(this);
    }

    public ReadLock readLock() {
        return readLock;
    }

    public WriteLock writeLock() {
        return writeLock;
    }

    public final boolean isFair() {
        return state.fair;
    }

    protected Thread getOwner() {
        return state.owner();
    }

    public int getReadLockCount() {
        return state.readers();
    }

    public int getReadHoldCount() {
        return state.readHolds();
    }

    public int getWriteHoldCount() {
        return state.writeHolds();
    }

    public boolean isWriteLocked() {
        return state.isWriteLocked();
    }

    public boolean isWriteLockedByCurrentThread() {
        return state.isHeldExclusively();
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

    protected Collection<Thread> getQueuedWriterThreads() {
        return state.getExclusiveQueuedThreads();
    }

    protected Collection<Thread> getQueuedReaderThreads() {
        return state.getSharedQueuedThreads();
    }

    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return state.waitingOn(condition);
    }

    public boolean hasWaiters(Condition condition) {
        return !state.waitingOn(condition).isEmpty();
    }

    public int getWaitQueueLength(Condition condition) {
        return state.waitingOn(condition).size();
    }

    public static class ReadLock implements Lock, Serializable {
        private final LockState state;

        protected ReadLock(ReentrantReadWriteLock lock) {
            state = lock.state;
        }

        public void lock() {
            state.acquireShared(1);
        }

        public void lockInterruptibly() throws InterruptedException {
            state.acquireSharedInterruptibly(1);
        }

        public boolean tryLock() {
            return state.tryRead(false);
        }

        public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
            return state.tryAcquireSharedNanos(1, unit.toNanos(timeout));
        }

        public void unlock() {
            state.releaseShared(1);
        }

        public Condition newCondition() {
            throw new UnsupportedOperationException();
        }
    }

    public static class WriteLock implements Lock, Serializable {
        private final LockState state;

        protected WriteLock(ReentrantReadWriteLock lock) {
            state = lock.state;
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

        public boolean isHeldByCurrentThread() {
            return state.isHeldExclusively();
        }

        public int getHoldCount() {
            return state.writeHolds();
        }
    }
}
