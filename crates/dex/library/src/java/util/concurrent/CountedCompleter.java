package java.util.concurrent;

import java.util.concurrent.atomic.AtomicInteger;

public abstract class CountedCompleter<T> extends ForkJoinTask<T> {
    private final CountedCompleter<?> completer;
    private final AtomicInteger pending;

    protected CountedCompleter() {
        this(null, 0);
    }

    protected CountedCompleter(CountedCompleter<?> completer) {
        this(completer, 0);
    }

    protected CountedCompleter(CountedCompleter<?> completer, int pending) {
        this.completer = completer;
        this.pending = new AtomicInteger(pending);
    }

    public abstract void compute();

    public void onCompletion(CountedCompleter<?> caller) {}

    public boolean onExceptionalCompletion(Throwable failure, CountedCompleter<?> caller) {
        return true;
    }

    public final CountedCompleter<?> getCompleter() {
        return completer;
    }

    public final CountedCompleter<?> getRoot() {
        CountedCompleter<?> task = this;
        while (task.completer != null) task = task.completer;
        return task;
    }

    public final int getPendingCount() {
        return pending.get();
    }

    public final void setPendingCount(int count) {
        pending.set(count);
    }

    public final void addToPendingCount(int change) {
        pending.getAndAdd(change);
    }

    public final boolean compareAndSetPendingCount(int expected, int count) {
        return pending.compareAndSet(expected, count);
    }

    public final int decrementPendingCountUnlessZero() {
        return pending.getAndUpdate(count -> count == 0 ? 0 : count - 1);
    }

    public final CountedCompleter<?> firstComplete() {
        return decrementPendingCountUnlessZero() == 0 ? this : null;
    }

    public final CountedCompleter<?> nextComplete() {
        if (completer != null) return completer.firstComplete();
        quietlyComplete();
        return null;
    }

    public final void tryComplete() {
        for (CountedCompleter<?> task = firstComplete(), caller = this; task != null;
                caller = task, task = task.nextComplete())
            task.onCompletion(caller);
    }

    public final void propagateCompletion() {
        for (CountedCompleter<?> task = firstComplete(); task != null;) task = task.nextComplete();
    }

    public final void quietlyCompleteRoot() {
        getRoot().quietlyComplete();
    }

    public void complete(T value) {
        setRawResult(value);
        onCompletion(this);
        quietlyComplete();
        if (completer != null) completer.tryComplete();
    }

    public T getRawResult() {
        return null;
    }

    protected void setRawResult(T value) {}

    protected final boolean exec() {
        try {
            compute();
        } catch (Throwable failure) {
            for (CountedCompleter<?> task = this, caller = this; task != null; caller = task, task = task.completer) {
                task.completeExceptionally(failure);
                if (!task.onExceptionalCompletion(failure, caller)) break;
            }
        }
        return false;
    }
}
