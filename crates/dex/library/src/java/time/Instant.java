package java.time;

import java.io.Serializable;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import seaglass.Machine;
import seaglass.Times;

public final class Instant implements Temporal, TemporalAdjuster, Comparable<Instant>, Serializable {
    private static final long FIRST = -31_557_014_167_219_200L;
    private static final long LAST = 31_556_889_864_403_199L;
    public static final Instant EPOCH = ofEpochSecond(0);
    public static final Instant MIN = ofEpochSecond(FIRST);
    public static final Instant MAX = ofEpochSecond(LAST, 999_999_999);
    private final Duration sinceEpoch;

    private Instant(Duration sinceEpoch) {
        if (sinceEpoch.getSeconds() < FIRST || sinceEpoch.getSeconds() > LAST)
            throw new DateTimeException("Instant exceeds minimum or maximum instant");
        this.sinceEpoch = sinceEpoch;
    }

    public static Instant now() {
        return ofEpochSecond(0, Machine.currentTimeNanos());
    }

    public static Instant now(Clock clock) {
        return clock.instant();
    }

    public static Instant ofEpochSecond(long seconds) {
        return ofEpochSecond(seconds, 0);
    }

    public static Instant ofEpochSecond(long seconds, long nanos) {
        return new Instant(Duration.ofSeconds(seconds, nanos));
    }

    public static Instant ofEpochMilli(long millis) {
        return ofEpochSecond(millis / 1000, millis % 1000 * 1_000_000);
    }

    public static Instant from(TemporalAccessor temporal) {
        if (!temporal.isSupported(ChronoField.INSTANT_SECONDS)) throw Times.unobtainable("Instant", temporal);
        return ofEpochSecond(
                temporal.getLong(ChronoField.INSTANT_SECONDS), temporal.getLong(ChronoField.NANO_OF_SECOND));
    }

    public static Instant parse(CharSequence text) {
        return DateTimeFormatter.ISO_INSTANT.parse(text, Instant::from);
    }

    public long getEpochSecond() {
        return sinceEpoch.getSeconds();
    }

    public int getNano() {
        return sinceEpoch.getNano();
    }

    public long toEpochMilli() {
        return Math.addExact(Math.multiplyExact(getEpochSecond(), 1000), getNano() / 1_000_000);
    }

    public boolean isSupported(TemporalField field) {
        return field == ChronoField.INSTANT_SECONDS || field != null && field.getRangeUnit() == ChronoUnit.SECONDS;
    }

    public boolean isSupported(TemporalUnit unit) {
        return unit != null && unit.isTimeBased() || unit == ChronoUnit.DAYS;
    }

    private Duration length(TemporalUnit unit) {
        if (!isSupported(unit)) throw Times.unsupported(unit);
        return unit.getDuration();
    }

    public long getLong(TemporalField field) {
        if (!isSupported(field)) throw Times.unsupported(field);
        return field == ChronoField.INSTANT_SECONDS ? getEpochSecond()
                                                    : getNano() / field.getBaseUnit().getDuration().getNano();
    }

    public Instant with(TemporalField field, long value) {
        range(field).checkValidValue(value, field);
        return field == ChronoField.INSTANT_SECONDS ? ofEpochSecond(value, getNano())
                                                    : ofEpochSecond(getEpochSecond()).plus(value, field.getBaseUnit());
    }

    public Instant plus(long amount, TemporalUnit unit) {
        length(unit);
        return new Instant(sinceEpoch.plus(amount, unit));
    }

    public long until(Temporal end, TemporalUnit unit) {
        return from(end).sinceEpoch.minus(sinceEpoch).dividedBy(length(unit));
    }

    public Instant truncatedTo(TemporalUnit unit) {
        return minusNanos((Math.floorMod(getEpochSecond(), Times.SECONDS_PER_DAY) * Times.NANOS_PER_SECOND + getNano())
                % Times.truncation(unit));
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(ChronoField.INSTANT_SECONDS, getEpochSecond()).with(ChronoField.NANO_OF_SECOND, getNano());
    }

    public ZonedDateTime atZone(ZoneId zone) {
        return ZonedDateTime.ofInstant(this, zone);
    }

    public OffsetDateTime atOffset(ZoneOffset offset) {
        return OffsetDateTime.ofInstant(this, offset);
    }

    public Instant with(TemporalAdjuster adjuster) {
        return (Instant) adjuster.adjustInto(this);
    }

    public Instant plus(TemporalAmount amount) {
        return (Instant) amount.addTo(this);
    }

    public Instant minus(TemporalAmount amount) {
        return (Instant) amount.subtractFrom(this);
    }

    public Instant minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public Instant plusSeconds(long amount) {
        return plus(amount, ChronoUnit.SECONDS);
    }

    public Instant minusSeconds(long amount) {
        return minus(amount, ChronoUnit.SECONDS);
    }

    public Instant plusMillis(long amount) {
        return plus(amount, ChronoUnit.MILLIS);
    }

    public Instant minusMillis(long amount) {
        return minus(amount, ChronoUnit.MILLIS);
    }

    public Instant plusNanos(long amount) {
        return plus(amount, ChronoUnit.NANOS);
    }

    public Instant minusNanos(long amount) {
        return minus(amount, ChronoUnit.NANOS);
    }

    public boolean isAfter(Instant other) {
        return compareTo(other) > 0;
    }

    public boolean isBefore(Instant other) {
        return compareTo(other) < 0;
    }

    public boolean equals(Object other) {
        return other instanceof Instant that && compareTo(that) == 0;
    }

    public int compareTo(Instant other) {
        return sinceEpoch.compareTo(other.sinceEpoch);
    }

    public int hashCode() {
        return sinceEpoch.hashCode();
    }

    public String toString() {
        LocalDateTime time = LocalDateTime.ofEpochSecond(getEpochSecond(), 0, ZoneOffset.UTC);
        return time + (time.getSecond() == 0 ? ":00" : "") + Times.fraction(getNano(), 3) + "Z";
    }
}
