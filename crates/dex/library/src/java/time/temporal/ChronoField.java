package java.time.temporal;

import static java.time.temporal.ChronoUnit.*;
import seaglass.Times;

public enum ChronoField implements TemporalField {
    NANO_OF_SECOND(NANOS, SECONDS, 0, 999_999_999),
    NANO_OF_DAY(NANOS, DAYS, 0, 86_399_999_999_999L),
    MICRO_OF_SECOND(MICROS, SECONDS, 0, 999_999),
    MICRO_OF_DAY(MICROS, DAYS, 0, 86_399_999_999L),
    MILLI_OF_SECOND(MILLIS, SECONDS, 0, 999),
    MILLI_OF_DAY(MILLIS, DAYS, 0, 86_399_999),
    SECOND_OF_MINUTE(SECONDS, MINUTES, 0, 59),
    SECOND_OF_DAY(SECONDS, DAYS, 0, 86_399),
    MINUTE_OF_HOUR(MINUTES, HOURS, 0, 59),
    MINUTE_OF_DAY(MINUTES, DAYS, 0, 1439),
    HOUR_OF_AMPM(HOURS, HALF_DAYS, 0, 11),
    CLOCK_HOUR_OF_AMPM(HOURS, HALF_DAYS, 1, 12),
    HOUR_OF_DAY(HOURS, DAYS, 0, 23),
    CLOCK_HOUR_OF_DAY(HOURS, DAYS, 1, 24),
    AMPM_OF_DAY(HALF_DAYS, DAYS, 0, 1),
    DAY_OF_WEEK(DAYS, WEEKS, 1, 7),
    ALIGNED_DAY_OF_WEEK_IN_MONTH(DAYS, WEEKS, 1, 7),
    ALIGNED_DAY_OF_WEEK_IN_YEAR(DAYS, WEEKS, 1, 7),
    DAY_OF_MONTH(DAYS, MONTHS, ValueRange.of(1, 28, 31)),
    DAY_OF_YEAR(DAYS, YEARS, ValueRange.of(1, 365, 366)),
    EPOCH_DAY(DAYS, FOREVER, -365_243_219_162L, 365_241_780_471L),
    ALIGNED_WEEK_OF_MONTH(WEEKS, MONTHS, ValueRange.of(1, 4, 5)),
    ALIGNED_WEEK_OF_YEAR(WEEKS, YEARS, 1, 53),
    MONTH_OF_YEAR(MONTHS, YEARS, 1, 12),
    PROLEPTIC_MONTH(MONTHS, FOREVER, -11_999_999_988L, 11_999_999_999L),
    YEAR_OF_ERA(YEARS, FOREVER, ValueRange.of(1, 999_999_999, 1_000_000_000)),
    YEAR(YEARS, FOREVER, -999_999_999, 999_999_999),
    ERA(ERAS, FOREVER, 0, 1),
    INSTANT_SECONDS(SECONDS, FOREVER, Long.MIN_VALUE, Long.MAX_VALUE),
    OFFSET_SECONDS(SECONDS, FOREVER, -64_800, 64_800);

    private final ChronoUnit baseUnit;
    private final ChronoUnit rangeUnit;
    private final ValueRange range;

    ChronoField(ChronoUnit baseUnit, ChronoUnit rangeUnit, long min, long max) {
        this(baseUnit, rangeUnit, ValueRange.of(min, max));
    }

    ChronoField(ChronoUnit baseUnit, ChronoUnit rangeUnit, ValueRange range) {
        this.baseUnit = baseUnit;
        this.rangeUnit = rangeUnit;
        this.range = range;
    }

    public TemporalUnit getBaseUnit() {
        return baseUnit;
    }

    public TemporalUnit getRangeUnit() {
        return rangeUnit;
    }

    public ValueRange range() {
        return range;
    }

    public boolean isTimeBased() {
        return compareTo(DAY_OF_WEEK) < 0;
    }

    public boolean isDateBased() {
        return baseUnit.isDateBased();
    }

    public long checkValidValue(long value) {
        return range.checkValidValue(value, this);
    }

    public int checkValidIntValue(long value) {
        return range.checkValidIntValue(value, this);
    }

    public boolean isSupportedBy(TemporalAccessor temporal) {
        return temporal.isSupported(this);
    }

    public ValueRange rangeRefinedBy(TemporalAccessor temporal) {
        return temporal.range(this);
    }

    public long getFrom(TemporalAccessor temporal) {
        return temporal.getLong(this);
    }

    public <R extends Temporal> R adjustInto(R temporal, long value) {
        return (R) temporal.with(this, value);
    }

    public String toString() {
        return Times.camelCase(name()).replace("Ampm", "AmPm");
    }
}
