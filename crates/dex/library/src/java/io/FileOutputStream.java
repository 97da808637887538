package java.io;

import static seaglass.HostFiles.APPEND;
import static seaglass.HostFiles.CREATE;
import static seaglass.HostFiles.TRUNCATE;
import static seaglass.HostFiles.WRITE;

import java.nio.channels.FileChannel;
import seaglass.HostChannel;
import seaglass.OpenFile;

/** Writes a file. */
public class FileOutputStream extends OutputStream {
    private final FileDescriptor descriptor;
    private final OutputStream target;

    public FileOutputStream(String path) throws FileNotFoundException { this(path, false); }
    public FileOutputStream(String path, boolean append) throws FileNotFoundException { this(new File(path), append); }
    public FileOutputStream(File file) throws FileNotFoundException { this(file, false); }

    public FileOutputStream(File file, boolean append) throws FileNotFoundException {
        this(new FileDescriptor(OpenFile.open(file, WRITE | CREATE | (append ? APPEND : TRUNCATE))));
    }

    public FileOutputStream(FileDescriptor descriptor) {
        this.descriptor = descriptor;
        target = descriptor.output();
    }

    public final FileDescriptor getFD() throws IOException { return descriptor; }
    public FileChannel getChannel() { return new HostChannel(descriptor.file()); }
    @Override public void write(int b) throws IOException { target.write(b); }
    @Override public void write(byte[] bytes) throws IOException { target.write(bytes); }

    @Override public void write(byte[] bytes, int offset, int length) throws IOException {
        target.write(bytes, offset, length);
    }

    @Override public void close() throws IOException { target.close(); }
}
