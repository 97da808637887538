package java.util.jar;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;

/** A jar's main headers, and those of its entries. */
public class Manifest implements Cloneable {
    private static final int LINE_BYTES = 72;

    private final Attributes main = new Attributes();
    private final Map<String, Attributes> entries = new LinkedHashMap<>();

    public Manifest() {}
    public Manifest(InputStream in) throws IOException { read(in); }

    public Manifest(Manifest other) {
        main.putAll(other.main);
        entries.putAll(other.entries);
    }

    public Attributes getMainAttributes() { return main; }
    public Map<String, Attributes> getEntries() { return entries; }
    public Attributes getAttributes(String name) { return entries.get(name); }
    public void clear() { main.clear(); entries.clear(); }

    @Override public boolean equals(Object other) {
        return other instanceof Manifest that && main.equals(that.main) && entries.equals(that.entries);
    }

    @Override public int hashCode() { return main.hashCode() + entries.hashCode(); }
    @Override public Object clone() { return new Manifest(this); }

    public void read(InputStream in) throws IOException {
        // A line may be broken within a character, so lines are joined as bytes.
        String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).replace("\r\n", "\n")
                .replace('\r', '\n').replace("\n ", "");
        Attributes section = main;
        for (String line : new String(text.getBytes(StandardCharsets.ISO_8859_1)).split("\n")) {
            int colon = line.indexOf(": ");
            if (line.isEmpty()) section = null;
            else if (colon < 0) throw new IOException("invalid header field");
            else if (section != null) section.putValue(line.substring(0, colon), line.substring(colon + 2));
            else if (line.regionMatches(true, 0, "Name: ", 0, 6)) section = entries.computeIfAbsent(line.substring(6),
                    name -> new Attributes());
            else throw new IOException("invalid manifest format");
        }
    }

    public void write(OutputStream out) throws IOException {
        Attributes.Name version = main.containsKey(Attributes.Name.MANIFEST_VERSION) ? Attributes.Name.MANIFEST_VERSION
                : Attributes.Name.SIGNATURE_VERSION;
        Attributes rest = new Attributes(main);
        if (main.containsKey(version)) writeSection(out, version + ": " + rest.remove(version), rest);
        else writeLine(out, "");
        for (Map.Entry<String, Attributes> entry : entries.entrySet()) {
            writeSection(out, "Name: " + entry.getKey(), entry.getValue());
        }
        out.flush();
    }

    private static void writeSection(OutputStream out, String first, Attributes headers) throws IOException {
        writeLine(out, first);
        for (Map.Entry<Object, Object> header : headers.entrySet()) {
            writeLine(out, header.getKey() + ": " + header.getValue());
        }
        writeLine(out, "");
    }

    private static void writeLine(OutputStream out, String line) throws IOException {
        byte[] bytes = line.getBytes();
        for (int at = 0, room = LINE_BYTES; at < bytes.length; at += room) {
            if (at > 0) out.write("\r\n ".getBytes());
            if (at > 0) room = LINE_BYTES - 1;
            out.write(bytes, at, Math.min(room, bytes.length - at));
        }
        out.write("\r\n".getBytes());
    }
}
