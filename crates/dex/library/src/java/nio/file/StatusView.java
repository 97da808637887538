package java.nio.file;

import java.io.IOException;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;

/** Reads and sets a file's time of change and its permissions. */
final class StatusView implements PosixFileAttributeView {
    private final String name;
    private final Path path;
    private final LinkOption[] options;

    StatusView(String name, Path path, LinkOption[] options) {
        this.name = name;
        this.path = path;
        this.options = options;
    }

    @Override public String name() { return name; }
    @Override public PosixFileAttributes readAttributes() throws IOException { return new FileStatus(path, options); }

    @Override public void setPermissions(Set<PosixFilePermission> permissions) throws IOException {
        Files.setPosixFilePermissions(path, permissions);
    }

    @Override public void setGroup(GroupPrincipal group) throws IOException {
        throw new AccessDeniedException(path.toString());
    }

    @Override public void setTimes(FileTime modified, FileTime accessed, FileTime created) throws IOException {
        if (modified != null) Files.setLastModifiedTime(path, modified);
    }
}
