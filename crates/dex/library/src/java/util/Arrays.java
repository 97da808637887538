package java.util;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import seaglass.Bulk;
import seaglass.Bytes;

public class Arrays {
    private Arrays() {}

    static void checkRange(int length, int from, int to) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0 || to > length) throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
    }

    private static int span(int from, int to) {
        if (from > to) throw new IllegalArgumentException(from + " > " + to);
        return to - from;
    }

    /** Where two ranges with an equal common part differ. */
    private static int lengthMismatch(int a, int b) {
        return a == b ? -1 : Math.min(a, b);
    }

    private static int nullsFirst(Object a, Object b) {
        return Boolean.compare(a != null, b != null);
    }

    @SafeVarargs
    public static <T> List<T> asList(T... elements) {
        return new ListView<>(Objects.requireNonNull(elements));
    }

    private static final class ListView<E> extends AbstractList<E> implements RandomAccess, Serializable {
        private final E[] array;

        ListView(E[] array) {
            this.array = array;
        }

        public int size() {
            return array.length;
        }

        public E get(int index) {
            return array[index];
        }

        public E set(int index, E element) {
            E old = array[index];
            array[index] = element;
            return old;
        }

        public Object[] toArray() {
            return copyOf(array, array.length, Object[].class);
        }

        public void sort(Comparator<? super E> order) {
            Arrays.sort(array, order);
        }
    }

    public static <T> T[] copyOf(T[] array, int length) {
        return copyOf(array, length, (Class<T[]>) array.getClass());
    }

    public static <T, U> T[] copyOf(U[] array, int length, Class<? extends T[]> type) {
        if (length < 0) throw new NegativeArraySizeException(Integer.toString(length));
        return copyOfRange(array, 0, length, type);
    }

    public static <T> T[] copyOfRange(T[] array, int from, int to) {
        return copyOfRange(array, from, to, (Class<T[]>) array.getClass());
    }

    public static <T, U> T[] copyOfRange(U[] array, int from, int to, Class<? extends T[]> type) {
        int length = span(from, to);
        Object copy = (Object) type == Object[].class ? new Object[length]
                                                      : Array.newInstance(type.getComponentType(), length);
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, length));
        return (T[]) copy;
    }

    public static void fill(Object[] array, Object value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(Object[] array, int from, int to, Object value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static void sort(Object[] array) {
        sort(array, 0, array.length, null);
    }

    public static void sort(Object[] array, int from, int to) {
        sort(array, from, to, null);
    }

    public static <T> void sort(T[] array, Comparator<? super T> order) {
        sort(array, 0, array.length, order);
    }

    public static <T> void sort(T[] array, int from, int to, Comparator<? super T> order) {
        checkRange(array.length, from, to);
        MergeSort.sort(array, from, to, (Comparator<Object>) (order == null ? Orders.Natural.INSTANCE : order));
    }

    public static <T extends Comparable<? super T>> void parallelSort(T[] array) {
        sort(array);
    }

    public static <T extends Comparable<? super T>> void parallelSort(T[] array, int from, int to) {
        sort(array, from, to);
    }

    public static <T> void parallelSort(T[] array, Comparator<? super T> order) {
        sort(array, order);
    }

    public static <T> void parallelSort(T[] array, int from, int to, Comparator<? super T> order) {
        sort(array, from, to, order);
    }

    public static int binarySearch(Object[] array, Object key) {
        return binarySearch(array, 0, array.length, key, null);
    }

    public static int binarySearch(Object[] array, int from, int to, Object key) {
        return binarySearch(array, from, to, key, null);
    }

    public static <T> int binarySearch(T[] array, T key, Comparator<? super T> order) {
        return binarySearch(array, 0, array.length, key, order);
    }

    public static <T> int binarySearch(T[] array, int from, int to, T key, Comparator<? super T> order) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Orders.compare(order, array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    public static boolean equals(Object[] a, Object[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(Object[] a, int aFrom, int aTo, Object[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static <T> boolean equals(T[] a, T[] b, Comparator<? super T> order) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b, order) < 0;
    }

    public static <T> boolean equals(
            T[] a, int aFrom, int aTo, T[] b, int bFrom, int bTo, Comparator<? super T> order) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo, order) < 0;
    }

    public static int mismatch(Object[] a, Object[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(Object[] a, int aFrom, int aTo, Object[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo, (x, y) -> Objects.equals(x, y) ? 0 : 1);
    }

    public static <T> int mismatch(T[] a, T[] b, Comparator<? super T> order) {
        return mismatch(a, 0, a.length, b, 0, b.length, order);
    }

    public static <T> int mismatch(T[] a, int aFrom, int aTo, T[] b, int bFrom, int bTo, Comparator<? super T> order) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        for (int i = 0, shared = Math.min(aTo - aFrom, bTo - bFrom); i < shared; i++) {
            if (Objects.compare(a[aFrom + i], b[bFrom + i], order) != 0) return i;
        }
        return lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static <T extends Comparable<? super T>> int compare(T[] a, T[] b) {
        return compare(a, b, Comparator.nullsFirst(Comparator.<T>naturalOrder()));
    }

    public static <T extends Comparable<? super T>> int compare(T[] a, int aFrom, int aTo, T[] b, int bFrom, int bTo) {
        return compare(a, aFrom, aTo, b, bFrom, bTo, Comparator.nullsFirst(Comparator.<T>naturalOrder()));
    }

    public static <T> int compare(T[] a, T[] b, Comparator<? super T> order) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length, order);
    }

    public static <T> int compare(T[] a, int aFrom, int aTo, T[] b, int bFrom, int bTo, Comparator<? super T> order) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo, order);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return order.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(Object[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (Object element : array) hash = hash * 31 + (element == null ? 0 : element.hashCode());
        return hash;
    }

    public static String toString(Object[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static <T> void setAll(T[] array, IntFunction<? extends T> generator) {
        Objects.requireNonNull(generator);
        for (int i = 0; i < array.length; i++) array[i] = generator.apply(i);
    }

    public static <T> void parallelSetAll(T[] array, IntFunction<? extends T> generator) {
        setAll(array, generator);
    }

    public static <T> void parallelPrefix(T[] array, BinaryOperator<T> operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    public static <T> void parallelPrefix(T[] array, int from, int to, BinaryOperator<T> operator) {
        checkRange(array.length, from, to);
        for (int i = from + 1; i < to; i++) array[i] = operator.apply(array[i - 1], array[i]);
    }

    public static <T> Spliterator<T> spliterator(T[] array) {
        return spliterator(array, 0, array.length);
    }

    public static <T> Spliterator<T> spliterator(T[] array, int from, int to) {
        return Spliterators.spliterator(array, from, to, Spliterator.ORDERED | Spliterator.IMMUTABLE);
    }

    public static <T> Stream<T> stream(T[] array) {
        return stream(array, 0, array.length);
    }

    public static <T> Stream<T> stream(T[] array, int from, int to) {
        return StreamSupport.stream(spliterator(array, from, to), false);
    }

    public static boolean deepEquals(Object[] a, Object[] b) {
        return equals(a, b, (x, y) -> deepEqualElements(x, y) ? 0 : 1);
    }

    static boolean deepEqualElements(Object a, Object b) {
        if (a instanceof Object[] x && b instanceof Object[] y) return deepEquals(x, y);
        if (a instanceof boolean[] x && b instanceof boolean[] y) return equals(x, y);
        if (a instanceof byte[] x && b instanceof byte[] y) return equals(x, y);
        if (a instanceof char[] x&& b instanceof char[] y) return equals(x, y);
        if (a instanceof short[] x&& b instanceof short[] y) return equals(x, y);
        if (a instanceof int[] x&& b instanceof int[] y) return equals(x, y);
        if (a instanceof long[] x&& b instanceof long[] y) return equals(x, y);
        if (a instanceof float[] x&& b instanceof float[] y) return equals(x, y);
        if (a instanceof double[] x&& b instanceof double[] y) return equals(x, y);
        return Objects.equals(a, b);
    }

    public static int deepHashCode(Object[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (Object element : array) hash = hash * 31 + deepHashOf(element);
        return hash;
    }

    private static int deepHashOf(Object element) {
        if (element instanceof Object[] array) return deepHashCode(array);
        if (element instanceof boolean[] array) return hashCode(array);
        if (element instanceof byte[] array) return hashCode(array);
        if (element instanceof char[] array) return hashCode(array);
        if (element instanceof short[] array) return hashCode(array);
        if (element instanceof int[] array) return hashCode(array);
        if (element instanceof long[] array) return hashCode(array);
        if (element instanceof float[] array) return hashCode(array);
        if (element instanceof double[] array) return hashCode(array);
        return Objects.hashCode(element);
    }

    public static String deepToString(Object[] array) {
        return deepText(array, new IdentityHashMap<>());
    }

    private static String deepText(Object element, Map<Object, Object> enclosing) {
        if (element instanceof boolean[] primitives) return toString(primitives);
        if (element instanceof byte[] primitives) return toString(primitives);
        if (element instanceof char[] primitives) return toString(primitives);
        if (element instanceof short[] primitives) return toString(primitives);
        if (element instanceof int[] primitives) return toString(primitives);
        if (element instanceof long[] primitives) return toString(primitives);
        if (element instanceof float[] primitives) return toString(primitives);
        if (element instanceof double[] primitives) return toString(primitives);
        if (!(element instanceof Object[] array)) return String.valueOf(element);
        if (enclosing.put(array, array) != null) return "[...]";
        StringJoiner text = new StringJoiner(", ", "[", "]");
        for (Object inner : array) text.add(deepText(inner, enclosing));
        enclosing.remove(array);
        return text.toString();
    }

    // Arrays of boolean.

    public static boolean[] copyOf(boolean[] array, int length) {
        boolean[] copy = new boolean[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static boolean[] copyOfRange(boolean[] array, int from, int to) {
        boolean[] copy = new boolean[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(boolean[] array, boolean value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(boolean[] array, int from, int to, boolean value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(boolean[] a, boolean[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(boolean[] a, int aFrom, int aTo, boolean[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(boolean[] a, boolean[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(boolean[] a, int aFrom, int aTo, boolean[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i < shared && a[aFrom + i] == b[bFrom + i]) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(boolean[] a, boolean[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(boolean[] a, int aFrom, int aTo, boolean[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Boolean.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(boolean[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (boolean element : array) hash = hash * 31 + Boolean.hashCode(element);
        return hash;
    }

    public static String toString(boolean[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    // Arrays of byte.

    public static byte[] copyOf(byte[] array, int length) {
        byte[] copy = new byte[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static byte[] copyOfRange(byte[] array, int from, int to) {
        byte[] copy = new byte[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(byte[] array, byte value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(byte[] array, int from, int to, byte value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(byte[] a, byte[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(byte[] a, byte[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i <= shared - 8 && Bytes.getLong(a, aFrom + i) == Bytes.getLong(b, bFrom + i)) i += 8;
        while (i < shared && a[aFrom + i] == b[bFrom + i]) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(byte[] a, byte[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Byte.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(byte[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (byte element : array) hash = hash * 31 + Byte.hashCode(element);
        return hash;
    }

    public static String toString(byte[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static int compareUnsigned(byte[] a, byte[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compareUnsigned(a, 0, a.length, b, 0, b.length);
    }

    public static int compareUnsigned(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Byte.compareUnsigned(a[aFrom + i], b[bFrom + i]);
    }

    public static void sort(byte[] array) {
        PrimitiveSort.sort(array, 0, array.length);
    }

    public static void sort(byte[] array, int from, int to) {
        checkRange(array.length, from, to);
        PrimitiveSort.sort(array, from, to);
    }

    public static void parallelSort(byte[] array) {
        sort(array);
    }

    public static void parallelSort(byte[] array, int from, int to) {
        sort(array, from, to);
    }

    public static int binarySearch(byte[] array, byte key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(byte[] array, int from, int to, byte key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Byte.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    // Arrays of char.

    public static char[] copyOf(char[] array, int length) {
        char[] copy = new char[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static char[] copyOfRange(char[] array, int from, int to) {
        char[] copy = new char[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(char[] array, char value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(char[] array, int from, int to, char value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(char[] a, char[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        return a.length >= Bulk.WORTHWHILE ? Bulk.equalChars(a, b) : mismatch(a, b) < 0;
    }

    public static boolean equals(char[] a, int aFrom, int aTo, char[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(char[] a, char[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(char[] a, int aFrom, int aTo, char[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i < shared && a[aFrom + i] == b[bFrom + i]) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(char[] a, char[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(char[] a, int aFrom, int aTo, char[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Character.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(char[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (char element : array) hash = hash * 31 + Character.hashCode(element);
        return hash;
    }

    public static String toString(char[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(char[] array) {
        PrimitiveSort.sort(array, 0, array.length);
    }

    public static void sort(char[] array, int from, int to) {
        checkRange(array.length, from, to);
        PrimitiveSort.sort(array, from, to);
    }

    public static void parallelSort(char[] array) {
        sort(array);
    }

    public static void parallelSort(char[] array, int from, int to) {
        sort(array, from, to);
    }

    public static int binarySearch(char[] array, char key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(char[] array, int from, int to, char key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Character.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    // Arrays of short.

    public static short[] copyOf(short[] array, int length) {
        short[] copy = new short[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static short[] copyOfRange(short[] array, int from, int to) {
        short[] copy = new short[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(short[] array, short value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(short[] array, int from, int to, short value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(short[] a, short[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(short[] a, int aFrom, int aTo, short[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(short[] a, short[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(short[] a, int aFrom, int aTo, short[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i < shared && a[aFrom + i] == b[bFrom + i]) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(short[] a, short[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(short[] a, int aFrom, int aTo, short[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Short.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(short[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (short element : array) hash = hash * 31 + Short.hashCode(element);
        return hash;
    }

    public static String toString(short[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static int compareUnsigned(short[] a, short[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compareUnsigned(a, 0, a.length, b, 0, b.length);
    }

    public static int compareUnsigned(short[] a, int aFrom, int aTo, short[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Short.compareUnsigned(a[aFrom + i], b[bFrom + i]);
    }

    public static void sort(short[] array) {
        PrimitiveSort.sort(array, 0, array.length);
    }

    public static void sort(short[] array, int from, int to) {
        checkRange(array.length, from, to);
        PrimitiveSort.sort(array, from, to);
    }

    public static void parallelSort(short[] array) {
        sort(array);
    }

    public static void parallelSort(short[] array, int from, int to) {
        sort(array, from, to);
    }

    public static int binarySearch(short[] array, short key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(short[] array, int from, int to, short key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Short.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    // Arrays of int.

    public static int[] copyOf(int[] array, int length) {
        int[] copy = new int[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static int[] copyOfRange(int[] array, int from, int to) {
        int[] copy = new int[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(int[] array, int value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(int[] array, int from, int to, int value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(int[] a, int[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        return a.length >= Bulk.WORTHWHILE ? Bulk.equalInts(a, b) : mismatch(a, b) < 0;
    }

    public static boolean equals(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(int[] a, int[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i < shared && a[aFrom + i] == b[bFrom + i]) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(int[] a, int[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Integer.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(int[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (int element : array) hash = hash * 31 + Integer.hashCode(element);
        return hash;
    }

    public static String toString(int[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static int compareUnsigned(int[] a, int[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compareUnsigned(a, 0, a.length, b, 0, b.length);
    }

    public static int compareUnsigned(int[] a, int aFrom, int aTo, int[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Integer.compareUnsigned(a[aFrom + i], b[bFrom + i]);
    }

    public static void sort(int[] array) {
        PrimitiveSort.sort(array, 0, array.length);
    }

    public static void sort(int[] array, int from, int to) {
        checkRange(array.length, from, to);
        PrimitiveSort.sort(array, from, to);
    }

    public static void parallelSort(int[] array) {
        sort(array);
    }

    public static void parallelSort(int[] array, int from, int to) {
        sort(array, from, to);
    }

    public static int binarySearch(int[] array, int key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(int[] array, int from, int to, int key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Integer.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    public static void setAll(int[] array, IntUnaryOperator generator) {
        for (int i = 0; i < array.length; i++) array[i] = generator.applyAsInt(i);
    }

    public static void parallelSetAll(int[] array, IntUnaryOperator generator) {
        setAll(array, generator);
    }

    public static void parallelPrefix(int[] array, IntBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    public static void parallelPrefix(int[] array, int from, int to, IntBinaryOperator operator) {
        checkRange(array.length, from, to);
        for (int i = from + 1; i < to; i++) array[i] = operator.applyAsInt(array[i - 1], array[i]);
    }

    public static Spliterator.OfInt spliterator(int[] array) {
        return spliterator(array, 0, array.length);
    }

    public static Spliterator.OfInt spliterator(int[] array, int from, int to) {
        return Spliterators.spliterator(array, from, to, Spliterator.ORDERED | Spliterator.IMMUTABLE);
    }

    public static IntStream stream(int[] array) {
        return stream(array, 0, array.length);
    }

    public static IntStream stream(int[] array, int from, int to) {
        return StreamSupport.intStream(spliterator(array, from, to), false);
    }

    // Arrays of long.

    public static long[] copyOf(long[] array, int length) {
        long[] copy = new long[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static long[] copyOfRange(long[] array, int from, int to) {
        long[] copy = new long[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(long[] array, long value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(long[] array, int from, int to, long value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(long[] a, long[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        return a.length >= Bulk.WORTHWHILE ? Bulk.equalLongs(a, b) : mismatch(a, b) < 0;
    }

    public static boolean equals(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(long[] a, long[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i < shared && a[aFrom + i] == b[bFrom + i]) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(long[] a, long[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Long.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(long[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (long element : array) hash = hash * 31 + Long.hashCode(element);
        return hash;
    }

    public static String toString(long[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static int compareUnsigned(long[] a, long[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compareUnsigned(a, 0, a.length, b, 0, b.length);
    }

    public static int compareUnsigned(long[] a, int aFrom, int aTo, long[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Long.compareUnsigned(a[aFrom + i], b[bFrom + i]);
    }

    public static void sort(long[] array) {
        PrimitiveSort.sort(array, 0, array.length);
    }

    public static void sort(long[] array, int from, int to) {
        checkRange(array.length, from, to);
        PrimitiveSort.sort(array, from, to);
    }

    public static void parallelSort(long[] array) {
        sort(array);
    }

    public static void parallelSort(long[] array, int from, int to) {
        sort(array, from, to);
    }

    public static int binarySearch(long[] array, long key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(long[] array, int from, int to, long key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Long.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    public static void setAll(long[] array, IntToLongFunction generator) {
        for (int i = 0; i < array.length; i++) array[i] = generator.applyAsLong(i);
    }

    public static void parallelSetAll(long[] array, IntToLongFunction generator) {
        setAll(array, generator);
    }

    public static void parallelPrefix(long[] array, LongBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    public static void parallelPrefix(long[] array, int from, int to, LongBinaryOperator operator) {
        checkRange(array.length, from, to);
        for (int i = from + 1; i < to; i++) array[i] = operator.applyAsLong(array[i - 1], array[i]);
    }

    public static Spliterator.OfLong spliterator(long[] array) {
        return spliterator(array, 0, array.length);
    }

    public static Spliterator.OfLong spliterator(long[] array, int from, int to) {
        return Spliterators.spliterator(array, from, to, Spliterator.ORDERED | Spliterator.IMMUTABLE);
    }

    public static LongStream stream(long[] array) {
        return stream(array, 0, array.length);
    }

    public static LongStream stream(long[] array, int from, int to) {
        return StreamSupport.longStream(spliterator(array, from, to), false);
    }

    // Arrays of float.

    public static float[] copyOf(float[] array, int length) {
        float[] copy = new float[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static float[] copyOfRange(float[] array, int from, int to) {
        float[] copy = new float[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(float[] array, float value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(float[] array, int from, int to, float value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(float[] a, float[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(float[] a, int aFrom, int aTo, float[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(float[] a, float[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(float[] a, int aFrom, int aTo, float[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i < shared && Float.compare(a[aFrom + i], b[bFrom + i]) == 0) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(float[] a, float[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(float[] a, int aFrom, int aTo, float[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Float.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(float[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (float element : array) hash = hash * 31 + Float.hashCode(element);
        return hash;
    }

    public static String toString(float[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(float[] array) {
        PrimitiveSort.sort(array, 0, array.length);
    }

    public static void sort(float[] array, int from, int to) {
        checkRange(array.length, from, to);
        PrimitiveSort.sort(array, from, to);
    }

    public static void parallelSort(float[] array) {
        sort(array);
    }

    public static void parallelSort(float[] array, int from, int to) {
        sort(array, from, to);
    }

    public static int binarySearch(float[] array, float key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(float[] array, int from, int to, float key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Float.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    // Arrays of double.

    public static double[] copyOf(double[] array, int length) {
        double[] copy = new double[length];
        System.arraycopy(array, 0, copy, 0, Math.min(array.length, length));
        return copy;
    }

    public static double[] copyOfRange(double[] array, int from, int to) {
        double[] copy = new double[span(from, to)];
        System.arraycopy(array, from, copy, 0, Math.min(array.length - from, copy.length));
        return copy;
    }

    public static void fill(double[] array, double value) {
        fill(array, 0, array.length, value);
    }

    public static void fill(double[] array, int from, int to, double value) {
        checkRange(array.length, from, to);
        int end = from + Math.min(to - from, Bulk.WORTHWHILE);
        for (int i = from; i < end; i++) array[i] = value;
        if (end < to) Bulk.spread(array, from, to);
    }

    public static boolean equals(double[] a, double[] b) {
        return a == b || a != null && b != null && a.length == b.length && mismatch(a, b) < 0;
    }

    public static boolean equals(double[] a, int aFrom, int aTo, double[] b, int bFrom, int bTo) {
        return mismatch(a, aFrom, aTo, b, bFrom, bTo) < 0;
    }

    public static int mismatch(double[] a, double[] b) {
        return mismatch(a, 0, a.length, b, 0, b.length);
    }

    public static int mismatch(double[] a, int aFrom, int aTo, double[] b, int bFrom, int bTo) {
        checkRange(a.length, aFrom, aTo);
        checkRange(b.length, bFrom, bTo);
        int shared = Math.min(aTo - aFrom, bTo - bFrom);
        int i = 0;
        while (i < shared && Double.compare(a[aFrom + i], b[bFrom + i]) == 0) i++;
        return i < shared ? i : lengthMismatch(aTo - aFrom, bTo - bFrom);
    }

    public static int compare(double[] a, double[] b) {
        return a == null || b == null ? nullsFirst(a, b) : compare(a, 0, a.length, b, 0, b.length);
    }

    public static int compare(double[] a, int aFrom, int aTo, double[] b, int bFrom, int bTo) {
        int i = mismatch(a, aFrom, aTo, b, bFrom, bTo);
        if (i < 0 || aFrom + i == aTo || bFrom + i == bTo) return (aTo - aFrom) - (bTo - bFrom);
        return Double.compare(a[aFrom + i], b[bFrom + i]);
    }

    public static int hashCode(double[] array) {
        if (array == null) return 0;
        int hash = 1;
        for (double element : array) hash = hash * 31 + Double.hashCode(element);
        return hash;
    }

    public static String toString(double[] array) {
        if (array == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < array.length; i++) text.append(i == 0 ? "" : ", ").append(array[i]);
        return text.append(']').toString();
    }

    public static void sort(double[] array) {
        PrimitiveSort.sort(array, 0, array.length);
    }

    public static void sort(double[] array, int from, int to) {
        checkRange(array.length, from, to);
        PrimitiveSort.sort(array, from, to);
    }

    public static void parallelSort(double[] array) {
        sort(array);
    }

    public static void parallelSort(double[] array, int from, int to) {
        sort(array, from, to);
    }

    public static int binarySearch(double[] array, double key) {
        return binarySearch(array, 0, array.length, key);
    }

    public static int binarySearch(double[] array, int from, int to, double key) {
        checkRange(array.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) >>> 1;
            int side = Double.compare(array[middle], key);
            if (side == 0) return middle;
            if (side < 0) {
                from = middle + 1;
            } else {
                to = middle;
            }
        }
        return ~from;
    }

    public static void setAll(double[] array, IntToDoubleFunction generator) {
        for (int i = 0; i < array.length; i++) array[i] = generator.applyAsDouble(i);
    }

    public static void parallelSetAll(double[] array, IntToDoubleFunction generator) {
        setAll(array, generator);
    }

    public static void parallelPrefix(double[] array, DoubleBinaryOperator operator) {
        parallelPrefix(array, 0, array.length, operator);
    }

    public static void parallelPrefix(double[] array, int from, int to, DoubleBinaryOperator operator) {
        checkRange(array.length, from, to);
        for (int i = from + 1; i < to; i++) array[i] = operator.applyAsDouble(array[i - 1], array[i]);
    }

    public static Spliterator.OfDouble spliterator(double[] array) {
        return spliterator(array, 0, array.length);
    }

    public static Spliterator.OfDouble spliterator(double[] array, int from, int to) {
        return Spliterators.spliterator(array, from, to, Spliterator.ORDERED | Spliterator.IMMUTABLE);
    }

    public static DoubleStream stream(double[] array) {
        return stream(array, 0, array.length);
    }

    public static DoubleStream stream(double[] array, int from, int to) {
        return StreamSupport.doubleStream(spliterator(array, from, to), false);
    }
}
