package java.util.stream;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

public final class Collectors {
    private Collectors() {}

    /** A combiner that folds its second argument into its first. */
    private static <A> BinaryOperator<A> into(BiConsumer<A, A> merge) {
        return (a, b) -> {
            merge.accept(a, b);
            return a;
        };
    }

    private static <K, V, M extends Map<K, V>> BinaryOperator<M> mergingMaps(BinaryOperator<V> merge) {
        return into((a, b) -> b.forEach((key, value) -> a.merge(key, value, merge)));
    }

    private static <K, V> void putNew(Map<K, V> map, K key, V value) {
        V old = map.putIfAbsent(key, Objects.requireNonNull(value));
        if (old != null)
            throw new IllegalStateException(
                    "Duplicate key " + key + " (attempted merging values " + old + " and " + value + ")");
    }

    /** Another collector, fed in a different way. */
    private static <T, U, A, R> Collector<T, A, R> feeding(
            Collector<U, A, R> downstream, BiConsumer<A, T> accumulator) {
        return Collector.of(downstream.supplier(), accumulator, downstream.combiner(), downstream.finisher(),
                downstream.characteristics().toArray(new Collector.Characteristics[0]));
    }

    public static <T, C extends Collection<T>> Collector<T, ?, C> toCollection(Supplier<C> factory) {
        return Collector.<T, C>of(factory, Collection::add, into(Collection::addAll));
    }

    public static <T> Collector<T, ?, List<T>> toList() {
        return toCollection(ArrayList::new);
    }

    public static <T> Collector<T, ?, Set<T>> toSet() {
        return Collector.<T, Set<T>>of(HashSet::new, Set::add, into(Set::addAll), Collector.Characteristics.UNORDERED);
    }

    public static <T> Collector<T, ?, List<T>> toUnmodifiableList() {
        return collectingAndThen(Collectors.<T>toList(), List::copyOf);
    }

    public static <T> Collector<T, ?, Set<T>> toUnmodifiableSet() {
        return collectingAndThen(Collectors.<T>toSet(), Set::copyOf);
    }

    public static Collector<CharSequence, ?, String> joining() {
        return joining("");
    }

    public static Collector<CharSequence, ?, String> joining(CharSequence delimiter) {
        return joining(delimiter, "", "");
    }

    public static Collector<CharSequence, ?, String> joining(
            CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        return Collector.of(()
                                    -> new StringJoiner(delimiter, prefix, suffix),
                StringJoiner::add, StringJoiner::merge, StringJoiner::toString);
    }

    public static <T, U, A, R> Collector<T, ?, R> mapping(
            Function<? super T, ? extends U> mapper, Collector<? super U, A, R> downstream) {
        BiConsumer<A, ? super U> add = downstream.accumulator();
        return feeding(downstream, (A state, T element) -> add.accept(state, mapper.apply(element)));
    }

    public static <T, U, A, R> Collector<T, ?, R> flatMapping(
            Function<? super T, ? extends Stream<? extends U>> mapper, Collector<? super U, A, R> downstream) {
        BiConsumer<A, ? super U> add = downstream.accumulator();
        return feeding(downstream, (A state, T element) -> { try (Stream<? extends U> inner = mapper.apply(element)) {
                if (inner != null) inner.forEach(part -> add.accept(state, part));
            }
        });
    }

    public static <T, A, R> Collector<T, ?, R> filtering(
            Predicate<? super T> test, Collector<? super T, A, R> downstream) {
        BiConsumer<A, ? super T> add = downstream.accumulator();
        return feeding(downstream, (A state, T element) -> {
            if (test.test(element)) add.accept(state, element);
        });
    }

    public static <T, A, R, S> Collector<T, A, S> collectingAndThen(
            Collector<T, A, R> downstream, Function<R, S> finisher) {
        return Collector.of(downstream.supplier(), downstream.accumulator(), downstream.combiner(),
                downstream.finisher().andThen(finisher));
    }

    public static <T> Collector<T, ?, Long> counting() {
        return summingLong(element -> 1);
    }

    public static <T> Collector<T, ?, Optional<T>> minBy(Comparator<? super T> order) {
        return reducing(BinaryOperator.minBy(order));
    }

    public static <T> Collector<T, ?, Optional<T>> maxBy(Comparator<? super T> order) {
        return reducing(BinaryOperator.maxBy(order));
    }

    public static <T> Collector<T, ?, IntSummaryStatistics> summarizingInt(ToIntFunction<? super T> mapper) {
        return Collector.<T, IntSummaryStatistics>of(IntSummaryStatistics::new,
                (all, element) -> all.accept(mapper.applyAsInt(element)), into(IntSummaryStatistics::combine));
    }

    public static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<? super T> mapper) {
        return collectingAndThen(Collectors.<T>summarizingInt(mapper), all -> (int) all.getSum());
    }

    public static <T> Collector<T, ?, Double> averagingInt(ToIntFunction<? super T> mapper) {
        return collectingAndThen(Collectors.<T>summarizingInt(mapper), IntSummaryStatistics::getAverage);
    }

    public static <T> Collector<T, ?, LongSummaryStatistics> summarizingLong(ToLongFunction<? super T> mapper) {
        return Collector.<T, LongSummaryStatistics>of(LongSummaryStatistics::new,
                (all, element) -> all.accept(mapper.applyAsLong(element)), into(LongSummaryStatistics::combine));
    }

    public static <T> Collector<T, ?, Long> summingLong(ToLongFunction<? super T> mapper) {
        return collectingAndThen(Collectors.<T>summarizingLong(mapper), LongSummaryStatistics::getSum);
    }

    public static <T> Collector<T, ?, Double> averagingLong(ToLongFunction<? super T> mapper) {
        return collectingAndThen(Collectors.<T>summarizingLong(mapper), LongSummaryStatistics::getAverage);
    }

    public static <T> Collector<T, ?, DoubleSummaryStatistics> summarizingDouble(ToDoubleFunction<? super T> mapper) {
        return Collector.<T, DoubleSummaryStatistics>of(DoubleSummaryStatistics::new,
                (all, element) -> all.accept(mapper.applyAsDouble(element)), into(DoubleSummaryStatistics::combine));
    }

    public static <T> Collector<T, ?, Double> summingDouble(ToDoubleFunction<? super T> mapper) {
        return collectingAndThen(Collectors.<T>summarizingDouble(mapper), DoubleSummaryStatistics::getSum);
    }

    public static <T> Collector<T, ?, Double> averagingDouble(ToDoubleFunction<? super T> mapper) {
        return collectingAndThen(Collectors.<T>summarizingDouble(mapper), DoubleSummaryStatistics::getAverage);
    }

    private static final class Reduction<T> {
        final BinaryOperator<T> operator;
        T value;
        boolean full;

        Reduction(BinaryOperator<T> operator) {
            this.operator = operator;
        }

        Reduction<T> add(T element) {
            value = full ? operator.apply(value, element) : element;
            full = true;
            return this;
        }

        Reduction<T> merge(Reduction<T> other) {
            return other.full ? add(other.value) : this;
        }
    }

    public static <T> Collector<T, ?, T> reducing(T identity, BinaryOperator<T> operator) {
        return Collector.<T, Reduction<T>, T>of(
                () -> new Reduction<>(operator).add(identity), Reduction::add, Reduction::merge, state -> state.value);
    }

    public static <T> Collector<T, ?, Optional<T>> reducing(BinaryOperator<T> operator) {
        return Collector.<T, Reduction<T>, Optional<T>>of(()
                                                                  -> new Reduction<>(operator),
                Reduction::add, Reduction::merge, state -> Optional.ofNullable(state.value));
    }

    public static <T, U> Collector<T, ?, U> reducing(
            U identity, Function<? super T, ? extends U> mapper, BinaryOperator<U> operator) {
        return mapping(mapper, reducing(identity, operator));
    }

    public static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<? super T, ? extends K> classifier) {
        return groupingBy(classifier, toList());
    }

    public static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(
            Function<? super T, ? extends K> classifier, Collector<? super T, A, D> downstream) {
        return groupingBy(classifier, HashMap::new, downstream);
    }

    /** The map holds each group's state until the end, when the results replace them. */
    public static <T, K, D, A, M extends Map<K, D>> Collector<T, ?, M> groupingBy(
            Function<? super T, ? extends K> classifier, Supplier<M> factory, Collector<? super T, A, D> downstream) {
        Supplier<A> supplier = downstream.supplier();
        Function<K, A> start = key -> supplier.get();
        BiConsumer<A, ? super T> add = downstream.accumulator();
        BiConsumer<Map<K, A>, T> accumulator = (groups, element) -> {
            K key = Objects.requireNonNull(classifier.apply(element), "element cannot be mapped to a null key");
            add.accept(groups.computeIfAbsent(key, start), element);
        };
        return Collector.<T, Map<K, A>, M>of(
                () -> (Map<K, A>) factory.get(), accumulator, mergingMaps(downstream.combiner()), groups -> {
                    groups.replaceAll((key, state) -> (A) downstream.finisher().apply(state));
                    return (M) groups;
                });
    }

    public static <T, K> Collector<T, ?, ConcurrentMap<K, List<T>>> groupingByConcurrent(
            Function<? super T, ? extends K> classifier) {
        return groupingByConcurrent(classifier, toList());
    }

    public static <T, K, A, D> Collector<T, ?, ConcurrentMap<K, D>> groupingByConcurrent(
            Function<? super T, ? extends K> classifier, Collector<? super T, A, D> downstream) {
        return groupingBy(classifier, ConcurrentHashMap::new, downstream);
    }

    public static <T, K, A, D, M extends ConcurrentMap<K, D>> Collector<T, ?, M> groupingByConcurrent(
            Function<? super T, ? extends K> classifier, Supplier<M> factory, Collector<? super T, A, D> downstream) {
        return groupingBy(classifier, factory, downstream);
    }

    public static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<? super T> test) {
        return partitioningBy(test, toList());
    }

    public static <T, D, A> Collector<T, ?, Map<Boolean, D>> partitioningBy(
            Predicate<? super T> test, Collector<? super T, A, D> downstream) {
        Supplier<Map<Boolean, D>> bothSides = () -> {
            Map<Boolean, A> sides = new TreeMap<>();
            sides.put(false, downstream.supplier().get());
            sides.put(true, downstream.supplier().get());
            return (Map<Boolean, D>) sides;
        };
        return groupingBy((T element) -> test.test(element), bothSides, downstream);
    }

    private static <T, K, U, M extends Map<K, U>> Collector<T, ?, M> toDistinctKeys(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value, Supplier<M> factory) {
        return Collector.<T, M>of(factory,
                (map, element)
                        -> putNew(map, key.apply(element), value.apply(element)),
                into((a, b) -> b.forEach((k, v) -> putNew(a, k, v))));
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value) {
        return toDistinctKeys(key, value, HashMap::new);
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value, BinaryOperator<U> merge) {
        return toMap(key, value, merge, HashMap::new);
    }

    public static <T, K, U, M extends Map<K, U>> Collector<T, ?, M> toMap(Function<? super T, ? extends K> key,
            Function<? super T, ? extends U> value, BinaryOperator<U> merge, Supplier<M> factory) {
        return Collector.<T, M>of(factory,
                (map, element) -> map.merge(key.apply(element), value.apply(element), merge), mergingMaps(merge));
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toUnmodifiableMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value) {
        return collectingAndThen(Collectors.<T, K, U>toMap(key, value), Map::copyOf);
    }

    public static <T, K, U> Collector<T, ?, Map<K, U>> toUnmodifiableMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value, BinaryOperator<U> merge) {
        return collectingAndThen(Collectors.<T, K, U>toMap(key, value, merge), Map::copyOf);
    }

    public static <T, K, U> Collector<T, ?, ConcurrentMap<K, U>> toConcurrentMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value) {
        return toDistinctKeys(key, value, ConcurrentHashMap::new);
    }

    public static <T, K, U> Collector<T, ?, ConcurrentMap<K, U>> toConcurrentMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value, BinaryOperator<U> merge) {
        return toMap(key, value, merge, ConcurrentHashMap::new);
    }

    public static <T, K, U, M extends ConcurrentMap<K, U>> Collector<T, ?, M> toConcurrentMap(
            Function<? super T, ? extends K> key, Function<? super T, ? extends U> value, BinaryOperator<U> merge,
            Supplier<M> factory) {
        return toMap(key, value, merge, factory);
    }

    public static <T, R1, R2, R> Collector<T, ?, R> teeing(Collector<? super T, ?, R1> first,
            Collector<? super T, ?, R2> second, BiFunction<? super R1, ? super R2, R> merger) {
        Collector<T, Object, R1> a = (Collector<T, Object, R1>) first;
        Collector<T, Object, R2> b = (Collector<T, Object, R2>) second;
        BiConsumer<Object[], T> add = (pair, element) -> {
            a.accumulator().accept(pair[0], element);
            b.accumulator().accept(pair[1], element);
        };
        BinaryOperator<Object[]> combine =
                (x, y) -> new Object[] {a.combiner().apply(x[0], y[0]), b.combiner().apply(x[1], y[1])};
        return Collector.<T, Object[], R>of(()
                                                    -> new Object[] {a.supplier().get(), b.supplier().get()},
                add, combine, pair -> merger.apply(a.finisher().apply(pair[0]), b.finisher().apply(pair[1])));
    }
}
