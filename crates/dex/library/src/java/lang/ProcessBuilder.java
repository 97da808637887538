package java.lang;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A command to run. A guest cannot start a process, so {@link #start} always fails. */
public final class ProcessBuilder {
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private List<String> command;
    private File directory;
    private boolean mergesErrors;

    public ProcessBuilder(List<String> command) { command(command); }
    public ProcessBuilder(String... command) { command(command); }

    public List<String> command() { return command; }
    public ProcessBuilder command(List<String> words) { command = Objects.requireNonNull(words); return this; }
    public ProcessBuilder command(String... words) { return command(new ArrayList<>(Arrays.asList(words))); }
    public Map<String, String> environment() { return environment; }
    public File directory() { return directory; }
    public ProcessBuilder directory(File folder) { directory = folder; return this; }
    public boolean redirectErrorStream() { return mergesErrors; }
    public ProcessBuilder redirectErrorStream(boolean merge) { mergesErrors = merge; return this; }
    public Process start() throws IOException { return Runtime.getRuntime().exec(command.toArray(new String[0])); }
}
