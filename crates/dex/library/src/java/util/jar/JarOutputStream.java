package java.util.jar;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a jar. */
public class JarOutputStream extends ZipOutputStream {
    /** The empty field of extra data by which tools know a jar's first entry. */
    private static final byte[] MARK = {(byte) 0xfe, (byte) 0xca, 0, 0};

    private boolean marked;

    public JarOutputStream(OutputStream out) throws IOException { super(out); }

    public JarOutputStream(OutputStream out, Manifest manifest) throws IOException {
        super(out);
        putNextEntry(new ZipEntry(JarFile.MANIFEST_NAME));
        manifest.write(new BufferedOutputStream(this));
        closeEntry();
    }

    @Override public void putNextEntry(ZipEntry entry) throws IOException {
        if (!marked && entry.getExtra() == null) entry.setExtra(MARK.clone());
        marked = true;
        super.putNextEntry(entry);
    }
}
