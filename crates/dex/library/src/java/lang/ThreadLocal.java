package java.lang;

import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.function.Supplier;
import seaglass.Machine;

/** A variable of which each thread has its own. */
public class ThreadLocal<T> {
    private final int hash = Machine.identityHashCode(this);

    public ThreadLocal() {}

    public static <S> ThreadLocal<S> withInitial(Supplier<? extends S> supplier) {
        Objects.requireNonNull(supplier);
        return new ThreadLocal<S>() {
            @Override protected S initialValue() { return supplier.get(); }
        };
    }

    protected T initialValue() { return null; }

    public T get() {
        Slot slot = table().find(this);
        if (slot != null) return (T) slot.value;
        T value = initialValue();
        table().put(this, value);
        return value;
    }

    public void set(T value) { table().put(this, value); }

    public void remove() {
        Slot slot = table().find(this);
        if (slot == null) return;
        slot.clear();
        slot.value = null;
    }

    private static Table table() {
        Thread thread = Thread.currentThread();
        return thread.locals != null ? thread.locals : (thread.locals = new Table());
    }

    static final class Slot extends WeakReference<ThreadLocal<?>> {
        Object value;

        Slot(ThreadLocal<?> variable, Object value) {
            super(variable);
            this.value = value;
        }
    }

    /** Open addressing. A slot whose variable died or was removed stays until the table is rebuilt. */
    static final class Table {
        private Slot[] slots = new Slot[16];
        private int used;

        Slot find(ThreadLocal<?> variable) {
            for (int index = variable.hash; ; index++) {
                Slot slot = slots[index & slots.length - 1];
                if (slot == null || slot.refersTo(variable)) return slot;
            }
        }

        void put(ThreadLocal<?> variable, Object value) {
            Slot slot = find(variable);
            if (slot != null) {
                slot.value = value;
                return;
            }
            if (2 * used >= slots.length) rebuild();
            insert(variable, new Slot(variable, value));
        }

        private void insert(ThreadLocal<?> variable, Slot slot) {
            for (int index = variable.hash; ; index++) {
                Slot old = slots[index & slots.length - 1];
                if (old != null && !old.refersTo(null)) continue;
                if (old == null) used++;
                slots[index & slots.length - 1] = slot;
                return;
            }
        }

        private void rebuild() {
            Slot[] old = slots;
            int live = 0;
            for (Slot slot : old) live += slot != null && !slot.refersTo(null) ? 1 : 0;
            slots = new Slot[4 * live >= old.length ? 2 * old.length : old.length];
            used = 0;
            for (Slot slot : old) {
                ThreadLocal<?> variable = slot == null ? null : slot.get();
                if (variable != null) insert(variable, slot);
            }
        }

        Table inherited() {
            Table child = new Table();
            for (Slot slot : slots) {
                if (slot != null && slot.get() instanceof InheritableThreadLocal variable) {
                    child.put(variable, variable.childValue(slot.value));
                }
            }
            return child;
        }
    }
}
