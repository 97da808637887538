package checks;

import static checks.MachineChecks.show;

import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.io.IOException;
import java.io.Serializable;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.text.ParsePosition;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.stream.Collectors;
import sun.misc.Unsafe;

/** Classes, members, generic types, annotations and proxies. */
public class ReflectionChecks {
    enum Colour { RED, GREEN }

    @Retention(RetentionPolicy.RUNTIME) @Inherited @Repeatable(Tags.class)
    @interface Tag { String value(); }

    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Tags { Tag[] value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Detail {
        int[] sizes() default {1, 2};
        Colour colour() default Colour.GREEN;
        Class<?> type() default String[].class;
        Tag tag() default @Tag("inner");
        double weight();
    }

    @Tag("box")
    static class Box<T extends Comparable<T> & Serializable, U> extends AbstractList<Map<T, ? super U[]>>
            implements RandomAccess {
        @Tag("a") @Tag("b") private final short small;
        protected static volatile long wide = -5;
        List<? extends Number>[] lists;
        public String text = "text";
        Box<String, U>.Lid<Integer> lid;

        class Lid<V> {}

        private Box(int small) { this.small = (short) small; }

        @Detail(weight = 1.5)
        public static synchronized <E extends Exception> double mix(@Tag("first") byte a, long b, float c, char d,
                String... rest) throws E, IOException {
            if (rest.length == 0) throw new IOException("empty");
            return a + b + c + d;
        }

        @Override public Map<T, ? super U[]> get(int index) { return null; }
        @Override public int size() { return small; }
    }

    static class Crate extends Box<String, Integer> { Crate() { super(4); } }

    public interface Service {
        long add(int a, long b, double c);
        String name() throws IOException;
        void fail();
        default String greet() { return "hello"; }
    }

    static String sorted(Object[] items) {
        return Arrays.stream(items).map(Object::toString).sorted().collect(Collectors.joining("; "));
    }

    static void describe(Class<?> type) {
        System.out.println(type + " " + type.getSimpleName() + " " + type.getCanonicalName() + " " + type.getTypeName()
                + " " + type.getModifiers()
                + " " + type.getSuperclass() + " " + type.getEnclosingClass() + " " + type.getDeclaringClass() + " "
                + type.isEnum() + type.isLocalClass()
                + type.isAnonymousClass() + type.isMemberClass() + " " + type.getPackageName() + " "
                + type.getEnclosingMethod());
    }

    static void classes() {
        class Local {}
        for (Class<?> type : List.of(int.class, void.class, int[][].class, Box.Lid.class, Box[].class, Tag.class,
                Local.class, Map.Entry.class, new Object() {}.getClass())) {
            describe(type);
        }
        show("by name", () -> Class.forName("[[Ljava.lang.String;"));
        for (String name : List.of("no.Such", "java/lang/String", "int", "[V", "seaglass.Memory")) {
            show(name, () -> Class.forName(name));
        }
        System.out.println(Arrays.toString(Colour.class.getEnumConstants())
                + Colour.valueOf("GREEN").getDeclaringClass() + Box.class.toGenericString());
        show("cast", () -> Number.class.cast("text"));
    }

    static void members() throws Exception {
        Constructor<?> constructor = Box.class.getDeclaredConstructor(int.class);
        Object box = constructor.newInstance((byte) -7);
        Field small = Box.class.getDeclaredField("small"), wide = Box.class.getDeclaredField("wide"),
                text = Crate.class.getField("text");
        System.out.println(small.get(box) + " " + small.getDouble(box) + " " + wide.get(null) + " " + text.get(box)
                + " " + wide);
        show("final", () -> { small.set(box, (short) 1); return null; });
        small.setAccessible(true);
        small.setByte(box, (byte) 9);
        wide.set(null, 'a');
        System.out.println(small.get(box) + " " + Box.wide);
        show("narrowing", () -> wide.getInt(null));
        show("wrong value", () -> { text.set(box, 1); return null; });
        show("wrong object", () -> text.get("other"));
        show("null object", () -> text.get(null));
        Method mix = Box.class.getMethod("mix", byte.class, long.class, float.class, char.class, String[].class);
        System.out.println(mix + "\n" + mix.toGenericString());
        show("call", () -> mix.invoke(null, (byte) -1, 2, 3L, 'A', new String[1]));
        show("thrown", () -> mix.invoke(null, (byte) 1, 2, 3, 'A', new String[0]));
        show("count", () -> mix.invoke(null));
        show("mismatch", () -> mix.invoke(null, 1, 2, 3, 'A', null));
        show("virtual", () -> List.class.getMethod("size").invoke(new Crate()));
        show("receiver", () -> List.class.getMethod("size").invoke("text"));
        show("missing", () -> Box.class.getMethod("mix", int.class, String.class));
        show("abstract", () -> Number.class.getConstructor().newInstance());
        show("bridge", () -> Box.class.getMethod("get", int.class).getReturnType());
        System.out.println(sorted(Service.class.getMethods()));

        Field value = String.class.getDeclaredField("value");
        show("closed", () -> value.get("text"));
        show("forced", () -> { value.setAccessible(true); return null; });
        show("forced by reflection", () -> Field.class.getMethod("setAccessible", boolean.class).invoke(value, true));

        Object grid = Array.newInstance(short.class, 2, 3);
        Array.setByte(Array.get(grid, 1), 2, (byte) -4);
        System.out.println(Arrays.deepToString((Object[]) grid) + Array.getLong(Array.get(grid, 1), 2));
        show("element", () -> { Array.set(grid, 0, "text"); return null; });

        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Crate blank = (Crate) unsafe.allocateInstance(Crate.class);
        System.out.println(blank.size() + " " + unsafe.compareAndSwapObject(blank, unsafe.objectFieldOffset(text), null,
                "swapped") + " " + blank.text);
    }

    static void genericsAndAnnotations() throws Exception {
        System.out.println(Box.class.getGenericSuperclass() + " " + Crate.class.getGenericSuperclass()
                + Arrays.toString(Box.class.getGenericInterfaces()));
        TypeVariable<?> variable = Box.class.getTypeParameters()[0];
        Type used = ((ParameterizedType) Box.class.getMethod("get", int.class).getGenericReturnType())
                .getActualTypeArguments()[0];
        System.out.println(Arrays.toString(variable.getBounds()) + variable.equals(used));
        for (String name : List.of("lists", "lid", "small")) {
            System.out.println(Box.class.getDeclaredField(name).toGenericString());
        }

        System.out.println(Arrays.toString(Crate.class.getAnnotations()) + Crate.class.getDeclaredAnnotations().length
                + Crate.class.getAnnotation(Tag.class).hashCode());
        System.out.println(Arrays.toString(Box.class.getDeclaredField("small").getAnnotationsByType(Tag.class)));
        Method mix = Box.class.getMethod("mix", byte.class, long.class, float.class, char.class, String[].class);
        Detail detail = mix.getAnnotation(Detail.class);
        System.out.println(Arrays.toString(detail.sizes()) + detail.colour() + detail.type() + detail.tag()
                + detail.weight() + detail.equals(mix.getAnnotations()[0]));
        System.out.println(Arrays.deepToString(mix.getParameterAnnotations()) + mix.getParameters()[4]
                + Detail.class.getMethod("tag").getDefaultValue());
    }

    static void proxies() {
        Service service = (Service) Proxy.newProxyInstance(Service.class.getClassLoader(),
                new Class<?>[] {Service.class, Comparable.class}, (proxy, method, arguments) ->
                switch (method.getName()) {
                    case "add" -> (long) ((int) arguments[0] + (long) arguments[1] + (double) arguments[2]);
                    case "greet" -> InvocationHandler.invokeDefault(proxy, method) + " " + arguments;
                    case "toString" -> "proxy of " + method.getDeclaringClass();
                    case "compareTo" -> "no int";
                    case "hashCode" -> null;
                    default -> throw new IOException(method.getName());
                });
        System.out.println(service.add(-1, 1L << 40, 2.5) + " " + service.greet() + " " + service + " "
                + Proxy.isProxyClass(service.getClass()));
        show("declared", service::name);
        show("undeclared", () -> { service.fail(); return null; });
        show("wrong result", () -> ((Comparable<Object>) service).compareTo(null));
        show("null result", service::hashCode);
        show("of a class",
                () -> Proxy.newProxyInstance(null, new Class<?>[] {String.class}, (proxy, method, arguments) -> null));
    }

    public static void main(String[] args) throws Exception {
        classes();
        members();
        genericsAndAnnotations();
        proxies();
        show("callers", () -> new SecurityManager() {
            Object caller() { return getClassContext()[1]; }
        }.caller());
        for (PropertyDescriptor property : Introspector.getBeanInfo(ParsePosition.class).getPropertyDescriptors()) {
            show(property.getName(), () -> property.getPropertyType() + " " + property.getReadMethod().getName() + " "
                    + property.getWriteMethod());
        }
    }
}
