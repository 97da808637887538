package java.lang.ref;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;

/** Runs an action after an object has died, on a daemon thread. */
public final class Cleaner {
    public interface Cleanable {
        void clean();
    }

    private final ReferenceQueue<Object> queue = new ReferenceQueue<>();

    private Cleaner() {}

    public static Cleaner create() { return create(Thread::new); }

    public static Cleaner create(ThreadFactory factory) {
        Cleaner cleaner = new Cleaner();
        Thread thread = factory.newThread(cleaner::serve);
        thread.setDaemon(true);
        thread.start();
        return cleaner;
    }

    private void serve() {
        for (;;) {
            try {
                ((Cleanable) queue.remove()).clean();
            } catch (InterruptedException | RuntimeException ignored) {
                // The other actions must still run.
            }
        }
    }

    public Cleanable register(Object object, Runnable action) { return new Registration(object, action, queue); }

    private static final class Registration extends PhantomReference<Object> implements Cleanable {
        private final AtomicReference<Runnable> action;

        Registration(Object object, Runnable action, ReferenceQueue<Object> queue) {
            super(Objects.requireNonNull(object), queue);
            this.action = new AtomicReference<>(Objects.requireNonNull(action));
        }

        @Override public void clean() {
            clear();
            Runnable once = action.getAndSet(null);
            if (once != null) once.run();
        }
    }
}
