package java.util;

import java.io.IOException;
import java.io.InputStream;

public abstract class ResourceBundle {
    /** By full name. An empty optional records that there is no such bundle. */
    private static final Map<String, Optional<ResourceBundle>> LOADED = new HashMap<>();
    protected ResourceBundle parent;
    private String baseName;
    private Locale locale;

    public ResourceBundle() {}

    protected abstract Object handleGetObject(String key);
    public abstract Enumeration<String> getKeys();

    public static final ResourceBundle getBundle(String baseName) {
        return getBundle(baseName, Locale.getDefault());
    }

    public static final ResourceBundle getBundle(String baseName, Locale locale) {
        return getBundle(baseName, locale, ClassLoader.getSystemClassLoader());
    }

    public static ResourceBundle getBundle(String baseName, Locale locale, ClassLoader loader) {
        ResourceBundle bundle = closest(Objects.requireNonNull(baseName), locale, loader);
        if (!locale.equals(Locale.ROOT) && (bundle == null || bundle.locale.equals(Locale.ROOT))) {
            bundle = closest(baseName, Locale.getDefault(), loader);
        }
        if (bundle == null) {
            throw new MissingResourceException(
                    "Can't find bundle for base name " + baseName + ", locale " + locale, baseName + "_" + locale, "");
        }
        return bundle;
    }

    /** The most specific bundle that exists for a locale, with the more general ones as its parents. */
    private static synchronized ResourceBundle closest(String baseName, Locale locale, ClassLoader loader) {
        ResourceBundle closest = null;
        String language = locale.getLanguage();
        for (Locale level :
                List.of(Locale.ROOT, new Locale(language), new Locale(language, locale.getCountry()), locale)) {
            String name = level.equals(Locale.ROOT) ? baseName : baseName + "_" + level;
            if (!LOADED.containsKey(name)) {
                ResourceBundle bundle = load(name, loader);
                LOADED.put(name, Optional.ofNullable(bundle));
                if (bundle == null) continue;
                bundle.baseName = baseName;
                bundle.locale = level;
                if (closest != null) bundle.setParent(closest);
            }
            closest = LOADED.get(name).orElse(closest);
        }
        return closest;
    }

    private static ResourceBundle load(String name, ClassLoader loader) {
        try {
            return Class.forName(name, true, loader).asSubclass(ResourceBundle.class).newInstance();
        } catch (ReflectiveOperationException | ClassCastException noClass) {
            try (InputStream in = loader.getResourceAsStream(name.replace('.', '/') + ".properties")) {
                return in == null ? null : new PropertyResourceBundle(in);
            } catch (IOException unreadable) {
                return null;
            }
        }
    }

    public static final synchronized void clearCache() {
        LOADED.clear();
    }

    public static final void clearCache(ClassLoader loader) {
        clearCache();
    }

    public String getBaseBundleName() {
        return baseName;
    }

    public Locale getLocale() {
        return locale;
    }

    protected void setParent(ResourceBundle parent) {
        this.parent = parent;
    }

    public final Object getObject(String key) {
        for (ResourceBundle bundle = this; bundle != null; bundle = bundle.parent) {
            Object value = bundle.handleGetObject(key);
            if (value != null) return value;
        }
        String name = getClass().getName();
        throw new MissingResourceException("Can't find resource for bundle " + name + ", key " + key, name, key);
    }

    public final String getString(String key) {
        return (String) getObject(key);
    }

    public final String[] getStringArray(String key) {
        return (String[]) getObject(key);
    }

    public boolean containsKey(String key) {
        return handleKeySet().contains(Objects.requireNonNull(key)) || parent != null && parent.containsKey(key);
    }

    public Set<String> keySet() {
        Set<String> keys = new HashSet<>();
        for (ResourceBundle bundle = this; bundle != null; bundle = bundle.parent) keys.addAll(bundle.handleKeySet());
        return keys;
    }

    protected Set<String> handleKeySet() {
        Set<String> keys = new HashSet<>(Collections.list(getKeys()));
        keys.removeIf(key -> handleGetObject(key) == null);
        return keys;
    }
}
