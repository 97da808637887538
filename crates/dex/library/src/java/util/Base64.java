package java.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import seaglass.Bytes;

/** The encodings of RFC 4648 and RFC 2045. */
public class Base64 {
    private static final String FIRST_62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final String BASIC = FIRST_62 + "+/";
    private static final String URL = FIRST_62 + "-_";

    private Base64() {}

    public static Encoder getEncoder() {
        return new Encoder(BASIC, Integer.MAX_VALUE, new byte[0], true);
    }

    public static Encoder getUrlEncoder() {
        return new Encoder(URL, Integer.MAX_VALUE, new byte[0], true);
    }

    public static Encoder getMimeEncoder() {
        return getMimeEncoder(76, new byte[] {'\r', '\n'});
    }

    public static Encoder getMimeEncoder(int lineLength, byte[] separator) {
        for (byte b : separator) {
            if (b == '=' || BASIC.indexOf(b) >= 0)
                throw new IllegalArgumentException(
                        "Illegal base64 line separator character 0x" + Integer.toString(b, 16));
        }
        return lineLength < 4 ? getEncoder() : new Encoder(BASIC, lineLength / 4, separator.clone(), true);
    }

    public static Decoder getDecoder() {
        return Decoder.STRICT;
    }

    public static Decoder getUrlDecoder() {
        return Decoder.FOR_URLS;
    }

    public static Decoder getMimeDecoder() {
        return Decoder.LENIENT;
    }

    private static int copy(byte[] result, byte[] out, String verb) {
        if (out.length < result.length)
            throw new IllegalArgumentException("Output byte array is too small for " + verb + " all input bytes");
        System.arraycopy(result, 0, out, 0, result.length);
        return result.length;
    }

    private static byte[] drain(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    public static class Encoder {
        private final String alphabet;
        private final int groupsPerLine;
        private final byte[] separator;
        private final boolean padded;

        private Encoder(String alphabet, int groupsPerLine, byte[] separator, boolean padded) {
            this.alphabet = alphabet;
            this.groupsPerLine = groupsPerLine;
            this.separator = separator;
            this.padded = padded;
        }

        public Encoder withoutPadding() {
            return new Encoder(alphabet, groupsPerLine, separator, false);
        }

        public byte[] encode(byte[] bytes) {
            byte[] digits = alphabet.getBytes();
            int groups = (bytes.length + 2) / 3;
            int missing = groups * 3 - bytes.length;
            byte[] out = new byte[Math.toIntExact(
                    groups * 4L + Math.max(0, groups - 1L) / groupsPerLine * separator.length)];
            int end = 0;
            for (int i = 0, room = groupsPerLine; i < bytes.length; i += 3, room--) {
                if (room == 0) {
                    for (byte b : separator) out[end++] = b;
                    room = groupsPerLine;
                }
                int bits = (bytes[i] & 255) << 16;
                if (i + 1 < bytes.length) bits |= (bytes[i + 1] & 255) << 8;
                if (i + 2 < bytes.length) bits |= bytes[i + 2] & 255;
                Bytes.putInt(out, end, digits[bits >> 18] | digits[bits >> 12 & 63] << 8 | digits[bits >> 6 & 63] << 16
                        | digits[bits & 63] << 24);
                end += 4;
            }
            Arrays.fill(out, end - missing, end, (byte) '=');
            return padded ? out : Arrays.copyOf(out, end - missing);
        }

        public int encode(byte[] bytes, byte[] out) {
            return copy(encode(bytes), out, "encoding");
        }

        public ByteBuffer encode(ByteBuffer bytes) {
            return ByteBuffer.wrap(encode(drain(bytes)));
        }

        public String encodeToString(byte[] bytes) {
            return new String(encode(bytes), StandardCharsets.ISO_8859_1);
        }

        public OutputStream wrap(OutputStream out) {
            Objects.requireNonNull(out);
            return new OutputStream() {
                private final byte[] group = new byte[3];
                private int filled;
                private long groups;
                private boolean closed;

                public void write(int b) throws IOException {
                    if (closed) throw new IOException("Stream is closed");
                    group[filled++] = (byte) b;
                    if (filled == 3) emit();
                }
                private void emit() throws IOException {
                    if (groups > 0 && groups % groupsPerLine == 0) out.write(separator);
                    out.write(encode(Arrays.copyOf(group, filled)));
                    groups++;
                    filled = 0;
                }
                public void flush() throws IOException {
                    out.flush();
                }
                public void close() throws IOException {
                    if (closed) return;
                    closed = true;
                    if (filled > 0) emit();
                    out.close();
                }
            };
        }
    }

    public static class Decoder {
        static final Decoder STRICT = new Decoder(BASIC, false);
        static final Decoder FOR_URLS = new Decoder(URL, false);
        static final Decoder LENIENT = new Decoder(BASIC, true);
        /** One more than the value of each digit, and zero for other bytes. */
        private final byte[] values = new byte[256];
        private final boolean lenient;

        private Decoder(String alphabet, boolean lenient) {
            for (int i = 0; i < 64; i++) values[alphabet.charAt(i)] = (byte) (i + 1);
            this.lenient = lenient;
        }

        private int value(byte digit) {
            return values[digit & 255] - 1;
        }

        public byte[] decode(byte[] text) {
            if (text.length == 1 && !lenient)
                throw new IllegalArgumentException("Input byte[] should at least have 2 bytes for base64 bytes");
            byte[] out = new byte[text.length - text.length / 4];
            int end = 0;
            int bits = 0;
            int digits = 0;
            int i = 0;
            for (; i + 4 <= text.length; i += 4, end += 3) {
                int group = value(text[i]) << 18 | value(text[i + 1]) << 12 | value(text[i + 2]) << 6
                        | value(text[i + 3]);
                if (group < 0) break;
                Bytes.putShort(out, end, Short.reverseBytes((short) (group >> 8)));
                out[end + 2] = (byte) group;
            }
            for (; i < text.length && text[i] != '='; i++) {
                int value = value(text[i]);
                if (value < 0) {
                    if (lenient) continue;
                    throw new IllegalArgumentException("Illegal base64 character " + Integer.toString(text[i], 16));
                }
                bits = bits << 6 | value;
                if (digits > 0) out[end++] = (byte) (bits >> 6 - 2 * digits);
                digits = (digits + 1) & 3;
            }
            if (i++ < text.length && (digits == 0 || digits == 2 && (i == text.length || text[i++] != '='))) {
                throw new IllegalArgumentException("Input byte array has wrong 4-byte ending unit");
            }
            if (digits == 1) throw new IllegalArgumentException("Last unit does not have enough valid bits");
            for (; i < text.length; i++) {
                if (!lenient || values[text[i] & 255] != 0)
                    throw new IllegalArgumentException("Input byte array has incorrect ending byte at " + i);
            }
            return Arrays.copyOf(out, end);
        }

        public byte[] decode(String text) {
            return decode(text.getBytes(StandardCharsets.ISO_8859_1));
        }

        public int decode(byte[] text, byte[] out) {
            return copy(decode(text), out, "decoding");
        }

        public ByteBuffer decode(ByteBuffer text) {
            return ByteBuffer.wrap(decode(drain(text)));
        }

        public InputStream wrap(InputStream in) {
            Objects.requireNonNull(in);
            return new InputStream() {
                private byte[] group = {};
                private int next;

                public int read() throws IOException {
                    if (next == group.length) refill();
                    return next == group.length ? -1 : group[next++] & 255;
                }
                private void refill() throws IOException {
                    byte[] digits = new byte[4];
                    int count = 0;
                    for (int b; count < 4 && (b = in.read()) >= 0;) {
                        if (!lenient || b == '=' || values[b] != 0) digits[count++] = (byte) b;
                    }
                    try {
                        group = decode(Arrays.copyOf(digits, count));
                        next = 0;
                    } catch (IllegalArgumentException malformed) {
                        throw new IOException(malformed.getMessage());
                    }
                }
                public void close() throws IOException {
                    in.close();
                }
            };
        }
    }
}
