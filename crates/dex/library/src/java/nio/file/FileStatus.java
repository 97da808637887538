package java.nio.file;

import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.UserPrincipal;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import seaglass.HostFiles;

/** What the host says of a file. Only the time of change is kept, and stands for the other times. */
final class FileStatus implements PosixFileAttributes {
    private final long[] status;

    FileStatus(Path path, LinkOption... options) throws IOException {
        status = HostFiles.status(path.toString(), options.length == 0);
        if (status == null) throw new NoSuchFileException(path.toString());
    }

    @Override public FileTime lastModifiedTime() { return FileTime.fromMillis(status[HostFiles.MODIFIED]); }
    @Override public FileTime lastAccessTime() { return lastModifiedTime(); }
    @Override public FileTime creationTime() { return lastModifiedTime(); }
    @Override public boolean isRegularFile() { return status[HostFiles.KIND] == HostFiles.REGULAR; }
    @Override public boolean isDirectory() { return status[HostFiles.KIND] == HostFiles.DIRECTORY; }
    @Override public boolean isSymbolicLink() { return status[HostFiles.KIND] == HostFiles.LINK; }
    @Override public boolean isOther() { return status[HostFiles.KIND] == 0; }
    @Override public long size() { return status[HostFiles.SIZE]; }
    @Override public Object fileKey() { return List.of(status[HostFiles.DEVICE], status[HostFiles.INODE]); }
    @Override public UserPrincipal owner() { return group(); }

    @Override public GroupPrincipal group() {
        throw new UnsupportedOperationException("the owners of files are hidden from a guest");
    }

    static int bit(PosixFilePermission permission) { return 0400 >> permission.ordinal(); }

    @Override public Set<PosixFilePermission> permissions() {
        Set<PosixFilePermission> permissions = EnumSet.allOf(PosixFilePermission.class);
        permissions.removeIf(each -> (status[HostFiles.MODE] & bit(each)) == 0);
        return permissions;
    }

    /** The attributes in a list such as {@code basic:size,fileKey}. */
    Map<String, Object> named(String list) {
        if (list.contains(":") && !list.startsWith("basic:")) {
            throw new UnsupportedOperationException("View '" + list.split(":")[0] + "' not available");
        }
        Map<String, Object> all =
                new HashMap<>(Map.of("lastModifiedTime", lastModifiedTime(), "lastAccessTime", lastAccessTime(),
            "creationTime", creationTime(), "isRegularFile", isRegularFile(), "isDirectory", isDirectory(),
            "isSymbolicLink", isSymbolicLink(), "isOther", isOther(), "size", size(), "fileKey", fileKey()));
        List<String> names = List.of(list.substring(list.indexOf(':') + 1).split(","));
        for (String name : names) {
            if (!name.equals("*") && !all.containsKey(name)) {
                throw new IllegalArgumentException("'" + name + "' not recognized");
            }
        }
        if (!names.contains("*")) all.keySet().retainAll(names);
        return all;
    }
}
