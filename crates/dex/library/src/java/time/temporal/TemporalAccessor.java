package java.time.temporal;

import java.time.LocalDate;
import seaglass.Times;

public interface TemporalAccessor {
    boolean isSupported(TemporalField field);
    long getLong(TemporalField field);

    default ValueRange range(TemporalField field) {
        if (!(field instanceof ChronoField)) return field.rangeRefinedBy(this);
        if (!isSupported(field)) throw Times.unsupported(field);
        boolean varies = field == ChronoField.DAY_OF_MONTH || field == ChronoField.DAY_OF_YEAR;
        if (!varies || !isSupported(ChronoField.EPOCH_DAY)) return field.range();
        LocalDate date = LocalDate.from(this);
        return ValueRange.of(1, field == ChronoField.DAY_OF_MONTH ? date.lengthOfMonth() : date.lengthOfYear());
    }

    default int get(TemporalField field) {
        long value = getLong(field);
        if (!field.range().isIntValue())
            throw new UnsupportedTemporalTypeException(
                    "Invalid field '" + field + "' for get() method, use getLong() instead");
        return (int) value;
    }

    default <R> R query(TemporalQuery<R> query) {
        return query.queryFrom(this);
    }
}
