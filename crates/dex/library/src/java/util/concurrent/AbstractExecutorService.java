package java.util.concurrent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

public abstract class AbstractExecutorService implements ExecutorService {
    public AbstractExecutorService() {}

    protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
        return new FutureTask<>(task, result);
    }

    protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return new FutureTask<>(task);
    }

    private <T> Future<T> start(RunnableFuture<T> future) {
        execute(future);
        return future;
    }

    public Future<?> submit(Runnable task) {
        return start(newTaskFor(task, null));
    }

    public <T> Future<T> submit(Runnable task, T result) {
        return start(newTaskFor(task, result));
    }

    public <T> Future<T> submit(Callable<T> task) {
        return start(newTaskFor(task));
    }

    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        return invokeAll(tasks, Monitors.FOREVER, TimeUnit.NANOSECONDS);
    }

    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException {
        long deadline = System.nanoTime() + Math.max(0, unit.toNanos(timeout));
        List<Future<T>> futures = new ArrayList<>();
        try {
            for (Callable<T> task : tasks) futures.add(start(newTaskFor(task)));
            for (Future<T> future : futures) {
                try {
                    future.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (ExecutionException | CancellationException | TimeoutException ignored) {
                    // The future keeps its failure for the caller, or is cancelled below.
                }
            }
            return futures;
        } finally {
            for (Future<T> future : futures) future.cancel(true);
        }
    }

    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        try {
            return invokeAny(tasks, Monitors.FOREVER, TimeUnit.NANOSECONDS);
        } catch (TimeoutException impossible) {
            throw new InternalError(impossible);
        }
    }

    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (tasks.isEmpty()) throw new IllegalArgumentException();
        long deadline = System.nanoTime() + Math.max(0, unit.toNanos(timeout));
        CompletionService<T> finished = new ExecutorCompletionService<>(this);
        List<Future<T>> futures = new ArrayList<>();
        try {
            for (Callable<T> task : tasks) futures.add(finished.submit(task));
            for (int left = futures.size();;) {
                Future<T> future = finished.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (future == null) throw new TimeoutException();
                try {
                    return future.get();
                } catch (ExecutionException failure) {
                    if (--left == 0) throw failure;
                }
            }
        } finally {
            for (Future<T> future : futures) future.cancel(true);
        }
    }
}
