package java.io;

import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import seaglass.FilePath;
import seaglass.HostFiles;

/** A path, and operations on the file there. Outside the granted directories no file exists, and none can be made. */
public class File implements Serializable, Comparable<File> {
    public static final char separatorChar = '/';
    public static final String separator = "/";
    public static final char pathSeparatorChar = ':';
    public static final String pathSeparator = ":";

    private final String path;

    public File(String path) { this.path = FilePath.tidy(path); }

    public File(String parent, String child) {
        this(parent == null ? child : parent + "/" + Objects.requireNonNull(child));
    }

    public File(File parent, String child) { this(parent == null ? null : parent.path, child); }
    public File(URI uri) { this(FilePath.pathOf(uri)); }

    public String getPath() { return path; }
    public String getName() { return path.substring(path.lastIndexOf('/') + 1); }
    public File getParentFile() { return getParent() == null ? null : new File(getParent()); }
    public boolean isAbsolute() { return path.startsWith("/"); }
    public String getAbsolutePath() { return isAbsolute() ? path : "/" + path; }
    public File getAbsoluteFile() { return new File(getAbsolutePath()); }
    public String getCanonicalPath() throws IOException { return toPath().toAbsolutePath().normalize().toString(); }
    public File getCanonicalFile() throws IOException { return new File(getCanonicalPath()); }
    public Path toPath() { return new FilePath(path); }
    public URI toURI() { return FilePath.uriOf(getAbsolutePath(), isDirectory()); }
    @Deprecated public URL toURL() throws MalformedURLException { return toURI().toURL(); }

    public String getParent() {
        int slash = path.lastIndexOf('/');
        return slash < 0 || path.length() == 1 ? null : path.substring(0, Math.max(slash, 1));
    }

    private long status(int field) {
        long[] status = path.isEmpty() ? null : HostFiles.status(path, true);
        return status == null ? 0 : status[field];
    }

    public boolean exists() { return !path.isEmpty() && HostFiles.status(path, true) != null; }
    public boolean isFile() { return status(HostFiles.KIND) == HostFiles.REGULAR; }
    public boolean isDirectory() { return status(HostFiles.KIND) == HostFiles.DIRECTORY; }
    public boolean isHidden() { return getName().startsWith("."); }
    public boolean canRead() { return exists(); }
    public boolean canWrite() { return status(HostFiles.WRITABLE) != 0; }
    public boolean canExecute() { return (status(HostFiles.MODE) & 0111) != 0; }
    public long length() { return status(HostFiles.SIZE); }
    public long lastModified() { return status(HostFiles.MODIFIED); }
    public boolean delete() { return HostFiles.remove(path) == 0; }
    public void deleteOnExit() { Doomed.add(this); }
    public boolean mkdir() { return HostFiles.makeDirectory(path) == 0; }
    public boolean renameTo(File target) { return HostFiles.rename(path, target.path) == 0; }

    public boolean setReadOnly() { return permit(0222, false, false); }
    public boolean setReadable(boolean allowed) { return setReadable(allowed, true); }
    public boolean setReadable(boolean allowed, boolean ownerOnly) { return permit(0444, allowed, ownerOnly); }
    public boolean setWritable(boolean allowed) { return setWritable(allowed, true); }
    public boolean setWritable(boolean allowed, boolean ownerOnly) { return permit(0222, allowed, ownerOnly); }
    public boolean setExecutable(boolean allowed) { return setExecutable(allowed, true); }
    public boolean setExecutable(boolean allowed, boolean ownerOnly) { return permit(0111, allowed, ownerOnly); }

    private boolean permit(int bits, boolean allowed, boolean ownerOnly) {
        int mode = (int) status(HostFiles.MODE);
        if (ownerOnly) bits &= 0700;
        return exists() && HostFiles.setMode(path, allowed ? mode | bits : mode & ~bits) == 0;
    }

    public boolean setLastModified(long time) {
        if (time < 0) throw new IllegalArgumentException("Negative time");
        return HostFiles.setModified(path, time) == 0;
    }

    public boolean mkdirs() {
        for (int slash = path.indexOf('/', 1); slash > 0; slash = path.indexOf('/', slash + 1)) {
            HostFiles.makeDirectory(path.substring(0, slash));
        }
        return mkdir();
    }

    public boolean createNewFile() throws IOException {
        int result = HostFiles.open(path, HostFiles.WRITE | HostFiles.CREATE_NEW);
        if (result >= 0) HostFiles.close(result);
        else if (result != HostFiles.EXISTS) throw new IOException(HostFiles.describe(result));
        return result >= 0;
    }

    public static File createTempFile(String prefix, String suffix) throws IOException {
        return createTempFile(prefix, suffix, null);
    }

    public static File createTempFile(String prefix, String suffix, File directory) throws IOException {
        if (prefix.length() < 3) {
            throw new IllegalArgumentException("Prefix string \"" + prefix + "\" too short: length must be at least 3");
        }
        return Files.createTempFile(directory == null ? FilePath.temporary() : directory.toPath(), prefix, suffix)
                .toFile();
    }

    public static File[] listRoots() { return new File[] {new File("/")}; }
    public String[] list() { return HostFiles.list(path); }
    public File[] listFiles() { return listFiles((FileFilter) null); }

    public File[] listFiles(FilenameFilter filter) {
        return listFiles(file -> filter == null || filter.accept(this, file.getName()));
    }

    public String[] list(FilenameFilter filter) {
        File[] files = listFiles(filter);
        return files == null ? null : Arrays.stream(files).map(File::getName).toArray(String[]::new);
    }

    public File[] listFiles(FileFilter filter) {
        String[] names = list();
        if (names == null) return null;
        List<File> files = new ArrayList<>();
        for (String name : names) {
            File file = new File(this, name);
            if (filter == null || filter.accept(file)) files.add(file);
        }
        return files.toArray(new File[0]);
    }

    @Override public int compareTo(File other) { return path.compareTo(other.path); }
    @Override public boolean equals(Object other) { return other instanceof File that && path.equals(that.path); }
    @Override public int hashCode() { return path.hashCode() ^ 1234321; }
    @Override public String toString() { return path; }

    /** The files to delete at exit, the latest first. */
    static final class Doomed {
        private static final ArrayDeque<File> FILES = new ArrayDeque<>();

        static {
            Runtime.getRuntime().addShutdownHook(new Thread(Doomed::deleteAll));
        }

        static synchronized void add(File file) { FILES.push(file); }
        static synchronized void deleteAll() { FILES.forEach(File::delete); }
    }
}
