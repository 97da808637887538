package java.text;

import java.util.Objects;

/** A string, prepared for comparing. */
public abstract class CollationKey implements Comparable<CollationKey> {
    private final String source;

    protected CollationKey(String source) { this.source = Objects.requireNonNull(source); }

    public String getSourceString() { return source; }
    public abstract byte[] toByteArray();
    @Override public abstract int compareTo(CollationKey other);
}
