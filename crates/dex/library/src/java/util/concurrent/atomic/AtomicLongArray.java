package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import seaglass.Memory;

public class AtomicLongArray implements Serializable {
    /** An object stream may replace it at any time, so an access and its check must share one read of it. */
    private final long[] array;

    public AtomicLongArray(int length) {
        array = new long[length];
    }

    public AtomicLongArray(long[] initial) {
        array = initial.clone();
    }

    public final int length() {
        return array.length;
    }

    public String toString() {
        return Arrays.toString(array);
    }

    public final long get(int index) {
        long[] array = this.array;
        return Memory.getLong(array, Memory.elementOffset(array, index));
    }

    public final void set(int index, long next) {
        long[] array = this.array;
        Memory.setLong(array, Memory.elementOffset(array, index), next);
    }

    public final boolean compareAndSet(int index, long expected, long next) {
        long[] array = this.array;
        return Memory.compareAndSetLong(array, Memory.elementOffset(array, index), expected, next);
    }

    public final long compareAndExchange(int index, long expected, long next) {
        while (true) {
            long seen = get(index);
            if (seen != expected || compareAndSet(index, seen, next)) return seen;
        }
    }

    public final long getAndSet(int index, long next) {
        while (true) {
            long old = get(index);
            if (compareAndSet(index, old, next)) return old;
        }
    }

    public final long getAndUpdate(int index, LongUnaryOperator operator) {
        while (true) {
            long old = get(index);
            long next = operator.applyAsLong(old);
            if (compareAndSet(index, old, next)) return old;
        }
    }

    public final long updateAndGet(int index, LongUnaryOperator operator) {
        while (true) {
            long old = get(index);
            long next = operator.applyAsLong(old);
            if (compareAndSet(index, old, next)) return next;
        }
    }

    public final long getAndAccumulate(int index, long operand, LongBinaryOperator operator) {
        return getAndUpdate(index, old -> operator.applyAsLong(old, operand));
    }

    public final long accumulateAndGet(int index, long operand, LongBinaryOperator operator) {
        return updateAndGet(index, old -> operator.applyAsLong(old, operand));
    }

    public final long getAndAdd(int index, long amount) {
        long[] array = this.array;
        return Memory.getAndAddLong(array, Memory.elementOffset(array, index), amount);
    }

    public final long addAndGet(int index, long amount) {
        return getAndAdd(index, amount) + amount;
    }

    public final long getAndIncrement(int index) {
        return getAndAdd(index, 1);
    }

    public final long getAndDecrement(int index) {
        return getAndAdd(index, -1);
    }

    public final long incrementAndGet(int index) {
        return addAndGet(index, 1);
    }

    public final long decrementAndGet(int index) {
        return addAndGet(index, -1);
    }

    // The weaker orderings are given the strongest.

    public final long getPlain(int index) {
        return get(index);
    }

    public final long getOpaque(int index) {
        return get(index);
    }

    public final long getAcquire(int index) {
        return get(index);
    }

    public final void lazySet(int index, long next) {
        set(index, next);
    }

    public final void setPlain(int index, long next) {
        set(index, next);
    }

    public final void setOpaque(int index, long next) {
        set(index, next);
    }

    public final void setRelease(int index, long next) {
        set(index, next);
    }

    public final boolean weakCompareAndSet(int index, long expected, long next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetPlain(int index, long expected, long next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int index, long expected, long next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int index, long expected, long next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetRelease(int index, long expected, long next) {
        return compareAndSet(index, expected, next);
    }

    public final long compareAndExchangeAcquire(int index, long expected, long next) {
        return compareAndExchange(index, expected, next);
    }

    public final long compareAndExchangeRelease(int index, long expected, long next) {
        return compareAndExchange(index, expected, next);
    }
}
