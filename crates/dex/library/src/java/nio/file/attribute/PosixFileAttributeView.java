package java.nio.file.attribute;

import java.io.IOException;
import java.util.Set;

/** Access to what POSIX knows of a file. */
public interface PosixFileAttributeView extends BasicFileAttributeView {
    @Override PosixFileAttributes readAttributes() throws IOException;
    void setPermissions(Set<PosixFilePermission> permissions) throws IOException;
    void setGroup(GroupPrincipal group) throws IOException;
}
