package java.time;

import java.io.Serializable;
import java.math.BigInteger;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalUnit;
import java.time.temporal.UnsupportedTemporalTypeException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seaglass.Times;

public final class Duration implements TemporalAmount, Comparable<Duration>, Serializable {
    public static final Duration ZERO = new Duration(0, 0);
    private final long seconds;
    private final int nanos;

    private Duration(long seconds, int nanos) {
        this.seconds = seconds;
        this.nanos = nanos;
    }

    public static Duration ofSeconds(long seconds, long nanos) {
        return new Duration(Math.addExact(seconds, Math.floorDiv(nanos, Times.NANOS_PER_SECOND)),
                (int) Math.floorMod(nanos, Times.NANOS_PER_SECOND));
    }

    public static Duration of(long amount, TemporalUnit unit) {
        if (unit.isDurationEstimated() && unit != ChronoUnit.DAYS)
            throw new UnsupportedTemporalTypeException("Unit must not have an estimated duration");
        Duration one = unit.getDuration();
        return ofSeconds(Math.multiplyExact(amount, one.seconds) + amount / Times.NANOS_PER_SECOND * one.nanos,
                amount % Times.NANOS_PER_SECOND * one.nanos);
    }

    public static Duration ofDays(long amount) {
        return of(amount, ChronoUnit.DAYS);
    }

    public static Duration ofMillis(long amount) {
        return of(amount, ChronoUnit.MILLIS);
    }

    public static Duration ofHours(long amount) {
        return of(amount, ChronoUnit.HOURS);
    }

    public static Duration ofMinutes(long amount) {
        return of(amount, ChronoUnit.MINUTES);
    }

    public static Duration ofSeconds(long amount) {
        return of(amount, ChronoUnit.SECONDS);
    }

    public static Duration ofNanos(long amount) {
        return of(amount, ChronoUnit.NANOS);
    }

    public Duration plusDays(long amount) {
        return plus(amount, ChronoUnit.DAYS);
    }

    public Duration minusDays(long amount) {
        return minus(amount, ChronoUnit.DAYS);
    }

    public Duration plusMillis(long amount) {
        return plus(amount, ChronoUnit.MILLIS);
    }

    public Duration minusMillis(long amount) {
        return minus(amount, ChronoUnit.MILLIS);
    }

    public Duration plusHours(long amount) {
        return plus(amount, ChronoUnit.HOURS);
    }

    public Duration minusHours(long amount) {
        return minus(amount, ChronoUnit.HOURS);
    }

    public Duration plusMinutes(long amount) {
        return plus(amount, ChronoUnit.MINUTES);
    }

    public Duration minusMinutes(long amount) {
        return minus(amount, ChronoUnit.MINUTES);
    }

    public Duration plusSeconds(long amount) {
        return plus(amount, ChronoUnit.SECONDS);
    }

    public Duration minusSeconds(long amount) {
        return minus(amount, ChronoUnit.SECONDS);
    }

    public Duration plusNanos(long amount) {
        return plus(amount, ChronoUnit.NANOS);
    }

    public Duration minusNanos(long amount) {
        return minus(amount, ChronoUnit.NANOS);
    }

    public static Duration from(TemporalAmount amount) {
        Duration sum = ZERO;
        for (TemporalUnit unit : amount.getUnits()) sum = sum.plus(amount.get(unit), unit);
        return sum;
    }

    public static Duration between(Temporal start, Temporal end) {
        long seconds = start.until(end, ChronoUnit.SECONDS);
        return ofSeconds(seconds, start.plus(seconds, ChronoUnit.SECONDS).until(end, ChronoUnit.NANOS));
    }

    public static Duration parse(CharSequence text) {
        Matcher parts =
                Pattern.compile(
                               "(?i)([-+]?)P(?=.)(?:([-+]?\\d+)D)?(?:T(?=.)(?:([-+]?\\d+)H)?"
                                       + "(?:([-+]?\\d+)M)?(?:([-+]?\\d+)(?:[.,](\\d{0,9}))?S)?)?")
                        .matcher(text);
        if (!parts.matches()) throw new DateTimeParseException("Text cannot be parsed to a Duration", text, 0);
        ChronoUnit[] units = {ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS};
        Duration sum = ZERO;
        for (int i = 0; i < units.length; i++) {
            if (parts.group(i + 2) != null) sum = sum.plus(Long.parseLong(parts.group(i + 2)), units[i]);
        }
        if (parts.group(6) != null)
            sum = sum.plusNanos(Long.parseLong((parts.group(6) + "000000000").substring(0, 9))
                    * (parts.group(5).startsWith("-") ? -1 : 1));
        return parts.group(1).equals("-") ? sum.negated() : sum;
    }

    public long getSeconds() {
        return seconds;
    }

    public int getNano() {
        return nanos;
    }

    public long get(TemporalUnit unit) {
        if (!getUnits().contains(unit)) throw Times.unsupported(unit);
        return unit == ChronoUnit.SECONDS ? seconds : nanos;
    }

    public List<TemporalUnit> getUnits() {
        return List.of(ChronoUnit.SECONDS, ChronoUnit.NANOS);
    }

    public boolean isZero() {
        return seconds == 0 && nanos == 0;
    }

    public boolean isNegative() {
        return seconds < 0;
    }

    public Duration withSeconds(long value) {
        return new Duration(value, nanos);
    }

    public Duration withNanos(int value) {
        return new Duration(seconds, ChronoField.NANO_OF_SECOND.checkValidIntValue(value));
    }

    public Duration plus(Duration other) {
        return ofSeconds(Math.addExact(seconds, other.seconds), (long) nanos + other.nanos);
    }

    public Duration minus(Duration other) {
        return ofSeconds(Math.subtractExact(seconds, other.seconds), nanos - other.nanos);
    }

    public Duration plus(long amount, TemporalUnit unit) {
        return plus(of(amount, unit));
    }

    public Duration minus(long amount, TemporalUnit unit) {
        return minus(of(amount, unit));
    }

    public Duration negated() {
        return ZERO.minus(this);
    }

    public Duration abs() {
        return isNegative() ? negated() : this;
    }

    private BigInteger exact() {
        return BigInteger.valueOf(seconds)
                .multiply(BigInteger.valueOf(Times.NANOS_PER_SECOND))
                .add(BigInteger.valueOf(nanos));
    }

    private static Duration ofExact(BigInteger nanos) {
        BigInteger[] parts = nanos.divideAndRemainder(BigInteger.valueOf(Times.NANOS_PER_SECOND));
        return ofSeconds(parts[0].longValueExact(), parts[1].longValue());
    }

    /** Whether a long holds it in nanoseconds. */
    private boolean isShort() {
        return Math.abs(seconds >> 1) < 1L << 32;
    }

    public Duration multipliedBy(long factor) {
        return ofExact(exact().multiply(BigInteger.valueOf(factor)));
    }

    public Duration dividedBy(long divisor) {
        if (divisor == 0) throw new ArithmeticException("Cannot divide by zero");
        return ofExact(exact().divide(BigInteger.valueOf(divisor)));
    }

    public long dividedBy(Duration divisor) {
        return isShort() && divisor.isShort() ? toNanos() / divisor.toNanos()
                                              : exact().divide(divisor.exact()).longValueExact();
    }

    public Duration truncatedTo(TemporalUnit unit) {
        return ofExact(exact().subtract(exact().remainder(BigInteger.valueOf(Times.truncation(unit)))));
    }

    public Temporal addTo(Temporal temporal) {
        if (seconds != 0) temporal = temporal.plus(seconds, ChronoUnit.SECONDS);
        return nanos == 0 ? temporal : temporal.plus(nanos, ChronoUnit.NANOS);
    }

    public Temporal subtractFrom(Temporal temporal) {
        return negated().addTo(temporal);
    }

    public long toDays() {
        return seconds / Times.SECONDS_PER_DAY;
    }

    public long toHours() {
        return seconds / 3600;
    }

    public long toMinutes() {
        return seconds / 60;
    }

    public long toSeconds() {
        return seconds;
    }

    public long toMillis() {
        return dividedBy(ChronoUnit.MILLIS.getDuration());
    }

    public long toNanos() {
        return isShort() ? seconds * Times.NANOS_PER_SECOND + nanos : exact().longValueExact();
    }

    public long toDaysPart() {
        return toDays();
    }

    public int toHoursPart() {
        return (int) (toHours() % 24);
    }

    public int toMinutesPart() {
        return (int) (toMinutes() % 60);
    }

    public int toSecondsPart() {
        return (int) (seconds % 60);
    }

    public int toMillisPart() {
        return nanos / 1_000_000;
    }

    public int toNanosPart() {
        return nanos;
    }

    public int compareTo(Duration other) {
        return seconds == other.seconds ? nanos - other.nanos : Long.compare(seconds, other.seconds);
    }

    public boolean equals(Object other) {
        return other instanceof Duration that && compareTo(that) == 0;
    }

    public int hashCode() {
        return Long.hashCode(seconds) + 51 * nanos;
    }

    public String toString() {
        Duration size = abs();
        String sign = isNegative() ? "-" : "";
        String text = (size.toHours() == 0 ? "" : sign + size.toHours() + "H")
                + (size.toMinutesPart() == 0 ? "" : sign + size.toMinutesPart() + "M");
        if (text.isEmpty() || size.toSecondsPart() != 0 || nanos != 0)
            text += sign + size.toSecondsPart() + Times.fraction(size.nanos, 1) + "S";
        return "PT" + text;
    }
}
