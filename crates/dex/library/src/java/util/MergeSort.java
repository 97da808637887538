package java.util;

/** The stable sort of objects: top-down merging of short runs that binary insertion sorts. Linear on sorted input. */
final class MergeSort {
    private static final int SHORT_RUN = 32;

    private MergeSort() {}

    static void sort(Object[] array, int from, int to, Comparator<Object> order) {
        sort(array, from, to, order, to - from < SHORT_RUN ? null : new Object[(to - from) / 2]);
    }

    private static void sort(Object[] array, int from, int to, Comparator<Object> order, Object[] spare) {
        if (to - from < SHORT_RUN) {
            insertionSort(array, from, to, order);
            return;
        }
        int middle = (from + to) >>> 1;
        sort(array, from, middle, order, spare);
        sort(array, middle, to, order, spare);
        if (order.compare(array[middle], array[middle - 1]) >= 0) return;
        int count = middle - from;
        System.arraycopy(array, from, spare, 0, count);
        int left = 0;
        int right = middle;
        while (left < count && right < to) {
            array[from++] = order.compare(array[right], spare[left]) < 0 ? array[right++] : spare[left++];
        }
        System.arraycopy(spare, left, array, from, count - left);
    }

    private static void insertionSort(Object[] array, int from, int to, Comparator<Object> order) {
        int sorted = from + 1;
        while (sorted < to && order.compare(array[sorted], array[sorted - 1]) >= 0) sorted++;
        for (; sorted < to; sorted++) {
            Object element = array[sorted];
            int place = from;
            for (int end = sorted; place < end;) {
                int middle = (place + end) >>> 1;
                if (order.compare(element, array[middle]) < 0) {
                    end = middle;
                } else {
                    place = middle + 1;
                }
            }
            for (int i = sorted; i > place; i--) array[i] = array[i - 1];
            array[place] = element;
        }
    }
}
