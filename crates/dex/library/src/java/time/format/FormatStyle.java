package java.time.format;

/** How much a localized date or time says. The patterns are those of American English. */
public enum FormatStyle {
    FULL("EEEE, MMMM d, y", "h:mm:ss a zzzz"), LONG("MMMM d, y", "h:mm:ss a z"), MEDIUM("MMM d, y", "h:mm:ss a"),
            SHORT("M/d/yy", "h:mm a");

    final String datePattern;
    final String timePattern;

    FormatStyle(String datePattern, String timePattern) {
        this.datePattern = datePattern;
        this.timePattern = timePattern;
    }
}
