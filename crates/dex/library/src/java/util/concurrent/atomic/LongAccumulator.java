package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;

public class LongAccumulator extends Number implements Serializable {
    private final LongBinaryOperator operator;
    private final long identity;
    private final AtomicLong bits;

    public LongAccumulator(LongBinaryOperator operator, long identity) {
        this.operator = operator;
        this.identity = identity;
        bits = new AtomicLong(this.identity);
    }

    public void accumulate(long operand) {
        bits.updateAndGet(old -> operator.applyAsLong(old, operand));
    }

    public long get() {
        return bits.get();
    }

    public void reset() {
        bits.set(identity);
    }

    public long getThenReset() {
        return bits.getAndSet(identity);
    }

    public String toString() {
        return String.valueOf(get());
    }

    public int intValue() {
        return (int) get();
    }

    public long longValue() {
        return get();
    }

    public float floatValue() {
        return (float) get();
    }

    public double doubleValue() {
        return (double) get();
    }
}
