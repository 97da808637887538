package seaglass;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** A charset whose tables are the host's, which follow the web's Encoding Standard. */
final class TableCharset extends BuiltInCharset {
    private final int number;
    /** The web gives Windows' unused bytes to the C1 controls, and Java does not. */
    private final boolean lacksControls;

    /** The first alias is the historical name, and the label is the charset's name on the web. */
    TableCharset(String name, String label, int mostBytes, String... aliases) {
        super(name, mostBytes, aliases);
        number = find(label);
        lacksControls = mostBytes == 1 && label.startsWith("windows");
    }

    private boolean lacks(int c) { return lacksControls && c >= 0x80 && c < 0xa0; }
    @Override public boolean contains(Charset other) { return other == this || other == StandardCharsets.US_ASCII; }

    @Override int read(byte[] in, int at, int end) {
        if (in[at] >= 0) return 1 << 24 | in[at];
        int read = readCharacter(number, in, at, end - at);
        return lacks(read & 0xffffff) ? -1 : read;
    }

    @Override int write(int c, byte[] out, int at) {
        if (c >= 0x80) return lacks(c) ? 0 : writeCharacter(number, c, out, at);
        out[at] = (byte) c;
        return 1;
    }

    private static native int find(String label);
    private static native int readCharacter(int number, byte[] in, int at, int length);
    private static native int writeCharacter(int number, int codePoint, byte[] out, int at);
}
