package java.util.jar;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Reads a jar in order, after the manifest at its start. Signatures are not checked. */
public class JarInputStream extends ZipInputStream {
    private Manifest manifest;
    private ZipEntry first;

    public JarInputStream(InputStream in, boolean verify) throws IOException { this(in); }

    public JarInputStream(InputStream in) throws IOException {
        super(in);
        first = super.getNextEntry();
        if (first != null && first.getName().equalsIgnoreCase("META-INF/")) first = super.getNextEntry();
        if (first != null && first.getName().equalsIgnoreCase(JarFile.MANIFEST_NAME)) {
            manifest = new Manifest(this);
            first = super.getNextEntry();
        }
    }

    public Manifest getManifest() { return manifest; }
    public JarEntry getNextJarEntry() throws IOException { return (JarEntry) getNextEntry(); }

    @Override public ZipEntry getNextEntry() throws IOException {
        ZipEntry next = first != null ? first : super.getNextEntry();
        first = null;
        return next;
    }

    @Override protected ZipEntry createZipEntry(String name) {
        JarEntry entry = new JarEntry(name);
        entry.manifest = manifest;
        return entry;
    }
}
