package java.nio.charset;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import seaglass.Charsets;
import seaglass.Utf8Charset;

/** A named mapping between characters and bytes. */
public abstract class Charset implements Comparable<Charset> {
    private final String name;
    private final String[] aliases;

    protected Charset(String name, String[] aliases) {
        this.name = name;
        this.aliases = aliases == null ? new String[0] : aliases;
    }

    public abstract boolean contains(Charset other);
    public abstract CharsetDecoder newDecoder();
    public abstract CharsetEncoder newEncoder();

    public static Charset defaultCharset() { return Utf8Charset.INSTANCE; }
    public static boolean isSupported(String name) { return Charsets.find(name) != null; }

    public static Charset forName(String name) {
        Charset charset = Charsets.find(name);
        if (charset == null) throw new UnsupportedCharsetException(name);
        return charset;
    }

    public static SortedMap<String, Charset> availableCharsets() {
        SortedMap<String, Charset> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Charset charset : Charsets.all()) all.put(charset.name, charset);
        return Collections.unmodifiableSortedMap(all);
    }

    public final String name() { return name; }
    public final Set<String> aliases() { return Set.of(aliases); }
    public String displayName() { return name; }
    public String displayName(Locale locale) { return name; }
    public final boolean isRegistered() { return !name.regionMatches(true, 0, "x-", 0, 2); }
    public boolean canEncode() { return true; }
    public final ByteBuffer encode(String text) { return encode(CharBuffer.wrap(text)); }

    public final ByteBuffer encode(CharBuffer chars) {
        try {
            return Charsets.lenientEncoder(this).encode(chars);
        } catch (CharacterCodingException e) {
            throw new AssertionError(e);
        }
    }

    public final CharBuffer decode(ByteBuffer bytes) {
        try {
            return Charsets.lenientDecoder(this).decode(bytes);
        } catch (CharacterCodingException e) {
            throw new AssertionError(e);
        }
    }

    @Override public final int compareTo(Charset other) { return name.compareToIgnoreCase(other.name); }

    @Override public final boolean equals(Object other) {
        return other instanceof Charset that && name.equals(that.name);
    }

    @Override public final int hashCode() { return name.hashCode(); }
    @Override public final String toString() { return name; }
}
