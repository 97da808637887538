package seaglass;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The offsets of a time zone, read from the host's copy of the IANA database in the format of RFC 8536. */
public final class Zone {
    private static final int DAY = 86_400;
    private static final Map<String, Zone> LOADED = new HashMap<>();

    /** In seconds since 1970. Regime i + 1 holds from transition i on, and regime 0 before them all. */
    private long[] transitions = {};
    private Regime[] regimes;
    /** What holds after the last transition, if the clocks keep changing: standard time, then summer time. */
    private Regime[] yearly;
    /** When summer time starts and ends: month, week, day of the week, and second of the day. */
    private final int[][] changes = new int[2][];

    public static final class Regime {
        public final int offset;
        public final int savings;
        public final String abbreviation;

        Regime(int offset, int savings, String abbreviation) {
            this.offset = offset;
            this.savings = savings;
            this.abbreviation = abbreviation;
        }
    }

    public Zone(int offset, String abbreviation) {
        regimes = new Regime[] {new Regime(offset, 0, abbreviation)};
    }

    private Zone(byte[] file) {
        ByteBuffer data = ByteBuffer.wrap(file);
        data.position(blockEnd(data, 0, 4));
        int header = data.position();
        transitions = new long[data.getInt(header + 32)];
        int types = header + 44 + 9 * transitions.length;
        int names = types + 6 * data.getInt(header + 36);
        String text = new String(file, StandardCharsets.ISO_8859_1);
        regimes = new Regime[transitions.length + 1];
        int standard = 0;
        for (int i = -1; i < transitions.length; i++) {
            if (i >= 0) transitions[i] = data.getLong(header + 44 + 8 * i);
            int type = types + (i < 0 ? 0 : 6 * (file[types - transitions.length + i] & 255));
            int offset = data.getInt(type);
            int name = names + (file[type + 5] & 255);
            if (file[type + 4] == 0) standard = offset;
            int savings = file[type + 4] == 0 ? 0 : offset > standard ? offset - standard : 3600;
            regimes[i + 1] = new Regime(offset, savings, text.substring(name, text.indexOf(0, name)));
        }
        String[] rule = text.substring(blockEnd(data, header, 8)).trim().split(",");
        if (rule.length == 3 && rule[1].startsWith("M")) readRule(rule);
    }

    private static int blockEnd(ByteBuffer data, int header, int timeSize) {
        int[] sizes = {1, 1, timeSize + 4, timeSize + 1, 6, 1};
        int end = header + 44;
        for (int i = 0; i < sizes.length; i++) end += sizes[i] * data.getInt(header + 20 + 4 * i);
        return end;
    }

    /** Reads the parts of a POSIX rule, such as {@code EST5EDT,M3.2.0,M11.1.0/2}. */
    private void readRule(String[] rule) {
        Matcher names = Pattern.compile("(<.*?>|\\p{Alpha}+)([-+:\\d]*)").matcher(rule[0]);
        yearly = new Regime[2];
        for (int i = 0; i < 2 && names.find(); i++) {
            int offset = names.group(2).isEmpty() ? yearly[0].offset + 3600 : -seconds(names.group(2));
            yearly[i] =
                    new Regime(offset, i == 0 ? 0 : offset - yearly[0].offset, names.group(1).replaceAll("[<>]", ""));
            String[] parts = rule[i + 1].substring(1).split("[./]");
            changes[i] = new int[] {Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]),
                    parts.length > 3 ? seconds(parts[3]) : 7200};
        }
    }

    private static int seconds(String clock) {
        int total = 0;
        int unit = 3600;
        for (String part : clock.split(":")) {
            total += Math.abs(Integer.parseInt(part)) * unit;
            unit /= 60;
        }
        return clock.startsWith("-") ? -total : total;
    }

    /** The zone's file, or null. */
    private static native byte[] file(String name);

    public static native String[] names();

    /** Null if there is no such zone. */
    public static synchronized Zone named(String name) {
        if (name.equals("UTC") || name.equals("GMT")) return new Zone(0, name);
        byte[] file;
        if (!LOADED.containsKey(name) && (file = file(name)) != null) LOADED.put(name, new Zone(file));
        return LOADED.get(name);
    }

    private long change(int year, int which) {
        int[] when = changes[which];
        TemporalAdjuster day =
                TemporalAdjusters.dayOfWeekInMonth(when[1] == 5 ? -1 : when[1], DayOfWeek.SUNDAY.plus(when[2]));
        return LocalDate.of(year, when[0], 1).with(day).toEpochDay() * DAY + when[3] - yearly[which].offset;
    }

    public Regime at(long second) {
        int found = Arrays.binarySearch(transitions, second);
        int index = found < 0 ? ~found : found + 1;
        if (index < transitions.length || yearly == null) return regimes[index];
        int year = LocalDate.ofEpochDay(Math.floorDiv(second, DAY)).getYear();
        long start = change(year, 0);
        long end = change(year, 1);
        return yearly[second >= start == second < end == start < end ? 1 : 0];
    }

    /** The offset for a reading of the local clock. In a gap it is the one before; in an overlap, the one asked for. */
    public int offsetForLocal(long localSecond, boolean later) {
        int before = at(localSecond - DAY).offset;
        int after = at(localSecond + DAY).offset;
        return isValid(localSecond, after) && (later || !isValid(localSecond, before)) ? after : before;
    }

    public boolean isValid(long localSecond, int offset) {
        return at(localSecond - offset).offset == offset;
    }

    public boolean isFixed() {
        return transitions.length == 0 && yearly == null;
    }

    /** Standard or summer time, as the latest rules have them. */
    public Regime current(boolean summer) {
        return yearly == null ? regimes[transitions.length] : yearly[summer ? 1 : 0];
    }
}
