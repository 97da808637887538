package java.nio.file.attribute;

import java.io.IOException;

/** Access to what DOS knows of a file. The guest's file system has no such view. */
public interface DosFileAttributeView extends BasicFileAttributeView {
    @Override DosFileAttributes readAttributes() throws IOException;
    void setReadOnly(boolean value) throws IOException;
    void setHidden(boolean value) throws IOException;
    void setArchive(boolean value) throws IOException;
    void setSystem(boolean value) throws IOException;
}
