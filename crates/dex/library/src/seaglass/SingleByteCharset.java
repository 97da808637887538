package seaglass;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** A charset whose first bytes are their own code points, and whose next are listed. */
public final class SingleByteCharset extends BuiltInCharset {
    private static final char UNUSED = 0xfffd;

    private final int same;
    private final String listed;

    public SingleByteCharset(String name, int same, String listed, String... aliases) {
        super(name, 1, aliases);
        this.same = same;
        this.listed = listed;
    }

    @Override public boolean isLatin1() { return same == 0x100; }
    @Override public boolean contains(Charset other) { return other == this || other == StandardCharsets.US_ASCII; }

    @Override int read(byte[] in, int at, int end) {
        int b = in[at] & 0xff;
        int c = b < same ? b : b - same < listed.length() ? listed.charAt(b - same) : UNUSED;
        return c == UNUSED ? -1 : 1 << 24 | c;
    }

    @Override int write(int c, byte[] out, int at) {
        int index = c < same ? c - same : listed.indexOf(c);
        if (c >= same && (index < 0 || c == UNUSED)) return 0;
        out[at] = (byte) (same + index);
        return 1;
    }
}
