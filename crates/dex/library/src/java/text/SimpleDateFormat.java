package java.text;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Formats and parses dates by a pattern of letters, such as {@code yyyy-MM-dd'T'HH:mm:ssXXX}. */
public class SimpleDateFormat extends DateFormat {
    /** The pattern letters, in the order of DateFormat's field numbers, and the calendar's field for each. */
    private static final String LETTERS = "GyMdkHmsSEDFwWahKzZYuXL";
    private static final int[] FIELDS = {
        Calendar.ERA, Calendar.YEAR, Calendar.MONTH, Calendar.DATE, Calendar.HOUR_OF_DAY, Calendar.HOUR_OF_DAY,
        Calendar.MINUTE, Calendar.SECOND, Calendar.MILLISECOND, Calendar.DAY_OF_WEEK, Calendar.DAY_OF_YEAR,
        Calendar.DAY_OF_WEEK_IN_MONTH, Calendar.WEEK_OF_YEAR, Calendar.WEEK_OF_MONTH, Calendar.AM_PM, Calendar.HOUR,
        Calendar.HOUR, Calendar.ZONE_OFFSET, Calendar.ZONE_OFFSET, Calendar.YEAR, Calendar.DAY_OF_WEEK,
        Calendar.ZONE_OFFSET, Calendar.MONTH,
    };
    private static final int FAILED = -1;
    private static final int MINUTE = 60_000;

    private final Locale locale;
    private String pattern;
    private List<Item> items;
    private DateFormatSymbols symbols;
    private Date centuryStart;

    /** A run of one pattern letter, or with a count of zero one character of text. */
    static final class Item implements Serializable {
        final char letter;
        final int count;

        Item(char letter, int count) {
            this.letter = letter;
            this.count = count;
        }

        int field() { return FIELDS[LETTERS.indexOf(letter)]; }

        boolean isNumber() {
            return count > 0 && "GEazZX".indexOf(letter) < 0 && (field() != Calendar.MONTH || count < 3);
        }
    }

    public SimpleDateFormat() { this("M/d/yy, h:mm a"); }
    public SimpleDateFormat(String pattern) { this(pattern, Locale.getDefault()); }

    public SimpleDateFormat(String pattern, DateFormatSymbols symbols) {
        this(pattern);
        setDateFormatSymbols(symbols);
    }

    public SimpleDateFormat(String pattern, Locale locale) {
        this.locale = locale;
        symbols = new DateFormatSymbols(locale);
        calendar = Calendar.getInstance(locale);
        applyPattern(pattern);
    }

    public String toPattern() { return pattern; }
    public String toLocalizedPattern() { return pattern; }
    public void applyLocalizedPattern(String pattern) { applyPattern(pattern); }
    public DateFormatSymbols getDateFormatSymbols() { return (DateFormatSymbols) symbols.clone(); }
    public void setDateFormatSymbols(DateFormatSymbols symbols) { this.symbols = (DateFormatSymbols) symbols.clone(); }
    public void set2DigitYearStart(Date start) { centuryStart = new Date(start.getTime()); }

    public Date get2DigitYearStart() {
        if (centuryStart != null) return new Date(centuryStart.getTime());
        Calendar start = Calendar.getInstance(getTimeZone());
        start.add(Calendar.YEAR, -80);
        return start.getTime();
    }

    public void applyPattern(String source) {
        List<Item> read = new ArrayList<>();
        boolean quoted = false;
        for (int i = 0; i < source.length(); i++) {
            char c = source.charAt(i);
            int start = i;
            if (c == '\'' && !source.startsWith("''", i)) {
                quoted = !quoted;
            } else if (quoted || c >= 0x80 || !Character.isLetter(c)) {
                read.add(new Item(c, 0));
                if (c == '\'') i++;
            } else {
                if (LETTERS.indexOf(c) < 0) throw new IllegalArgumentException("Illegal pattern character '" + c + "'");
                while (i + 1 < source.length() && source.charAt(i + 1) == c) i++;
                if (c == 'X' && i - start > 2) {
                    throw new IllegalArgumentException("invalid ISO 8601 format: length=" + (i - start + 1));
                }
                read.add(new Item(c, i - start + 1));
            }
        }
        if (quoted) throw new IllegalArgumentException("Unterminated quote");
        pattern = source;
        items = read;
    }

    private String[] names(Item item, boolean full) {
        return switch (item.letter) {
            case 'G' -> symbols.eras;
            case 'a' -> symbols.halves;
            case 'E' -> full ? symbols.weekdays : symbols.shortWeekdays;
            default -> full ? symbols.months : symbols.shortMonths;
        };
    }

    @Override public StringBuffer format(Date date, StringBuffer out, FieldPosition field) {
        calendar.setTime(date);
        for (Item item : items) {
            int start = out.length();
            if (item.count == 0) {
                out.append(item.letter);
            } else {
                out.append(text(item, calendar.get(item.field())));
                field.note(LETTERS.indexOf(item.letter), start, out.length());
            }
        }
        return out;
    }

    private String text(Item item, int value) {
        if (item.field() == Calendar.ZONE_OFFSET) return zone(item, value, calendar.get(Calendar.DST_OFFSET));
        if (!item.isNumber()) return names(item, item.count >= 4)[value];
        if (item.letter == 'Y') value = calendar.getWeekYear();
        return padded(switch (item.letter) {
            case 'y', 'Y' -> item.count == 2 ? value % 100 : value;
            case 'M', 'L' -> value + 1;
            case 'k' -> value == 0 ? 24 : value;
            case 'h' -> value == 0 ? 12 : value;
            case 'u' -> (value + 5) % 7 + 1;
            default -> value;
        }, item.count);
    }

    private static String padded(int value, int width) {
        String digits = Integer.toString(value);
        return "0".repeat(Math.max(width - digits.length(), 0)).concat(digits);
    }

    private String zone(Item item, int standard, int daylight) {
        if (item.letter == 'z') {
            return getTimeZone().getDisplayName(daylight != 0, item.count < 4 ? TimeZone.SHORT : TimeZone.LONG, locale);
        }
        int minutes = (standard + daylight) / MINUTE;
        int form = item.letter == 'Z' ? 2 : item.count;
        if (minutes == 0 && item.letter == 'X') return "Z";
        String hours = (minutes < 0 ? "-" : "+") + padded(Math.abs(minutes) / 60, 2);
        return form == 1 ? hours : hours + (form == 3 ? ":" : "") + padded(Math.abs(minutes) % 60, 2);
    }

    @Override public Date parse(String text, ParsePosition position) {
        calendar.clear();
        int at = position.index;
        boolean shortYear = false;
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            int start = at;
            if (item.count == 0) {
                at = at < text.length() && text.charAt(at) == item.letter ? at + 1 : FAILED;
            } else {
                while (text.startsWith(" ", start) || text.startsWith("\t", start)) start++;
                boolean adjacent = i + 1 < items.size() && items.get(i + 1).isNumber();
                if (item.isNumber()) at = readNumber(item, text, start, adjacent
                        ? Math.min(at + item.count, text.length()) : text.length());
                else at = item.field() == Calendar.ZONE_OFFSET ? readZone(item, text, start)
                        : readName(item, text, start);
                shortYear |= isShortYear(item, start, at);
            }
            if (at == FAILED) return position.fail(start);
        }
        try {
            if (shortYear && calendar.getTime().before(get2DigitYearStart())) calendar.add(Calendar.YEAR, 100);
            Date date = calendar.getTime();
            position.index = at;
            return date;
        } catch (IllegalArgumentException e) {
            return position.fail(at);
        }
    }

    private static boolean isShortYear(Item item, int start, int end) {
        return item.field() == Calendar.YEAR && item.count <= 2 && end - start == 2;
    }

    private int readNumber(Item item, String text, int start, int limit) {
        int first = text.startsWith("-", start) ? start + 1 : start;
        int end = first;
        int value = 0;
        while (end < limit && Character.isDigit(text.charAt(end))) {
            value = value * 10 + Character.digit(text.charAt(end++), 10);
        }
        if (end == first) return FAILED;
        if (first > start) value = -value;
        if (isShortYear(item, start, end)) {
            Calendar century = Calendar.getInstance(getTimeZone());
            century.setTime(get2DigitYearStart());
            value = century.get(Calendar.YEAR) + Math.floorMod(value - century.get(Calendar.YEAR), 100);
        }
        calendar.set(item.field(), switch (item.letter) {
            case 'M', 'L' -> value - 1;
            case 'k' -> value == 24 ? 0 : value;
            case 'h' -> value == 12 ? 0 : value;
            case 'u' -> value % 7 + 1;
            default -> value;
        });
        return end;
    }

    private int readName(Item item, String text, int start) {
        for (String[] names : new String[][] {names(item, true), names(item, false)}) {
            for (int i = 0; i < names.length; i++) {
                if (names[i].isEmpty() || !text.regionMatches(true, start, names[i], 0, names[i].length())) continue;
                calendar.set(item.field(), i);
                return start + names[i].length();
            }
        }
        return FAILED;
    }

    private int readZone(Item item, String text, int start) {
        String form = item.letter != 'X' ? "(?:GMT)?([+-])(\\d\\d?):?(\\d\\d)|GMT|UTC"
            : "([+-])(\\d\\d)" + (item.count == 1 ? "()" : item.count == 2 ? "(\\d\\d)" : ":(\\d\\d)") + "|Z";
        Matcher offset = Pattern.compile(form).matcher(text).region(start, text.length());
        if (offset.lookingAt()) {
            int minutes = offset.group(1) == null ? 0
                    : Integer.parseInt(offset.group(2)) * 60 + Integer.parseInt("0" + offset.group(3));
            return setOffsets(("-".equals(offset.group(1)) ? -minutes : minutes) * MINUTE, 0, offset.end());
        }
        if (item.letter == 'X') return FAILED;
        List<TimeZone> zones = new ArrayList<>(List.of(getTimeZone()));
        for (String id : TimeZone.getAvailableIDs()) zones.add(TimeZone.getTimeZone(id));
        for (TimeZone zone : zones) {
            for (int variant = 0; variant < 4; variant++) {
                boolean daylight = variant >= 2;
                String name = zone.getDisplayName(daylight, variant % 2 == 0 ? TimeZone.LONG : TimeZone.SHORT, locale);
                if (text.regionMatches(true, start, name, 0, name.length())) {
                    return setOffsets(zone.getRawOffset(), daylight ? zone.getDSTSavings() : 0, start + name.length());
                }
            }
        }
        return FAILED;
    }

    private int setOffsets(int standard, int daylight, int end) {
        calendar.set(Calendar.ZONE_OFFSET, standard);
        calendar.set(Calendar.DST_OFFSET, daylight);
        return end;
    }

    @Override public int hashCode() { return pattern.hashCode(); }

    @Override public boolean equals(Object other) {
        return other instanceof SimpleDateFormat that && pattern.equals(that.pattern) && symbols.equals(that.symbols)
            && getTimeZone().equals(that.getTimeZone()) && isLenient() == that.isLenient();
    }
}
