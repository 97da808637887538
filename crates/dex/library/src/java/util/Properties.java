package java.util;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ConcurrentHashMap;

public class Properties extends Hashtable<Object, Object> {
    protected volatile Properties defaults;

    public Properties() {
        this(8);
    }

    public Properties(int capacity) {
        super(new ConcurrentHashMap<>(capacity));
    }

    public Properties(Properties defaults) {
        this();
        this.defaults = defaults;
    }

    public Object setProperty(String key, String value) {
        return put(key, value);
    }

    public String getProperty(String key) {
        if (super.get(key) instanceof String value) return value;
        return defaults == null ? null : defaults.getProperty(key);
    }

    public String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value == null ? fallback : value;
    }

    private <M extends Map<Object, Object>> M withDefaults(M all) {
        if (defaults != null) defaults.withDefaults(all);
        forEach(all::put);
        return all;
    }

    public Enumeration<?> propertyNames() {
        return withDefaults(new Hashtable<>()).keys();
    }

    public Set<String> stringPropertyNames() {
        Set<String> names = new HashSet<>();
        for (Object key : withDefaults(new LinkedHashMap<>()).keySet()) {
            if (key instanceof String name && getProperty(name) != null) names.add(name);
        }
        return Collections.unmodifiableSet(names);
    }

    private List<String> listing() {
        List<String> lines = new ArrayList<>(List.of("-- listing properties --"));
        withDefaults(new HashMap<>()).forEach((key, value) -> {
            String text = (String) value;
            lines.add(key + "=" + (text.length() > 40 ? text.substring(0, 37) + "..." : text));
        });
        return lines;
    }

    public void list(PrintStream out) {
        listing().forEach(out::println);
    }

    public void list(PrintWriter out) {
        listing().forEach(out::println);
    }

    public void load(InputStream in) throws IOException {
        read(new InputStreamReader(in, StandardCharsets.ISO_8859_1));
    }

    public void load(Reader in) throws IOException {
        read(in);
    }

    private synchronized void read(Reader in) throws IOException {
        BufferedReader lines = new BufferedReader(in);
        StringBuilder entry = new StringBuilder();
        for (String line; (line = lines.readLine()) != null;) {
            int start = skipBlanks(line, 0);
            if (entry.length() == 0 && (line.startsWith("#", start) || line.startsWith("!", start))) continue;
            int backslashes = 0;
            while (line.startsWith("\\", line.length() - 1 - backslashes)) backslashes++;
            entry.append(line, start, line.length() - backslashes % 2);
            if (backslashes % 2 == 1) continue;
            define(entry.toString());
            entry.setLength(0);
        }
        define(entry.toString());
    }

    private static int skipBlanks(String line, int index) {
        while (index < line.length() && " \t\f".indexOf(line.charAt(index)) >= 0) index++;
        return index;
    }

    private void define(String entry) {
        if (entry.isEmpty()) return;
        int end = 0;
        while (end < entry.length() && " \t\f=:".indexOf(entry.charAt(end)) < 0)
            end += entry.charAt(end) == '\\' ? 2 : 1;
        int value = skipBlanks(entry, end);
        if (entry.startsWith("=", value) || entry.startsWith(":", value)) value = skipBlanks(entry, value + 1);
        put(unescape(entry.substring(0, end)), unescape(entry.substring(value)));
    }

    private static String unescape(String text) {
        if (text.indexOf('\\') < 0) return text;
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < text.length();) {
            char c = text.charAt(i++);
            if (c != '\\') {
                plain.append(c);
            } else if ((c = text.charAt(i++)) != 'u') {
                int control = "tnrf".indexOf(c);
                plain.append(control < 0 ? c : "\t\n\r\f".charAt(control));
            } else {
                try {
                    plain.append((char) HexFormat.fromHexDigits(text, i, i += 4));
                } catch (IndexOutOfBoundsException | NumberFormatException malformed) {
                    throw new IllegalArgumentException("Malformed \\uxxxx encoding.");
                }
            }
        }
        return plain.toString();
    }

    private static String unicodeEscape(char c) {
        return "\\u" + HexFormat.of().withUpperCase().toHexDigits(c);
    }

    private static String escape(String text, boolean isKey, boolean ascii) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int special = "\t\n\r\f\\=:#! ".indexOf(c);
            if (special >= 0 && (c != ' ' || isKey || i == 0)) {
                escaped.append('\\').append("tnrf\\=:#! ".charAt(special));
            } else {
                escaped.append(ascii && (c < ' ' || c > '~') ? unicodeEscape(c) : c);
            }
        }
        return escaped.toString();
    }

    public void store(Writer out, String comment) throws IOException {
        write(out, comment, false);
    }

    public void store(OutputStream out, String comment) throws IOException {
        write(new OutputStreamWriter(out, StandardCharsets.ISO_8859_1), comment, true);
    }

    private synchronized void write(Writer out, String comment, boolean ascii) throws IOException {
        if (comment != null) {
            for (char c :
                    ("#" + comment.replaceAll("\r\n?", "\n").replaceAll("\n(?![#!])", "\n#") + "\n").toCharArray()) {
                out.write(c > 255 ? unicodeEscape(c) : String.valueOf(c));
            }
        }
        out.write("#" + new Date() + "\n");
        for (Map.Entry<Object, Object> entry : entrySet()) {
            out.write(escape((String) entry.getKey(), true, ascii) + "="
                    + escape((String) entry.getValue(), false, ascii) + "\n");
        }
        out.flush();
    }
}
