package java.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;

public class PropertyResourceBundle extends ResourceBundle {
    private final Properties entries = new Properties();

    /** Reads UTF-8, or Latin-1 if it is not that. */
    public PropertyResourceBundle(InputStream in) throws IOException {
        byte[] bytes = in.readAllBytes();
        String text = new String(bytes, StandardCharsets.UTF_8);
        entries.load(
                new StringReader(text.indexOf('\ufffd') < 0 ? text : new String(bytes, StandardCharsets.ISO_8859_1)));
    }

    public PropertyResourceBundle(Reader in) throws IOException {
        entries.load(in);
    }

    public Object handleGetObject(String key) {
        return entries.get(key);
    }

    public Enumeration<String> getKeys() {
        return Collections.enumeration(keySet());
    }

    protected Set<String> handleKeySet() {
        return (Set<String>) (Set<?>) entries.keySet();
    }
}
