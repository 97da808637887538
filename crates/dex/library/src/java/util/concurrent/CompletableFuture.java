package java.util.concurrent;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Settling a future and running its dependents are separate steps. A dependent only settles its own target and hands
 * it back to the loop in {@link #release}, so a long chain of stages does not recurse.
 */
public class CompletableFuture<T> implements Future<T>, CompletionStage<T> {
    private final Outcome<T> outcome = new Outcome<>();
    /** Guarded by the outcome. Each gives the future that it may have settled, or null. The last added runs first. */
    private final ArrayList<Supplier<CompletableFuture<?>>> dependents = new ArrayList<>();

    public interface AsynchronousCompletionTask {}

    private static final class Background {
        /** Unbounded, so that stages which block on each other cannot starve. */
        static final Executor POOL = Executors.newCachedThreadPool(ForkJoinPool.commonPool()::newWorker);
        static final ScheduledThreadPoolExecutor TIMER =
                new ScheduledThreadPoolExecutor(1, ForkJoinPool.commonPool()::newWorker);
    }

    public CompletableFuture() {}

    private void succeed(T value) {
        outcome.settle(value, null);
    }

    private void fail(Throwable cause) {
        outcome.settle(null, cause instanceof CompletionException ? cause : new CompletionException(cause));
    }

    private void copyFrom(CompletableFuture<? extends T> source) {
        if (source.outcome.failure == null) {
            succeed(source.outcome.value);
        } else {
            fail(source.outcome.failure);
        }
    }

    private void follow(CompletableFuture<? extends T> source) {
        source.whenSettled(() -> {
            copyFrom(source);
            return this;
        });
    }

    private Supplier<CompletableFuture<?>> takeDependent() {
        synchronized (outcome) {
            return outcome.settled && !dependents.isEmpty() ? dependents.remove(dependents.size() - 1) : null;
        }
    }

    /** Runs what depends on this future, if it is settled, and what depends on that. */
    private void release() {
        ArrayDeque<CompletableFuture<?>> ready = new ArrayDeque<>();
        ready.push(this);
        while (!ready.isEmpty()) {
            Supplier<CompletableFuture<?>> dependent = ready.peek().takeDependent();
            if (dependent == null) {
                ready.pop();
                continue;
            }
            CompletableFuture<?> target = dependent.get();
            if (target != null) ready.push(target);
        }
    }

    private void whenSettled(Supplier<CompletableFuture<?>> dependent) {
        synchronized (outcome) {
            if (!outcome.settled) {
                dependents.add(dependent);
                return;
            }
        }
        dependent.get();
    }

    private void attempt(Consumer<CompletableFuture<T>> stage) {
        try {
            if (!isDone()) stage.accept(this);
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    private CompletableFuture<T> attemptOn(Executor executor, Consumer<CompletableFuture<T>> stage) {
        executor.execute(() -> {
            attempt(stage);
            release();
        });
        return this;
    }

    /**
     * A future that a stage settles once this one is settled. With no executor, it runs on whichever thread sees that.
     */
    private <U> CompletableFuture<U> then(Executor executor, Consumer<CompletableFuture<U>> stage) {
        CompletableFuture<U> target = newIncompleteFuture();
        whenSettled(() -> {
            target.attempt(executor == null ? stage : self -> self.attemptOn(executor, stage));
            return target;
        });
        return target;
    }

    private <U> CompletableFuture<U> onValue(Executor executor, BiConsumer<T, CompletableFuture<U>> stage) {
        Executor unlessFailed = executor == null
                ? null
                : task -> (outcome.failure == null ? executor : (Executor) Runnable::run).execute(task);
        return then(unlessFailed, target -> {
            if (outcome.failure == null) {
                stage.accept(outcome.value, target);
            } else {
                target.fail(outcome.failure);
            }
        });
    }

    private CompletableFuture<T> either(CompletionStage<?> other) {
        return (CompletableFuture<T>) anyOf(this, other.toCompletableFuture());
    }

    public static CompletableFuture<Object> anyOf(CompletableFuture<?>... futures) {
        CompletableFuture<Object> first = new CompletableFuture<>();
        for (CompletableFuture<?> future : futures) first.follow(future);
        return first;
    }

    public static CompletableFuture<Void> allOf(CompletableFuture<?>... futures) {
        List<CompletableFuture<?>> sources = List.of(futures);
        CompletableFuture<Void> all = new CompletableFuture<>();
        AtomicInteger pending = new AtomicInteger(sources.size());
        if (sources.isEmpty()) all.succeed(null);
        Supplier<CompletableFuture<?>> arrival = () -> {
            if (pending.decrementAndGet() > 0) return null;
            for (CompletableFuture<?> source : sources) {
                if (source.outcome.failure != null) all.fail(source.outcome.failure);
            }
            all.succeed(null);
            return all;
        };
        for (CompletableFuture<?> source : sources) source.whenSettled(arrival);
        return all;
    }

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> supplier) {
        return supplyAsync(supplier, Background.POOL);
    }

    public static <U> CompletableFuture<U> supplyAsync(Supplier<U> supplier, Executor executor) {
        return new CompletableFuture<U>().completeAsync(supplier, executor);
    }

    public static CompletableFuture<Void> runAsync(Runnable action) {
        return runAsync(action, Background.POOL);
    }

    public static CompletableFuture<Void> runAsync(Runnable action, Executor executor) {
        Objects.requireNonNull(action);
        return supplyAsync(() -> {
            action.run();
            return null;
        }, executor);
    }

    public static <U> CompletableFuture<U> completedFuture(U value) {
        CompletableFuture<U> future = new CompletableFuture<>();
        future.succeed(value);
        return future;
    }

    public static <U> CompletableFuture<U> failedFuture(Throwable failure) {
        CompletableFuture<U> future = new CompletableFuture<>();
        future.completeExceptionally(failure);
        return future;
    }

    public static <U> CompletionStage<U> completedStage(U value) {
        return completedFuture(value);
    }

    public static <U> CompletionStage<U> failedStage(Throwable failure) {
        return failedFuture(failure);
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit) {
        return delayedExecutor(delay, unit, Background.POOL);
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit, Executor executor) {
        return task -> Background.TIMER.schedule(() -> executor.execute(task), delay, unit);
    }

    public CompletableFuture<T> completeAsync(Supplier<? extends T> supplier) {
        return completeAsync(supplier, defaultExecutor());
    }

    public CompletableFuture<T> completeAsync(Supplier<? extends T> supplier, Executor executor) {
        Objects.requireNonNull(supplier);
        return attemptOn(executor, self -> succeed(supplier.get()));
    }

    private CompletableFuture<T> after(long delay, TimeUnit unit, Runnable action) {
        Future<?> timer = Background.TIMER.schedule(action, delay, unit);
        whenComplete((value, failure) -> timer.cancel(false));
        return this;
    }

    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        return after(timeout, unit, () -> completeExceptionally(new TimeoutException()));
    }

    public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
        return after(timeout, unit, () -> complete(value));
    }

    private boolean settleAndRelease(T value, Throwable failure) {
        boolean first = outcome.settle(value, failure);
        release();
        return first;
    }

    public boolean complete(T value) {
        return settleAndRelease(value, null);
    }

    public boolean completeExceptionally(Throwable failure) {
        return settleAndRelease(null, Objects.requireNonNull(failure));
    }

    public boolean cancel(boolean interrupt) {
        return !isDone() && settleAndRelease(null, new CancellationException()) || isCancelled();
    }

    public void obtrudeValue(T value) {
        outcome.overwrite(value, null);
        release();
    }

    public void obtrudeException(Throwable failure) {
        outcome.overwrite(null, Objects.requireNonNull(failure));
        release();
    }

    public boolean isDone() {
        return outcome.settled;
    }

    public boolean isCompletedExceptionally() {
        return isDone() && outcome.failure != null;
    }

    public boolean isCancelled() {
        return isDone() && outcome.failure instanceof CancellationException;
    }

    private T report() throws ExecutionException {
        Throwable failure = outcome.failure;
        if (failure == null) return outcome.value;
        if (failure instanceof CancellationException cancelled) throw cancelled;
        throw new ExecutionException(
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure);
    }

    public T get() throws InterruptedException, ExecutionException {
        outcome.await();
        return report();
    }

    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        outcome.await(timeout, unit);
        return report();
    }

    public T join() {
        outcome.awaitUninterruptibly();
        Throwable failure = outcome.failure;
        if (failure == null) return outcome.value;
        throw failure instanceof CancellationException || failure instanceof CompletionException
                ? (RuntimeException) failure
                : new CompletionException(failure);
    }

    public T getNow(T fallback) {
        return isDone() ? join() : fallback;
    }

    public int getNumberOfDependents() {
        synchronized (outcome) {
            return dependents.size();
        }
    }

    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new CompletableFuture<>();
    }

    public Executor defaultExecutor() {
        return Background.POOL;
    }

    public CompletableFuture<T> copy() {
        return apply(value -> value, null);
    }

    public CompletionStage<T> minimalCompletionStage() {
        return copy();
    }

    public CompletableFuture<T> toCompletableFuture() {
        return this;
    }

    public String toString() {
        return super.toString() + outcome;
    }

    public <U> CompletableFuture<U> thenApply(Function<? super T, ? extends U> function) {
        return apply(function, null);
    }

    public <U> CompletableFuture<U> thenApplyAsync(Function<? super T, ? extends U> function) {
        return apply(function, defaultExecutor());
    }

    public <U> CompletableFuture<U> thenApplyAsync(Function<? super T, ? extends U> function, Executor executor) {
        return apply(function, Objects.requireNonNull(executor));
    }

    private <U> CompletableFuture<U> apply(Function<? super T, ? extends U> function, Executor executor) {
        Objects.requireNonNull(function);
        return onValue(executor, (value, target) -> target.succeed(function.apply(value)));
    }

    public CompletableFuture<Void> thenAccept(Consumer<? super T> action) {
        return accept(action, null);
    }

    public CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> action) {
        return accept(action, defaultExecutor());
    }

    public CompletableFuture<Void> thenAcceptAsync(Consumer<? super T> action, Executor executor) {
        return accept(action, Objects.requireNonNull(executor));
    }

    private CompletableFuture<Void> accept(Consumer<? super T> action, Executor executor) {
        Objects.requireNonNull(action);
        return apply(value -> {
            action.accept(value);
            return null;
        }, executor);
    }

    public CompletableFuture<Void> thenRun(Runnable action) {
        return run(action, null);
    }

    public CompletableFuture<Void> thenRunAsync(Runnable action) {
        return run(action, defaultExecutor());
    }

    public CompletableFuture<Void> thenRunAsync(Runnable action, Executor executor) {
        return run(action, Objects.requireNonNull(executor));
    }

    private CompletableFuture<Void> run(Runnable action, Executor executor) {
        Objects.requireNonNull(action);
        return accept(value -> action.run(), executor);
    }

    public <U, V> CompletableFuture<V> thenCombine(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> function) {
        return combine(other, function, null);
    }

    public <U, V> CompletableFuture<V> thenCombineAsync(
            CompletionStage<? extends U> other, BiFunction<? super T, ? super U, ? extends V> function) {
        return combine(other, function, defaultExecutor());
    }

    public <U, V> CompletableFuture<V> thenCombineAsync(CompletionStage<? extends U> other,
            BiFunction<? super T, ? super U, ? extends V> function, Executor executor) {
        return combine(other, function, Objects.requireNonNull(executor));
    }

    private <U, V> CompletableFuture<V> combine(CompletionStage<? extends U> other,
            BiFunction<? super T, ? super U, ? extends V> function, Executor executor) {
        Objects.requireNonNull(function);
        CompletableFuture<? extends U> second = other.toCompletableFuture();
        return allOf(this, second).apply(done -> function.apply(outcome.value, second.outcome.value), executor);
    }

    public <U> CompletableFuture<Void> thenAcceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        return acceptBoth(other, action, null);
    }

    public <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action) {
        return acceptBoth(other, action, defaultExecutor());
    }

    public <U> CompletableFuture<Void> thenAcceptBothAsync(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action, Executor executor) {
        return acceptBoth(other, action, Objects.requireNonNull(executor));
    }

    private <U> CompletableFuture<Void> acceptBoth(
            CompletionStage<? extends U> other, BiConsumer<? super T, ? super U> action, Executor executor) {
        Objects.requireNonNull(action);
        return combine(other, (T first, U second) -> {
            action.accept(first, second);
            return null;
        }, executor);
    }

    public CompletableFuture<Void> runAfterBoth(CompletionStage<?> other, Runnable action) {
        return runAfterBoth(other, action, null);
    }

    public CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable action) {
        return runAfterBoth(other, action, defaultExecutor());
    }

    public CompletableFuture<Void> runAfterBothAsync(CompletionStage<?> other, Runnable action, Executor executor) {
        return runAfterBoth(other, action, Objects.requireNonNull(executor));
    }

    private CompletableFuture<Void> runAfterBoth(CompletionStage<?> other, Runnable action, Executor executor) {
        return allOf(this, other.toCompletableFuture()).run(action, executor);
    }

    public <U> CompletableFuture<U> applyToEither(CompletionStage<? extends T> other, Function<? super T, U> function) {
        return applyToEither(other, function, null);
    }

    public <U> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> function) {
        return applyToEither(other, function, defaultExecutor());
    }

    public <U> CompletableFuture<U> applyToEitherAsync(
            CompletionStage<? extends T> other, Function<? super T, U> function, Executor executor) {
        return applyToEither(other, function, Objects.requireNonNull(executor));
    }

    private <U> CompletableFuture<U> applyToEither(
            CompletionStage<? extends T> other, Function<? super T, U> function, Executor executor) {
        return either(other).apply(function, executor);
    }

    public CompletableFuture<Void> acceptEither(CompletionStage<? extends T> other, Consumer<? super T> action) {
        return acceptEither(other, action, null);
    }

    public CompletableFuture<Void> acceptEitherAsync(CompletionStage<? extends T> other, Consumer<? super T> action) {
        return acceptEither(other, action, defaultExecutor());
    }

    public CompletableFuture<Void> acceptEitherAsync(
            CompletionStage<? extends T> other, Consumer<? super T> action, Executor executor) {
        return acceptEither(other, action, Objects.requireNonNull(executor));
    }

    private CompletableFuture<Void> acceptEither(
            CompletionStage<? extends T> other, Consumer<? super T> action, Executor executor) {
        return either(other).accept(action, executor);
    }

    public CompletableFuture<Void> runAfterEither(CompletionStage<?> other, Runnable action) {
        return runAfterEither(other, action, null);
    }

    public CompletableFuture<Void> runAfterEitherAsync(CompletionStage<?> other, Runnable action) {
        return runAfterEither(other, action, defaultExecutor());
    }

    public CompletableFuture<Void> runAfterEitherAsync(CompletionStage<?> other, Runnable action, Executor executor) {
        return runAfterEither(other, action, Objects.requireNonNull(executor));
    }

    private CompletableFuture<Void> runAfterEither(CompletionStage<?> other, Runnable action, Executor executor) {
        return either(other).run(action, executor);
    }

    public <U> CompletableFuture<U> thenCompose(Function<? super T, ? extends CompletionStage<U>> function) {
        return compose(function, null);
    }

    public <U> CompletableFuture<U> thenComposeAsync(Function<? super T, ? extends CompletionStage<U>> function) {
        return compose(function, defaultExecutor());
    }

    public <U> CompletableFuture<U> thenComposeAsync(
            Function<? super T, ? extends CompletionStage<U>> function, Executor executor) {
        return compose(function, Objects.requireNonNull(executor));
    }

    private <U> CompletableFuture<U> compose(
            Function<? super T, ? extends CompletionStage<U>> function, Executor executor) {
        Objects.requireNonNull(function);
        return onValue(executor, (value, target) -> target.follow(function.apply(value).toCompletableFuture()));
    }

    public <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> function) {
        return handle(function, null);
    }

    public <U> CompletableFuture<U> handleAsync(BiFunction<? super T, Throwable, ? extends U> function) {
        return handle(function, defaultExecutor());
    }

    public <U> CompletableFuture<U> handleAsync(
            BiFunction<? super T, Throwable, ? extends U> function, Executor executor) {
        return handle(function, Objects.requireNonNull(executor));
    }

    private <U> CompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> function, Executor executor) {
        Objects.requireNonNull(function);
        return then(executor, target -> target.succeed(function.apply(outcome.value, outcome.failure)));
    }

    public CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action) {
        return whenComplete(action, null);
    }

    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action) {
        return whenComplete(action, defaultExecutor());
    }

    public CompletableFuture<T> whenCompleteAsync(BiConsumer<? super T, ? super Throwable> action, Executor executor) {
        return whenComplete(action, Objects.requireNonNull(executor));
    }

    private CompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> action, Executor executor) {
        Objects.requireNonNull(action);
        return then(executor, target -> {
            try {
                action.accept(outcome.value, outcome.failure);
            } catch (Throwable thrown) {
                if (outcome.failure == null) throw thrown;
                if (thrown != outcome.failure) outcome.failure.addSuppressed(thrown);
            }
            target.copyFrom(this);
        });
    }

    public CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> function) {
        return exceptionally(function, null);
    }

    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> function) {
        return exceptionally(function, defaultExecutor());
    }

    public CompletableFuture<T> exceptionallyAsync(Function<Throwable, ? extends T> function, Executor executor) {
        return exceptionally(function, Objects.requireNonNull(executor));
    }

    private CompletableFuture<T> exceptionally(Function<Throwable, ? extends T> function, Executor executor) {
        Objects.requireNonNull(function);
        return handle((value, failure) -> failure == null ? value : function.apply(failure), executor);
    }

    public CompletableFuture<T> exceptionallyCompose(Function<Throwable, ? extends CompletionStage<T>> function) {
        return exceptionallyCompose(function, null);
    }

    public CompletableFuture<T> exceptionallyComposeAsync(Function<Throwable, ? extends CompletionStage<T>> function) {
        return exceptionallyCompose(function, defaultExecutor());
    }

    public CompletableFuture<T> exceptionallyComposeAsync(
            Function<Throwable, ? extends CompletionStage<T>> function, Executor executor) {
        return exceptionallyCompose(function, Objects.requireNonNull(executor));
    }

    private CompletableFuture<T> exceptionallyCompose(
            Function<Throwable, ? extends CompletionStage<T>> function, Executor executor) {
        Objects.requireNonNull(function);
        return then(executor,
                target
                -> target.follow(
                        outcome.failure == null ? this : function.apply(outcome.failure).toCompletableFuture()));
    }
}
