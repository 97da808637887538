import java.math.BigInteger;
import java.util.Base64;
import java.util.Random;

/** The ways in which obfuscated code hands arguments to a decoder. Each method of `Sites` is one case. */
class Decoder {
    static String text(String text) {
        return new StringBuilder(text).reverse().toString();
    }

    /** It overwrites its data, and only reads its key. */
    static String bytes(byte[] data, byte[] key) {
        for (int i = 0; i < data.length; i++) data[i] ^= at(key, i);
        return new String(data);
    }

    static byte at(byte[] key, int index) {
        return key[index % key.length];
    }

    static String numbers(int a, long b, char c, boolean d, double e) {
        return a + " " + b + " " + c + " " + d + " " + e;
    }

    static String nested(String[] words, int[][] order) {
        return words[order[0][0]] + words[order[1][0]];
    }

    static String caller(int depth) {
        StackTraceElement frame = new Throwable().getStackTrace()[depth];
        return frame.getClassName() + "." + frame.getMethodName();
    }

    static String keyed(String key) {
        return key;
    }

    static Object[] hoard;

    static String moody(int mood) {
        System.out.println("noise");
        while (mood == 0) {}
        if (mood == 1) throw new IllegalStateException("no");
        if (mood == 2) System.exit(3);
        while (mood == 5) hoard = new Object[] {hoard};
        return mood == 3 ? null : "fine";
    }

    static final Decoder SHARED = new Decoder("shared ");
    final String prefix;

    Decoder(String prefix) {
        this.prefix = prefix;
    }

    String instance(String text) {
        return prefix + text;
    }
}

class Heir extends Decoder {
    Heir() {
        super("heir ");
    }
}

class Fields {
    static final byte[] KEY = {1};
    static final byte[] DATA = {'a' ^ 1, 'b' ^ 1};
    static final byte[] PATCHED = {0};
    static String neverWritten = "tnatsnoc";
    static String written = "tsrif";
    static String setUp;
    static int[] table;

    static {
        initialize();
    }

    static void initialize() {
        setUp = Decoder.text("set up");
        fillTable();
    }

    static void fillTable() {
        table = new int[4];
        for (int i = 0; i < table.length; i++) table[i] = i * i;
    }

    static String cache;

    static String getCached() {
        if (cache == null) cache = "dehcac";
        return cache;
    }

    static String getWritten() {
        return written;
    }

    static void write() {
        written = "dnoces";
        PATCHED[0] = 1;
    }
}

/** Its initializer fails, as one does that needs Android. */
class Stranded {
    static final byte[] KEY = {2};
    static final String NAME = device();

    static native String device();

    static void field() {
        Decoder.bytes(new byte[] {'s' ^ 2}, KEY);
    }
}

class Sites {
    static byte[] leaked;

    static void agreeingPaths(boolean choice) {
        String text;
        if (choice) {
            Thread.yield();
            text = "emas";
        } else {
            text = "emas";
        }
        Decoder.text(text);
    }

    static void differingPaths(boolean choice) {
        Decoder.text(choice ? "eno" : "owt");
    }

    static void parameter(String text) {
        Decoder.text(text);
    }

    static void chained() {
        Decoder.text(Decoder.text("twice"));
    }

    static void inherited() {
        Heir.text("rieh");
    }

    static void library() {
        Decoder.text(new String(Base64.getDecoder().decode("NDZlc2Fi")) + new BigInteger("ff", 16));
    }

    static void builder(boolean choice) {
        StringBuilder builder = new StringBuilder("a");
        if (choice) {
            Decoder.text(builder.append('b').toString());
        } else {
            Decoder.text(builder.append('c').toString());
        }
        Decoder.text(builder.toString());
    }

    static void chance() {
        Decoder.text(Long.toString(System.nanoTime()));
        Decoder.text(Integer.toString(new Random().nextInt()));
        Decoder.text(Integer.toString(new Random(42).nextInt(1000)));
    }

    static void fields() {
        Decoder.text(Fields.neverWritten);
        Decoder.text(Fields.written);
        Decoder.text(Fields.setUp);
    }

    static void getters() {
        Decoder.text(Fields.getCached());
        Decoder.text(Fields.getWritten());
    }

    static void sharedKey(int count) {
        byte[] key = {1, 2};
        if (count > 1) Decoder.bytes(new byte[] {'i' ^ 1, 'f' ^ 2}, key);
        for (int i = 0; i < count; i++) Decoder.bytes(new byte[] {'d' ^ 1, 'o' ^ 2}, key);
        Decoder.bytes(new byte[] {'o' ^ 1, 'k' ^ 2}, key);
    }

    static void overwritten() {
        byte[] data = {'a'};
        Decoder.bytes(data, new byte[] {3});
        Decoder.bytes(data, new byte[] {1});
        data[0]++;
        Decoder.bytes(data, new byte[] {0});
    }

    static void overwrittenInLoop(int count) {
        byte[] data = {'a'};
        for (int i = 0; i < count; i++) Decoder.bytes(data, new byte[] {3});
    }

    static void scramble(byte[] data) {
        data[0] = 'z';
    }

    static void changedByCallee() {
        byte[] data = {'a'};
        scramble(data);
        Decoder.bytes(data, new byte[] {0});
    }

    static void changedByUnknown(byte value, int index) {
        byte[] data = {'a', 'b'};
        data[index] = value;
        Decoder.bytes(data, new byte[] {0});
    }

    static void changedThroughAlias(boolean choice) {
        byte[] first = {'a'}, second = {'b'};
        (choice ? first : second)[0] = 'c';
        Decoder.bytes(first, new byte[] {0});
    }

    static void scrambleLeaked() {
        leaked[0] = 'z';
    }

    static void changedThroughField() {
        byte[] data = {'a'};
        leaked = data;
        scrambleLeaked();
        Decoder.bytes(data, new byte[] {0});
    }

    static void copied() {
        byte[] data = new byte[2];
        System.arraycopy("xyz".getBytes(), 1, data, 0, 2);
        Decoder.bytes(data.clone(), Fields.KEY);
        Decoder.bytes(data, new byte[] {0});
    }

    static void staticArrays() {
        Decoder.bytes(Fields.DATA, Fields.KEY);
        Decoder.bytes(new byte[] {'a'}, Fields.PATCHED);
    }

    static void staticArrayAgain() {
        Decoder.bytes(Fields.DATA, Fields.KEY);
    }

    static void computed() {
        int nine = Fields.table[3];
        Decoder.numbers(-nine >>> 28, (long) nine << 40, (char) ('a' + nine), true, nine / 2.0);
    }

    static void nested() {
        int[][] order = {{0}, {0}};
        order[0][0] = 1;
        Decoder.nested(new String[] {"a", "b"}, order);
    }

    static String keyed(Object context) {
        return Decoder.keyed(context.toString() + System.nanoTime());
    }

    static void caller() {
        Decoder.caller(1);
    }

    static void moods() {
        Decoder.moody(0);
        Decoder.moody(1);
        Decoder.moody(2);
        Decoder.moody(5);
        Decoder.moody(3);
        Decoder.moody(4);
    }

    static void receivers(Decoder unknown) {
        Decoder.SHARED.instance("a");
        new Heir().instance("b");
        unknown.instance("c");
    }
}
