package java.text;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;

/** The names of eras, months and days. They are English in every locale. */
public class DateFormatSymbols implements Serializable, Cloneable {
    String[] eras = {"BC", "AD"};
    String[] months = {"January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
            "November", "December", ""};
    String[] shortMonths = shorten(months);
    String[] weekdays = {"", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
    String[] shortWeekdays = shorten(weekdays);
    String[] halves = {"AM", "PM"};

    public DateFormatSymbols() {}
    public DateFormatSymbols(Locale locale) { Objects.requireNonNull(locale); }

    private static String[] shorten(String[] names) {
        String[] shortened = new String[names.length];
        for (int i = 0; i < names.length; i++) shortened[i] = names[i].isEmpty() ? "" : names[i].substring(0, 3);
        return shortened;
    }

    public static final DateFormatSymbols getInstance() { return new DateFormatSymbols(); }
    public static final DateFormatSymbols getInstance(Locale locale) { return new DateFormatSymbols(locale); }
    public String[] getEras() { return eras.clone(); }
    public void setEras(String[] names) { eras = names.clone(); }
    public String[] getMonths() { return months.clone(); }
    public void setMonths(String[] names) { months = names.clone(); }
    public String[] getShortMonths() { return shortMonths.clone(); }
    public void setShortMonths(String[] names) { shortMonths = names.clone(); }
    public String[] getWeekdays() { return weekdays.clone(); }
    public void setWeekdays(String[] names) { weekdays = names.clone(); }
    public String[] getShortWeekdays() { return shortWeekdays.clone(); }
    public void setShortWeekdays(String[] names) { shortWeekdays = names.clone(); }
    public String[] getAmPmStrings() { return halves.clone(); }
    public void setAmPmStrings(String[] names) { halves = names.clone(); }

    private String[][] names() { return new String[][] {eras, months, shortMonths, weekdays, shortWeekdays, halves}; }

    @Override public boolean equals(Object other) {
        return other instanceof DateFormatSymbols that && Arrays.deepEquals(names(), that.names());
    }

    @Override public int hashCode() { return Arrays.deepHashCode(names()); }

    @Override public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** For each zone its identifier, and its long and short names in standard and in summer time. */
    public String[][] getZoneStrings() {
        return Arrays.stream(TimeZone.getAvailableIDs()).map(TimeZone::getTimeZone).map(zone -> new String[] {
            zone.getID(), zone.getDisplayName(false, TimeZone.LONG), zone.getDisplayName(false, TimeZone.SHORT),
            zone.getDisplayName(true, TimeZone.LONG), zone.getDisplayName(true, TimeZone.SHORT),
        }).toArray(String[][]::new);
    }

    public static Locale[] getAvailableLocales() { return Locale.getAvailableLocales(); }
}
