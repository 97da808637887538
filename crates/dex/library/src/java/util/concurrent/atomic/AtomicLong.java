package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import seaglass.Memory;

public class AtomicLong extends Number implements Serializable {
    private static final int VALUE = Memory.fieldOffset(AtomicLong.class, "value");
    private volatile long value;

    public AtomicLong() {}

    public AtomicLong(long initial) {
        set(initial);
    }

    public String toString() {
        return String.valueOf(get());
    }

    public int intValue() {
        return (int) value;
    }

    public long longValue() {
        return value;
    }

    public float floatValue() {
        return (float) value;
    }

    public double doubleValue() {
        return (double) value;
    }

    public final long get() {
        return value;
    }

    public final void set(long next) {
        value = next;
    }

    public final boolean compareAndSet(long expected, long next) {
        return Memory.compareAndSetLong(this, VALUE, expected, next);
    }

    public final long compareAndExchange(long expected, long next) {
        while (true) {
            long seen = get();
            if (seen != expected || compareAndSet(seen, next)) return seen;
        }
    }

    public final long getAndSet(long next) {
        while (true) {
            long old = get();
            if (compareAndSet(old, next)) return old;
        }
    }

    public final long getAndUpdate(LongUnaryOperator operator) {
        while (true) {
            long old = get();
            long next = operator.applyAsLong(old);
            if (compareAndSet(old, next)) return old;
        }
    }

    public final long updateAndGet(LongUnaryOperator operator) {
        while (true) {
            long old = get();
            long next = operator.applyAsLong(old);
            if (compareAndSet(old, next)) return next;
        }
    }

    public final long getAndAccumulate(long operand, LongBinaryOperator operator) {
        return getAndUpdate(old -> operator.applyAsLong(old, operand));
    }

    public final long accumulateAndGet(long operand, LongBinaryOperator operator) {
        return updateAndGet(old -> operator.applyAsLong(old, operand));
    }

    public final long getAndAdd(long amount) {
        return Memory.getAndAddLong(this, VALUE, amount);
    }

    public final long addAndGet(long amount) {
        return getAndAdd(amount) + amount;
    }

    public final long getAndIncrement() {
        return getAndAdd(1);
    }

    public final long getAndDecrement() {
        return getAndAdd(-1);
    }

    public final long incrementAndGet() {
        return addAndGet(1);
    }

    public final long decrementAndGet() {
        return addAndGet(-1);
    }

    // The weaker orderings are given the strongest.

    public final long getPlain() {
        return get();
    }

    public final long getOpaque() {
        return get();
    }

    public final long getAcquire() {
        return get();
    }

    public final void lazySet(long next) {
        set(next);
    }

    public final void setPlain(long next) {
        set(next);
    }

    public final void setOpaque(long next) {
        set(next);
    }

    public final void setRelease(long next) {
        set(next);
    }

    public final boolean weakCompareAndSet(long expected, long next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetPlain(long expected, long next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetVolatile(long expected, long next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetAcquire(long expected, long next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetRelease(long expected, long next) {
        return compareAndSet(expected, next);
    }

    public final long compareAndExchangeAcquire(long expected, long next) {
        return compareAndExchange(expected, next);
    }

    public final long compareAndExchangeRelease(long expected, long next) {
        return compareAndExchange(expected, next);
    }
}
