package java.time.temporal;

public final class IsoFields {
    public static final TemporalField QUARTER_OF_YEAR = new DerivedField("QuarterOfYear", ValueRange.of(1, 4), 3,
            ChronoUnit.MONTHS, ChronoUnit.YEARS, date -> (date.getMonthValue() + 2) / 3);
    public static final TemporalField WEEK_OF_WEEK_BASED_YEAR = WeekFields.ISO.weekOfWeekBasedYear();
    public static final TemporalField WEEK_BASED_YEAR = WeekFields.ISO.weekBasedYear();

    private IsoFields() {}
}
