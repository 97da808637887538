package checks;

import static checks.Report.*;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;

/** Seeded operations on every collection, with a digest of each result and of the order of iteration. */
public final class CollectionChecks {
    private static final Random RANDOM = new Random(8);
    private static int digest;

    private enum Colour { RED, GREEN, BLUE }

    private static void note(Object result) {
        digest = digest * 31 + Objects.hashCode(result);
    }

    private static void noteAll(Iterable<?> elements) {
        for (Object element : elements) note(element);
    }

    private static void thin(Iterator<?> cursor) {
        while (cursor.hasNext()) {
            note(cursor.next());
            if (RANDOM.nextInt(5) == 0) cursor.remove();
        }
    }

    private static void list(List<Integer> list) {
        for (int i = 0; i < 400; i++) {
            Integer value = RANDOM.nextInt(50);
            int at = RANDOM.nextInt(list.size() + 1);
            switch (RANDOM.nextInt(8)) {
                case 0 -> note(list.remove(value));
                case 1 -> list.add(at, value);
                case 2 -> note(list.addAll(at, List.of(value, -value)));
                case 3 -> note(list.indexOf(value) + list.lastIndexOf(value));
                case 4 -> note(at < list.size() ? list.set(at, value) + list.remove(at) : null);
                case 5 -> list.subList(at / 2, at).subList(0, at / 16).clear();
                case 6 -> Collections.rotate(list.subList(at / 2, at), value);
                default -> list.add(value);
            }
            if (i % 100 == 99) note(list.removeIf(element -> element % 7 == 0));
        }
        noteAll(list);
        list.sort(Comparator.comparing(element -> element % 5));
        noteAll(list);
        show(list.getClass().getName(), list.size(), list.hashCode(), digest);
    }

    private static void queue(Queue<Integer> queue) {
        for (int i = 0; i < 400; i++) {
            Integer value = RANDOM.nextInt(90);
            switch (RANDOM.nextInt(6)) {
                case 0 -> note(queue.poll());
                case 1 -> note(queue.remove(value));
                case 2 -> note(queue instanceof Deque<Integer> deque ? deque.offerFirst(value) : queue.peek());
                default -> queue.add(value);
            }
            if (i % 100 == 99) thin(queue.iterator());
        }
        if (queue instanceof Deque<Integer> deque) thin(deque.descendingIterator());
        noteAll(queue);
        show(queue.getClass().getName(), queue.size(), digest);
    }

    private static void map(Map<Integer, Integer> map) {
        for (int i = 0; i < 600; i++) {
            Integer key = RANDOM.nextInt(300) * 40_503;
            Integer value = i;
            switch (RANDOM.nextInt(9)) {
                case 0 -> note(map.remove(key));
                case 1 -> note(map.merge(key, value, Integer::sum));
                case 2 -> note(map.computeIfAbsent(key, absent -> value));
                case 3 -> note(map.compute(key, (same, old) -> old == null ? value : null));
                case 4 -> note(map.getOrDefault(key, -1));
                case 5 -> note(map.putIfAbsent(key, value));
                case 6 -> note(map.replace(key, value));
                default -> note(map.put(key, value));
            }
            if (i % 50 == 49) noteAll(map.keySet());
        }
        thin(map.entrySet().iterator());
        noteAll(new HashMap<>(map).values());
        noteAll(new HashSet<>(map.keySet()));
        show(map.getClass().getName(), map.size(), map.hashCode(), new TreeMap<>(map).equals(map), digest);
    }

    private static void navigation(NavigableMap<Integer, Integer> whole) {
        for (int i = 0; i < 200; i++) {
            whole.put(RANDOM.nextInt(100), i);
            whole.put(RANDOM.nextInt(100), i);
            int low = RANDOM.nextInt(50);
            int key = RANDOM.nextInt(100);
            NavigableMap<Integer, Integer> view =
                    whole.subMap(low, RANDOM.nextBoolean(), low + 40, RANDOM.nextBoolean());
            if (RANDOM.nextBoolean()) view = view.descendingMap();
            noteAll(Arrays.asList(view.floorKey(key), view.higherEntry(key), view.lowerKey(key), view.ceilingKey(key),
                    view.firstEntry(), view.size(), view.pollLastEntry()));
            noteAll(view.headMap(low + 20, true).descendingKeySet());
        }
        show(whole.getClass().getName(), whole.size(), digest);
    }

    private static void sorts() {
        for (int spread : new int[] {2, 50, Integer.MAX_VALUE}) {
            int[] ints = RANDOM.ints(600, -spread / 2, spread).toArray();
            long[] longs = Arrays.stream(ints).mapToLong(value -> (long) value * value * value).toArray();
            Integer[] boxed = Arrays.stream(ints).boxed().toArray(Integer[] ::new);
            Arrays.sort(ints, 3, 590);
            Arrays.sort(longs);
            Arrays.sort(boxed, Comparator.comparing(value -> value & 7));
            show(Arrays.hashCode(ints), Arrays.hashCode(longs), Arrays.hashCode(boxed), Arrays.binarySearch(longs, 1));
        }
        double[] reals = {Double.NaN, 0.0, -0.0, -1e300, Double.NEGATIVE_INFINITY, 2.5, -2.5};
        Arrays.sort(reals);
        show(reals, Arrays.mismatch(new byte[20], new byte[21]), Arrays.compare(new int[] {1, 2}, new int[] {1, 3}),
                Arrays.deepHashCode(new Object[] {reals, "a"}));
    }

    private static void bits() {
        BitSet set = new BitSet();
        for (int i = 0; i < 200; i++) {
            int from = RANDOM.nextInt(200);
            int to = from + RANDOM.nextInt(140);
            switch (i % 4) {
                case 0 -> set.set(from, to);
                case 1 -> set.clear(from, to);
                case 2 -> set.flip(from, to);
                default -> set.xor(set.get(from, to));
            }
            noteAll(List.of(set, set.length(), set.nextSetBit(to), set.nextClearBit(from), set.previousSetBit(to),
                    set.previousClearBit(to)));
        }
        show(BitSet.valueOf(set.toByteArray()).get(0, 40), set.cardinality(), digest);
    }

    private static void serialization() throws IOException, ClassNotFoundException {
        Map<String, Integer> pairs = new TreeMap<>(Map.of("b", 1, "a", 2));
        Set<String> keys = pairs.keySet();
        List<Object> all = List.of(new ArrayList<>(keys), new LinkedList<>(keys), new HashSet<>(keys),
                new LinkedHashSet<>(keys), new TreeSet<>(keys).descendingSet(), new CopyOnWriteArrayList<>(keys),
                new HashMap<>(pairs), new LinkedHashMap<>(pairs), pairs, new Hashtable<>(pairs),
                new ConcurrentHashMap<>(pairs), EnumSet.of(Colour.BLUE), new Date(5), Locale.UK);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(all);
        }
        show(all.equals(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject()));
    }

    public static void main(String[] args) throws Exception {
        serialization();
        attempt(() -> ((List<Object>) (List<?>) Collections.checkedList(new ArrayList<>(), String.class)).add(1));
        List.<List<Integer>>of(new ArrayList<>(), new LinkedList<>(), new Vector<>(), new CopyOnWriteArrayList<>())
                .forEach(CollectionChecks::list);
        List.<Queue<Integer>>of(new ArrayDeque<>(), new LinkedList<>(), new PriorityQueue<>(),
                    new LinkedBlockingDeque<>(), new ConcurrentLinkedQueue<>())
                .forEach(queue -> queue(queue));
        List.<Map<Integer, Integer>>of(new HashMap<>(), new HashMap<>(1), new LinkedHashMap<>(4, 2, true),
                    new TreeMap<>(), new Hashtable<>(), new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>())
                .forEach(CollectionChecks::map);
        navigation(new TreeMap<>());
        navigation(new ConcurrentSkipListMap<>());
        sorts();
        bits();
        Map<Colour, String> names = new EnumMap<>(Colour.class);
        names.put(Colour.BLUE, null);
        names.put(Colour.RED, "red");
        show(names, EnumSet.complementOf(EnumSet.of(Colour.GREEN)), names.containsKey(Colour.BLUE),
                names.keySet().remove(Colour.RED), names);
        Map<String, Integer> same = new IdentityHashMap<>();
        same.put("a", 1);
        same.put(new String("a"), 2);
        show(same.size(), same.get("a"), new WeakHashMap<>(Map.of("k", 1)));
        List<Integer> small = new ArrayList<>(List.of(1, 2, 3, 4));
        Collections.shuffle(small, RANDOM);
        show(small, Collections.max(small), Collections.indexOfSubList(small, small.subList(1, 3)),
                Optional.of(3).map(x -> x * 2));
        attempt(() -> small.get(4));
        attempt(() -> small.subList(3, 2));
        attempt(() -> new LinkedList<>().get(0));
        attempt(() -> Set.of(1, 1));
        attempt(() -> new TreeSet<>(small).headSet(3).add(9));
        attempt(() -> Optional.empty().get());
        attempt(() -> new Stack<>().pop());
        refused(() -> {
            for (Integer element : small) small.add(element);
        });
        refused(() -> List.of().clear());
        refused(() -> Collections.unmodifiableMap(same).entrySet().iterator().next().setValue(0));
        refused(() -> new TreeMap<>().put(new Object(), 1));
        Map<Object, Integer> crowded = new HashMap<>();
        for (long i = 0; i < 600; i++) {
            crowded.put(i << 32 | i, 1);
            crowded.merge(i % 3 == 0 ? "\0".repeat((int) i % 50) : i % 3 == 1 ? Set.of(i << 32 | i)
                    : (Object) (i / 2 << 32 | i / 2), 1, Integer::sum);
            crowded.remove(i / 3 * 2 << 32 | i / 3 * 2);
        }
        show(crowded.size(), crowded.hashCode(), crowded.equals(new HashMap<>(crowded)));
        int[] filled = new int[9000], other = new int[9000];
        Arrays.fill(filled, 3, 8999, 7);
        show(Arrays.hashCode(filled), Arrays.equals(filled, other), Arrays.equals(filled, filled.clone()));
        Vector<Integer> vector = new Vector<>(List.of(1, 2, 3, 4));
        show(vector.removeIf(x -> x % 2 == 1), vector.retainAll(Set.of(4)), vector,
                Collections.checkedQueue(new ArrayDeque<>(vector), Integer.class).poll());
    }
}
