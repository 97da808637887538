package checks;

import static checks.Report.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Buffers and charsets. */
public final class BufferChecks {
    public static void main(String[] args) throws Exception {
        ByteBuffer buffer = ByteBuffer.allocate(20).putInt(1).order(ByteOrder.LITTLE_ENDIAN).putLong(-2).putChar('a')
                .putFloat(0.5f).flip();
        show(buffer, hex(buffer.array()), buffer.getInt(), buffer.slice().asIntBuffer().get(1), buffer.hashCode(),
                buffer.compact(), buffer.position(1).get());
        refused(() -> buffer.asReadOnlyBuffer().put((byte) 1));
        refused(() -> buffer.limit(3).getLong());
        refused(buffer::reset);
        show(CharBuffer.wrap("abcd", 1, 3).subSequence(1, 2),
                IntBuffer.wrap(new int[] {1, 2}).compareTo(IntBuffer.wrap(new int[] {1, 3})));
        String text = "a\u00e9\u0416\u4e2d\ud83d\ude00\ud800";
        for (String name
                : "utf8 latin1 ASCII UTF-16 UTF-16LE UTF-32 Cp1252 windows-1251 KOI8-R ISO-8859-5 IBM437 GBK GB18030 SJIS EUC-KR".split(" ")) {
            byte[] encoded = text.getBytes(name);
            show(Charset.forName(name), hex(encoded), escaped(new String(encoded, name)),
                    Charset.forName(name).newEncoder().canEncode('\u4e2d'));
        }
        for (String malformed : "c080 e282 eda080 f4908080 e228a1 f09f98 81".split(" ")) {
            byte[] bytes = HexFormat.of().parseHex(malformed);
            show(escaped(new String(bytes, StandardCharsets.UTF_8)), escaped(new String(bytes, "windows-1252")));
            attempt(() -> StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)));
        }
        CharsetDecoder decoder = Charset.forName("GBK").newDecoder();
        ByteBuffer in = ByteBuffer.wrap("\u4e2d\u6587".getBytes("GBK")).limit(3);
        CharBuffer out = CharBuffer.allocate(2);
        show(decoder.decode(in, out, false), in.position(), decoder.decode(in.limit(4), out, true),
                escaped(out.flip()));
        attempt(() -> Charset.forName("nothing"));
        attempt(() -> "".getBytes("no thing"));
    }
}
