package java.nio.channels;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.util.Objects;
import seaglass.ByteStreams;
import seaglass.Crypto;

/** Streams as channels, and channels as streams. */
public final class Channels {
    private static final int CHUNK = 8192;

    private Channels() {}

    public static Reader newReader(ReadableByteChannel channel, CharsetDecoder decoder, int capacity) {
        return new InputStreamReader(newInputStream(channel), decoder.reset());
    }

    public static Reader newReader(ReadableByteChannel channel, Charset charset) {
        return newReader(channel, charset.newDecoder(), -1);
    }

    public static Reader newReader(ReadableByteChannel channel, String charset) {
        return newReader(channel, Charset.forName(charset));
    }

    public static Writer newWriter(WritableByteChannel channel, CharsetEncoder encoder, int capacity) {
        return new OutputStreamWriter(newOutputStream(channel), encoder.reset());
    }

    public static Writer newWriter(WritableByteChannel channel, Charset charset) {
        return newWriter(channel, charset.newEncoder(), -1);
    }

    public static Writer newWriter(WritableByteChannel channel, String charset) {
        return newWriter(channel, Charset.forName(charset));
    }

    public static InputStream newInputStream(ReadableByteChannel channel) {
        return new InputStream() {
            @Override public int read() throws IOException { return ByteStreams.readOne(this); }

            @Override public int read(byte[] bytes, int offset, int length) throws IOException {
                return length == 0 ? 0 : channel.read(ByteBuffer.wrap(bytes, offset, length));
            }

            @Override public void close() throws IOException { channel.close(); }
        };
    }

    public static OutputStream newOutputStream(WritableByteChannel channel) {
        return new OutputStream() {
            @Override public void write(int b) throws IOException { write(new byte[] {(byte) b}); }
            @Override public void close() throws IOException { channel.close(); }

            @Override public void write(byte[] bytes, int offset, int length) throws IOException {
                for (ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length); buffer.hasRemaining(); ) {
                    channel.write(buffer);
                }
            }
        };
    }

    public static ReadableByteChannel newChannel(InputStream in) {
        class Reading extends OverStream implements ReadableByteChannel {
            Reading() { super(in); }

            @Override public int read(ByteBuffer target) throws IOException {
                checkOpen();
                int start = target.position();
                for (byte[] chunk = new byte[Math.min(target.remaining(), CHUNK)]; target.hasRemaining(); ) {
                    int count = in.read(chunk, 0, Math.min(target.remaining(), CHUNK));
                    if (count < 0 && target.position() == start) return -1;
                    if (count > 0) target.put(chunk, 0, count);
                    if (count < 0 || in.available() <= 0) break;
                }
                return target.position() - start;
            }
        }
        return new Reading();
    }

    public static WritableByteChannel newChannel(OutputStream out) {
        class Writing extends OverStream implements WritableByteChannel {
            Writing() { super(out); }

            @Override public int write(ByteBuffer source) throws IOException {
                checkOpen();
                byte[] bytes = Crypto.drain(source);
                out.write(bytes);
                return bytes.length;
            }
        }
        return new Writing();
    }

    private static class OverStream implements Channel {
        private Closeable stream;

        OverStream(Closeable stream) { this.stream = Objects.requireNonNull(stream); }

        void checkOpen() throws IOException { if (!isOpen()) throw new ClosedChannelException(); }
        @Override public boolean isOpen() { return stream != null; }

        @Override public void close() throws IOException {
            try (Closeable closing = stream) {
                stream = null;
            }
        }
    }
}
