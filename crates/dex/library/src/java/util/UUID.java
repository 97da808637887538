package java.util;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

public final class UUID implements Serializable, Comparable<UUID> {
    private static final long serialVersionUID = -4856846361193249489L;

    private final long mostSigBits;
    private final long leastSigBits;

    public UUID(long mostSigBits, long leastSigBits) {
        this.mostSigBits = mostSigBits;
        this.leastSigBits = leastSigBits;
    }

    private static UUID ofVersion(int version, byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new UUID(buffer.getLong() & ~0xf000L | version << 12, buffer.getLong() & -1L >>> 2 | Long.MIN_VALUE);
    }

    public static UUID randomUUID() {
        byte[] bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return ofVersion(4, bytes);
    }

    public static UUID nameUUIDFromBytes(byte[] name) {
        try {
            return ofVersion(3, MessageDigest.getInstance("MD5").digest(name));
        } catch (NoSuchAlgorithmException impossible) {
            throw new InternalError(impossible);
        }
    }

    public static UUID fromString(String text) {
        if (text.length() > 36) throw new IllegalArgumentException("UUID string too large");
        String[] parts = text.split("-", -1);
        if (parts.length != 5) throw new IllegalArgumentException("Invalid UUID string: " + text);
        return new UUID(field(parts[0], 32) << 32 | field(parts[1], 16) << 16 | field(parts[2], 16),
                field(parts[3], 16) << 48 | field(parts[4], 48));
    }

    private static long field(String digits, int bits) {
        return Long.parseLong(digits, 16) & (1L << bits) - 1;
    }

    public long getMostSignificantBits() {
        return mostSigBits;
    }

    public long getLeastSignificantBits() {
        return leastSigBits;
    }

    public int version() {
        return (int) mostSigBits >> 12 & 15;
    }

    public int variant() {
        int top = (int) (leastSigBits >>> 61);
        return top < 4 ? 0 : top < 6 ? 2 : top;
    }

    private long timeBased(long field) {
        if (version() != 1) throw new UnsupportedOperationException("Not a time-based UUID");
        return field;
    }

    public long timestamp() {
        return timeBased((mostSigBits & 0xfff) << 48 | (mostSigBits & 0xffff0000L) << 16 | mostSigBits >>> 32);
    }

    public int clockSequence() {
        return (int) timeBased(leastSigBits >>> 48 & 0x3fff);
    }

    public long node() {
        return timeBased(leastSigBits & -1L >>> 16);
    }

    public int compareTo(UUID other) {
        return mostSigBits == other.mostSigBits ? Long.compare(leastSigBits, other.leastSigBits)
                : Long.compare(mostSigBits, other.mostSigBits);
    }

    public boolean equals(Object other) {
        return other instanceof UUID that && compareTo(that) == 0;
    }

    public int hashCode() {
        return Long.hashCode(mostSigBits ^ leastSigBits);
    }

    public String toString() {
        StringBuilder text =
                new StringBuilder(HexFormat.of().toHexDigits(mostSigBits))
                        .append(HexFormat.of().toHexDigits(leastSigBits));
        for (int dash = 20; dash >= 8; dash -= 4) text.insert(dash, '-');
        return text.toString();
    }
}
