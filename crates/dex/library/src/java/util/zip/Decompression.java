package java.util.zip;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;

/**
 * One bare DEFLATE stream on its way through the host's decompressor, which keeps its state outside the heap. That is
 * freed when the stream ends or fails, when its inflater is reset or ended, or after its inflater has died.
 */
final class Decompression extends PhantomReference<Inflater> {
    static final int GOING = 0, ENDED = 1, MALFORMED = 2;

    private static final ReferenceQueue<Inflater> ABANDONED = new ReferenceQueue<>();

    private final int[] spans = new int[4];
    private int number;

    private Decompression(Inflater owner, int number) {
        super(owner, ABANDONED);
        this.number = number;
    }

    static Decompression start(Inflater owner) {
        int number = reclaimAndOpen();
        if (number < 0) {
            System.gc();
            number = reclaimAndOpen();
        }
        if (number < 0) throw new OutOfMemoryError("too many inflaters are in the middle of a stream");
        return new Decompression(owner, number);
    }

    private static int reclaimAndOpen() {
        for (Object dead; (dead = ABANDONED.poll()) != null; ) ((Decompression) dead).end();
        return open();
    }

    /** Gives one of the three states, and leaves what it used in {@link #read} and {@link #written}. */
    int run(byte[] input, int from, int available, byte[] output, int to, int room) {
        spans[0] = from;
        spans[1] = available;
        spans[2] = to;
        spans[3] = room;
        return step(number, input, output, spans);
    }

    int read() { return spans[1]; }
    int written() { return spans[3]; }

    /** Makes bytes available to matches, by passing them through as a stored block whose output is dropped. */
    void preset(byte[] bytes, int offset, int length) {
        int kept = Math.min(length, Deflate.WINDOW);
        ByteBuffer block = DeflaterOutputStream.fields(5 + kept).put((byte) Deflate.STORED).putChar((char) kept)
                .putChar((char) ~kept);
        byte[] input = block.put(bytes, offset + length - kept, kept).array();
        byte[] dropped = new byte[kept + 1];
        for (int at = 0;
                run(input, at, input.length - at, dropped, 0, dropped.length) == GOING && read() + written() > 0; ) {
            at += read();
        }
    }

    synchronized void end() {
        clear();
        if (number >= 0) close(number);
        number = -1;
    }

    /** Negative if too many are open. */
    private static native int open();
    private static native void close(int number);
    private static native int step(int number, byte[] input, byte[] output, int[] spans);
}
