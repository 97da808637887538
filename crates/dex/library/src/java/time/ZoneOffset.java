package java.time;

import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalField;
import java.time.zone.ZoneRules;
import seaglass.Times;

public final class ZoneOffset extends ZoneId implements TemporalAccessor, TemporalAdjuster, Comparable<ZoneOffset> {
    public static final ZoneOffset UTC = new ZoneOffset(0);
    public static final ZoneOffset MIN = new ZoneOffset(-18 * 3600);
    public static final ZoneOffset MAX = new ZoneOffset(18 * 3600);
    private final int seconds;
    private transient ZoneRules rules;

    private ZoneOffset(int seconds) {
        this.seconds = seconds;
    }

    public static ZoneOffset ofTotalSeconds(int seconds) {
        if (seconds < MIN.seconds || seconds > MAX.seconds)
            throw new DateTimeException("Zone offset not in valid range: -18:00 to +18:00");
        return seconds == 0 ? UTC : new ZoneOffset(seconds);
    }

    public static ZoneOffset ofHours(int hours) {
        return ofHoursMinutesSeconds(hours, 0, 0);
    }

    public static ZoneOffset ofHoursMinutes(int hours, int minutes) {
        return ofHoursMinutesSeconds(hours, minutes, 0);
    }

    public static ZoneOffset ofHoursMinutesSeconds(int hours, int minutes, int seconds) {
        return ofTotalSeconds(Math.toIntExact(hours * 3600L + minutes * 60L + seconds));
    }

    public static ZoneOffset of(String id) {
        if (id.equals("Z")) return UTC;
        if (!id.matches("[-+](\\d|\\d\\d((:?)[0-5]\\d(\\3[0-5]\\d)?)?)"))
            throw new DateTimeException("Invalid ID for ZoneOffset, invalid format: " + id);
        String digits = (id.length() == 2 ? "0" : "") + id.substring(1).replace(":", "") + "0000";
        int packed = Integer.parseInt(id.charAt(0) + digits.substring(0, 6));
        return ofHoursMinutesSeconds(packed / 10_000, packed / 100 % 100, packed % 100);
    }

    public static ZoneOffset from(TemporalAccessor temporal) {
        if (!temporal.isSupported(ChronoField.OFFSET_SECONDS)) throw Times.unobtainable("ZoneOffset", temporal);
        return ofTotalSeconds(temporal.get(ChronoField.OFFSET_SECONDS));
    }

    public int getTotalSeconds() {
        return seconds;
    }

    public String getId() {
        return seconds == 0 ? "Z" : (seconds < 0 ? "-" : "+") + LocalTime.ofSecondOfDay(Math.abs(seconds));
    }

    public ZoneRules getRules() {
        ZoneRules known = rules;
        return known == null ? rules = ZoneRules.of(this) : known;
    }

    public boolean isSupported(TemporalField field) {
        return field == ChronoField.OFFSET_SECONDS;
    }

    public long getLong(TemporalField field) {
        if (!isSupported(field)) throw Times.unsupported(field);
        return seconds;
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(ChronoField.OFFSET_SECONDS, seconds);
    }

    public int compareTo(ZoneOffset other) {
        return other.seconds - seconds;
    }

    public int hashCode() {
        return seconds;
    }
}
