package java.util.stream;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import seaglass.Machine;

/** What all streams share: a flow that may be taken once, and the handlers to run on closing. */
abstract class Pipeline<T, C, S extends BaseStream<T, S>> implements BaseStream<T, S> {
    final Shared shared;
    private Flow<C> flow;

    /** The state of a whole chain of streams. */
    static final class Shared {
        boolean parallel;
        List<Runnable> closers = Collections.emptyList();

        Shared(boolean parallel) {
            this.parallel = parallel;
        }

        /** The state for a stream that joins two others. */
        Shared(BaseStream<?, ?> first, BaseStream<?, ?> second) {
            parallel = first.isParallel() || second.isParallel();
            closers = List.of(first::close, second::close);
        }
    }

    Pipeline(Shared shared, Flow<C> flow) {
        this.shared = shared;
        this.flow = flow;
    }

    private void checkUsable() {
        if (flow == null) throw new IllegalStateException("stream has already been operated upon or closed");
    }

    final Flow<C> take() {
        checkUsable();
        Flow<C> taken = flow;
        flow = null;
        return taken;
    }

    final Flow<C> take(Object argument) {
        Objects.requireNonNull(argument);
        return take();
    }

    static void checkCount(long count) {
        if (count < 0) throw new IllegalArgumentException(Long.toString(count));
    }

    public final boolean isParallel() {
        return shared.parallel;
    }

    public final S sequential() {
        shared.parallel = false;
        return (S) this;
    }

    public final S parallel() {
        shared.parallel = true;
        return (S) this;
    }

    public final S unordered() {
        return (S) this;
    }

    public final S onClose(Runnable closer) {
        checkUsable();
        shared.closers = new ArrayList<>(shared.closers);
        shared.closers.add(Objects.requireNonNull(closer));
        return (S) this;
    }

    public final void close() {
        flow = null;
        List<Runnable> closers = shared.closers;
        if (closers.isEmpty()) return;
        shared.closers = Collections.emptyList();
        Throwable first = null;
        for (Runnable closer : closers) {
            try {
                closer.run();
            } catch (Throwable failure) {
                if (first == null) first = failure;
                if (failure != first) first.addSuppressed(failure);
            }
        }
        if (first != null) throw Machine.<RuntimeException>rethrow(first);
    }
}
