package java.util.concurrent.atomic;

import java.io.Serializable;

public class LongAdder extends Number implements Serializable {
    private final AtomicLong total = new AtomicLong();

    public LongAdder() {}

    public void add(long amount) {
        total.getAndAdd(amount);
    }

    public void increment() {
        add(1);
    }

    public void decrement() {
        add(-1);
    }

    public long sum() {
        return total.get();
    }

    public void reset() {
        sumThenReset();
    }

    public long sumThenReset() {
        return total.getAndSet(0);
    }

    public String toString() {
        return String.valueOf(sum());
    }

    public int intValue() {
        return (int) sum();
    }

    public long longValue() {
        return sum();
    }

    public float floatValue() {
        return (float) sum();
    }

    public double doubleValue() {
        return (double) sum();
    }
}
