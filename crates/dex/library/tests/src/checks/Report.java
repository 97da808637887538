package checks;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.concurrent.Callable;

/** Prints values, or what was thrown in their place. */
final class Report {
    interface Action {
        void run() throws Exception;
    }

    private Report() {}

    static void show(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void attempt(Callable<?> body) {
        try {
            show(body.call());
        } catch (Exception thrown) {
            show(thrown);
        }
    }

    /** For failures whose message is not part of the behaviour. */
    static void refused(Action body) {
        try {
            body.run();
            show("accepted");
        } catch (Exception thrown) {
            show(thrown.getClass().getName());
        }
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    /** Spells out all but printable ASCII, so that lone surrogates and line ends can be told apart. */
    static String escaped(Object value) {
        StringBuilder text = new StringBuilder();
        for (char c : String.valueOf(value).toCharArray()) {
            text.append(c >= ' ' && c < 0x7f ? c : "<" + Integer.toHexString(c) + ">");
        }
        return text.toString();
    }

    /** Bytes that are the same on every run, and repeat enough to compress. */
    static byte[] sample(int length) {
        Random random = new Random(length);
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = i > 40 && random.nextInt(9) > 0 ? bytes[i - 33 - i / 1000 % 7] : (byte) random.nextInt(200);
        }
        return bytes;
    }
}
