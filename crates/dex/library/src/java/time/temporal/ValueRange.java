package java.time.temporal;

import java.io.Serializable;
import java.time.DateTimeException;
import java.util.Objects;

public final class ValueRange implements Serializable {
    private final long min;
    private final long smallestMax;
    private final long max;

    private ValueRange(long min, long smallestMax, long max) {
        if (min > smallestMax || smallestMax > max)
            throw new IllegalArgumentException("Minimum value must be less than maximum value");
        this.min = min;
        this.smallestMax = smallestMax;
        this.max = max;
    }

    public static ValueRange of(long min, long max) {
        return new ValueRange(min, max, max);
    }

    public static ValueRange of(long min, long smallestMax, long max) {
        return new ValueRange(min, smallestMax, max);
    }

    public long getMinimum() {
        return min;
    }

    public long getLargestMinimum() {
        return min;
    }

    public long getSmallestMaximum() {
        return smallestMax;
    }

    public long getMaximum() {
        return max;
    }

    public boolean isFixed() {
        return smallestMax == max;
    }

    public boolean isIntValue() {
        return min == (int) min && max == (int) max;
    }

    public boolean isValidValue(long value) {
        return min <= value && value <= max;
    }

    public boolean isValidIntValue(long value) {
        return isIntValue() && isValidValue(value);
    }

    public long checkValidValue(long value, TemporalField field) {
        if (!isValidValue(value))
            throw new DateTimeException("Invalid value for " + field + " (valid values " + this + "): " + value);
        return value;
    }

    public int checkValidIntValue(long value, TemporalField field) {
        return Math.toIntExact(checkValidValue(value, field));
    }

    public boolean equals(Object other) {
        return other instanceof ValueRange that && min == that.min && smallestMax == that.smallestMax
                && max == that.max;
    }

    public int hashCode() {
        return Objects.hash(min, smallestMax, max);
    }

    public String toString() {
        return min + " - " + (isFixed() ? "" : smallestMax + "/") + max;
    }
}
