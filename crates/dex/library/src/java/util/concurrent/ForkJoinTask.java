package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import seaglass.Machine;

public abstract class ForkJoinTask<V> implements Future<V>, Serializable {
    final transient Runner runner = new Runner();
    private transient Outcome<V> outcome = new Outcome<>();
    private transient ForkJoinPool forkedInto;
    private short tag;

    /** Runs the task, unless another thread has claimed it. */
    final class Runner extends AtomicBoolean implements Runnable {
        public void run() {
            if (isDone() || !compareAndSet(false, true)) return;
            try {
                if (exec()) quietlyComplete();
            } catch (Throwable thrown) {
                outcome.settle(null, thrown);
            }
        }

        void cancel() {
            outcome.cancel();
        }
    }

    public ForkJoinTask() {}

    public abstract V getRawResult();
    protected abstract void setRawResult(V value);
    protected abstract boolean exec();

    public static ForkJoinPool getPool() {
        return Thread.currentThread() instanceof ForkJoinWorkerThread worker ? worker.getPool() : null;
    }

    public static boolean inForkJoinPool() {
        return getPool() != null;
    }

    public final ForkJoinTask<V> fork() {
        forkedInto = inForkJoinPool() ? getPool() : ForkJoinPool.commonPool();
        forkedInto.offer(this);
        return this;
    }

    /** A worker must not wait for a task that only it could run. */
    private void help() {
        if (runner.get() || forkedInto == null && !inForkJoinPool()) return;
        if (forkedInto != null) forkedInto.withdraw(this);
        runner.run();
    }

    public final void quietlyJoin() {
        help();
        outcome.awaitUninterruptibly();
    }

    public final void quietlyInvoke() {
        runner.run();
        outcome.awaitUninterruptibly();
    }

    private V result() {
        if (outcome.failure != null) throw Machine.<RuntimeException>rethrow(outcome.failure);
        return getRawResult();
    }

    public final V join() {
        quietlyJoin();
        return result();
    }

    public final V invoke() {
        quietlyInvoke();
        return result();
    }

    public final V get() throws InterruptedException, ExecutionException {
        help();
        outcome.await();
        outcome.report();
        return getRawResult();
    }

    public final V get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        if (inForkJoinPool()) help();
        outcome.await(timeout, unit);
        return get();
    }

    public static void invokeAll(ForkJoinTask<?> first, ForkJoinTask<?> second) {
        second.fork();
        first.invoke();
        second.join();
    }

    public static void invokeAll(ForkJoinTask<?>... tasks) {
        for (int i = tasks.length - 1; i > 0; i--) tasks[i].fork();
        if (tasks.length > 0) tasks[0].invoke();
        for (ForkJoinTask<?> task : tasks) task.join();
    }

    public static <T extends ForkJoinTask<?>> Collection<T> invokeAll(Collection<T> tasks) {
        invokeAll(tasks.toArray(new ForkJoinTask<?>[0]));
        return tasks;
    }

    public static int getQueuedTaskCount() {
        return (int) (inForkJoinPool() ? getPool() : ForkJoinPool.commonPool()).getQueuedTaskCount();
    }

    public static int getSurplusQueuedTaskCount() {
        return getQueuedTaskCount();
    }

    public final synchronized short getForkJoinTaskTag() {
        return tag;
    }

    public final synchronized short setForkJoinTaskTag(short next) {
        short old = tag;
        tag = next;
        return old;
    }

    public final synchronized boolean compareAndSetForkJoinTaskTag(short expected, short next) {
        return tag == expected && setForkJoinTaskTag(next) == expected;
    }

    public boolean tryUnfork() {
        return forkedInto != null && forkedInto.withdraw(this);
    }

    public boolean cancel(boolean interrupt) {
        return outcome.cancel() || isCancelled();
    }

    public final boolean isDone() {
        return outcome.settled;
    }

    public final boolean isCancelled() {
        return outcome.isCancelled();
    }

    public final boolean isCompletedAbnormally() {
        return getException() != null;
    }

    public final boolean isCompletedNormally() {
        return isDone() && outcome.failure == null;
    }

    public final Throwable getException() {
        return isDone() ? outcome.failure : null;
    }

    public void complete(V value) {
        setRawResult(value);
        quietlyComplete();
    }

    public final void quietlyComplete() {
        outcome.settle(null, null);
    }

    public void completeExceptionally(Throwable failure) {
        outcome.settle(null,
                failure instanceof RuntimeException || failure instanceof Error ? failure
                                                                                : new RuntimeException(failure));
    }

    public void reinitialize() {
        outcome = new Outcome<>();
        runner.set(false);
    }

    public static ForkJoinTask<?> adapt(Runnable task) {
        return adapt(task, null);
    }

    public static <T> ForkJoinTask<T> adapt(Runnable task, T result) {
        return adapt(Executors.callable(task, result));
    }

    public static <T> ForkJoinTask<T> adapt(Callable<? extends T> task) {
        Objects.requireNonNull(task);
        return new RecursiveTask<T>() {
            protected T compute() {
                try {
                    return task.call();
                } catch (Exception thrown) {
                    throw thrown instanceof RuntimeException unchecked ? unchecked : new RuntimeException(thrown);
                }
            }
        };
    }
}
