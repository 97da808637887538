package java.util.concurrent.atomic;

import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import seaglass.AtomicField;
import seaglass.Machine;
import seaglass.Memory;

/** Updates a volatile int field of any instance of a class. */
public abstract class AtomicIntegerFieldUpdater<T> {
    protected AtomicIntegerFieldUpdater() {}

    public static <T> AtomicIntegerFieldUpdater<T> newUpdater(Class<T> owner, String name) {
        AtomicField field = new AtomicField(owner, name, int.class, Machine.callerClass());
        return new AtomicIntegerFieldUpdater<T>() {
            @Override public int get(T object) { return Memory.getInt(field.checked(object), field.offset); }

            @Override public void set(T object, int value) {
                Memory.setInt(field.checked(object), field.offset, value);
            }

            @Override public void lazySet(T object, int value) { set(object, value); }

            @Override public boolean weakCompareAndSet(T object, int expected, int value) {
                return compareAndSet(object, expected, value);
            }

            @Override public boolean compareAndSet(T object, int expected, int value) {
                return Memory.compareAndSetInt(field.checked(object), field.offset, expected, value);
            }
        };
    }

    public abstract int get(T object);
    public abstract void set(T object, int value);
    public abstract void lazySet(T object, int value);
    public abstract boolean compareAndSet(T object, int expected, int value);
    public abstract boolean weakCompareAndSet(T object, int expected, int value);

    private int update(T object, int operand, IntBinaryOperator function, boolean givesNew) {
        for (;;) {
            int old = get(object), value = function.applyAsInt(old, operand);
            if (compareAndSet(object, old, value)) return givesNew ? value : old;
        }
    }

    public int getAndSet(T object, int value) { return update(object, value, (old, given) -> given, false); }

    public final int getAndAccumulate(T object, int operand, IntBinaryOperator function) {
        return update(object, operand, function, false);
    }

    public final int accumulateAndGet(T object, int operand, IntBinaryOperator function) {
        return update(object, operand, function, true);
    }

    public final int getAndUpdate(T object, IntUnaryOperator function) {
        return update(object, 0, (old, unused) -> function.applyAsInt(old), false);
    }

    public final int updateAndGet(T object, IntUnaryOperator function) {
        return update(object, 0, (old, unused) -> function.applyAsInt(old), true);
    }

    public int getAndAdd(T object, int amount) { return update(object, amount, Integer::sum, false); }
    public int addAndGet(T object, int amount) { return getAndAdd(object, amount) + amount; }
    public int getAndIncrement(T object) { return getAndAdd(object, 1); }
    public int getAndDecrement(T object) { return getAndAdd(object, -1); }
    public int incrementAndGet(T object) { return addAndGet(object, 1); }
    public int decrementAndGet(T object) { return addAndGet(object, -1); }
}
