package java.text;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Fills the numbered places of a pattern such as {@code {0} has {1,number,integer} files}. */
public class MessageFormat extends Format {
    private Locale locale;
    private List<Place> places;
    private String tail;

    /** An argument and the text before it. */
    static final class Place implements Serializable {
        final String before;
        final String source;
        final int argument;
        final Format format;

        Place(String before, String source, int argument, Format format) {
            this.before = before;
            this.source = source;
            this.argument = argument;
            this.format = format;
        }
    }

    public MessageFormat(String pattern) { this(pattern, Locale.getDefault()); }

    public MessageFormat(String pattern, Locale locale) {
        this.locale = locale;
        applyPattern(pattern);
    }

    public static String format(String pattern, Object... arguments) {
        return new MessageFormat(pattern).format(arguments);
    }

    public Locale getLocale() { return locale; }
    public void setLocale(Locale locale) { this.locale = locale; }

    public void applyPattern(String pattern) {
        places = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (pattern.startsWith("''", i)) {
                text.append(pattern.charAt(++i));
            } else if (c == '\'') {
                quoted = !quoted;
            } else if (c == '{' && !quoted) {
                places.add(place(text.toString(), pattern.substring(i + 1, i = closingBrace(pattern, i))));
                text.setLength(0);
            } else {
                text.append(c);
            }
        }
        tail = text.toString();
    }

    private static int closingBrace(String pattern, int open) {
        boolean quoted = false;
        for (int i = open, depth = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '\'') quoted = !quoted;
            else if (!quoted && c == '{') depth++;
            else if (!quoted && c == '}' && --depth == 0) return i;
        }
        throw new IllegalArgumentException("Unmatched braces in the pattern.");
    }

    private Place place(String before, String source) {
        String[] parts = source.split(",", 3);
        int argument;
        try {
            argument = Integer.parseInt(parts[0]);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("can't parse argument number: " + parts[0], e);
        }
        if (argument < 0) throw new IllegalArgumentException("negative argument number: " + argument);
        return new Place(before, source, argument, parts.length == 1 ? null
                : subformat(parts[1], parts.length == 2 ? "" : parts[2]));
    }

    private Format subformat(String type, String style) {
        String keyword = style.trim().toLowerCase(Locale.ROOT);
        int length = Arrays.asList("full", "long", "medium", "short").indexOf(keyword.isEmpty() ? "medium" : keyword);
        return switch (type.trim().toLowerCase(Locale.ROOT)) {
            case "" -> null;
            case "choice" -> new ChoiceFormat(style);
            case "date" -> length < 0 ? new SimpleDateFormat(style, locale)
                    : DateFormat.getDateInstance(length, locale);
            case "time" -> length < 0 ? new SimpleDateFormat(style, locale)
                    : DateFormat.getTimeInstance(length, locale);
            case "number" -> switch (keyword) {
                case "" -> NumberFormat.getInstance(locale);
                case "integer" -> NumberFormat.getIntegerInstance(locale);
                case "percent" -> NumberFormat.getPercentInstance(locale);
                case "currency" -> NumberFormat.getCurrencyInstance(locale);
                default -> new DecimalFormat(style, new DecimalFormatSymbols(locale));
            };
            default -> throw new IllegalArgumentException("unknown format type: " + type);
        };
    }

    private static String quote(String text) { return text.replace("'", "''").replaceAll("[{}]+", "'$0'"); }

    public String toPattern() {
        StringBuilder pattern = new StringBuilder();
        for (Place place : places) pattern.append(quote(place.before)).append('{').append(place.source).append('}');
        return pattern.append(quote(tail)).toString();
    }

    public Format[] getFormats() { return places.stream().map(place -> place.format).toArray(Format[]::new); }

    public void setFormat(int index, Format format) {
        Place old = places.get(index);
        places = new ArrayList<>(places);
        places.set(index, new Place(old.before, Integer.toString(old.argument), old.argument, format));
    }

    public void setFormats(Format[] formats) {
        for (int i = 0; i < Math.min(formats.length, places.size()); i++) setFormat(i, formats[i]);
    }

    public void setFormatByArgumentIndex(int argument, Format format) {
        for (int i = 0; i < places.size(); i++) {
            if (places.get(i).argument == argument) setFormat(i, format);
        }
    }

    public void setFormatsByArgumentIndex(Format[] formats) {
        for (int i = 0; i < formats.length; i++) setFormatByArgumentIndex(i, formats[i]);
    }

    @Override public final StringBuffer format(Object arguments, StringBuffer out, FieldPosition field) {
        return format((Object[]) arguments, out, field);
    }

    public final StringBuffer format(Object[] arguments, StringBuffer out, FieldPosition field) {
        for (Place place : places) {
            boolean given = arguments != null && place.argument < arguments.length;
            out.append(place.before).append(given ? fill(place, arguments) : "{" + place.argument + "}");
        }
        return out.append(tail);
    }

    private String fill(Place place, Object[] arguments) {
        Object value = arguments[place.argument];
        Format format = place.format;
        if (format == null && value instanceof Number) format = NumberFormat.getInstance(locale);
        if (format == null && value instanceof Date) {
            format = DateFormat.getDateTimeInstance(DateFormat.SHORT, DateFormat.SHORT, locale);
        }
        if (format == null || value == null) return String.valueOf(value);
        String text = format.format(value);
        return format instanceof ChoiceFormat && text.contains("{") ? new MessageFormat(text, locale).format(arguments)
                : text;
    }

    @Override public Object parseObject(String text, ParsePosition position) { return parse(text, position); }

    public Object[] parse(String text) throws ParseException {
        return (Object[]) parseOrThrow(text, "MessageFormat parse error!");
    }

    public Object[] parse(String text, ParsePosition position) {
        Object[] values = new Object[places.stream().mapToInt(place -> place.argument + 1).max().orElse(0)];
        ParsePosition at = new ParsePosition(position.index);
        for (int i = 0; i < places.size(); i++) {
            Place place = places.get(i);
            if (!text.startsWith(place.before, at.index)) return position.fail(at.index);
            int start = at.index += place.before.length();
            if (place.format != null) {
                values[place.argument] = place.format.parseObject(text, at);
                if (at.index == start) return position.fail(start);
            } else {
                String next = i + 1 < places.size() ? places.get(i + 1).before : tail;
                at.index = next.isEmpty() ? text.length() : text.indexOf(next, start);
                if (at.index < 0) return position.fail(start);
                values[place.argument] = text.substring(start, at.index);
            }
        }
        if (!text.startsWith(tail, at.index)) return position.fail(at.index);
        position.index = at.index + tail.length();
        return values;
    }

    @Override public boolean equals(Object other) {
        return other instanceof MessageFormat that && toPattern().equals(that.toPattern())
                && Objects.equals(locale, that.locale);
    }

    @Override public int hashCode() { return toPattern().hashCode(); }
}
