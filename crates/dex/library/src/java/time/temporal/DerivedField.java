package java.time.temporal;

import java.time.LocalDate;
import java.util.function.ToLongFunction;

/** A field that is worked out from a date. */
final class DerivedField implements TemporalField {
    private final String name;
    private final ValueRange range;
    private final ToLongFunction<LocalDate> value;
    /** The field goes up by one with {@code step} of these. */
    private final ChronoUnit unit;
    private final int step;
    private final ChronoUnit within;

    DerivedField(String name, ValueRange range, int step, ChronoUnit unit, ChronoUnit within,
            ToLongFunction<LocalDate> value) {
        this.name = name;
        this.range = range;
        this.step = step;
        this.unit = unit;
        this.within = within;
        this.value = value;
    }

    public TemporalUnit getBaseUnit() {
        return unit;
    }

    public TemporalUnit getRangeUnit() {
        return within;
    }

    public ValueRange range() {
        return range;
    }

    public boolean isDateBased() {
        return true;
    }

    public boolean isTimeBased() {
        return false;
    }

    public boolean isSupportedBy(TemporalAccessor temporal) {
        return temporal.isSupported(ChronoField.EPOCH_DAY);
    }

    public ValueRange rangeRefinedBy(TemporalAccessor temporal) {
        return range;
    }

    public long getFrom(TemporalAccessor temporal) {
        return value.applyAsLong(LocalDate.from(temporal));
    }

    public <R extends Temporal> R adjustInto(R temporal, long wanted) {
        return unit.addTo(temporal, step * (range.checkValidValue(wanted, this) - getFrom(temporal)));
    }

    public String toString() {
        return name;
    }
}
