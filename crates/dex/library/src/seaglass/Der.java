package seaglass;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/** The few parts of ASN.1's distinguished encoding that RSA's keys and signatures use. */
public final class Der {
    public static final int INTEGER = 2, BIT_STRING = 3, OCTET_STRING = 4, NULL = 5, IDENTIFIER = 6, SEQUENCE = 0x30;

    private Der() {}

    public static byte[] of(int tag, byte[]... contents) {
        ByteArrayOutputStream body = new ByteArrayOutputStream(), whole = new ByteArrayOutputStream();
        for (byte[] part : contents) body.writeBytes(part);
        int lengthBytes = body.size() < 0x80 ? 0 : (39 - Integer.numberOfLeadingZeros(body.size())) / 8;
        whole.write(tag);
        whole.write(lengthBytes == 0 ? body.size() : 0x80 | lengthBytes);
        while (lengthBytes-- > 0) whole.write(body.size() >> 8 * lengthBytes);
        whole.writeBytes(body.toByteArray());
        return whole.toByteArray();
    }

    public static byte[] integers(BigInteger... numbers) {
        return of(SEQUENCE,
                Arrays.stream(numbers).map(number -> of(INTEGER, number.toByteArray())).toArray(byte[][]::new));
    }

    /** An algorithm without parameters, by the hexadecimal contents of its identifier. */
    public static byte[] algorithm(String identifier) {
        return of(SEQUENCE, of(IDENTIFIER, HexFormat.of().parseHex(identifier)), of(NULL));
    }

    /** Takes the next element, and gives its contents. Malformed input throws a runtime exception. */
    public static ByteBuffer take(ByteBuffer in, int tag) {
        if (in.get() != tag) throw new IllegalArgumentException("unexpected tag");
        int length = in.get();
        if (length < 0) {
            int count = length & 0x7f;
            for (length = 0; count > 0; count--) length = length << 8 | in.get() & 0xff;
        }
        ByteBuffer contents = in.slice(in.position(), length);
        in.position(in.position() + length);
        return contents;
    }

    public static BigInteger takeInteger(ByteBuffer in) { return new BigInteger(1, Crypto.drain(take(in, INTEGER))); }
}
