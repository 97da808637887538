package seaglass;

import java.io.IOException;
import java.io.InputStream;

/** What several kinds of byte stream do alike. */
public final class ByteStreams {
    private ByteStreams() {}

    /** Reads one byte through the method that reads many. */
    public static int readOne(InputStream in) throws IOException {
        byte[] one = new byte[1];
        return in.read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    /** Skips by reading, for streams that must see every byte. */
    public static long discard(InputStream in, long count) throws IOException {
        byte[] scratch = new byte[(int) Math.max(0, Math.min(count, 4096))];
        long skipped = 0;
        while (skipped < count) {
            int read = in.read(scratch, 0, (int) Math.min(scratch.length, count - skipped));
            if (read < 0) break;
            skipped += read;
        }
        return skipped;
    }
}
