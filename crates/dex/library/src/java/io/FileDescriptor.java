package java.io;

import seaglass.Machine;
import seaglass.OpenFile;
import seaglass.StandardInput;
import seaglass.StandardOutput;

/** An open file or a standard stream. */
public final class FileDescriptor {
    public static final FileDescriptor in = new FileDescriptor(null, 0);
    public static final FileDescriptor out = new FileDescriptor(null, Machine.OUTPUT);
    public static final FileDescriptor err = new FileDescriptor(null, Machine.ERROR);

    private static final int NOT_STANDARD = -1;

    private final OpenFile file;
    private final int standard;

    public FileDescriptor() { this(new OpenFile(-1, 0)); }
    FileDescriptor(OpenFile file) { this(file, NOT_STANDARD); }

    private FileDescriptor(OpenFile file, int standard) {
        this.file = file;
        this.standard = standard;
    }

    public boolean valid() { return file == null || file.isOpen(); }
    InputStream input() { return this == in ? new StandardInput() : file().input(); }
    OutputStream output() { return standard > 0 ? new StandardOutput(standard) : file().output(); }

    OpenFile file() {
        if (file == null) throw new UnsupportedOperationException("a standard stream is not a file");
        return file;
    }

    public void sync() throws SyncFailedException {
        try {
            if (file != null) file.sync();
        } catch (IOException e) {
            throw new SyncFailedException("sync failed");
        }
    }
}
