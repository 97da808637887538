package java.util.stream;

import java.util.Objects;
import java.util.Spliterator;
import java.util.function.Supplier;

public final class StreamSupport {
    private StreamSupport() {}

    public static <T> Stream<T> stream(Spliterator<T> source, boolean parallel) {
        return new ObjectPipeline<>(new Pipeline.Shared(parallel), Flow.<T>of(Objects.requireNonNull(source)));
    }

    public static <T> Stream<T> stream(
            Supplier<? extends Spliterator<T>> source, int characteristics, boolean parallel) {
        return new ObjectPipeline<T>(new Pipeline.Shared(parallel), Flow.deferred(() -> Flow.<T>of(source.get())));
    }

    public static IntStream intStream(Spliterator.OfInt source, boolean parallel) {
        return new IntPipeline(new Pipeline.Shared(parallel), Flow.ofPrimitives(Objects.requireNonNull(source)));
    }

    public static IntStream intStream(
            Supplier<? extends Spliterator.OfInt> source, int characteristics, boolean parallel) {
        return new IntPipeline(new Pipeline.Shared(parallel), Flow.deferred(() -> Flow.ofPrimitives(source.get())));
    }

    public static LongStream longStream(Spliterator.OfLong source, boolean parallel) {
        return new LongPipeline(new Pipeline.Shared(parallel), Flow.ofPrimitives(Objects.requireNonNull(source)));
    }

    public static LongStream longStream(
            Supplier<? extends Spliterator.OfLong> source, int characteristics, boolean parallel) {
        return new LongPipeline(new Pipeline.Shared(parallel), Flow.deferred(() -> Flow.ofPrimitives(source.get())));
    }

    public static DoubleStream doubleStream(Spliterator.OfDouble source, boolean parallel) {
        return new DoublePipeline(new Pipeline.Shared(parallel), Flow.ofPrimitives(Objects.requireNonNull(source)));
    }

    public static DoubleStream doubleStream(
            Supplier<? extends Spliterator.OfDouble> source, int characteristics, boolean parallel) {
        return new DoublePipeline(new Pipeline.Shared(parallel), Flow.deferred(() -> Flow.ofPrimitives(source.get())));
    }
}
