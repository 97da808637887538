package java.util.concurrent;

import java.util.Objects;

public class FutureTask<V> implements RunnableFuture<V> {
    private final Outcome<V> outcome = new Outcome<>();
    private final Callable<V> body;
    /** Guarded by the outcome, so that a cancellation never interrupts a thread that has moved on. */
    private Thread runner;

    public FutureTask(Callable<V> body) {
        this.body = Objects.requireNonNull(body);
    }

    public FutureTask(Runnable body, V result) {
        this(Executors.callable(body, result));
    }

    private boolean execute(boolean keepResult) {
        synchronized (outcome) {
            if (outcome.settled || runner != null) return false;
            runner = Thread.currentThread();
        }
        try {
            V value;
            try {
                value = body.call();
            } catch (Throwable thrown) {
                setException(thrown);
                return false;
            }
            if (keepResult) set(value);
            return !outcome.settled;
        } finally {
            synchronized (outcome) {
                runner = null;
            }
        }
    }

    public void run() {
        execute(true);
    }

    protected boolean runAndReset() {
        return execute(false);
    }

    protected void set(V value) {
        if (outcome.settle(value, null)) done();
    }

    protected void setException(Throwable failure) {
        if (outcome.settle(null, failure)) done();
    }

    protected void done() {}

    public boolean cancel(boolean interrupt) {
        synchronized (outcome) {
            if (!outcome.cancel()) return false;
            if (interrupt && runner != null) runner.interrupt();
        }
        done();
        return true;
    }

    public boolean isCancelled() {
        return outcome.isCancelled();
    }

    public boolean isDone() {
        return outcome.settled;
    }

    public V get() throws InterruptedException, ExecutionException {
        outcome.await();
        return outcome.report();
    }

    public V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        outcome.await(timeout, unit);
        return outcome.report();
    }

    public String toString() {
        return super.toString() + outcome;
    }
}
