package java.text;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Orders text by its letters, then by their accents, and then by case. The order is the same for every locale. */
public abstract class Collator implements Comparator<Object>, Cloneable {
    public static final int PRIMARY = 0, SECONDARY = 1, TERTIARY = 2, IDENTICAL = 3;
    public static final int NO_DECOMPOSITION = 0, CANONICAL_DECOMPOSITION = 1, FULL_DECOMPOSITION = 2;

    private int strength = TERTIARY;
    private int decomposition = NO_DECOMPOSITION;

    protected Collator() {}

    public static Collator getInstance() { return new Levels(); }
    public static Collator getInstance(Locale locale) { return getInstance(); }
    public abstract int compare(String a, String b);
    public abstract CollationKey getCollationKey(String text);
    @Override public int compare(Object a, Object b) { return compare((String) a, (String) b); }
    public boolean equals(String a, String b) { return compare(a, b) == 0; }
    public int getStrength() { return strength; }
    public int getDecomposition() { return decomposition; }

    @Override public boolean equals(Object other) {
        return other instanceof Collator that && getClass() == that.getClass() && strength == that.strength
                && decomposition == that.decomposition;
    }

    @Override public abstract int hashCode();

    public void setStrength(int level) {
        if (level < PRIMARY || level > IDENTICAL) throw new IllegalArgumentException("Incorrect comparison level.");
        strength = level;
    }

    public void setDecomposition(int mode) {
        if (mode < NO_DECOMPOSITION || mode > FULL_DECOMPOSITION) {
            throw new IllegalArgumentException("Wrong decomposition mode.");
        }
        decomposition = mode;
    }

    @Override public Object clone() {
        try {
            return super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    private static final class Levels extends Collator {
        @Override public int compare(String a, String b) { return getCollationKey(a).compareTo(getCollationKey(b)); }
        @Override public int hashCode() { return getStrength(); }

        @Override public CollationKey getCollationKey(String text) {
            StringBuilder letters = new StringBuilder(), accents = new StringBuilder(), cases = new StringBuilder();
            Normalizer.Form form = getDecomposition() == FULL_DECOMPOSITION ? Normalizer.Form.NFKD
                    : Normalizer.Form.NFD;
            for (char c : Normalizer.normalize(text, form).replace("ß", "ss").toCharArray()) {
                boolean isAccent = Character.getType(c) == Character.NON_SPACING_MARK;
                if (!isAccent) {
                    letters.append(Character.isLetter(c) ? '3' : Character.isDigit(c) ? '2' : '1')
                            .append(Character.toLowerCase(c));
                }
                accents.append(isAccent ? c : '\1');
                cases.append(Character.isUpperCase(c) ? '2' : '1');
            }
            return new Weights(text,
                    String.join("\0", List.of(letters, accents, cases, text).subList(0, getStrength() + 1)));
        }
    }

    private static final class Weights extends CollationKey {
        private final String weights;

        Weights(String source, String weights) {
            super(source);
            this.weights = weights;
        }

        @Override public byte[] toByteArray() { return weights.getBytes(StandardCharsets.UTF_16BE); }

        @Override public int compareTo(CollationKey other) {
            return Integer.signum(weights.compareTo(((Weights) other).weights));
        }

        @Override public boolean equals(Object other) {
            return other instanceof Weights that && weights.equals(that.weights);
        }

        @Override public int hashCode() { return weights.hashCode(); }
    }
}
