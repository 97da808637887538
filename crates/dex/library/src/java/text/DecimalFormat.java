package java.text;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Objects;

/** Formats and parses decimal numbers by a pattern such as {@code #,##0.00;(#)} or {@code 0.0E0}. */
public class DecimalFormat extends NumberFormat {
    private static final String NUMBER_CHARACTERS = "#0,.";
    /** The most digits that padding may add. */
    private static final int MAX_PADDING = 340;

    private DecimalFormatSymbols symbols;
    /** The affixes, as they are written in a pattern. */
    private String positivePrefix, positiveSuffix, negativePrefix, negativeSuffix;
    private int multiplier = 1;
    private int groupingSize = 3;
    /** Zero unless the notation is scientific. */
    private int exponentDigits;
    private boolean monetary;
    private boolean pointAlwaysShown;
    private boolean parseBigDecimal;
    private RoundingMode rounding = RoundingMode.HALF_EVEN;

    public DecimalFormat() { this("#,##0.###"); }
    public DecimalFormat(String pattern) { this(pattern, new DecimalFormatSymbols()); }

    public DecimalFormat(String pattern, DecimalFormatSymbols symbols) {
        this.symbols = (DecimalFormatSymbols) symbols.clone();
        read(pattern);
    }

    public void applyPattern(String pattern) { read(pattern); }

    private void read(String pattern) {
        int split = findUnquoted(pattern, ";");
        String[] positive = parts(pattern.substring(0, split));
        positivePrefix = positive[0];
        positiveSuffix = positive[2];
        String[] negative = split + 1 < pattern.length() ? parts(pattern.substring(split + 1)) : positive;
        boolean distinct = !negative[0].equals(positivePrefix) || !negative[2].equals(positiveSuffix);
        negativePrefix = distinct ? negative[0] : "-" + positivePrefix;
        negativeSuffix = negative[2];
        String affixes = positivePrefix + positiveSuffix;
        monetary = findUnquoted(affixes, "¤") < affixes.length();
        multiplier = findUnquoted(affixes, "%") < affixes.length() ? 100 : findUnquoted(affixes, "‰") < affixes.length()
                ? 1000 : 1;
        readNumber(positive[1], pattern);
    }

    private void readNumber(String number, String pattern) {
        int marker = number.indexOf('E');
        exponentDigits = marker < 0 ? 0 : number.length() - marker - 1;
        if (marker >= 0) number = number.substring(0, marker);
        int point = number.indexOf('.');
        if (point != number.lastIndexOf('.')) {
            throw new IllegalArgumentException("Multiple decimal separators in pattern \"" + pattern + "\"");
        }
        String whole = point < 0 ? number : number.substring(0, point);
        String fraction = point < 0 ? "" : number.substring(point + 1);
        String digits = whole.replace(",", "");
        if (digits.contains("0#") || fraction.contains("#0") || fraction.contains(",") || whole.endsWith(",")) {
            throw new IllegalArgumentException("Malformed pattern \"" + pattern + "\"");
        }
        groupingSize = whole.contains(",") ? whole.length() - whole.lastIndexOf(',') - 1 : 0;
        setGroupingUsed(groupingSize > 0);
        minInteger = digits.replace("#", "").length();
        maxInteger = marker < 0 ? Integer.MAX_VALUE : digits.length();
        minFraction = fraction.replace("#", "").length();
        maxFraction = pattern.isEmpty() ? MAX_PADDING : fraction.length();
        pointAlwaysShown = point >= 0 && (whole.isEmpty() || fraction.isEmpty());
        // With a point but no zero, the digit next to the point is always written.
        if (point >= 0 && minInteger + minFraction == 0) {
            if (digits.isEmpty()) minFraction = Math.min(1, maxFraction);
            else minInteger = 1;
        }
    }

    private static int findUnquoted(String pattern, String wanted) {
        boolean quoted = false;
        for (int i = 0; i < pattern.length(); i++) {
            if (pattern.charAt(i) == '\'') quoted = !quoted;
            else if (!quoted && wanted.indexOf(pattern.charAt(i)) >= 0) return i;
        }
        return pattern.length();
    }

    /** The prefix, the number and the suffix of a subpattern. */
    private static String[] parts(String pattern) {
        int start = findUnquoted(pattern, NUMBER_CHARACTERS);
        int end = start;
        while (end < pattern.length() && NUMBER_CHARACTERS.indexOf(pattern.charAt(end)) >= 0) end++;
        if (pattern.startsWith("E0", end)) end++;
        while (pattern.startsWith("0", end)) end++;
        return new String[] {pattern.substring(0, start), pattern.substring(start, end), pattern.substring(end)};
    }

    private String expand(String affix) {
        StringBuilder text = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < affix.length(); i++) {
            char c = affix.charAt(i);
            boolean doubled = i + 1 < affix.length() && affix.charAt(i + 1) == c && (c == '\'' || c == '¤' && !quoted);
            if (doubled) i++;
            if (c == '\'' && !doubled) quoted = !quoted;
            else if (quoted) text.append(c);
            else if (c == '¤') text.append(doubled ? symbols.getInternationalCurrencySymbol()
                    : symbols.getCurrencySymbol());
            else text.append(c == '%' ? symbols.getPercent() : c == '‰' ? symbols.getPerMill() : c == '-'
                    ? symbols.getMinusSign() : c);
        }
        return text.toString();
    }

    private static String quote(String text) {
        String escaped = text.replace("'", "''");
        return findUnquoted(escaped, NUMBER_CHARACTERS + ";%‰¤-") < escaped.length() ? "'" + escaped + "'" : escaped;
    }

    public String toPattern() {
        StringBuilder number = new StringBuilder();
        int group = isGroupingUsed() ? groupingSize : 0;
        int width = exponentDigits > 0 ? maxInteger : Math.max(groupingSize, minInteger) + 1;
        for (int i = width; i > 0; i--) {
            if (i < width && group > 0 && i % group == 0) number.append(',');
            number.append(i <= minInteger ? '0' : '#');
        }
        if (maxFraction > 0 || pointAlwaysShown) number.append('.');
        for (int i = 0; i < Math.min(maxFraction, MAX_PADDING); i++) number.append(i < minFraction ? '0' : '#');
        if (exponentDigits > 0) number.append('E').append("0".repeat(exponentDigits));
        String positive = positivePrefix + number + positiveSuffix;
        boolean plain = negativePrefix.equals("-" + positivePrefix) && negativeSuffix.equals(positiveSuffix);
        return plain ? positive : positive + ";" + negativePrefix + number + negativeSuffix;
    }

    @Override public final StringBuffer format(Object value, StringBuffer out, FieldPosition field) {
        if (value instanceof BigInteger integer) value = new BigDecimal(integer);
        if (!(value instanceof BigDecimal decimal)) return super.format(value, out, field);
        BigDecimal scaled = decimal.multiply(BigDecimal.valueOf(multiplier));
        return write(scaled, scaled.signum() < 0, out, field);
    }

    @Override public StringBuffer format(long value, StringBuffer out, FieldPosition field) {
        return format(BigDecimal.valueOf(value), out, field);
    }

    @Override public StringBuffer format(double value, StringBuffer out, FieldPosition field) {
        if (Double.isNaN(value)) return out.append(symbols.getNaN());
        value *= multiplier;
        boolean negative = Math.copySign(1, value) < 0;
        if (Double.isInfinite(value)) return write(null, negative, out, field);
        // The digits are those that the number prints as; its exact value only settles a tie among them.
        BigDecimal printed = BigDecimal.valueOf(value).stripTrailingZeros();
        boolean tie = decimalsToKeep(printed) == printed.scale() - 1L && rounding.name().startsWith("HALF");
        return write(tie ? new BigDecimal(value) : printed, negative, out, field);
    }

    private long decimalsToKeep(BigDecimal value) {
        return exponentDigits == 0 ? maxFraction
                : (long) Math.max(maxInteger + maxFraction, 1) - value.precision() + value.scale();
    }

    /** A null value is infinite. */
    private StringBuffer write(BigDecimal value, boolean negative, StringBuffer out, FieldPosition field) {
        out.append(expand(negative ? negativePrefix : positivePrefix));
        if (value == null) {
            out.append(symbols.getInfinity());
        } else {
            BigDecimal rounded = value.setScale((int) Math.min(decimalsToKeep(value), value.scale()), rounding).abs()
                    .stripTrailingZeros();
            if (exponentDigits == 0) writeDigits(rounded, minInteger, minFraction, isGroupingUsed() ? groupingSize
                    : 0, out, field);
            else writeScientific(rounded, out, field);
        }
        return out.append(expand(negative ? negativeSuffix : positiveSuffix));
    }

    private void writeScientific(BigDecimal value, StringBuffer out, FieldPosition field) {
        boolean engineering = maxInteger > 1 && maxInteger > minInteger;
        int order = value.precision() - value.scale();
        int exponent = value.signum() == 0 ? 0 : engineering ? Math.floorDiv(order - 1, maxInteger) * maxInteger
                : order - minInteger;
        int whole = engineering ? value.signum() == 0 ? 1 : order - exponent : minInteger;
        writeDigits(value.scaleByPowerOfTen(-exponent), whole, Math.max(minInteger + minFraction - whole, 0), 0, out,
                field);
        out.append(symbols.getExponentSeparator());
        if (exponent < 0) out.append(symbols.getMinusSign());
        String digits = Integer.toString(Math.abs(exponent));
        writeLocal("0".repeat(Math.max(exponentDigits - digits.length(), 0)) + digits, 0, out);
    }

    private void writeDigits(BigDecimal value, int leastWhole, int leastFraction, int group, StringBuffer out,
            FieldPosition field) {
        String plain = value.toPlainString();
        int point = plain.indexOf('.');
        String whole = plain.startsWith("0") ? "" : point < 0 ? plain : plain.substring(0, point);
        String fraction = point < 0 ? "" : plain.substring(point + 1);
        whole = "0".repeat(Math.max(Math.min(leastWhole, MAX_PADDING) - whole.length(), 0)) + whole;
        fraction += "0".repeat(Math.max(Math.min(leastFraction, MAX_PADDING) - fraction.length(), 0));
        whole = whole.substring(Math.max(whole.length() - maxInteger, 0));
        int start = out.length();
        writeLocal(whole.isEmpty() && fraction.isEmpty() ? "0" : whole, group, out);
        field.note(INTEGER_FIELD, start, out.length());
        if (pointAlwaysShown || !fraction.isEmpty()) out.append(point());
        writeLocal(fraction, 0, out);
        field.note(FRACTION_FIELD, out.length() - fraction.length(), out.length());
    }

    private void writeLocal(String digits, int group, StringBuffer out) {
        for (int i = 0; i < digits.length(); i++) {
            if (i > 0 && group > 0 && (digits.length() - i) % group == 0) out.append(separator());
            out.append((char) (digits.charAt(i) - '0' + symbols.getZeroDigit()));
        }
    }

    private char point() { return monetary ? symbols.getMonetaryDecimalSeparator() : symbols.getDecimalSeparator(); }

    private char separator() {
        return monetary ? symbols.getMonetaryGroupingSeparator() : symbols.getGroupingSeparator();
    }

    @Override public Number parse(String text, ParsePosition position) {
        int start = position.index;
        if (text.startsWith(symbols.getNaN(), start)) {
            position.index += symbols.getNaN().length();
            return Double.NaN;
        }
        ParsePosition plus = new ParsePosition(start);
        ParsePosition minus = new ParsePosition(start);
        String positive = scan(text, plus, getPositivePrefix(), getPositiveSuffix());
        String negative = scan(text, minus, getNegativePrefix(), getNegativeSuffix());
        if (positive == null && negative == null) return position.fail(Math.max(plus.errorIndex, minus.errorIndex));
        position.index = Math.max(plus.index, minus.index);
        String number = minus.index > plus.index ? "-" + negative : positive;
        if (number.endsWith("Infinity")) return Double.valueOf(number);
        BigDecimal value = new BigDecimal(number);
        if (multiplier != 1) {
            value = value.divide(BigDecimal.valueOf(multiplier), new MathContext(value.precision() + 34, rounding));
        }
        if (parseBigDecimal) return value;
        if (value.signum() == 0 && number.startsWith("-") && !isParseIntegerOnly()) return -0.0;
        if (BigDecimal.valueOf(value.longValue()).compareTo(value) == 0) return value.longValue();
        return Double.parseDouble(number) / multiplier;
    }

    /** Reads a magnitude between two affixes, and gives it in Java's own notation. */
    private String scan(String text, ParsePosition position, String prefix, String suffix) {
        if (!text.startsWith(prefix, position.index)) return position.fail(position.index);
        int end = position.index + prefix.length();
        StringBuilder number = new StringBuilder();
        if (text.startsWith(symbols.getInfinity(), end)) {
            number.append("Infinity");
            end += symbols.getInfinity().length();
        } else {
            end = scanDigits(text, end, number);
            if (number.length() == 0 || number.toString().equals(".")) return position.fail(position.index);
        }
        if (!text.startsWith(suffix, end)) return position.fail(end);
        position.index = end + suffix.length();
        return number.toString();
    }

    private int scanDigits(String text, int end, StringBuilder number) {
        boolean fraction = false;
        for (int i = end; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isDigit(c)) {
                number.append(Character.digit(c, 10));
            } else if (c == point() && !fraction && !isParseIntegerOnly()) {
                number.append('.');
                fraction = true;
            } else if (c == separator() && !fraction && isGroupingUsed()) {
                continue;
            } else {
                break;
            }
            end = i + 1;
        }
        if (number.length() == 0 || !text.startsWith(symbols.getExponentSeparator(), end)) return end;
        int first = end + symbols.getExponentSeparator().length();
        boolean negative = first < text.length() && text.charAt(first) == symbols.getMinusSign();
        int last = negative ? ++first : first;
        while (last < Math.min(text.length(), first + 9) && Character.isDigit(text.charAt(last))) last++;
        if (last == first) return end;
        number.append(negative ? "E-" : "E").append(Integer.parseInt(text, first, last, 10));
        return last;
    }

    public DecimalFormatSymbols getDecimalFormatSymbols() { return (DecimalFormatSymbols) symbols.clone(); }

    public void setDecimalFormatSymbols(DecimalFormatSymbols symbols) {
        this.symbols = (DecimalFormatSymbols) symbols.clone();
    }

    public String getPositivePrefix() { return expand(positivePrefix); }
    public String getPositiveSuffix() { return expand(positiveSuffix); }
    public String getNegativePrefix() { return expand(negativePrefix); }
    public String getNegativeSuffix() { return expand(negativeSuffix); }
    public void setPositivePrefix(String text) { positivePrefix = quote(text); }
    public void setPositiveSuffix(String text) { positiveSuffix = quote(text); }
    public void setNegativePrefix(String text) { negativePrefix = quote(text); }
    public void setNegativeSuffix(String text) { negativeSuffix = quote(text); }
    public int getMultiplier() { return multiplier; }
    public void setMultiplier(int multiplier) { this.multiplier = multiplier; }
    public int getGroupingSize() { return groupingSize; }
    public void setGroupingSize(int size) { groupingSize = size; }
    public boolean isDecimalSeparatorAlwaysShown() { return pointAlwaysShown; }
    public void setDecimalSeparatorAlwaysShown(boolean flag) { pointAlwaysShown = flag; }
    public boolean isParseBigDecimal() { return parseBigDecimal; }
    public void setParseBigDecimal(boolean flag) { parseBigDecimal = flag; }
    @Override public RoundingMode getRoundingMode() { return rounding; }
    @Override public void setRoundingMode(RoundingMode mode) { rounding = Objects.requireNonNull(mode); }
    @Override public Currency getCurrency() { return symbols.getCurrency(); }

    /** Clones share their symbols, so those are replaced and never changed. */
    @Override public void setCurrency(Currency currency) {
        symbols = getDecimalFormatSymbols();
        symbols.setCurrency(currency);
    }

    @Override public int hashCode() { return super.hashCode() * 37 + getPositivePrefix().hashCode(); }

    @Override public boolean equals(Object other) {
        return super.equals(other) && other instanceof DecimalFormat that && toPattern().equals(that.toPattern())
            && symbols.equals(that.symbols) && multiplier == that.multiplier && rounding == that.rounding;
    }
}
