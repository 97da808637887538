package java.util.concurrent.atomic;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import seaglass.AtomicField;
import seaglass.Machine;
import seaglass.Memory;

/** Updates a volatile reference field of any instance of a class. */
public abstract class AtomicReferenceFieldUpdater<T, V> {
    protected AtomicReferenceFieldUpdater() {}

    public static <T, V> AtomicReferenceFieldUpdater<T, V> newUpdater(Class<T> owner, Class<V> type, String name) {
        if (type.isPrimitive()) throw new IllegalArgumentException("Must be reference type");
        AtomicField field = new AtomicField(owner, name, type, Machine.callerClass());
        return new AtomicReferenceFieldUpdater<T, V>() {
            @Override public V get(T object) { return (V) Memory.getReference(field.checked(object), field.offset); }

            @Override public void set(T object, V value) {
                Memory.setReference(field.checked(object), field.offset, type.cast(value));
            }

            @Override public void lazySet(T object, V value) { set(object, value); }

            @Override public boolean weakCompareAndSet(T object, V expected, V value) {
                return compareAndSet(object, expected, value);
            }

            @Override public boolean compareAndSet(T object, V expected, V value) {
                return Memory.compareAndSetReference(field.checked(object), field.offset, expected, type.cast(value));
            }
        };
    }

    public abstract V get(T object);
    public abstract void set(T object, V value);
    public abstract void lazySet(T object, V value);
    public abstract boolean compareAndSet(T object, V expected, V value);
    public abstract boolean weakCompareAndSet(T object, V expected, V value);

    private V update(T object, V operand, BinaryOperator<V> function, boolean givesNew) {
        for (;;) {
            V old = get(object), value = function.apply(old, operand);
            if (compareAndSet(object, old, value)) return givesNew ? value : old;
        }
    }

    public V getAndSet(T object, V value) { return update(object, value, (old, given) -> given, false); }

    public final V getAndAccumulate(T object, V operand, BinaryOperator<V> function) {
        return update(object, operand, function, false);
    }

    public final V accumulateAndGet(T object, V operand, BinaryOperator<V> function) {
        return update(object, operand, function, true);
    }

    public final V getAndUpdate(T object, UnaryOperator<V> function) {
        return update(object, null, (old, unused) -> function.apply(old), false);
    }

    public final V updateAndGet(T object, UnaryOperator<V> function) {
        return update(object, null, (old, unused) -> function.apply(old), true);
    }
}
