package java.time;

import java.io.Serializable;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seaglass.Times;

public final class Period implements TemporalAmount, Serializable {
    public static final Period ZERO = of(0, 0, 0);
    private final int years;
    private final int months;
    private final int days;

    private Period(long years, long months, long days) {
        this.years = Math.toIntExact(years);
        this.months = Math.toIntExact(months);
        this.days = Math.toIntExact(days);
    }

    public static Period of(int years, int months, int days) {
        return new Period(years, months, days);
    }

    public static Period ofWeeks(int weeks) {
        return new Period(0, 0, weeks * 7L);
    }

    public static Period ofYears(int amount) {
        return ZERO.withYears(amount);
    }

    public int getYears() {
        return years;
    }

    public Period withYears(int years) {
        return of(years, months, days);
    }

    public Period plusYears(long amount) {
        return withYears(Math.toIntExact(years + amount));
    }

    public Period minusYears(long amount) {
        return plusYears(-amount);
    }

    public static Period ofMonths(int amount) {
        return ZERO.withMonths(amount);
    }

    public int getMonths() {
        return months;
    }

    public Period withMonths(int months) {
        return of(years, months, days);
    }

    public Period plusMonths(long amount) {
        return withMonths(Math.toIntExact(months + amount));
    }

    public Period minusMonths(long amount) {
        return plusMonths(-amount);
    }

    public static Period ofDays(int amount) {
        return ZERO.withDays(amount);
    }

    public int getDays() {
        return days;
    }

    public Period withDays(int days) {
        return of(years, months, days);
    }

    public Period plusDays(long amount) {
        return withDays(Math.toIntExact(days + amount));
    }

    public Period minusDays(long amount) {
        return plusDays(-amount);
    }

    public static Period between(LocalDate start, LocalDate end) {
        return start.until(end);
    }

    public static Period from(TemporalAmount amount) {
        return new Period(amount.get(ChronoUnit.YEARS), amount.get(ChronoUnit.MONTHS), amount.get(ChronoUnit.DAYS));
    }

    public static Period parse(CharSequence text) {
        Matcher parts =
                Pattern.compile("(?i)([-+]?)P(?=.)(?:([-+]?\\d+)Y)?(?:([-+]?\\d+)M)?(?:([-+]?\\d+)W)?(?:([-+]?\\d+)D)?")
                        .matcher(text);
        if (!parts.matches()) throw new DateTimeParseException("Text cannot be parsed to a Period", text, 0);
        IntToLongFunction part = group -> parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
        return new Period(part.applyAsLong(2), part.applyAsLong(3), part.applyAsLong(4) * 7 + part.applyAsLong(5))
                .multipliedBy(parts.group(1).equals("-") ? -1 : 1);
    }

    public long get(TemporalUnit unit) {
        if (!getUnits().contains(unit)) throw Times.unsupported(unit);
        return unit == ChronoUnit.YEARS ? years : unit == ChronoUnit.MONTHS ? months : days;
    }

    public List<TemporalUnit> getUnits() {
        return List.of(ChronoUnit.YEARS, ChronoUnit.MONTHS, ChronoUnit.DAYS);
    }

    public boolean isZero() {
        return equals(ZERO);
    }

    public boolean isNegative() {
        return (years | months | days) < 0;
    }

    public Period plus(TemporalAmount amount) {
        Period other = from(amount);
        return plusYears(other.years).plusMonths(other.months).plusDays(other.days);
    }

    public Period minus(TemporalAmount amount) {
        return plus(from(amount).negated());
    }

    public Period multipliedBy(int factor) {
        return new Period((long) years * factor, (long) months * factor, (long) days * factor);
    }

    public Period negated() {
        return multipliedBy(-1);
    }

    public Period normalized() {
        return new Period(toTotalMonths() / 12, toTotalMonths() % 12, days);
    }

    public long toTotalMonths() {
        return years * 12L + months;
    }

    public Temporal addTo(Temporal temporal) {
        if (toTotalMonths() != 0)
            temporal = months == 0 ? temporal.plus(years, ChronoUnit.YEARS)
                                   : temporal.plus(toTotalMonths(), ChronoUnit.MONTHS);
        return days == 0 ? temporal : temporal.plus(days, ChronoUnit.DAYS);
    }

    public Temporal subtractFrom(Temporal temporal) {
        return negated().addTo(temporal);
    }

    public boolean equals(Object other) {
        return other instanceof Period that && years == that.years && months == that.months && days == that.days;
    }

    public int hashCode() {
        return years + Integer.rotateLeft(months, 8) + Integer.rotateLeft(days, 16);
    }

    public String toString() {
        return "P" + (years == 0 ? "" : years + "Y") + (months == 0 ? "" : months + "M")
                + (days == 0 && !isZero() ? "" : days + "D");
    }
}
