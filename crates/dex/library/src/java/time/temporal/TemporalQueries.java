package java.time.temporal;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A temporal that has a zone answers the query {@link #zoneId} itself. */
public final class TemporalQueries {
    private static final TemporalQuery<ZoneId> ZONE_ID = temporal -> null;

    private TemporalQueries() {}

    public static TemporalQuery<ZoneId> zoneId() {
        return ZONE_ID;
    }

    public static TemporalQuery<ZoneId> zone() {
        return temporal -> temporal.query(ZONE_ID) == null ? temporal.query(offset()) : temporal.query(ZONE_ID);
    }

    public static TemporalQuery<ZoneOffset> offset() {
        return temporal -> temporal.isSupported(ChronoField.OFFSET_SECONDS) ? ZoneOffset.from(temporal) : null;
    }

    public static TemporalQuery<LocalDate> localDate() {
        return temporal -> temporal.isSupported(ChronoField.EPOCH_DAY) ? LocalDate.from(temporal) : null;
    }

    public static TemporalQuery<LocalTime> localTime() {
        return temporal -> temporal.isSupported(ChronoField.NANO_OF_DAY) ? LocalTime.from(temporal) : null;
    }
}
