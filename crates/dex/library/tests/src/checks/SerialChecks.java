package checks;

import static checks.Report.*;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Serialization. Equal bytes show that each side can read what the other writes. */
public final class SerialChecks {
    static final class Node implements Serializable, InvocationHandler {
        private static final long serialVersionUID = 1;

        private final Node self = this;
        private final short number = 7;
        private transient String extra = "extra";

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.defaultWriteObject();
            out.writeUTF(extra);
            out.writeObject("left unread");
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            in.defaultReadObject();
            extra = in.readUTF();
            in.registerValidation(() -> extra += " validated", 0);
        }

        @Override public Object invoke(Object proxy, Method method, Object[] arguments) {
            return method.getName() + this;
        }

        @Override public String toString() { return List.of(self == this, number, extra).toString(); }
    }

    public static final class Outside implements Externalizable {
        private static final long serialVersionUID = 2;

        private int value;

        @Override public void writeExternal(ObjectOutput out) throws IOException { out.writeInt(9); }
        @Override public void readExternal(ObjectInput in) throws IOException { value = in.readInt(); }
        private Object readResolve() { return "resolved " + value; }
    }

    private static byte[] write(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return bytes.toByteArray();
    }

    private static Object read(byte[] bytes) throws IOException, ClassNotFoundException {
        return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }

    public static void main(String[] args) throws Exception {
        Map<String, Integer> map = new TreeMap<>(Map.of("a", 1, "b", 2));
        Object[] standard = {
            "text", 1.5, 'c', new long[] {1, 2}, new byte[] {3}, TimeUnit.DAYS, int.class,
            new ArrayList<>(map.values()), new LinkedList<>(map.keySet()),
            new ArrayDeque<>(map.keySet()), map, new HashMap<>(map), new LinkedHashMap<>(map),
            new HashSet<>(map.keySet()), new TreeSet<>(map.keySet()),
            new Date(5), new UUID(1, 2), BigInteger.TEN.pow(30).negate(), new BigDecimal("-1.50"), new Node(),
            new Outside(),
        };
        for (Object value : standard) show(Arrays.hashCode(write(value)), read(write(value)));
        Object[] others = {
            List.of(1), Map.copyOf(Map.of(1, 2)), Collections.unmodifiableSet(map.keySet().stream()
            .collect(Collectors.toSet())), new Vector<>(map.values()),
            new Hashtable<>(map), new ConcurrentHashMap<>(map), new PriorityQueue<>(map.values()),
            new StringBuilder("b"), BitSet.valueOf(new long[] {5}),
            new AtomicLong(4), Locale.UK, LocalDate.of(2000, 1, 2), Duration.ofSeconds(1), Pattern.compile("a+"),
            new IOException("why", new Error()),
            EnumSet.of(TimeUnit.DAYS), new CopyOnWriteArrayList<>(map.values()), Arrays.asList(1, 2),
            Collections.emptyList(),
            new AtomicReferenceArray<>(new String[] {"a"}),
        };
        for (Object value : others) attempt(() -> read(write(value)));
        Object proxy = Proxy.newProxyInstance(SerialChecks.class.getClassLoader(), new Class<?>[] {Supplier.class},
                new Node());
        show(((Supplier<?>) read(write(proxy))).get());
        attempt(() -> write(new Object[] {new Object()}));
        attempt(() -> read(new byte[] {1, 2, 3, 4}));
    }
}
