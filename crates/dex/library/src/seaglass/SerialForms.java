package seaglass;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** How collections write their contents to an object stream: a count, and then each element or key and value. */
public final class SerialForms {
    private SerialForms() {}

    public static void write(ObjectOutputStream out, Collection<?> elements) throws IOException {
        Object[] all = elements.toArray();
        out.writeInt(all.length);
        for (Object element : all) out.writeObject(element);
    }

    public static void write(ObjectOutputStream out, Map<?, ?> map) throws IOException {
        List<Map.Entry<?, ?>> all = new ArrayList<>(map.entrySet());
        out.writeInt(all.size());
        for (Map.Entry<?, ?> entry : all) {
            out.writeObject(entry.getKey());
            out.writeObject(entry.getValue());
        }
    }

    public static <E> void readElements(ObjectInputStream in, Consumer<E> sink)
            throws IOException, ClassNotFoundException {
        for (int left = in.readInt(); left > 0; left--) sink.accept((E) in.readObject());
    }

    public static <K, V> void readEntries(ObjectInputStream in, BiConsumer<K, V> sink)
            throws IOException, ClassNotFoundException {
        for (int left = in.readInt(); left > 0; left--) sink.accept((K) in.readObject(), (V) in.readObject());
    }

    /** Sets a final field of an object that is being read. */
    public static void restore(Object object, Class<?> owner, String name, Object value) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            field.set(object, value);
        } catch (ReflectiveOperationException e) {
            throw new InternalError(e);
        }
    }
}
