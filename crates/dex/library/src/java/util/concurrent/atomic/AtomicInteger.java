package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import seaglass.Memory;

public class AtomicInteger extends Number implements Serializable {
    private static final int VALUE = Memory.fieldOffset(AtomicInteger.class, "value");
    private volatile int value;

    public AtomicInteger() {}

    public AtomicInteger(int initial) {
        set(initial);
    }

    public String toString() {
        return String.valueOf(get());
    }

    public int intValue() {
        return value;
    }

    public long longValue() {
        return (long) value;
    }

    public float floatValue() {
        return (float) value;
    }

    public double doubleValue() {
        return (double) value;
    }

    public final int get() {
        return value;
    }

    public final void set(int next) {
        value = next;
    }

    public final boolean compareAndSet(int expected, int next) {
        return Memory.compareAndSetInt(this, VALUE, expected, next);
    }

    public final int compareAndExchange(int expected, int next) {
        while (true) {
            int seen = get();
            if (seen != expected || compareAndSet(seen, next)) return seen;
        }
    }

    public final int getAndSet(int next) {
        while (true) {
            int old = get();
            if (compareAndSet(old, next)) return old;
        }
    }

    public final int getAndUpdate(IntUnaryOperator operator) {
        while (true) {
            int old = get();
            int next = operator.applyAsInt(old);
            if (compareAndSet(old, next)) return old;
        }
    }

    public final int updateAndGet(IntUnaryOperator operator) {
        while (true) {
            int old = get();
            int next = operator.applyAsInt(old);
            if (compareAndSet(old, next)) return next;
        }
    }

    public final int getAndAccumulate(int operand, IntBinaryOperator operator) {
        return getAndUpdate(old -> operator.applyAsInt(old, operand));
    }

    public final int accumulateAndGet(int operand, IntBinaryOperator operator) {
        return updateAndGet(old -> operator.applyAsInt(old, operand));
    }

    public final int getAndAdd(int amount) {
        return Memory.getAndAddInt(this, VALUE, amount);
    }

    public final int addAndGet(int amount) {
        return getAndAdd(amount) + amount;
    }

    public final int getAndIncrement() {
        return getAndAdd(1);
    }

    public final int getAndDecrement() {
        return getAndAdd(-1);
    }

    public final int incrementAndGet() {
        return addAndGet(1);
    }

    public final int decrementAndGet() {
        return addAndGet(-1);
    }

    // The weaker orderings are given the strongest.

    public final int getPlain() {
        return get();
    }

    public final int getOpaque() {
        return get();
    }

    public final int getAcquire() {
        return get();
    }

    public final void lazySet(int next) {
        set(next);
    }

    public final void setPlain(int next) {
        set(next);
    }

    public final void setOpaque(int next) {
        set(next);
    }

    public final void setRelease(int next) {
        set(next);
    }

    public final boolean weakCompareAndSet(int expected, int next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetPlain(int expected, int next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int expected, int next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int expected, int next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetRelease(int expected, int next) {
        return compareAndSet(expected, next);
    }

    public final int compareAndExchangeAcquire(int expected, int next) {
        return compareAndExchange(expected, next);
    }

    public final int compareAndExchangeRelease(int expected, int next) {
        return compareAndExchange(expected, next);
    }
}
