package java.lang;

import seaglass.Decimal;

/** Writes and reads floats and doubles as text. A float passes as the double of the same value. */
final class FloatingText {
    private FloatingText() {}

    static String decimal(double value, boolean single) {
        if (!Double.isFinite(value)) return value != value ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
        Decimal decimal = single ? Decimal.of((float) value) : Decimal.of(value);
        StringBuilder text = new StringBuilder(26);
        if (Double.doubleToRawLongBits(value) < 0) text.append('-');
        String digits = Long.toString(decimal.digits);
        int point = digits.length() + decimal.exponent;
        boolean scientific = point < -2 || point > 7;
        int whole = scientific ? 1 : point;
        if (whole <= 0) {
            text.append("0.00", 0, 2 - whole).append(digits);
        } else if (whole >= digits.length()) {
            text.append(digits).append("000000", 0, whole - digits.length()).append(".0");
        } else {
            text.append(digits, 0, whole).append('.').append(digits, whole, digits.length());
        }
        if (scientific) text.append('E').append(point - 1);
        return text.toString();
    }

    /** {@code least} is the exponent of the type's smallest normal number. */
    static String hexadecimal(double value, int least) {
        if (!Double.isFinite(value)) return decimal(value, false);
        int exponent = value == 0 ? 0 : Math.max(Math.getExponent(value), least);
        long significand = (long) Math.scalb(Math.abs(value), 52 - exponent);
        String digits = Long.toHexString(significand | 1L << 56);
        int end = digits.length();
        while (end > 3 && digits.charAt(end - 1) == '0') end--;
        String sign = Double.doubleToRawLongBits(value) < 0 ? "-0x" : "0x";
        return sign + digits.charAt(1) + '.' + digits.substring(2, end) + 'p' + exponent;
    }

    static double parse(String input, boolean single) {
        String text = input.trim();
        if (text.isEmpty()) throw new NumberFormatException("empty String");
        boolean negative = text.charAt(0) == '-';
        int start = negative || text.charAt(0) == '+' ? 1 : 0;
        int end = text.length();
        double magnitude;
        if (end - start == 3 && text.endsWith("NaN")) return Double.NaN;
        if (end - start == 8 && text.endsWith("Infinity")) {
            magnitude = Double.POSITIVE_INFINITY;
        } else {
            if ("fFdD".indexOf(text.charAt(end - 1)) >= 0) end--;
            boolean hexadecimal = text.startsWith("0x", start) || text.startsWith("0X", start);
            magnitude = hexadecimal ? parseHexadecimal(text, start + 2, end, single)
                    : parseDecimal(text, start, end, single);
        }
        return negative ? -magnitude : magnitude;
    }

    private static double parseDecimal(String text, int start, int end, boolean single) {
        long digits = 0;
        int count = 0;
        int point = -1;
        int i = start;
        for (; i < end; i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = digits * 10 + (c - '0');
                count++;
            } else if (c != '.') {
                break;
            } else if (point >= 0) {
                throw new NumberFormatException("multiple points");
            } else {
                point = count;
            }
        }
        if (count == 0) throw Digits.malformed(text, 10);
        if (i < end) {
            parseExponent(text, i, end, 'e');
        } else if (count <= 15 && !single) {
            // Both operands are exact, so the division rounds once.
            long scale = 1;
            for (int k = point < 0 ? count : point; k < count; k++) scale *= 10;
            return (double) digits / scale;
        }
        return Decimal.parse(text.substring(start, end).value, single);
    }

    private static long parseExponent(String text, int at, int end, char marker) {
        if (at + 1 >= end || (text.charAt(at++) | 0x20) != marker) throw Digits.malformed(text, 10);
        boolean negative = text.charAt(at) == '-';
        if ((negative || text.charAt(at) == '+') && ++at == end) throw Digits.malformed(text, 10);
        long exponent = 0;
        for (; at < end; at++) {
            char c = text.charAt(at);
            if (c < '0' || c > '9') throw Digits.malformed(text, 10);
            exponent = Math.min(exponent * 10 + (c - '0'), 1L << 40);
        }
        return negative ? -exponent : exponent;
    }

    private static double parseHexadecimal(String text, int start, int end, boolean single) {
        long bits = 0;
        long exponent = 0;
        boolean fraction = false;
        int i = start;
        for (; i < end; i++) {
            char c = text.charAt(i);
            int digit = c < 0x80 ? Character.digit(c, 16) : -1;
            if (c == '.' && !fraction) {
                fraction = true;
            } else if (digit < 0) {
                break;
            } else if (bits >>> 58 == 0) {
                bits = bits << 4 | digit;
                if (fraction) exponent -= 4;
            } else {
                if (digit != 0) bits |= 1;
                if (!fraction) exponent += 4;
            }
        }
        if (i - start == (fraction ? 1 : 0)) throw Digits.malformed(text, 10);
        exponent += parseExponent(text, i, end, 'p');
        int length = 64 - Long.numberOfLeadingZeros(bits);
        long dropped = Math.max(length - (single ? 24 : 53), (single ? -149 : -1074) - exponent);
        if (dropped > length) return 0;
        if (dropped > 0) {
            bits = bits + (1L << dropped - 1) - 1 + (bits >>> dropped & 1) >>> dropped;
            exponent += dropped;
        }
        return Math.scalb((double) bits, (int) Math.min(exponent, 2000));
    }
}
