package java.util;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seaglass.Zone;

public abstract class TimeZone implements Serializable, Cloneable {
    public static final int SHORT = 0;
    public static final int LONG = 1;
    private static volatile TimeZone chosen;
    private String id;

    public TimeZone() {}

    public abstract int getOffset(int era, int year, int month, int day, int dayOfWeek, int millis);
    public abstract int getRawOffset();
    public abstract void setRawOffset(int offset);
    public abstract boolean useDaylightTime();
    public abstract boolean inDaylightTime(Date date);

    public static TimeZone getDefault() {
        TimeZone zone = chosen;
        return zone == null ? getTimeZone("UTC") : (TimeZone) zone.clone();
    }

    public static void setDefault(TimeZone zone) {
        chosen = zone == null ? null : (TimeZone) zone.clone();
    }

    public static TimeZone getTimeZone(ZoneId zone) {
        return getTimeZone(zone == ZoneOffset.UTC ? "UTC" : zone.getId().replaceFirst("^(UTC?)?(?=[-+])", "GMT"));
    }

    public static TimeZone getTimeZone(String id) {
        Zone zone = Zone.named(id);
        if (zone == null && id.length() == 3) zone = Zone.named(ZoneId.SHORT_IDS.getOrDefault(id, id));
        if (zone != null) return new Tabled(id, zone);
        Matcher custom = Pattern.compile("GMT([-+])([01]?\\d|2[0-3])(?::?([0-5]\\d))?").matcher(id);
        if (!custom.matches()) return getTimeZone("GMT");
        int minutes = Integer.parseInt(custom.group(2)) * 60
                + (custom.group(3) == null ? 0 : Integer.parseInt(custom.group(3)));
        int offset = custom.group(1).equals("-") ? -60 * minutes : 60 * minutes;
        return new Tabled(numeric(offset * 1000), new Zone(offset, ""));
    }

    private static String numeric(int offset) {
        int minutes = Math.abs(offset) / 60_000;
        return String.format("GMT%c%02d:%02d", offset < 0 ? '-' : '+', minutes / 60, minutes % 60);
    }

    public static String[] getAvailableIDs() {
        return Zone.names();
    }

    public static String[] getAvailableIDs(int offset) {
        return Arrays.stream(Zone.names())
                .filter(id -> getTimeZone(id).getRawOffset() == offset)
                .toArray(String[]::new);
    }

    public String getID() {
        return id;
    }

    public void setID(String other) {
        id = Objects.requireNonNull(other);
    }

    public int getOffset(long time) {
        return getRawOffset() + savingsAt(time);
    }

    int savingsAt(long time) {
        return inDaylightTime(new Date(time)) ? getDSTSavings() : 0;
    }

    int offsetForLocal(long local) {
        return getOffset(local - getRawOffset() - savingsAt(local - getRawOffset()));
    }

    String abbreviation(boolean summer) {
        return "";
    }

    public int getDSTSavings() {
        return useDaylightTime() ? 3_600_000 : 0;
    }

    public boolean observesDaylightTime() {
        return useDaylightTime();
    }

    public boolean hasSameRules(TimeZone other) {
        return other != null && getRawOffset() == other.getRawOffset() && useDaylightTime() == other.useDaylightTime();
    }

    public ZoneId toZoneId() {
        return this instanceof SimpleTimeZone && Zone.named(id) == null
                ? ZoneOffset.ofTotalSeconds(getRawOffset() / 1000)
                : ZoneId.of(id, ZoneId.SHORT_IDS);
    }

    public final String getDisplayName() {
        return getDisplayName(false, LONG);
    }

    public final String getDisplayName(Locale locale) {
        return getDisplayName(false, LONG, locale);
    }

    public final String getDisplayName(boolean summer, int style) {
        return getDisplayName(summer, style, Locale.US);
    }

    public String getDisplayName(boolean summer, int style, Locale locale) {
        String name = abbreviation(summer);
        int offset = getRawOffset() + (summer ? getDSTSavings() : 0);
        if (name.isEmpty() || !Character.isLetter(name.charAt(0))) return numeric(offset);
        if (style == SHORT) return name;
        String season = summer ? " Daylight Time" : " Standard Time";
        return switch (abbreviation(false) + getRawOffset() / 3_600_000) {
            case "UTC0" -> "Coordinated Universal Time";
            case "GMT0" -> name.equals("BST") ? "British Summer Time" : "Greenwich Mean Time";
            case "EST-5" -> "Eastern" + season;
            case "CST-6" -> "Central" + season;
            case "MST-7" -> "Mountain" + season;
            case "PST-8" -> "Pacific" + season;
            case "CET1" -> "Central European" + (summer ? " Summer Time" : season);
            case "IST5" -> "India" + season;
            case "CST8" -> "China" + season;
            case "JST9" -> "Japan" + season;
            default -> numeric(offset);
        };
    }

    public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new InternalError(impossible);
        }
    }

    private static final class Tabled extends TimeZone {
        /** The start of 1900. Before it this class, unlike java.time, has the present standard offset. */
        private static final long FIRST_RECORD = -2208988800000L;

        private final transient Zone zone;
        private int shift;

        Tabled(String id, Zone zone) {
            setID(id);
            this.zone = zone;
        }

        private Object readResolve() {
            return getTimeZone(getID());
        }

        public int getOffset(long time) {
            return time < FIRST_RECORD ? getRawOffset() : zone.at(Math.floorDiv(time, 1000)).offset * 1000 + shift;
        }

        public int getOffset(int era, int year, int month, int day, int dayOfWeek, int millis) {
            return getOffset(GregorianCalendar.midnight(era, year, month, day) + millis - getRawOffset());
        }

        int savingsAt(long time) {
            return zone.at(Math.floorDiv(time, 1000)).savings * 1000;
        }

        int offsetForLocal(long local) {
            return local < FIRST_RECORD ? getRawOffset()
                    : zone.offsetForLocal(Math.floorDiv(local, 1000), true) * 1000 + shift;
        }

        String abbreviation(boolean summer) {
            return zone.current(summer).abbreviation;
        }

        public int getRawOffset() {
            return zone.current(false).offset * 1000 + shift;
        }

        public void setRawOffset(int offset) {
            shift += offset - getRawOffset();
        }

        public int getDSTSavings() {
            return zone.current(true).savings * 1000;
        }

        public boolean useDaylightTime() {
            return getDSTSavings() != 0;
        }

        public boolean inDaylightTime(Date date) {
            return savingsAt(date.getTime()) != 0;
        }

        public boolean equals(Object other) {
            return other instanceof Tabled that && getID().equals(that.getID()) && shift == that.shift;
        }

        public int hashCode() {
            return getID().hashCode();
        }

        public String toString() {
            return "TimeZone[id=\"" + getID() + "\",offset=" + getRawOffset() + "]";
        }
    }
}
