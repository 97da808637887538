package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.DoubleBinaryOperator;

public class DoubleAccumulator extends Number implements Serializable {
    private final DoubleBinaryOperator operator;
    private final long identity;
    private final AtomicLong bits;

    public DoubleAccumulator(DoubleBinaryOperator operator, double identity) {
        this.operator = operator;
        this.identity = Double.doubleToRawLongBits(identity);
        bits = new AtomicLong(this.identity);
    }

    public void accumulate(double operand) {
        bits.updateAndGet(
                old -> Double.doubleToRawLongBits(operator.applyAsDouble(Double.longBitsToDouble(old), operand)));
    }

    public double get() {
        return Double.longBitsToDouble(bits.get());
    }

    public void reset() {
        bits.set(identity);
    }

    public double getThenReset() {
        return Double.longBitsToDouble(bits.getAndSet(identity));
    }

    public String toString() {
        return String.valueOf(get());
    }

    public int intValue() {
        return (int) get();
    }

    public long longValue() {
        return (long) get();
    }

    public float floatValue() {
        return (float) get();
    }

    public double doubleValue() {
        return get();
    }
}
