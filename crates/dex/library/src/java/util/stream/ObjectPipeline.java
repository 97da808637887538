package java.util.stream;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

final class ObjectPipeline<T> extends Pipeline<T, Consumer<? super T>, Stream<T>> implements Stream<T> {
    /** A variable that a lambda can assign. */
    private static final class Cell<T> {
        T value;
        boolean full;
    }

    ObjectPipeline(Shared shared, Flow<Consumer<? super T>> flow) {
        super(shared, flow);
    }

    static <T> Flow<Consumer<? super T>> flowOf(Stream<? extends T> stream) {
        return stream instanceof ObjectPipeline ? ((ObjectPipeline<T>) stream).take()
                                                : Flow.<T>of(stream.spliterator());
    }

    private <R> Stream<R> then(Flow<Consumer<? super R>> flow) {
        return new ObjectPipeline<>(shared, flow);
    }

    public Stream<T> filter(Predicate<? super T> test) {
        return this.<T>then(take(test).through(sink -> element -> {
            if (test.test(element)) sink.accept(element);
        }));
    }

    public <R> Stream<R> map(Function<? super T, ? extends R> mapper) {
        return this.<R>then(take(mapper).through(sink -> element -> sink.accept(mapper.apply(element))));
    }

    public <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> mapper) {
        return this.<R>then(take(mapper).<Consumer<? super R>>flattened(nest -> element -> {
            Stream<? extends R> inner = mapper.apply(element);
            if (inner != null) nest.enter(inner, ObjectPipeline.<R>flowOf(inner));
        }));
    }

    public IntStream mapToInt(ToIntFunction<? super T> mapper) {
        return new IntPipeline(
                shared, take(mapper).through(sink -> element -> sink.accept(mapper.applyAsInt(element))));
    }

    public IntStream flatMapToInt(Function<? super T, ? extends IntStream> mapper) {
        return new IntPipeline(
                shared, take(mapper).flattened(nest -> element -> IntPipeline.enter(nest, mapper.apply(element))));
    }

    public LongStream mapToLong(ToLongFunction<? super T> mapper) {
        return new LongPipeline(
                shared, take(mapper).through(sink -> element -> sink.accept(mapper.applyAsLong(element))));
    }

    public LongStream flatMapToLong(Function<? super T, ? extends LongStream> mapper) {
        return new LongPipeline(
                shared, take(mapper).flattened(nest -> element -> LongPipeline.enter(nest, mapper.apply(element))));
    }

    public DoubleStream mapToDouble(ToDoubleFunction<? super T> mapper) {
        return new DoublePipeline(
                shared, take(mapper).through(sink -> element -> sink.accept(mapper.applyAsDouble(element))));
    }

    public DoubleStream flatMapToDouble(Function<? super T, ? extends DoubleStream> mapper) {
        return new DoublePipeline(
                shared, take(mapper).flattened(nest -> element -> DoublePipeline.enter(nest, mapper.apply(element))));
    }

    public Stream<T> distinct() {
        return filter(new HashSet<T>()::add);
    }

    public Stream<T> sorted() {
        return sorted((Comparator<T>) Comparator.naturalOrder());
    }

    public Stream<T> sorted(Comparator<? super T> order) {
        Stream<T> unsorted = this.<T>then(take(order));
        return this.<T>then(Flow.deferred(() -> {
            T[] all = (T[]) unsorted.toArray();
            Arrays.sort(all, order);
            return Flow.<T>of(Arrays.spliterator(all));
        }));
    }

    public Stream<T> peek(Consumer<? super T> action) {
        return this.<T>then(take(action).through(sink -> element -> {
            action.accept(element);
            sink.accept(element);
        }));
    }

    public Stream<T> limit(long count) {
        checkCount(count);
        return this.<T>then(take().gated((sink, gate) -> {
            gate.closed = count == 0;
            return element -> {
                if (gate.closed) return;
                gate.closed = ++gate.count == count;
                sink.accept(element);
            };
        }));
    }

    public Stream<T> skip(long count) {
        checkCount(count);
        long[] seen = {0};
        return filter(element -> seen[0]++ >= count);
    }

    public Stream<T> takeWhile(Predicate<? super T> test) {
        return this.<T>then(take(test).gated((sink, gate) -> element -> {
            gate.closed = gate.closed || !test.test(element);
            if (!gate.closed) sink.accept(element);
        }));
    }

    public void forEach(Consumer<? super T> action) {
        take(action).open(action).drain();
    }

    public void forEachOrdered(Consumer<? super T> action) {
        forEach(action);
    }

    private List<T> gather() {
        List<T> all = new ArrayList<>();
        forEach(all::add);
        return all;
    }

    public Object[] toArray() {
        return gather().toArray();
    }

    public <A> A[] toArray(IntFunction<A[]> generator) {
        List<T> all = gather();
        return all.toArray(generator.apply(all.size()));
    }

    public T reduce(T identity, BinaryOperator<T> operator) {
        return reduce(identity, operator, operator);
    }

    public <U> U reduce(U identity, BiFunction<U, ? super T, U> operator, BinaryOperator<U> combiner) {
        Cell<U> result = new Cell<>();
        result.value = identity;
        forEach(element -> result.value = operator.apply(result.value, element));
        return result.value;
    }

    public Optional<T> reduce(BinaryOperator<T> operator) {
        Cell<T> result = new Cell<>();
        forEach(element -> {
            result.value = result.full ? operator.apply(result.value, element) : element;
            result.full = true;
        });
        return result.full ? Optional.of(result.value) : Optional.empty();
    }

    public <R> R collect(Supplier<R> supplier, BiConsumer<R, ? super T> accumulator, BiConsumer<R, R> combiner) {
        R result = supplier.get();
        forEach(element -> accumulator.accept(result, element));
        return result;
    }

    public <R, A> R collect(Collector<? super T, A, R> collector) {
        A state = collect(collector.supplier(), collector.accumulator(), null);
        boolean finished = collector.characteristics().contains(Collector.Characteristics.IDENTITY_FINISH);
        return finished ? (R) state : collector.finisher().apply(state);
    }

    public Optional<T> min(Comparator<? super T> order) {
        return reduce(BinaryOperator.minBy(order));
    }

    public Optional<T> max(Comparator<? super T> order) {
        return reduce(BinaryOperator.maxBy(order));
    }

    public long count() {
        long[] count = {0};
        forEach(element -> count[0]++);
        return count[0];
    }

    public boolean anyMatch(Predicate<? super T> test) {
        return take(test).runUntil(gate -> element -> gate.closed = gate.closed || test.test(element));
    }

    public boolean allMatch(Predicate<? super T> test) {
        return !anyMatch(test.negate());
    }

    public boolean noneMatch(Predicate<? super T> test) {
        return !anyMatch(test);
    }

    public Optional<T> findFirst() {
        Cell<T> first = new Cell<>();
        return anyMatch(element -> {
            first.value = element;
            return true;
        })
                ? Optional.of(first.value)
                : Optional.empty();
    }

    public Optional<T> findAny() {
        return findFirst();
    }

    public Spliterator<T> spliterator() {
        return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED);
    }

    public Iterator<T> iterator() {
        LinkedList<T> ready = new LinkedList<>();
        Flow.Pump pump = take().open((Consumer<T>) ready::add);
        return new Iterator<T>() {
            public boolean hasNext() {
                while (ready.isEmpty() && pump.step()) continue;
                return !ready.isEmpty();
            }
            public T next() {
                hasNext();
                return ready.removeFirst();
            }
        };
    }
}
