package java.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Chooses a text by the range that a number falls in. */
public class ChoiceFormat extends NumberFormat {
    private double[] limits;
    private String[] texts;

    public ChoiceFormat(String pattern) { applyPattern(pattern); }
    public ChoiceFormat(double[] limits, String[] texts) { setChoices(limits, texts); }

    public static final double nextDouble(double value) { return Math.nextUp(value); }
    public static double nextDouble(double value, boolean up) { return up ? Math.nextUp(value) : Math.nextDown(value); }
    public static final double previousDouble(double value) { return Math.nextDown(value); }
    public double[] getLimits() { return limits.clone(); }
    public Object[] getFormats() { return texts.clone(); }

    public void setChoices(double[] limits, String[] texts) {
        if (limits.length != texts.length) {
            throw new IllegalArgumentException("Array and limit arrays must be of the same length.");
        }
        this.limits = limits.clone();
        this.texts = texts.clone();
    }

    public void applyPattern(String pattern) {
        limits = new double[pattern.length()];
        List<String> choices = new ArrayList<>();
        StringBuilder piece = new StringBuilder();
        boolean quoted = false;
        boolean inText = false;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (pattern.startsWith("''", i)) {
                piece.append(pattern.charAt(++i));
            } else if (c == '\'') {
                quoted = !quoted;
            } else if (quoted || (inText ? "|" : "#<≤").indexOf(c) < 0) {
                piece.append(c);
            } else {
                if (inText) choices.add(piece.toString());
                else readLimit(choices.size(), piece.toString(), c == '<');
                inText = !inText;
                piece.setLength(0);
            }
        }
        if (inText) choices.add(piece.toString());
        texts = choices.toArray(new String[0]);
        limits = Arrays.copyOf(limits, texts.length);
    }

    private void readLimit(int index, String text, boolean exclusive) {
        double limit = Double.parseDouble(text.replace("∞", "Infinity"));
        limits[index] = exclusive && Double.isFinite(limit) ? nextDouble(limit) : limit;
        if (index > 0 && limits[index] <= limits[index - 1]) {
            throw new IllegalArgumentException("Incorrect order of intervals, must be in ascending order");
        }
    }

    public String toPattern() {
        StringJoiner pattern = new StringJoiner("|");
        for (int i = 0; i < limits.length; i++) {
            String inclusive = limits[i] + "#";
            String exclusive = previousDouble(limits[i]) + "<";
            String text = texts[i].replace("'", "''");
            pattern.add((exclusive.length() < inclusive.length() ? exclusive : inclusive).replace("Infinity", "∞")
                + (text.matches("(?s).*[<#≤|].*") ? "'" + text + "'" : text));
        }
        return pattern.toString();
    }

    @Override public StringBuffer format(long value, StringBuffer out, FieldPosition field) {
        return format((double) value, out, field);
    }

    @Override public StringBuffer format(double value, StringBuffer out, FieldPosition field) {
        int chosen = 0;
        while (chosen + 1 < limits.length && value >= limits[chosen + 1]) chosen++;
        return out.append(texts[chosen]);
    }

    @Override public Number parse(String text, ParsePosition position) {
        int best = -1;
        for (int i = 0; i < texts.length; i++) {
            if (text.startsWith(texts[i], position.index) && (best < 0 || texts[i].length() > texts[best].length())) {
                best = i;
            }
        }
        if (best < 0) position.errorIndex = position.index;
        else position.index += texts[best].length();
        return best < 0 ? Double.NaN : limits[best];
    }

    @Override public boolean equals(Object other) {
        return other instanceof ChoiceFormat that && Arrays.equals(limits, that.limits)
                && Arrays.equals(texts, that.texts);
    }

    @Override public int hashCode() { return Arrays.hashCode(texts); }
}
