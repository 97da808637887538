package java.util;

import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import java.util.stream.Stream;
import seaglass.Machine;

/** Finds the providers that the class path lists under META-INF/services. */
public final class ServiceLoader<S> implements Iterable<S> {
    private final Class<S> service;
    private final Map<String, S> instances = new HashMap<>();

    public interface Provider<S> extends Supplier<S> {
        Class<? extends S> type();
        S get();
    }

    private ServiceLoader(Class<S> service) {
        this.service = Objects.requireNonNull(service);
    }

    public static <S> ServiceLoader<S> load(Class<S> service) {
        return new ServiceLoader<>(service);
    }

    public static <S> ServiceLoader<S> load(Class<S> service, ClassLoader loader) {
        return load(service);
    }

    private Set<String> names() {
        Set<String> names = new LinkedHashSet<>();
        byte[] file;
        for (int i = 0; (file = Machine.resource("META-INF/services/" + service.getName(), i)) != null; i++) {
            new String(file, StandardCharsets.UTF_8).lines().forEach(line -> names.add(line.split("#", 2)[0].trim()));
        }
        names.remove("");
        return names;
    }

    private Provider<S> provider(String name) {
        Class<? extends S> type;
        try {
            type = Class.forName(name).asSubclass(service);
        } catch (ClassNotFoundException missing) {
            throw new ServiceConfigurationError(service.getName() + ": Provider " + name + " not found");
        } catch (ClassCastException unrelated) {
            throw new ServiceConfigurationError(service.getName() + ": " + name + " not a subtype");
        }
        return new Provider<S>() {
            public Class<? extends S> type() {
                return type;
            }
            public S get() {
                try {
                    return type.getConstructor().newInstance();
                } catch (ReflectiveOperationException failure) {
                    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
                    throw new ServiceConfigurationError(
                            service.getName() + ": Provider " + name + " could not be instantiated", cause);
                }
            }
        };
    }

    public Iterator<S> iterator() {
        return names().stream().map(name -> instances.computeIfAbsent(name, absent -> provider(name).get())).iterator();
    }

    public Stream<Provider<S>> stream() {
        return names().stream().map(this::provider);
    }

    public Optional<S> findFirst() {
        Iterator<S> all = iterator();
        return all.hasNext() ? Optional.of(all.next()) : Optional.empty();
    }

    public void reload() {
        instances.clear();
    }

    public String toString() {
        return "java.util.ServiceLoader[" + service.getName() + "]";
    }
}
