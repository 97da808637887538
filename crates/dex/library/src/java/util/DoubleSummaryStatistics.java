package java.util;

import java.util.function.DoubleConsumer;

/** Sums by Kahan's method. The plain sum is kept too, since compensation turns an infinity into NaN. */
public class DoubleSummaryStatistics implements DoubleConsumer {
    private long count;
    private double sum;
    private double excess;
    private double plainSum;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    public DoubleSummaryStatistics() {}

    public DoubleSummaryStatistics(long count, double min, double max, double sum) {
        if (count < 0) throw new IllegalArgumentException("Negative count value");
        if (count == 0) return;
        if (min > max) throw new IllegalArgumentException("Minimum greater than maximum");
        include(count, min, max, sum);
        add(sum);
    }

    private void include(long more, double least, double greatest, double total) {
        count += more;
        plainSum += total;
        min = Math.min(min, least);
        max = Math.max(max, greatest);
    }

    private void add(double value) {
        double corrected = value - excess;
        double before = sum;
        sum += corrected;
        excess = sum - before - corrected;
    }

    public void accept(double value) {
        include(1, value, value, value);
        add(value);
    }

    public void combine(DoubleSummaryStatistics other) {
        include(other.count, other.min, other.max, other.plainSum);
        add(other.sum);
        add(-other.excess);
    }

    public final long getCount() {
        return count;
    }

    public final double getSum() {
        return Double.isNaN(sum - excess) && Double.isInfinite(plainSum) ? plainSum : sum - excess;
    }

    public final double getMin() {
        return min;
    }

    public final double getMax() {
        return max;
    }

    public final double getAverage() {
        return count == 0 ? 0 : getSum() / count;
    }

    public String toString() {
        return getClass().getSimpleName()
                + String.format(
                        "{count=%d, sum=%f, min=%f, average=%f, max=%f}", count, getSum(), min, getAverage(), max);
    }
}
