package java.util.jar;

import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** A zip archive with a manifest. Signatures are not checked. */
public class JarFile extends ZipFile {
    public static final String MANIFEST_NAME = "META-INF/MANIFEST.MF";

    private Manifest manifest;

    public JarFile(String path) throws IOException { super(path); }
    public JarFile(String path, boolean verify) throws IOException { super(path); }
    public JarFile(File path) throws IOException { super(path); }
    public JarFile(File path, boolean verify) throws IOException { super(path); }
    public JarFile(File path, boolean verify, int mode) throws IOException { super(path, mode); }

    public Manifest getManifest() throws IOException {
        ZipEntry entry = super.getEntry(MANIFEST_NAME);
        if (manifest == null && entry != null) manifest = new Manifest(getInputStream(entry));
        return manifest;
    }

    private JarEntry wrap(ZipEntry entry) {
        return entry == null ? null : new JarEntry(entry) {
            @Override public Attributes getAttributes() throws IOException {
                return getManifest() == null ? null : getManifest().getAttributes(getName());
            }
        };
    }

    public JarEntry getJarEntry(String name) { return wrap(super.getEntry(name)); }
    @Override public ZipEntry getEntry(String name) { return getJarEntry(name); }
    @Override public Stream<JarEntry> stream() { return super.stream().map(this::wrap); }
    @Override public Enumeration<JarEntry> entries() { return Collections.enumeration(stream().toList()); }
}
