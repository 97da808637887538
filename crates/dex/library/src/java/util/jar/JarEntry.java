package java.util.jar;

import java.io.IOException;
import java.util.zip.ZipEntry;

/** One file of a jar. */
public class JarEntry extends ZipEntry {
    Manifest manifest;

    public JarEntry(String name) { super(name); }
    public JarEntry(ZipEntry other) { super(other); }
    public JarEntry(JarEntry other) { super(other); manifest = other.manifest; }

    public Attributes getAttributes() throws IOException {
        return manifest == null ? null : manifest.getAttributes(getName());
    }

    public String getRealName() { return getName(); }
}
