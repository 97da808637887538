package java.lang;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A readable sequence of UTF-16 code units. */
public interface CharSequence {
    int length();
    char charAt(int index);
    CharSequence subSequence(int start, int end);
    String toString();

    default boolean isEmpty() { return length() == 0; }
    default IntStream chars() { return IntStream.range(0, length()).map(this::charAt); }

    default IntStream codePoints() {
        int[] points = new int[length()];
        int count = 0;
        for (int i = 0; i < points.length; i += Character.charCount(points[count++])) {
            points[count] = Character.codePointAt(this, i);
        }
        return Arrays.stream(points, 0, count);
    }

    static int compare(CharSequence a, CharSequence b) {
        int shared = Math.min(a.length(), b.length());
        for (int i = 0; i < shared; i++) {
            int difference = a.charAt(i) - b.charAt(i);
            if (difference != 0) return difference;
        }
        return a.length() - b.length();
    }
}
