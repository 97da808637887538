package java.util.concurrent.atomic;

import java.io.Serializable;

public class DoubleAdder extends Number implements Serializable {
    private final DoubleAccumulator total = new DoubleAccumulator(Double::sum, 0);

    public DoubleAdder() {}

    public void add(double amount) {
        total.accumulate(amount);
    }

    public double sum() {
        return total.get();
    }

    public void reset() {
        sumThenReset();
    }

    public double sumThenReset() {
        return total.getThenReset();
    }

    public String toString() {
        return String.valueOf(sum());
    }

    public int intValue() {
        return (int) sum();
    }

    public long longValue() {
        return (long) sum();
    }

    public float floatValue() {
        return (float) sum();
    }

    public double doubleValue() {
        return sum();
    }
}
