package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import seaglass.Memory;

public class AtomicReference<V> implements Serializable {
    private static final int VALUE = Memory.fieldOffset(AtomicReference.class, "value");
    private volatile V value;

    public AtomicReference() {}

    public AtomicReference(V initial) {
        set(initial);
    }

    public String toString() {
        return String.valueOf(get());
    }

    public final V get() {
        return value;
    }

    public final void set(V next) {
        value = next;
    }

    public final boolean compareAndSet(V expected, V next) {
        return Memory.compareAndSetReference(this, VALUE, expected, next);
    }

    public final V compareAndExchange(V expected, V next) {
        while (true) {
            V seen = get();
            if (seen != expected || compareAndSet(seen, next)) return seen;
        }
    }

    public final V getAndSet(V next) {
        while (true) {
            V old = get();
            if (compareAndSet(old, next)) return old;
        }
    }

    public final V getAndUpdate(UnaryOperator<V> operator) {
        while (true) {
            V old = get();
            V next = operator.apply(old);
            if (compareAndSet(old, next)) return old;
        }
    }

    public final V updateAndGet(UnaryOperator<V> operator) {
        while (true) {
            V old = get();
            V next = operator.apply(old);
            if (compareAndSet(old, next)) return next;
        }
    }

    public final V getAndAccumulate(V operand, BinaryOperator<V> operator) {
        return getAndUpdate(old -> operator.apply(old, operand));
    }

    public final V accumulateAndGet(V operand, BinaryOperator<V> operator) {
        return updateAndGet(old -> operator.apply(old, operand));
    }

    // The weaker orderings are given the strongest.

    public final V getPlain() {
        return get();
    }

    public final V getOpaque() {
        return get();
    }

    public final V getAcquire() {
        return get();
    }

    public final void lazySet(V next) {
        set(next);
    }

    public final void setPlain(V next) {
        set(next);
    }

    public final void setOpaque(V next) {
        set(next);
    }

    public final void setRelease(V next) {
        set(next);
    }

    public final boolean weakCompareAndSet(V expected, V next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetPlain(V expected, V next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetVolatile(V expected, V next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetAcquire(V expected, V next) {
        return compareAndSet(expected, next);
    }

    public final boolean weakCompareAndSetRelease(V expected, V next) {
        return compareAndSet(expected, next);
    }

    public final V compareAndExchangeAcquire(V expected, V next) {
        return compareAndExchange(expected, next);
    }

    public final V compareAndExchangeRelease(V expected, V next) {
        return compareAndExchange(expected, next);
    }
}
