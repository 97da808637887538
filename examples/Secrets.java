package example;

/** Hides its strings as an obfuscator would. */
public class Secrets {
    private static final byte[] KEY = {0x13, 0x07, 0x1c};

    static String decode(String text) {
        char[] letters = text.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            letters[i] ^= KEY[i % KEY.length];
        }
        return new String(letters);
    }

    static String server() {
        return decode("{shct&<(ykfqcky=ds~(}cn");
    }

    static String reveal(String text) {
        return decode(text);
    }

    /** Only a device has this. */
    static native String deviceName();

    static String greeting() {
        return decode("[bp\u007fh03") + deviceName();
    }

    public static void main(String[] arguments) {
        System.out.println(decode("Phr}b\u007fgnrt'h|'") + server());
    }
}
