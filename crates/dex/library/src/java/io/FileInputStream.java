package java.io;

import java.nio.channels.FileChannel;
import seaglass.HostChannel;
import seaglass.HostFiles;
import seaglass.OpenFile;

/** Reads a file. */
public class FileInputStream extends InputStream {
    private final FileDescriptor descriptor;
    private final InputStream source;

    public FileInputStream(String path) throws FileNotFoundException { this(new File(path)); }

    public FileInputStream(File file) throws FileNotFoundException {
        this(new FileDescriptor(OpenFile.open(file, HostFiles.READ)));
    }

    public FileInputStream(FileDescriptor descriptor) {
        this.descriptor = descriptor;
        source = descriptor.input();
    }

    public final FileDescriptor getFD() throws IOException { return descriptor; }
    public FileChannel getChannel() { return new HostChannel(descriptor.file()); }
    @Override public int read() throws IOException { return source.read(); }
    @Override public int read(byte[] bytes) throws IOException { return source.read(bytes); }

    @Override public int read(byte[] bytes, int offset, int length) throws IOException {
        return source.read(bytes, offset, length);
    }

    @Override public long skip(long count) throws IOException { return source.skip(count); }
    @Override public int available() throws IOException { return source.available(); }
    @Override public void close() throws IOException { source.close(); }
}
