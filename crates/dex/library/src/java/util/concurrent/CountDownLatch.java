package java.util.concurrent;

public class CountDownLatch {
    private final Object lock = new Object();
    private volatile int count;

    public CountDownLatch(int count) {
        if (count < 0) throw new IllegalArgumentException("count < 0");
        this.count = count;
    }

    public void await() throws InterruptedException {
        await(Monitors.FOREVER, TimeUnit.NANOSECONDS);
    }

    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        Monitors.checkInterrupt();
        synchronized (lock) {
            return Monitors.await(lock, unit.toNanos(timeout), () -> count == 0);
        }
    }

    public void countDown() {
        synchronized (lock) {
            if (count > 0 && --count == 0) lock.notifyAll();
        }
    }

    public long getCount() {
        return count;
    }

    public String toString() {
        return super.toString() + "[Count = " + count + "]";
    }
}
