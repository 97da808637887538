package java.util.concurrent.atomic;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import seaglass.Memory;
import seaglass.SerialForms;

public class AtomicReferenceArray<V> implements Serializable {
    /**
     * Stores are not checked, so it must be exactly an {@code Object[]}, which a stream could not be trusted to give.
     */
    private final transient Object[] array;

    public AtomicReferenceArray(int length) {
        array = new Object[length];
    }

    public AtomicReferenceArray(V[] initial) {
        array = Arrays.copyOf(initial, initial.length, Object[].class);
    }

    public final int length() {
        return array.length;
    }

    public String toString() {
        return Arrays.toString(array);
    }

    public final V get(int index) {
        Object[] array = this.array;
        return (V) Memory.getReference(array, Memory.elementOffset(array, index));
    }

    public final void set(int index, V next) {
        Object[] array = this.array;
        Memory.setReference(array, Memory.elementOffset(array, index), next);
    }

    public final boolean compareAndSet(int index, V expected, V next) {
        Object[] array = this.array;
        return Memory.compareAndSetReference(array, Memory.elementOffset(array, index), expected, next);
    }

    public final V compareAndExchange(int index, V expected, V next) {
        while (true) {
            V seen = get(index);
            if (seen != expected || compareAndSet(index, seen, next)) return seen;
        }
    }

    public final V getAndSet(int index, V next) {
        while (true) {
            V old = get(index);
            if (compareAndSet(index, old, next)) return old;
        }
    }

    public final V getAndUpdate(int index, UnaryOperator<V> operator) {
        while (true) {
            V old = get(index);
            V next = operator.apply(old);
            if (compareAndSet(index, old, next)) return old;
        }
    }

    public final V updateAndGet(int index, UnaryOperator<V> operator) {
        while (true) {
            V old = get(index);
            V next = operator.apply(old);
            if (compareAndSet(index, old, next)) return next;
        }
    }

    public final V getAndAccumulate(int index, V operand, BinaryOperator<V> operator) {
        return getAndUpdate(index, old -> operator.apply(old, operand));
    }

    public final V accumulateAndGet(int index, V operand, BinaryOperator<V> operator) {
        return updateAndGet(index, old -> operator.apply(old, operand));
    }

    // The weaker orderings are given the strongest.

    public final V getPlain(int index) {
        return get(index);
    }

    public final V getOpaque(int index) {
        return get(index);
    }

    public final V getAcquire(int index) {
        return get(index);
    }

    public final void lazySet(int index, V next) {
        set(index, next);
    }

    public final void setPlain(int index, V next) {
        set(index, next);
    }

    public final void setOpaque(int index, V next) {
        set(index, next);
    }

    public final void setRelease(int index, V next) {
        set(index, next);
    }

    public final boolean weakCompareAndSet(int index, V expected, V next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetPlain(int index, V expected, V next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetVolatile(int index, V expected, V next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetAcquire(int index, V expected, V next) {
        return compareAndSet(index, expected, next);
    }

    public final boolean weakCompareAndSetRelease(int index, V expected, V next) {
        return compareAndSet(index, expected, next);
    }

    public final V compareAndExchangeAcquire(int index, V expected, V next) {
        return compareAndExchange(index, expected, next);
    }

    public final V compareAndExchangeRelease(int index, V expected, V next) {
        return compareAndExchange(index, expected, next);
    }

    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        SerialForms.write(out, Arrays.asList(array));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        List<Object> elements = new ArrayList<>();
        SerialForms.readElements(in, elements::add);
        SerialForms.restore(this, AtomicReferenceArray.class, "array", elements.toArray());
    }
}
