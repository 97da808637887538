package java.util.concurrent;

/**
 * The result of a task, which is settled once and can be waited for. The rest is valid once {@code settled} is seen.
 */
final class Outcome<V> {
    volatile boolean settled;
    V value;
    Throwable failure;
    boolean cancelled;

    synchronized boolean settle(V result, Throwable thrown) {
        if (settled) return false;
        overwrite(result, thrown);
        return true;
    }

    synchronized void overwrite(V result, Throwable thrown) {
        value = result;
        failure = thrown;
        settled = true;
        notifyAll();
    }

    synchronized boolean cancel() {
        if (settled) return false;
        cancelled = true;
        return settle(null, new CancellationException());
    }

    boolean isCancelled() {
        return settled && cancelled;
    }

    synchronized void await() throws InterruptedException {
        while (!settled) wait();
    }

    synchronized void await(long timeout, TimeUnit unit) throws InterruptedException, TimeoutException {
        if (!Monitors.await(this, unit.toNanos(timeout), () -> settled)) throw new TimeoutException();
    }

    synchronized void awaitUninterruptibly() {
        if (!settled) Monitors.awaitUninterruptibly(this, () -> settled);
    }

    V report() throws ExecutionException {
        if (cancelled) throw new CancellationException();
        if (failure != null) throw new ExecutionException(failure);
        return value;
    }

    public String toString() {
        if (!settled) return "[Not completed]";
        return cancelled          ? "[Cancelled]"
                : failure == null ? "[Completed normally]"
                                  : "[Completed exceptionally: " + failure + "]";
    }
}
