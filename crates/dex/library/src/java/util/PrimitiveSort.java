package java.util;

/**
 * Sorts numbers. Ints and longs are sorted in place by quicksort, which turns to heapsort if the pivots keep being
 * poor. The other types are mapped to one of those in a way that keeps their order.
 */
final class PrimitiveSort {
    private static final int SHORT_RUN = 24;

    private PrimitiveSort() {}

    static void sort(byte[] array, int from, int to) {
        int[] keys = new int[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = array[from + i];
        sort(keys, 0, keys.length);
        for (int i = 0; i < keys.length; i++) array[from + i] = (byte) keys[i];
    }

    static void sort(char[] array, int from, int to) {
        int[] keys = new int[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = array[from + i];
        sort(keys, 0, keys.length);
        for (int i = 0; i < keys.length; i++) array[from + i] = (char) keys[i];
    }

    static void sort(short[] array, int from, int to) {
        int[] keys = new int[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = array[from + i];
        sort(keys, 0, keys.length);
        for (int i = 0; i < keys.length; i++) array[from + i] = (short) keys[i];
    }

    static void sort(float[] array, int from, int to) {
        int[] keys = new int[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = ordered(Float.floatToIntBits(array[from + i]));
        sort(keys, 0, keys.length);
        for (int i = 0; i < keys.length; i++) array[from + i] = Float.intBitsToFloat(ordered(keys[i]));
    }

    static void sort(double[] array, int from, int to) {
        long[] keys = new long[to - from];
        for (int i = 0; i < keys.length; i++) keys[i] = ordered(Double.doubleToLongBits(array[from + i]));
        sort(keys, 0, keys.length);
        for (int i = 0; i < keys.length; i++) array[from + i] = Double.longBitsToDouble(ordered(keys[i]));
    }

    /** Turns sign and magnitude into a number with the same order, and back. */
    private static int ordered(int bits) {
        return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
    }

    static void sort(int[] array, int from, int to) {
        int sorted = from + 1;
        while (sorted < to && array[sorted - 1] <= array[sorted]) sorted++;
        if (sorted < to) quicksort(array, from, to, from, 64 - 2 * Integer.numberOfLeadingZeros(to - from));
    }

    private static void quicksort(int[] array, int from, int to, int start, int patience) {
        while (to - from > SHORT_RUN) {
            if (patience-- == 0) {
                heapsort(array, from, to - from);
                return;
            }
            int quarter = (to - from) / 4;
            int a = array[from + quarter];
            int b = array[from + 2 * quarter];
            int c = array[to - quarter];
            int pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
            // Nothing in a part is less than the element before it, so a pivot equal to that one is the part's minimum.
            if (pivot == Integer.MIN_VALUE || from > start && array[from - 1] == pivot) {
                if (pivot == Integer.MAX_VALUE) return;
                from = partition(array, from, to, pivot);
                continue;
            }
            int cut = partition(array, from, to, pivot - 1);
            quicksort(array, from, cut, start, patience);
            int first = cut;
            while (array[first] != pivot) first++;
            array[first] = array[cut];
            array[cut] = pivot;
            from = cut + 1;
        }
        for (int i = from + 1; i < to; i++) {
            int value = array[i];
            int hole = i;
            for (; hole > from && array[hole - 1] > value; hole--) array[hole] = array[hole - 1];
            array[hole] = value;
        }
    }

    /** Moves what is at most {@code limit} to the front, with no branch on the data, and returns where it ends. */
    private static int partition(int[] array, int from, int to, int limit) {
        int cut = from;
        for (int i = from; i < to; i++) {
            int value = array[i];
            array[i] = array[cut];
            array[cut] = value;
            cut += value <= limit ? 1 : 0;
        }
        return cut;
    }

    private static void heapsort(int[] array, int base, int count) {
        for (int i = count / 2 - 1; i >= 0; i--) sink(array, base, count, i, array[base + i]);
        while (--count > 0) {
            int last = array[base + count];
            array[base + count] = array[base];
            sink(array, base, count, 0, last);
        }
    }

    private static void sink(int[] array, int base, int count, int hole, int value) {
        while (hole < count / 2) {
            int child = 2 * hole + 1;
            if (child + 1 < count && array[base + child + 1] > array[base + child]) child++;
            if (array[base + child] <= value) break;
            array[base + hole] = array[base + child];
            hole = child;
        }
        array[base + hole] = value;
    }

    /** Turns sign and magnitude into a number with the same order, and back. */
    private static long ordered(long bits) {
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    static void sort(long[] array, int from, int to) {
        int sorted = from + 1;
        while (sorted < to && array[sorted - 1] <= array[sorted]) sorted++;
        if (sorted < to) quicksort(array, from, to, from, 64 - 2 * Integer.numberOfLeadingZeros(to - from));
    }

    private static void quicksort(long[] array, int from, int to, int start, int patience) {
        while (to - from > SHORT_RUN) {
            if (patience-- == 0) {
                heapsort(array, from, to - from);
                return;
            }
            int quarter = (to - from) / 4;
            long a = array[from + quarter];
            long b = array[from + 2 * quarter];
            long c = array[to - quarter];
            long pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
            // Nothing in a part is less than the element before it, so a pivot equal to that one is the part's minimum.
            if (pivot == Long.MIN_VALUE || from > start && array[from - 1] == pivot) {
                if (pivot == Long.MAX_VALUE) return;
                from = partition(array, from, to, pivot);
                continue;
            }
            int cut = partition(array, from, to, pivot - 1);
            quicksort(array, from, cut, start, patience);
            int first = cut;
            while (array[first] != pivot) first++;
            array[first] = array[cut];
            array[cut] = pivot;
            from = cut + 1;
        }
        for (int i = from + 1; i < to; i++) {
            long value = array[i];
            int hole = i;
            for (; hole > from && array[hole - 1] > value; hole--) array[hole] = array[hole - 1];
            array[hole] = value;
        }
    }

    /** Moves what is at most {@code limit} to the front, with no branch on the data, and returns where it ends. */
    private static int partition(long[] array, int from, int to, long limit) {
        int cut = from;
        for (int i = from; i < to; i++) {
            long value = array[i];
            array[i] = array[cut];
            array[cut] = value;
            cut += value <= limit ? 1 : 0;
        }
        return cut;
    }

    private static void heapsort(long[] array, int base, int count) {
        for (int i = count / 2 - 1; i >= 0; i--) sink(array, base, count, i, array[base + i]);
        while (--count > 0) {
            long last = array[base + count];
            array[base + count] = array[base];
            sink(array, base, count, 0, last);
        }
    }

    private static void sink(long[] array, int base, int count, int hole, long value) {
        while (hole < count / 2) {
            int child = 2 * hole + 1;
            if (child + 1 < count && array[base + child + 1] > array[base + child]) child++;
            if (array[base + child] <= value) break;
            array[base + hole] = array[base + child];
            hole = child;
        }
        array[base + hole] = value;
    }
}
