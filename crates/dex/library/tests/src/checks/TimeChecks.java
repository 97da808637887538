package checks;

import static checks.Report.*;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.chrono.ChronoLocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.WeekFields;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Calendars, java.time and logging. */
public final class TimeChecks {
    private static void calendars() {
        Random random = new Random(5);
        for (String zone : List.of("UTC", "America/New_York", "Australia/Sydney", "GMT+5:30")) {
            Calendar calendar =
                    new GregorianCalendar(TimeZone.getTimeZone(zone), zone.equals("UTC") ? Locale.GERMANY : Locale.US);
            int digest = 0;
            for (int i = 0; i < 60; i++) {
                calendar.setTimeInMillis(random.nextLong(2_000_000_000_000L));
                int field = 1 + random.nextInt(Calendar.MILLISECOND);
                if (i % 2 == 0) {
                    calendar.add(field, random.nextInt(60) - 20);
                } else {
                    calendar.set(field, field == Calendar.YEAR ? 2020 : 1);
                }
                for (field = 0; field < Calendar.FIELD_COUNT; field++) digest = digest * 31 + calendar.get(field);
                digest += calendar.getActualMaximum(Calendar.DATE) + calendar.getActualMaximum(Calendar.WEEK_OF_YEAR);
            }
            show(digest, String.format("%tc", calendar));
        }
        Calendar old = new GregorianCalendar(1582, Calendar.OCTOBER, 4);
        old.add(Calendar.DATE, 1);
        show(old.getTime(), new Date(-62_135_769_600_000L), new Date(0), new Date(100, 1, 30),
                java.sql.Timestamp.valueOf("2020-01-02 03:04:05.06"));
        old.setLenient(false);
        old.set(2021, Calendar.FEBRUARY, 30);
        refused(old::getTime);
    }

    private static void values() {
        LocalDate date = LocalDate.of(2024, 1, 31);
        show(date.plusMonths(1), date.minusDays(1_000_000), date.getDayOfWeek(),
                date.with(TemporalAdjusters.lastInMonth(DayOfWeek.FRIDAY)), date.until(LocalDate.of(2025, 3, 1)),
                LocalDate.of(2025, 3, 30).until(date), ChronoUnit.WEEKS.between(date, LocalDate.EPOCH),
                YearMonth.from(date).plusMonths(13).atEndOfMonth(), date.hashCode());
        attempt(() -> LocalDate.of(2023, 2, 29));
        attempt(() -> LocalTime.of(24, 0));
        attempt(() -> date.plus(1, ChronoUnit.HOURS));
        for (LocalDate day : List.of(LocalDate.of(2021, 1, 2), LocalDate.of(2024, 12, 30))) {
            show(day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), day.get(IsoFields.WEEK_BASED_YEAR),
                    day.get(IsoFields.QUARTER_OF_YEAR), day.get(WeekFields.ISO.weekOfMonth()),
                    day.get(WeekFields.SUNDAY_START.weekOfYear()), MonthDay.from(day));
        }
        Duration duration = Duration.parse("P1DT-2H0.5S");
        show(duration, duration.negated(), duration.dividedBy(7), duration.toMillis(), Duration.ofMillis(-1),
                Duration.between(LocalTime.NOON, LocalTime.MAX), Instant.parse("1969-12-31T23:59:59.5Z").toEpochMilli(),
                Instant.ofEpochMilli(-1).truncatedTo(ChronoUnit.HOURS), TimeUnit.DAYS.toNanos(Long.MAX_VALUE / 2));
        ZoneId paris = ZoneId.of("Europe/Paris");
        ZonedDateTime overlap = LocalDateTime.parse("2023-10-29T02:30").atZone(paris);
        show(overlap, overlap.plusHours(1), overlap.withLaterOffsetAtOverlap(), overlap.plusDays(1),
                LocalDateTime.of(2031, 3, 30, 2, 30).atZone(paris),
                overlap.withZoneSameInstant(ZoneId.of("Asia/Kolkata")),
                ZonedDateTime.parse(overlap.toString()).equals(overlap),
                OffsetDateTime.parse("2020-05-06T07:08:09.120-03:30").toInstant());
        attempt(() -> ZoneId.of("Mars/Olympus"));
        for (String pattern : List.of("yyyyMMddHHmmssSSSXX", "EEEE, d MMMM yy h:mm a VV", "uuuu-DDD'T'kk:mm[:ss]xxx",
                     "EEE MMM dd HH:mm:ss Z yyyy")) {
            DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
            show(format.format(overlap), format.parse(format.format(overlap), Instant::from));
        }
        show(DateTimeFormatter.RFC_1123_DATE_TIME.format(overlap), DateTimeFormatter.ISO_DATE_TIME.format(overlap),
                DateTimeFormatter.ofPattern("z zzzz").format(overlap));
        show(DateTimeFormatter.ofPattern("YYYY-ww-e W O").format(overlap),
                DateTimeFormatter.ofLocalizedDateTime(FormatStyle.LONG).format(overlap),
                DateTimeFormatter.ofLocalizedDateTime(FormatStyle.SHORT).format(overlap), overlap.hashCode(),
                        TimeUnit.DAYS.toChronoUnit());
        show(ChronoLocalDate.from(overlap).atTime(LocalTime.NOON).atZone(ZoneOffset.UTC).toLocalDate());
        attempt(() -> LocalDate.parse("2020-1-01"));
        attempt(() -> LocalDate.parse("2020-02-30"));
    }

    private static void logging() {
        Logger child = Logger.getLogger("checks.time.child");
        Logger parent = Logger.getLogger("checks");
        parent.setUseParentHandlers(false);
        parent.setLevel(Level.FINE);
        parent.addHandler(new StreamHandler() {
            public void publish(LogRecord record) {
                show(record.getLevel(), record.getLoggerName(), record.getSourceMethodName(),
                        getFormatter().formatMessage(record));
            }
        });
        child.fine("seen");
        child.finer("unseen");
        child.log(Level.WARNING, "{0} left", "three");
    }

    public static void main(String[] args) {
        Locale.setDefault(Locale.US);
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        calendars();
        values();
        logging();
    }
}
