package java.security;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The list of providers, and security properties. */
public final class Security {
    private static final List<Provider> PROVIDERS =
            new ArrayList<>(List.of(new Provider("seaglass", 1, "built-in algorithms") {}));
    private static final Properties PROPERTIES = new Properties();

    private Security() {}

    public static String getProperty(String key) { return PROPERTIES.getProperty(key); }
    public static void setProperty(String key, String value) { PROPERTIES.setProperty(key, value); }
    public static synchronized Provider[] getProviders() { return PROVIDERS.toArray(new Provider[0]); }

    public static synchronized void removeProvider(String name) {
        PROVIDERS.subList(1, PROVIDERS.size()).removeIf(provider -> provider.getName().equals(name));
    }

    public static int insertProviderAt(Provider provider, int position) { return addProvider(provider); }

    public static synchronized Provider getProvider(String name) {
        for (Provider provider : PROVIDERS) {
            if (provider.getName().equals(name)) return provider;
        }
        return null;
    }

    public static synchronized int addProvider(Provider provider) {
        if (getProvider(provider.getName()) != null) return -1;
        PROVIDERS.add(provider);
        return PROVIDERS.size();
    }
}
