package java.lang;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import seaglass.Traces;

/** Walks the current thread's frames, at most 1024 of them. */
public final class StackWalker {
    public enum Option { RETAIN_CLASS_REFERENCE, SHOW_REFLECT_FRAMES, SHOW_HIDDEN_FRAMES }

    public interface StackFrame {
        String getClassName();
        String getMethodName();
        Class<?> getDeclaringClass();
        String getDescriptor();
        /** The dex pc. */
        int getByteCodeIndex();
        String getFileName();
        int getLineNumber();
        boolean isNativeMethod();
        StackTraceElement toStackTraceElement();
    }

    private final Set<Option> options;

    private StackWalker(Set<Option> options) { this.options = options; }

    public static StackWalker getInstance() { return new StackWalker(Set.of()); }
    public static StackWalker getInstance(Option option) { return new StackWalker(Set.of(option)); }
    public static StackWalker getInstance(Set<Option> options) { return new StackWalker(Set.copyOf(options)); }
    public static StackWalker getInstance(Set<Option> options, int depth) { return getInstance(options); }

    public <T> T walk(Function<? super Stream<StackFrame>, ? extends T> function) {
        return function.apply(frames().stream());
    }

    public void forEach(Consumer<? super StackFrame> action) { frames().forEach(action); }

    public Class<?> getCallerClass() {
        List<StackFrame> frames = frames();
        if (frames.size() < 2) throw new IllegalStateException("no caller frame");
        return frames.get(1).getDeclaringClass();
    }

    private List<StackFrame> frames() {
        List<StackFrame> frames = new ArrayList<>();
        for (long place : Traces.places(new Throwable())) {
            Class<?> owner = Traces.owner(place);
            boolean isReflection = owner == Method.class || owner == Constructor.class;
            if (owner == StackWalker.class || isReflection && !options.contains(Option.SHOW_REFLECT_FRAMES)) continue;
            frames.add(new Frame(place, options.contains(Option.RETAIN_CLASS_REFERENCE)));
        }
        return frames;
    }

    private static final class Frame implements StackFrame {
        private final long place;
        private final boolean showsClass;
        private final StackTraceElement element;

        Frame(long place, boolean showsClass) {
            this.place = place;
            this.showsClass = showsClass;
            element = Traces.element(place);
        }

        @Override public Class<?> getDeclaringClass() {
            if (!showsClass) throw new UnsupportedOperationException("No access to RETAIN_CLASS_REFERENCE");
            return Traces.owner(place);
        }

        @Override public String getClassName() { return element.getClassName(); }
        @Override public String getMethodName() { return element.getMethodName(); }
        @Override public String getDescriptor() { return Traces.selector(place).substring(getMethodName().length()); }
        @Override public int getByteCodeIndex() { return (int) place; }
        @Override public String getFileName() { return element.getFileName(); }
        @Override public int getLineNumber() { return element.getLineNumber(); }
        @Override public boolean isNativeMethod() { return element.isNativeMethod(); }
        @Override public StackTraceElement toStackTraceElement() { return element; }
        @Override public String toString() { return element.toString(); }
    }
}
