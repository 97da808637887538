package seaglass;

/** Little-endian access to byte arrays at any offset. The compiler makes each method one checked load or store. */
public final class Bytes {
    private Bytes() {}

    public static short getShort(byte[] bytes, int at) { return (short) (bytes[at] & 0xff | bytes[at + 1] << 8); }
    public static char getChar(byte[] bytes, int at) { return (char) getShort(bytes, at); }
    public static int getInt(byte[] bytes, int at) { return getChar(bytes, at) | getShort(bytes, at + 2) << 16; }

    public static long getLong(byte[] bytes, int at) {
        return getInt(bytes, at) & 0xffffffffL | (long) getInt(bytes, at + 4) << 32;
    }

    public static void putShort(byte[] bytes, int at, short value) {
        bytes[at] = (byte) value;
        bytes[at + 1] = (byte) (value >> 8);
    }

    public static void putChar(byte[] bytes, int at, char value) { putShort(bytes, at, (short) value); }

    public static void putInt(byte[] bytes, int at, int value) {
        putShort(bytes, at, (short) value);
        putShort(bytes, at + 2, (short) (value >> 16));
    }

    public static void putLong(byte[] bytes, int at, long value) {
        putInt(bytes, at, (int) value);
        putInt(bytes, at + 4, (int) (value >> 32));
    }
}
