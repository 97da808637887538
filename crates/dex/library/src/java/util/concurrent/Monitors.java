package java.util.concurrent;

import java.util.function.BooleanSupplier;

/** Waiting for a condition on a monitor that the caller holds. */
final class Monitors {
    static final long FOREVER = Long.MAX_VALUE;

    private Monitors() {}

    static void checkInterrupt() throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
    }

    /** False if the time ran out first. */
    static boolean await(Object monitor, long nanos, BooleanSupplier condition) throws InterruptedException {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long waited = System.nanoTime() - start;
            if (waited >= nanos) return false;
            if (nanos == FOREVER) {
                monitor.wait();
            } else {
                TimeUnit.NANOSECONDS.timedWait(monitor, nanos - waited);
            }
        }
        return true;
    }

    static void awaitUninterruptibly(Object monitor, BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                monitor.wait();
            } catch (InterruptedException deferred) {
                interrupted = true;
            }
        }
        if (interrupted) Thread.currentThread().interrupt();
    }
}
