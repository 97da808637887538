package java.time.format;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import seaglass.Times;

/** A piece of a format, which prints itself and reads itself back. */
interface Part {
    void print(TemporalAccessor value, StringBuilder out);

    /** Returns where it ended, or the complement of where it failed. */
    int parse(String text, int position, Parsed parsed);

    /** The widths that the following parts need are left to them if this is a number of variable width. */
    final class Number implements Part {
        final TemporalField field;
        final int min;
        final int max;
        private final SignStyle signs;
        int reserved;

        Number(TemporalField field, int min, int max, SignStyle signs) {
            this.field = field;
            this.min = min;
            this.max = max;
            this.signs = signs;
        }

        private boolean isShortYear() {
            return max == 2 && field.getBaseUnit() == ChronoUnit.YEARS;
        }

        public void print(TemporalAccessor value, StringBuilder out) {
            long number = value.getLong(field);
            String digits = Times.padded(isShortYear() ? Math.floorMod(number, 100) : number, min);
            if (number >= 0 && (signs == SignStyle.ALWAYS || signs == SignStyle.EXCEEDS_PAD && digits.length() > min))
                out.append('+');
            out.append(digits);
        }

        public int parse(String text, int position, Parsed parsed) {
            int start = signs != SignStyle.NOT_NEGATIVE
                            && (text.startsWith("-", position) || text.startsWith("+", position))
                    ? position + 1
                    : position;
            int count = Math.min(max, digitsAt(text, start) - reserved);
            if (count < min) return ~position;
            parsed.fields.put(
                    field, Long.parseLong(text.substring(position, start + count)) + (isShortYear() ? 2000 : 0));
            return start + count;
        }
    }

    private static int digitsAt(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') end++;
        return end - start;
    }

    /** The leading digits of the nanoseconds. */
    final class Fraction implements Part {
        private final int min;
        private final int max;
        private final String point;

        Fraction(int min, int max, boolean point) {
            this.min = min;
            this.max = max;
            this.point = point ? "." : "";
        }

        public void print(TemporalAccessor value, StringBuilder out) {
            int nanos = value.get(ChronoField.NANO_OF_SECOND);
            int count = Math.max(min, Math.min(max, Times.fraction(nanos, 1).length() - 1));
            if (count > 0) out.append(point).append(Times.padded(nanos, 9), 0, count);
        }

        public int parse(String text, int position, Parsed parsed) {
            if (!text.startsWith(point, position)) return min == 0 ? position : ~position;
            int start = position + point.length();
            int count = Math.min(max, digitsAt(text, start));
            if (count < min) return ~start;
            parsed.fields.put(ChronoField.NANO_OF_SECOND,
                    Long.parseLong((text.substring(start, start + count) + "000000000").substring(0, 9)));
            return start + count;
        }
    }

    final class Literal implements Part {
        private final String literal;
        private final boolean anyCase;

        Literal(String literal, boolean anyCase) {
            this.literal = literal;
            this.anyCase = anyCase;
        }

        public void print(TemporalAccessor value, StringBuilder out) {
            out.append(literal);
        }

        public int parse(String text, int position, Parsed parsed) {
            return text.regionMatches(anyCase, position, literal, 0, literal.length()) ? position + literal.length()
                                                                                       : ~position;
        }
    }

    /** A field with a name for each value. */
    final class Name implements Part {
        private final TemporalField field;
        private final IntFunction<String> names;
        private final boolean anyCase;

        Name(TemporalField field, IntFunction<String> names, boolean anyCase) {
            this.field = field;
            this.names = names;
            this.anyCase = anyCase;
        }

        public void print(TemporalAccessor value, StringBuilder out) {
            out.append(names.apply(value.get(field)));
        }

        public int parse(String text, int position, Parsed parsed) {
            for (long value = field.range().getMinimum(); value <= field.range().getMaximum(); value++) {
                int end = new Literal(names.apply((int) value), anyCase).parse(text, position, parsed);
                if (end < 0) continue;
                parsed.fields.put(field, value);
                return end;
            }
            return ~position;
        }
    }

    /** An offset in a form such as {@code +HH:MM:ss}, where lower case is left out if zero. */
    final class Offset implements Part {
        private final String form;
        private final String zero;
        private Pattern digits;

        Offset(String form, String zero) {
            this.form = form;
            this.zero = zero;
        }

        public void print(TemporalAccessor value, StringBuilder out) {
            int total = value.get(ChronoField.OFFSET_SECONDS);
            if (total == 0) {
                out.append(zero);
                return;
            }
            int size = Math.abs(total);
            String colon = form.contains(":") ? ":" : "";
            out.append(total < 0 ? '-' : '+').append(Times.padded(size / 3600, form.contains("HH") ? 2 : 1));
            if (form.contains("MM") || form.contains("mm") && size % 3600 != 0)
                out.append(colon).append(Times.padded(size / 60 % 60, 2));
            if (form.contains("SS") || form.contains("ss") && size % 60 != 0)
                out.append(colon).append(Times.padded(size % 60, 2));
        }

        public int parse(String text, int position, Parsed parsed) {
            if (digits == null) {
                String optional = form.replaceAll(":?(mm|ss)", "($0)?").replaceAll("\\+H(?!H)", "+HH?");
                digits = Pattern.compile(optional.replaceAll("[HMSms]", "[0-9]").replace("+", "[-+]"));
            }
            Matcher offset = digits.matcher(text).region(position, text.length());
            boolean numeric = offset.lookingAt();
            if (!numeric && !text.regionMatches(true, position, zero, 0, zero.length())) return ~position;
            parsed.fields.put(
                    ChronoField.OFFSET_SECONDS, numeric ? ZoneOffset.of(offset.group()).getTotalSeconds() : 0L);
            return numeric ? offset.end() : position + zero.length();
        }
    }

    /** A zone's identifier, or its name in one of TimeZone's styles. */
    final class Place implements Part {
        static final int ID = -1;
        static final int REGION_ONLY = -2;
        private final int style;

        Place(int style) {
            this.style = style;
        }

        public void print(TemporalAccessor value, StringBuilder out) {
            ZoneId zone = ZoneId.from(value);
            if (style == REGION_ONLY && zone instanceof ZoneOffset) throw Times.unobtainable("ZoneId", value);
            out.append(style < 0 || zone instanceof ZoneOffset
                            ? zone.getId()
                            : TimeZone.getTimeZone(zone).getDisplayName(
                                      zone.getRules().isDaylightSavings(Instant.from(value)), style));
        }

        public int parse(String text, int position, Parsed parsed) {
            Matcher id = Pattern.compile("[-+:/\\w]+").matcher(text).region(position, text.length());
            if (!id.lookingAt()) return ~position;
            try {
                parsed.zone = ZoneId.of(id.group(), style < 0 ? Map.of() : ZoneId.SHORT_IDS);
                return id.end();
            } catch (DateTimeException unknown) {
                return ~position;
            }
        }
    }

    final class Sequence implements Part {
        final List<Part> parts = new ArrayList<>();
        private final boolean optional;

        Sequence(boolean optional) {
            this.optional = optional;
        }

        public void print(TemporalAccessor value, StringBuilder out) {
            int start = out.length();
            try {
                for (Part part : parts) part.print(value, out);
            } catch (DateTimeException missing) {
                if (!optional) throw missing;
                out.setLength(start);
            }
        }

        public int parse(String text, int position, Parsed parsed) {
            Map<TemporalField, Long> before = new HashMap<>(parsed.fields);
            int end = position;
            for (int i = 0; i < parts.size() && end >= 0; i++) end = parts.get(i).parse(text, end, parsed);
            if (end >= 0 || !optional) return end;
            parsed.fields = before;
            return position;
        }
    }
}
