package java.util;

public abstract class ListResourceBundle extends ResourceBundle {
    private Map<String, Object> entries;

    public ListResourceBundle() {}

    protected abstract Object[][] getContents();

    private synchronized Map<String, Object> entries() {
        if (entries == null) {
            Object[][] contents = getContents();
            entries = new HashMap<>(contents.length);
            for (Object[] pair : contents) entries.put((String) pair[0], pair[1]);
        }
        return entries;
    }

    public final Object handleGetObject(String key) {
        return entries().get(Objects.requireNonNull(key));
    }

    public Enumeration<String> getKeys() {
        return Collections.enumeration(keySet());
    }

    protected Set<String> handleKeySet() {
        return entries().keySet();
    }
}
