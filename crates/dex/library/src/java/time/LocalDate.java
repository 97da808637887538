package java.time;

import static java.time.temporal.ChronoField.*;
import java.io.Serializable;
import java.time.chrono.ChronoLocalDate;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAmount;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import seaglass.Times;

public final class LocalDate implements Temporal, TemporalAdjuster, ChronoLocalDate, Serializable {
    public static final LocalDate MIN = new LocalDate(-999_999_999, 1, 1);
    public static final LocalDate MAX = new LocalDate(999_999_999, 12, 31);
    public static final LocalDate EPOCH = new LocalDate(1970, 1, 1);
    private final int year;
    private final int month;
    private final int day;

    private LocalDate(int year, int month, int day) {
        this.year = year;
        this.month = month;
        this.day = day;
    }

    public static LocalDate of(int year, Month month, int day) {
        return of(year, month.getValue(), day);
    }

    public static LocalDate of(int year, int month, int day) {
        LocalDate date = new LocalDate(YEAR.checkValidIntValue(year), MONTH_OF_YEAR.checkValidIntValue(month),
                DAY_OF_MONTH.checkValidIntValue(day));
        if (day <= date.lengthOfMonth()) return date;
        throw new DateTimeException("Invalid date '"
                + (day == 29 ? "February 29' as '" + year + "' is not a leap year"
                             : date.getMonth() + " " + day + "'"));
    }

    public static LocalDate ofYearDay(int year, int day) {
        if (DAY_OF_YEAR.checkValidValue(day) == 366 && !Year.isLeap(year))
            throw new DateTimeException("Invalid date 'DayOfYear 366' as '" + year + "' is not a leap year");
        return of(year, 1, 1).plusDays(day - 1);
    }

    private static long newYear(long year) {
        long past = year - 1;
        return past * 365 + Math.floorDiv(past, 4) - Math.floorDiv(past, 100) + Math.floorDiv(past, 400) - 719_162;
    }

    public static LocalDate ofEpochDay(long epochDay) {
        int year = (int) (1971 + Math.floorDiv(EPOCH_DAY.checkValidValue(epochDay) * 400, 146_097));
        while (newYear(year) > epochDay) year--;
        int dayOfYear = (int) (epochDay - newYear(year)) + 1;
        int month = dayOfYear / 32 + 1;
        boolean leap = Year.isLeap(year);
        if (month < 12 && Month.of(month + 1).firstDayOfYear(leap) <= dayOfYear) month++;
        return new LocalDate(year, month, dayOfYear - Month.of(month).firstDayOfYear(leap) + 1);
    }

    public static LocalDate ofInstant(Instant instant, ZoneId zone) {
        return LocalDateTime.ofInstant(instant, zone).toLocalDate();
    }

    public static LocalDate from(TemporalAccessor temporal) {
        if (temporal instanceof LocalDate date) return date;
        if (!temporal.isSupported(EPOCH_DAY)) throw Times.unobtainable("LocalDate", temporal);
        return ofEpochDay(temporal.getLong(EPOCH_DAY));
    }

    public static LocalDate now() {
        return now(Clock.systemDefaultZone());
    }

    public static LocalDate now(ZoneId zone) {
        return now(Clock.system(zone));
    }

    public static LocalDate now(Clock clock) {
        return ofInstant(clock.instant(), clock.getZone());
    }

    public static LocalDate parse(CharSequence text) {
        return parse(text, DateTimeFormatter.ISO_LOCAL_DATE);
    }

    public static LocalDate parse(CharSequence text, DateTimeFormatter formatter) {
        return formatter.parse(text, LocalDate::from);
    }

    public String format(DateTimeFormatter formatter) {
        return formatter.format(this);
    }

    public int getYear() {
        return year;
    }

    public int getMonthValue() {
        return month;
    }

    public Month getMonth() {
        return Month.of(month);
    }

    public int getDayOfMonth() {
        return day;
    }

    public int getDayOfYear() {
        return getMonth().firstDayOfYear(isLeapYear()) + day - 1;
    }

    public DayOfWeek getDayOfWeek() {
        return DayOfWeek.THURSDAY.plus(toEpochDay());
    }

    public long toEpochDay() {
        return newYear(year) + getDayOfYear() - 1;
    }

    public boolean isLeapYear() {
        return Year.isLeap(year);
    }

    public int lengthOfMonth() {
        return getMonth().length(isLeapYear());
    }

    public int lengthOfYear() {
        return isLeapYear() ? 366 : 365;
    }

    private long months() {
        return year * 12L + month - 1;
    }

    public boolean isSupported(TemporalField field) {
        return field != null && field.isDateBased();
    }

    public boolean isSupported(TemporalUnit unit) {
        return unit != null && unit.isDateBased();
    }

    public long getLong(TemporalField field) {
        if (!(field instanceof ChronoField known)) return field.getFrom(this);
        return switch (known) {
            case DAY_OF_WEEK -> getDayOfWeek().getValue();
            case ALIGNED_DAY_OF_WEEK_IN_MONTH -> (day - 1) % 7 + 1;
            case ALIGNED_DAY_OF_WEEK_IN_YEAR -> (getDayOfYear() - 1) % 7 + 1;
            case DAY_OF_MONTH -> day;
            case DAY_OF_YEAR -> getDayOfYear();
            case EPOCH_DAY -> toEpochDay();
            case ALIGNED_WEEK_OF_MONTH -> (day + 6) / 7;
            case ALIGNED_WEEK_OF_YEAR -> (getDayOfYear() + 6) / 7;
            case MONTH_OF_YEAR -> month;
            case PROLEPTIC_MONTH -> months();
            case YEAR_OF_ERA -> year > 0 ? year : 1 - year;
            case YEAR -> year;
            case ERA -> year > 0 ? 1 : 0;
            default -> throw Times.unsupported(field);
        };
    }

    public LocalDate with(TemporalField field, long value) {
        if (!(field instanceof ChronoField known)) return field.adjustInto(this, value);
        long change = known.checkValidValue(value) - getLong(field);
        return switch (known) {
            case DAY_OF_MONTH -> of(year, month, (int) value);
            case DAY_OF_YEAR -> ofYearDay(year, (int) value);
            case YEAR_OF_ERA -> plusYears(year > 0 ? change : -change);
            case ERA -> change == 0 ? this : withYear(1 - year);
            default -> plus(change, field.getBaseUnit());
        };
    }

    /** How many days or months a unit has. */
    private long count(TemporalUnit unit, ChronoUnit of) {
        if (!isSupported(unit)) throw Times.unsupported(unit);
        return unit.getDuration().getSeconds() / of.getDuration().getSeconds();
    }

    public LocalDate plus(long amount, TemporalUnit unit) {
        if (!(unit instanceof ChronoUnit)) return unit.addTo(this, amount);
        long each = count(unit, ChronoUnit.MONTHS);
        if (each == 0)
            return ofEpochDay(Math.addExact(toEpochDay(), Math.multiplyExact(amount, count(unit, ChronoUnit.DAYS))));
        long total = Math.addExact(months(), Math.multiplyExact(amount, each));
        LocalDate first =
                new LocalDate(YEAR.checkValidIntValue(Math.floorDiv(total, 12)), Math.floorMod(total, 12) + 1, 1);
        return new LocalDate(first.year, first.month, Math.min(day, first.lengthOfMonth()));
    }

    public long until(Temporal temporal, TemporalUnit unit) {
        LocalDate end = from(temporal);
        long each = count(unit, ChronoUnit.MONTHS);
        if (each == 0) return (end.toEpochDay() - toEpochDay()) / count(unit, ChronoUnit.DAYS);
        return ((end.months() - months()) * 32 + end.day - day) / 32 / each;
    }

    public Period until(ChronoLocalDate other) {
        LocalDate end = from(other);
        long months = until(end, ChronoUnit.MONTHS);
        long days = end.day - day;
        if (end.months() > months() && days < 0)
            days = end.toEpochDay() - plusMonths(months).toEpochDay();
        else if (end.months() < months() && days > 0)
            days -= end.lengthOfMonth();
        return Period.of((int) (months / 12), (int) (months % 12), (int) days);
    }

    public Stream<LocalDate> datesUntil(LocalDate end, Period step) {
        if (step.isZero()) throw new IllegalArgumentException("step is zero");
        return IntStream.iterate(0, i -> i + 1)
                .mapToObj(i -> plus(step.multipliedBy(i)))
                .takeWhile(step.isNegative() ? end::isBefore : end::isAfter);
    }

    public long toEpochSecond(LocalTime time, ZoneOffset offset) {
        return atTime(time).toEpochSecond(offset);
    }

    public Stream<LocalDate> datesUntil(LocalDate end) {
        if (end.isBefore(this)) throw new IllegalArgumentException(end + " < " + this);
        return LongStream.range(toEpochDay(), end.toEpochDay()).mapToObj(LocalDate::ofEpochDay);
    }

    public LocalDate with(TemporalAdjuster adjuster) {
        return (LocalDate) adjuster.adjustInto(this);
    }

    public LocalDate plus(TemporalAmount amount) {
        return (LocalDate) amount.addTo(this);
    }

    public LocalDate minus(TemporalAmount amount) {
        return (LocalDate) amount.subtractFrom(this);
    }

    public LocalDate minus(long amount, TemporalUnit unit) {
        return plus(Math.negateExact(amount), unit);
    }

    public LocalDate plusYears(long amount) {
        return plus(amount, ChronoUnit.YEARS);
    }

    public LocalDate minusYears(long amount) {
        return minus(amount, ChronoUnit.YEARS);
    }

    public LocalDate plusMonths(long amount) {
        return plus(amount, ChronoUnit.MONTHS);
    }

    public LocalDate minusMonths(long amount) {
        return minus(amount, ChronoUnit.MONTHS);
    }

    public LocalDate plusWeeks(long amount) {
        return plus(amount, ChronoUnit.WEEKS);
    }

    public LocalDate minusWeeks(long amount) {
        return minus(amount, ChronoUnit.WEEKS);
    }

    public LocalDate plusDays(long amount) {
        return plus(amount, ChronoUnit.DAYS);
    }

    public LocalDate minusDays(long amount) {
        return minus(amount, ChronoUnit.DAYS);
    }

    public LocalDate withYear(int value) {
        return with(ChronoField.YEAR, value);
    }

    public LocalDate withMonth(int value) {
        return with(ChronoField.MONTH_OF_YEAR, value);
    }

    public LocalDate withDayOfMonth(int value) {
        return with(ChronoField.DAY_OF_MONTH, value);
    }

    public LocalDate withDayOfYear(int value) {
        return with(ChronoField.DAY_OF_YEAR, value);
    }

    public Temporal adjustInto(Temporal temporal) {
        return temporal.with(EPOCH_DAY, toEpochDay());
    }

    public LocalDateTime atTime(LocalTime time) {
        return LocalDateTime.of(this, time);
    }

    public LocalDateTime atTime(int hour, int minute) {
        return atTime(hour, minute, 0, 0);
    }

    public LocalDateTime atTime(int hour, int minute, int second) {
        return atTime(hour, minute, second, 0);
    }

    public LocalDateTime atTime(int hour, int minute, int second, int nano) {
        return atTime(LocalTime.of(hour, minute, second, nano));
    }

    public LocalDateTime atStartOfDay() {
        return atTime(LocalTime.MIDNIGHT);
    }

    public ZonedDateTime atStartOfDay(ZoneId zone) {
        return atStartOfDay().atZone(zone);
    }

    public int compareTo(ChronoLocalDate other) {
        LocalDate that = from(other);
        return year != that.year ? year - that.year : month != that.month ? month - that.month : day - that.day;
    }

    public boolean equals(Object other) {
        return other instanceof LocalDate that && compareTo(that) == 0;
    }

    public int hashCode() {
        return year & ~0x7ff ^ (year << 11) + (month << 6) + day;
    }

    public String toString() {
        return (year > 9999 ? "+" : "") + Times.padded(year, 4) + "-" + Times.padded(month, 2) + "-"
                + Times.padded(day, 2);
    }
}
