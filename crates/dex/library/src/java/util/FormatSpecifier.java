package java.util;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.DecimalFormatSymbols;
import seaglass.Decimal;

/** One {@code %[index$][flags][width][.precision]conversion} of a format, and how it prints a value. */
final class FormatSpecifier {
    private static final String FLAGS = "-#+ 0,(<";

    final int start;
    int end;
    /** From 1, or -1 if not given, as are the width and the precision. */
    int index = -1;
    private int width = -1;
    private int precision = -1;
    /** A bit for each of {@code FLAGS}. */
    private int flags;
    /** In lower case. */
    char conversion;
    private boolean upperCase;
    private char dateField;
    private final String text;
    private final Locale locale;

    FormatSpecifier(String text, int start, Locale locale) {
        this.text = text;
        this.start = start;
        this.locale = locale == null ? Locale.US : locale;
        end = start + 1;
        int leading = readNumber();
        if (leading >= 0 && peek() == '$') {
            if (leading == 0) throw new IllegalFormatException("Illegal format argument index = 0");
            index = leading;
            end++;
        } else {
            end = start + 1;
        }
        for (int flag; (flag = FLAGS.indexOf(peek())) >= 0; end++) {
            if (has(peek())) throw new DuplicateFormatFlagsException(String.valueOf(peek()));
            flags |= 1 << flag;
        }
        width = readNumber();
        if (peek() == '.') {
            end++;
            if ((precision = readNumber()) < 0) throw malformed();
        }
        char letter = peek();
        if (letter != '%' && !isLetter(letter)) throw malformed();
        if ("bBhHsScCdoxXeEfgGaAtT%n".indexOf(letter) < 0) throw new UnknownFormatConversionException("" + letter);
        end++;
        conversion = Character.toLowerCase(letter);
        upperCase = conversion != letter;
        if (conversion == 't') {
            if (!isLetter(dateField = peek())) throw new UnknownFormatConversionException("" + letter);
            if (DateFields.LETTERS.indexOf(dateField) < 0) throw new UnknownFormatConversionException("t" + dateField);
            end++;
        }
        if (flags != 0 || width >= 0 || precision >= 0) validate();
    }

    private static boolean isLetter(char c) {
        return (c | 32) >= 'a' && (c | 32) <= 'z';
    }

    private char peek() {
        return end < text.length() ? text.charAt(end) : '\0';
    }

    private int readNumber() {
        long number = -1;
        for (; peek() >= '0' && peek() <= '9'; end++) {
            number = Math.max(number, 0) * 10 + peek() - '0';
            if (number > Integer.MAX_VALUE) throw new IllegalFormatWidthException(Integer.MIN_VALUE);
        }
        return (int) number;
    }

    private IllegalFormatException malformed() {
        return new UnknownFormatConversionException(start + 1 < text.length() ? "" + text.charAt(start + 1) : "%");
    }

    boolean has(char flag) {
        return flags != 0 && (flags >> FLAGS.indexOf(flag) & 1) != 0;
    }

    boolean takesArgument() {
        return conversion != '%' && conversion != 'n';
    }

    private String flagsAmong(String candidates) {
        StringBuilder present = new StringBuilder();
        for (char flag : candidates.toCharArray()) {
            if (has(flag)) present.append(flag);
        }
        return present.toString();
    }

    private void refuse(String candidates) {
        if (flags == 0) return;
        String present = flagsAmong(candidates);
        if (!present.isEmpty()) throw new FormatFlagsConversionMismatchException(present, conversion);
    }

    private void validate() {
        boolean numeric = "doxefga".indexOf(conversion) >= 0;
        if (precision >= 0 && "cdoxt%n".indexOf(conversion) >= 0) throw new IllegalFormatPrecisionException(precision);
        if (conversion == 'n' && width >= 0) throw new IllegalFormatWidthException(width);
        if (conversion == 'n' || conversion == '%' && (flags & ~1) != 0)
            throw new IllegalFormatFlagsException(flagsAmong(FLAGS));
        if (width < 0 && (has('-') || numeric && has('0'))) throw new MissingFormatWidthException(toString());
        if (numeric && (has('+') && has(' ') || has('-') && has('0')))
            throw new IllegalFormatFlagsException(flagsAmong(FLAGS));
        refuse(switch (conversion) {
            case 's' -> "+ 0,(";
            case 'd', 'g' -> "#";
            case 'o', 'x', 'e' -> ",";
            case 'a' -> "(,";
            case 'f' -> "";
            default -> "#+ 0,(";
        });
    }

    public String toString() {
        return "%" + flagsAmong(FLAGS) + (index > 0 ? index + "$" : "") + (width >= 0 ? width : "")
                + (precision >= 0 ? "." + precision : "") + text.substring(end - (conversion == 't' ? 2 : 1), end);
    }

    void delegate(Formattable value, Formatter formatter) {
        int bits = (has('-') ? FormattableFlags.LEFT_JUSTIFY : 0) | (upperCase ? FormattableFlags.UPPERCASE : 0)
                | (has('#') ? FormattableFlags.ALTERNATE : 0);
        value.formatTo(formatter, bits, width, precision);
    }

    String format(Object value) {
        String body = convert(value);
        if (upperCase) body = body.toUpperCase(locale);
        if (body.length() >= width) return body;
        String padding = " ".repeat(width - body.length());
        return has('-') ? body.concat(padding) : padding.concat(body);
    }

    private String convert(Object value) {
        if (!takesArgument()) return conversion == 'n' ? "\n" : "%";
        if (conversion == 'b') return truncated(String.valueOf(value != null && !Boolean.FALSE.equals(value)));
        if (conversion == 's') refuse("#");
        if (value == null) return truncated("null");
        String result = switch (conversion) {
            case 's' -> truncated(String.valueOf(value.toString()));
            case 'h' -> truncated(Integer.toHexString(value.hashCode()));
            case 'c' -> character(value);
            case 'd', 'o', 'x' -> integer(value);
            case 't' -> DateFields.format(value, dateField);
            default -> real(value);
        };
        if (result == null)
            throw new IllegalFormatConversionException(conversion == 't' ? dateField : conversion, value.getClass());
        return result;
    }

    private String truncated(String body) {
        return precision >= 0 && precision < body.length() ? body.substring(0, precision) : body;
    }

    /** The width of a boxed integer, or 0 for anything else. */
    private static int bitsOf(Object value) {
        return value instanceof Integer  ? 32
                : value instanceof Long  ? 64
                : value instanceof Byte  ? 8
                : value instanceof Short ? 16
                                         : 0;
    }

    private static String character(Object value) {
        if (value instanceof Character) return value.toString();
        if (bitsOf(value) % 64 == 0) return null;
        int point = ((Number) value).intValue();
        if (!Character.isValidCodePoint(point)) throw new IllegalFormatCodePointException(point);
        return Character.toString(point);
    }

    private String integer(Object value) {
        int bits = bitsOf(value);
        int radix = conversion == 'd' ? 10 : conversion == 'x' ? 16 : 8;
        String digits;
        if (bits == 0) {
            if (!(value instanceof BigInteger big)) return null;
            digits = big.toString(radix);
        } else if (radix == 10) {
            digits = value.toString();
        } else {
            refuse("( +");
            long unsigned = ((Number) value).longValue() & -1L >>> -bits;
            digits = radix == 16 ? Long.toHexString(unsigned) : Long.toOctalString(unsigned);
        }
        if (flags == 0) return digits;
        boolean negative = digits.charAt(0) == '-';
        if (negative) digits = digits.substring(1);
        return signed(negative,
                !has('#')             ? ""
                        : radix == 16 ? "0x"
                                      : "0",
                radix == 10 ? localized(digits) : digits, has('0'));
    }

    private String signed(boolean negative, String prefix, String magnitude, boolean zeroPadded) {
        String before = (negative ? (has('(') ? "(" : "-") : has('+') ? "+" : has(' ') ? " " : "") + prefix;
        String after = negative && has('(') ? magnitude + ")" : magnitude;
        return before + "0".repeat(zeroPadded ? Math.max(0, width - before.length() - after.length()) : 0) + after;
    }

    /** Gives plain digits, with or without a point, the locale's separators. */
    private String localized(String digits) {
        int point = digits.indexOf('.');
        if (point < 0 && !has(',')) return digits;
        boolean plain = locale == Locale.US || locale == Locale.ROOT;
        DecimalFormatSymbols symbols = plain ? null : DecimalFormatSymbols.getInstance(locale);
        StringBuilder result = new StringBuilder(digits);
        if (point >= 0 && !plain) result.setCharAt(point, symbols.getDecimalSeparator());
        if (has(',')) {
            for (int i = (point < 0 ? digits.length() : point) - 3; i > 0; i -= 3)
                result.insert(i, plain ? ',' : symbols.getGroupingSeparator());
        }
        return result.toString();
    }

    private String real(Object value) {
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            boolean negative = Double.doubleToRawLongBits(number) < 0;
            if (Double.isNaN(number)) return "NaN";
            if (Double.isInfinite(number)) return signed(negative, "", "Infinity", false);
            if (conversion == 'a') return signed(negative, "0x", hexadecimal(Math.abs(number)), has('0'));
            Decimal decimal = number == 0 ? null : Decimal.of(Math.abs(number));
            return decimal(negative,
                    decimal == null ? new Digits("0", 0) : new Digits(Long.toString(decimal.digits), decimal.exponent));
        }
        if (conversion == 'a' || !(value instanceof BigDecimal big)) return null;
        return decimal(big.signum() < 0,
                new Digits(big.unscaledValue().abs().toString(), big.signum() == 0 ? 0 : -big.scale()));
    }

    private String decimal(boolean negative, Digits digits) {
        int places = precision < 0 ? 6 : precision;
        boolean scientific = conversion == 'e';
        if (conversion == 'g') {
            int significant = Math.max(places, 1);
            digits.round(significant);
            scientific = digits.point < -3 || digits.point > significant;
            places = significant - (scientific ? 1 : digits.point);
        }
        digits.round(places + (scientific ? 1 : digits.point));
        String exponent = "";
        if (scientific) {
            int power = Math.abs(digits.point - 1);
            exponent = (digits.point < 1 ? "e-" : "e+") + (power < 10 ? "0" : "") + power;
            digits.point = 1;
        }
        return signed(negative, "", localized(digits.plain(places, has('#'))) + exponent, has('0'));
    }

    private String hexadecimal(double number) {
        if (precision < 0) return Double.toHexString(number).substring(2);
        int places = Math.max(precision, 1);
        String exact = Double.toHexString(number).substring(2);
        if (places < 13 && number != 0) {
            int power = number < Double.MIN_NORMAL ? Math.getExponent(number * 0x1p54) - 54 : Math.getExponent(number);
            double rounded = Math.scalb(Math.rint(Math.scalb(number, 4 * places - power)), -4 * places);
            String mantissa = Double.toHexString(rounded);
            exact = mantissa.substring(2, mantissa.indexOf('p') + 1) + (power + Math.getExponent(rounded));
        }
        int letter = exact.indexOf('p');
        return exact.substring(0, letter) + "0".repeat(Math.max(0, places + 2 - letter)) + exact.substring(letter);
    }

    /** Decimal digits, of which the first {@code point} come before the decimal point. Beyond both ends are zeros. */
    private static final class Digits {
        private final StringBuilder digits;
        int point;

        Digits(String digits, int exponent) {
            this.digits = new StringBuilder(digits);
            point = digits.length() + exponent;
        }

        private char at(int index) {
            return index >= 0 && index < digits.length() ? digits.charAt(index) : '0';
        }

        /** Keeps so many digits, rounding half up. */
        void round(int kept) {
            boolean up = at(kept) >= '5';
            while (up && at(kept - 1) == '9') kept--;
            digits.setLength(Math.max(0, Math.min(kept, digits.length())));
            if (!up) return;
            if (kept > 0) {
                digits.setCharAt(kept - 1, (char) (at(kept - 1) + 1));
            } else {
                digits.append('1');
                point++;
            }
        }

        String plain(int places, boolean alwaysPoint) {
            StringBuilder text = new StringBuilder();
            for (int i = Math.min(0, point - 1); i < point; i++) text.append(at(i));
            if (places > 0 || alwaysPoint) text.append('.');
            for (int i = 0; i < places; i++) text.append(at(point + i));
            return text.toString();
        }
    }
}
