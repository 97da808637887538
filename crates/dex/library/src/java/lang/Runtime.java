package java.lang;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import seaglass.Machine;

/** The machine's memory, processors and shutdown. */
public class Runtime {
    private static final Runtime INSTANCE = new Runtime();

    private static List<Thread> hooks;
    private static boolean stopping;

    private Runtime() {}

    public static Runtime getRuntime() { return INSTANCE; }
    public void gc() { Machine.collect(); }
    public int availableProcessors() { return Machine.availableProcessors(); }
    public long freeMemory() { return totalMemory() - Machine.usedMemory(); }
    public long totalMemory() { return maxMemory(); }
    public long maxMemory() { return Machine.maxMemory(); }

    /** Finalizers never run, so none is waiting. */
    public void runFinalization() {}
    public void halt(int status) { Machine.halt(status); }

    public void exit(int status) {
        runShutdownHooks();
        Machine.halt(status);
    }

    public void addShutdownHook(Thread hook) {
        synchronized (INSTANCE) {
            if (hook.isAlive()) throw new IllegalArgumentException("Hook already running");
            if (hooks().contains(hook)) throw new IllegalArgumentException("Hook previously registered");
            hooks.add(hook);
        }
    }

    public boolean removeShutdownHook(Thread hook) {
        synchronized (INSTANCE) {
            return hooks().remove(Objects.requireNonNull(hook));
        }
    }

    private static List<Thread> hooks() {
        if (stopping) throw new IllegalStateException("Shutdown in progress");
        if (hooks == null) hooks = new ArrayList<>();
        return hooks;
    }

    /** Also called by the machine, after the last thread that is not a daemon. */
    static void runShutdownHooks() {
        synchronized (INSTANCE) {
            if (stopping) return;
            stopping = true;
        }
        if (hooks != null) startAndAwait(hooks);
    }

    private static void startAndAwait(List<Thread> threads) {
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    // An interrupt does not call off a shutdown.
                }
            }
        }
    }

    public void load(String path) { loadLibrary(path); }

    public void loadLibrary(String name) {
        throw new UnsatisfiedLinkError("cannot load " + name + ": native libraries are not supported");
    }

    public Process exec(String command) throws IOException { return exec(command.split(" ")); }
    public Process exec(String command, String[] environment) throws IOException { return exec(command); }

    public Process exec(String command, String[] environment, File directory) throws IOException {
        return exec(command);
    }

    public Process exec(String[] command, String[] environment) throws IOException { return exec(command); }

    public Process exec(String[] command, String[] environment, File directory) throws IOException {
        return exec(command);
    }

    public Process exec(String[] command) throws IOException {
        throw new IOException("Cannot run program \"" + command[0] + "\": a guest may not start processes");
    }
}
