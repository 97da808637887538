package javax.crypto;

import seaglass.Crypto;

/** A cipher in one mode, with its key, on its way through one message. */
abstract class Engine {
    final Algorithm algorithm;
    final byte[] key;
    final boolean decrypting;

    Engine(Algorithm algorithm, byte[] key, boolean decrypting) {
        this.algorithm = algorithm;
        this.key = key;
        this.decrypting = decrypting;
    }

    /** Transforms bytes in place; whole blocks, for the modes that need them. */
    abstract void process(byte[] data);

    final void encrypt(byte[] blocks) { Crypto.transform(algorithm.ordinal(), key, blocks, 0, blocks.length); }

    /** ECB, or with an initialization vector CBC. */
    static final class Blocks extends Engine {
        private final byte[] previous;

        Blocks(Algorithm algorithm, byte[] key, boolean decrypting, byte[] iv) {
            super(algorithm, key, decrypting);
            previous = iv;
        }

        @Override void process(byte[] data) {
            byte[] chain = previous == null ? null : Cipher.join(previous, data, 0, data.length);
            if (chain == null || decrypting) {
                Crypto.transform(algorithm.ordinal() | (decrypting ? Crypto.DECRYPT : 0), key, data, 0, data.length);
                if (chain == null) return;
                for (int i = 0; i < data.length; i++) data[i] ^= chain[i];
            } else {
                Crypto.transform(algorithm.ordinal() | Crypto.CHAIN, key, chain, 0, chain.length);
                System.arraycopy(chain, previous.length, data, 0, data.length);
            }
            System.arraycopy(chain, data.length, previous, 0, previous.length);
        }
    }

    /** CTR, counting in the last {@code width} bytes of the block. */
    static final class Counter extends Engine {
        private final byte[] counter;
        private final int width;
        private byte[] stream = new byte[0];
        private int used;

        Counter(Algorithm algorithm, byte[] key, byte[] start, int width) {
            super(algorithm, key, false);
            counter = start;
            this.width = width;
        }

        @Override void process(byte[] data) {
            for (int i = 0; i < data.length; i++) {
                if (used == stream.length) generate(Math.min(data.length - i, 4096) / counter.length + 1);
                data[i] ^= stream[used++];
            }
        }

        private void generate(int blocks) {
            stream = new byte[blocks * counter.length];
            used = 0;
            for (int at = 0; at < stream.length; at += counter.length) {
                System.arraycopy(counter, 0, stream, at, counter.length);
                int digit = counter.length - 1;
                while (++counter[digit] == 0 && digit > counter.length - width) digit--;
            }
            encrypt(stream);
        }
    }

    /** CFB and OFB, which feed back {@code width} bytes at a time. */
    static final class Feedback extends Engine {
        private final byte[] register;
        private final int width;
        private final boolean ofOutput;
        private byte[] stream;
        private int used;

        Feedback(Algorithm algorithm, byte[] key, boolean decrypting, byte[] iv, int width, boolean ofOutput) {
            super(algorithm, key, decrypting);
            register = iv;
            this.width = used = width;
            this.ofOutput = ofOutput;
        }

        @Override void process(byte[] data) {
            for (int i = 0; i < data.length; i++, used++) {
                if (used == width) {
                    encrypt(stream = register.clone());
                    System.arraycopy(register, width, register, 0, register.length - width);
                    used = 0;
                }
                byte input = data[i];
                data[i] ^= stream[used];
                register[register.length - width + used] = ofOutput ? stream[used] : decrypting ? input : data[i];
            }
        }
    }

    static final class Rc4 extends Engine {
        private final int[] table = new int[256];
        private int i;
        private int j;

        Rc4(byte[] key) {
            super(Algorithm.RC4, key, false);
            for (int k = 0; k < 256; k++) table[k] = k;
            for (int k = 0, other = 0; k < 256; k++) swap(k, other = other + table[k] + key[k % key.length] & 0xff);
        }

        /** Gives the sum of the two entries. */
        private int swap(int a, int b) {
            int first = table[a];
            table[a] = table[b];
            table[b] = first;
            return first + table[a] & 0xff;
        }

        @Override void process(byte[] data) {
            for (int at = 0; at < data.length; at++) {
                i = i + 1 & 0xff;
                j = j + table[i] & 0xff;
                data[at] ^= table[swap(i, j)];
            }
        }
    }
}
