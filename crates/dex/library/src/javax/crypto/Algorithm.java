package javax.crypto;

import java.util.Locale;
import javax.crypto.spec.SecretKeySpec;

/** The ciphers, with their sizes in bytes. The block ciphers are numbered as the host numbers them. */
enum Algorithm {
    AES(16, 16), DES(8, 8), DESede(8, 24), Blowfish(8, 16), RC4(0, 16), RSA(0, 0);

    final int blockSize;
    final int keySize;

    Algorithm(int blockSize, int keySize) {
        this.blockSize = blockSize;
        this.keySize = keySize;
    }

    /** Null if there is none. */
    static Algorithm named(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "AES", "RIJNDAEL", "AES_128", "AES_192", "AES_256" -> AES;
            case "DES" -> DES;
            case "DESEDE", "TRIPLEDES" -> DESede;
            case "BLOWFISH" -> Blowfish;
            case "RC4", "ARC4", "ARCFOUR" -> RC4;
            case "RSA" -> RSA;
            default -> null;
        };
    }

    boolean hasParity() { return this == DES || this == DESede; }

    boolean accepts(int length) {
        if (this == AES) return length == 16 || length == 24 || length == 32;
        return hasParity() ? length == keySize : length > 0 && length <= (this == RC4 ? 256 : 56);
    }

    SecretKey key(byte[] bytes) {
        for (int i = 0; hasParity() && i < bytes.length; i++) bytes[i] ^= ~Integer.bitCount(bytes[i] & 0xff) & 1;
        return new SecretKeySpec(bytes, name());
    }
}
