package java.util.jar;

import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The headers of one section of a manifest. */
public class Attributes extends AbstractMap<Object, Object> implements Cloneable {
    protected Map<Object, Object> map = new LinkedHashMap<>();

    public Attributes() {}
    public Attributes(int size) {}
    public Attributes(Attributes other) { map.putAll(other); }

    public String getValue(String name) { return getValue(new Name(name)); }
    public String getValue(Name name) { return (String) get(name); }
    public String putValue(String name, String value) { return (String) put(new Name(name), value); }
    @Override public Object get(Object name) { return map.get(name); }
    @Override public Object put(Object name, Object value) { return map.put((Name) name, (String) value); }
    @Override public Set<Map.Entry<Object, Object>> entrySet() { return map.entrySet(); }
    @Override public Object clone() { return new Attributes(this); }

    /** A header's name, in which case does not count. */
    public static class Name {
        public static final Name MANIFEST_VERSION = new Name("Manifest-Version");
        public static final Name SIGNATURE_VERSION = new Name("Signature-Version");
        public static final Name CONTENT_TYPE = new Name("Content-Type");
        public static final Name CLASS_PATH = new Name("Class-Path");
        public static final Name MAIN_CLASS = new Name("Main-Class");
        public static final Name SEALED = new Name("Sealed");
        public static final Name EXTENSION_LIST = new Name("Extension-List");
        public static final Name EXTENSION_NAME = new Name("Extension-Name");
        public static final Name IMPLEMENTATION_TITLE = new Name("Implementation-Title");
        public static final Name IMPLEMENTATION_VERSION = new Name("Implementation-Version");
        public static final Name IMPLEMENTATION_VENDOR = new Name("Implementation-Vendor");
        public static final Name SPECIFICATION_TITLE = new Name("Specification-Title");
        public static final Name SPECIFICATION_VERSION = new Name("Specification-Version");
        public static final Name SPECIFICATION_VENDOR = new Name("Specification-Vendor");
        public static final Name MULTI_RELEASE = new Name("Multi-Release");

        private final String name;

        public Name(String name) {
            boolean valid = !name.isEmpty() && name.length() <= 70;
            for (char c : name.toCharArray()) valid &= c < 0x80 && Character.isLetterOrDigit(c) || c == '-' || c == '_';
            if (!valid) throw new IllegalArgumentException(name);
            this.name = name;
        }

        @Override public boolean equals(Object other) {
            return other instanceof Name that && name.equalsIgnoreCase(that.name);
        }

        @Override public int hashCode() { return name.toLowerCase(Locale.ROOT).hashCode(); }
        @Override public String toString() { return name; }
    }
}
