package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import seaglass.Memory;

public class AtomicIntegerArray implements Serializable {
    /** An object stream may replace it at any time, so an access and its check must share one read of it. */
    private final int[] array;

    public AtomicIntegerArray(int length) {
        array = new int[length];
    }

    public AtomicIntegerArray(int[] initial) {
        array = initial.clone();
    }

    public final int length() {
        return array.length;
    }

    public String toString() {
        return Arrays.toString(array);
    }

    public final int get(int index) {
        int[] array = this.array;
        return Memory.getInt(array, Memory.elementOffset(array, index));
    }

    public final void set(int index, int next) {
        int[] array = this.array;
        Memory.setInt(array, Memory.elementOffset(array, index), next);
    }

    public final boolean compareAndSet(int index, int expected, int next) {
        int[] array = this.array;
        return Memory.compareAndSetInt(array, Memory.elementOffset(array, index), expected, next);
    }

    public final int compareAndExchange(int index, int expected, int next) {
        while (true) {
            int seen = get(index);
            if (seen != expected || compareAndSet(index, seen, next)) return seen;
        }
    }

    public final int getAndSet(int index, int next) {
        while (true) {
            int old = get(index);
            if (compareAndSet(index, old, next)) return old;
        }
    }

    public final int getAndUpdate(int index, IntUnaryOperator operator) {
        while (true) {
            int old = get(index);
            int next = operator.applyAsInt(old);
            if (compareAndSet(index, old, next)) return old;
        }
    }

    public final int updateAndGet(int index, IntUnaryOperator operator) {
        while (true) {
            int old = get(index);
            int next = operator.applyAsInt(old);
            if (compareAndSet(index, old, next)) return next;
        }
    }

    public final int getAndAccumulate(int index, int operand, IntBinaryOperator operator) {
        return getAndUpdate(index, old -> operator.applyAsInt(old, operand));
    }

    public final int accumulateAndGet(int index, int operand, IntBinaryOperator operator) {
        return updateAndGet(index, old -> operator.applyAsInt(old, operand));
    }

    public final int getAndAdd(int index, int amount) {
        int[] array = this.array;
        return Memory.getAndAddInt(array, Memory.elementOffset(array, index), amount);
    }

    public final int addAndGet(int index, int amount) {
        return getAndAdd(index, amount) + amount;
    }

    public final int getAndIncrement(int index) {
        return getAndAdd(index, 1);
    }

    public final int getAndDecrement(int index) {
        return getAndAdd(index, -1);
    }

    public final int incrementAndGet(int index) {
        return addAndGet(index, 1);
    }

    public final int decrementAndGet(int index) {
        return addAndGet(index, -1);
    }

    // The weaker orderings are given the strongest.

    public final int getPlain(int index) {
        return get(index);
    }

    public final int getOpaque(int index) {
        return get(index);
    }

    public final int getAcquire(int index) {
        return get(index);
    }

    public final void lazySet(int index, int next) {
        set(index, next);
    }

    public final void setPlain(int index, int next) {
        set(index, next);
    }

    public final void setOpaque(int index, int next) {
        set(index, next);
    }

    public final void setRelease(int index, int next) {
        set(index, next);
    }

    public final boolean weakCompareAndSet(int index, int expected, int next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetPlain(int index, int expected, int next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int index, int expected, int next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int index, int expected, int next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetRelease(int index, int expected, int next) {
        return compareAndSet(index, expected, next);
    }

    public final int compareAndExchangeAcquire(int index, int expected, int next) {
        return compareAndExchange(index, expected, next);
    }

    public final int compareAndExchangeRelease(int index, int expected, int next) {
        return compareAndExchange(index, expected, next);
    }
}
