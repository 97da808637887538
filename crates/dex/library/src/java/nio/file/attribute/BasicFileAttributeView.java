package java.nio.file.attribute;

import java.io.IOException;

/** Access to what every file system knows of a file. */
public interface BasicFileAttributeView extends FileAttributeView {
    BasicFileAttributes readAttributes() throws IOException;
    void setTimes(FileTime modified, FileTime accessed, FileTime created) throws IOException;
}
