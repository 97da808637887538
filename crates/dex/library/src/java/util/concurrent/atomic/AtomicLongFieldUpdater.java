package java.util.concurrent.atomic;

import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import seaglass.AtomicField;
import seaglass.Machine;
import seaglass.Memory;

/** Updates a volatile long field of any instance of a class. */
public abstract class AtomicLongFieldUpdater<T> {
    protected AtomicLongFieldUpdater() {}

    public static <T> AtomicLongFieldUpdater<T> newUpdater(Class<T> owner, String name) {
        AtomicField field = new AtomicField(owner, name, long.class, Machine.callerClass());
        return new AtomicLongFieldUpdater<T>() {
            @Override public long get(T object) { return Memory.getLong(field.checked(object), field.offset); }

            @Override public void set(T object, long value) {
                Memory.setLong(field.checked(object), field.offset, value);
            }

            @Override public void lazySet(T object, long value) { set(object, value); }

            @Override public boolean weakCompareAndSet(T object, long expected, long value) {
                return compareAndSet(object, expected, value);
            }

            @Override public boolean compareAndSet(T object, long expected, long value) {
                return Memory.compareAndSetLong(field.checked(object), field.offset, expected, value);
            }
        };
    }

    public abstract long get(T object);
    public abstract void set(T object, long value);
    public abstract void lazySet(T object, long value);
    public abstract boolean compareAndSet(T object, long expected, long value);
    public abstract boolean weakCompareAndSet(T object, long expected, long value);

    private long update(T object, long operand, LongBinaryOperator function, boolean givesNew) {
        for (;;) {
            long old = get(object), value = function.applyAsLong(old, operand);
            if (compareAndSet(object, old, value)) return givesNew ? value : old;
        }
    }

    public long getAndSet(T object, long value) { return update(object, value, (old, given) -> given, false); }

    public final long getAndAccumulate(T object, long operand, LongBinaryOperator function) {
        return update(object, operand, function, false);
    }

    public final long accumulateAndGet(T object, long operand, LongBinaryOperator function) {
        return update(object, operand, function, true);
    }

    public final long getAndUpdate(T object, LongUnaryOperator function) {
        return update(object, 0, (old, unused) -> function.applyAsLong(old), false);
    }

    public final long updateAndGet(T object, LongUnaryOperator function) {
        return update(object, 0, (old, unused) -> function.applyAsLong(old), true);
    }

    public long getAndAdd(T object, long amount) { return update(object, amount, Long::sum, false); }
    public long addAndGet(T object, long amount) { return getAndAdd(object, amount) + amount; }
    public long getAndIncrement(T object) { return getAndAdd(object, 1); }
    public long getAndDecrement(T object) { return getAndAdd(object, -1); }
    public long incrementAndGet(T object) { return addAndGet(object, 1); }
    public long decrementAndGet(T object) { return addAndGet(object, -1); }
}
