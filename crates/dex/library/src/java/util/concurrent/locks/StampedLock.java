package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import seaglass.Memory;

/** A stamp is the count of write locks and unlocks so far, above two bits for the mode in which it was given. */
public class StampedLock implements Serializable {
    private static final int OPTIMISTIC = 1;
    private static final int READ = 2;
    private static final int WRITE = 3;
    private static final int MODE = 3;
    /** A reader takes one permit, and a writer all. */
    private static final int ALL = Integer.MAX_VALUE;
    private final Semaphore permits = new Semaphore(ALL);
    /** Odd while a writer holds the lock. */
    private volatile long version;

    public StampedLock() {}

    private long stamp(int mode) {
        return (mode == WRITE ? ++version : version) << 2 | mode;
    }

    public long writeLock() {
        permits.acquireUninterruptibly(ALL);
        return stamp(WRITE);
    }

    public long writeLockInterruptibly() throws InterruptedException {
        permits.acquire(ALL);
        return stamp(WRITE);
    }

    public long tryWriteLock() {
        return permits.tryAcquire(ALL) ? stamp(WRITE) : 0;
    }

    public long tryWriteLock(long timeout, TimeUnit unit) throws InterruptedException {
        return permits.tryAcquire(ALL, timeout, unit) ? stamp(WRITE) : 0;
    }

    public long readLock() {
        permits.acquireUninterruptibly();
        return stamp(READ);
    }

    public long readLockInterruptibly() throws InterruptedException {
        permits.acquire();
        return stamp(READ);
    }

    public long tryReadLock() {
        return permits.tryAcquire() ? stamp(READ) : 0;
    }

    public long tryReadLock(long timeout, TimeUnit unit) throws InterruptedException {
        return permits.tryAcquire(timeout, unit) ? stamp(READ) : 0;
    }

    public long tryOptimisticRead() {
        long seen = version;
        return seen % 2 == 0 ? seen << 2 | OPTIMISTIC : 0;
    }

    public boolean validate(long stamp) {
        Memory.fence();
        return stamp != 0 && stamp >> 2 == version;
    }

    private void check(long stamp, int mode) {
        if ((stamp & MODE) != mode || !validate(stamp) || permits.availablePermits() == ALL)
            throw new IllegalMonitorStateException();
    }

    public void unlockWrite(long stamp) {
        check(stamp, WRITE);
        version++;
        permits.release(ALL);
    }

    public void unlockRead(long stamp) {
        check(stamp, READ);
        permits.release();
    }

    public void unlock(long stamp) {
        if (isWriteLockStamp(stamp)) {
            unlockWrite(stamp);
        } else {
            unlockRead(stamp);
        }
    }

    public long tryConvertToWriteLock(long stamp) {
        if (!validate(stamp)) return 0;
        if (isWriteLockStamp(stamp)) return stamp;
        if (!permits.tryAcquire(isReadLockStamp(stamp) ? ALL - 1 : ALL)) return 0;
        if (validate(stamp)) return stamp(WRITE);
        permits.release(ALL);
        return 0;
    }

    public long tryConvertToReadLock(long stamp) {
        if (!validate(stamp)) return 0;
        if (isWriteLockStamp(stamp)) {
            version++;
            permits.release(ALL - 1);
        } else if (isOptimisticReadStamp(stamp)) {
            if (!permits.tryAcquire()) return 0;
            if (!validate(stamp)) {
                permits.release();
                return 0;
            }
        }
        return stamp(READ);
    }

    public long tryConvertToOptimisticRead(long stamp) {
        if (!validate(stamp)) return 0;
        if (isLockStamp(stamp)) unlock(stamp);
        return ((stamp >> 2) + (isWriteLockStamp(stamp) ? 1 : 0)) << 2 | OPTIMISTIC;
    }

    public static boolean isLockStamp(long stamp) {
        return (stamp & MODE) >= READ;
    }

    public boolean isWriteLocked() {
        return version % 2 != 0;
    }

    public boolean isReadLocked() {
        return getReadLockCount() > 0;
    }

    public int getReadLockCount() {
        return (ALL - permits.availablePermits()) % ALL;
    }

    public static boolean isWriteLockStamp(long stamp) {
        return (stamp & MODE) == WRITE;
    }

    public static boolean isReadLockStamp(long stamp) {
        return (stamp & MODE) == READ;
    }

    public static boolean isOptimisticReadStamp(long stamp) {
        return (stamp & MODE) == OPTIMISTIC;
    }

    public boolean tryUnlockWrite() {
        if (!isWriteLocked()) return false;
        unlockWrite(version << 2 | WRITE);
        return true;
    }

    public boolean tryUnlockRead() {
        if (!isReadLocked()) return false;
        permits.release();
        return true;
    }

    public Lock asReadLock() {
        return new View(READ, 1);
    }

    public Lock asWriteLock() {
        return new View(WRITE, ALL);
    }

    public ReadWriteLock asReadWriteLock() {
        return new ReadWriteLock() {
            public Lock readLock() {
                return asReadLock();
            }

            public Lock writeLock() {
                return asWriteLock();
            }
        };
    }

    private final class View implements Lock {
        private final int mode;
        private final int needed;

        View(int mode, int needed) {
            this.mode = mode;
            this.needed = needed;
        }

        public void lock() {
            permits.acquireUninterruptibly(needed);
            stamp(mode);
        }

        public void lockInterruptibly() throws InterruptedException {
            permits.acquire(needed);
            stamp(mode);
        }

        public boolean tryLock() {
            return permits.tryAcquire(needed) && stamp(mode) != 0;
        }

        public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
            return permits.tryAcquire(needed, timeout, unit) && stamp(mode) != 0;
        }

        public void unlock() {
            if (!(mode == READ ? tryUnlockRead() : tryUnlockWrite())) throw new IllegalMonitorStateException();
        }

        public Condition newCondition() {
            throw new UnsupportedOperationException();
        }
    }
}
