package java.lang;

import java.io.InputStream;
import java.io.OutputStream;

/** Another program. A guest cannot start one. */
public abstract class Process {
    public abstract OutputStream getOutputStream();
    public abstract InputStream getInputStream();
    public abstract InputStream getErrorStream();
    public abstract int waitFor() throws InterruptedException;
    public abstract int exitValue();
    public abstract void destroy();
    public Process destroyForcibly() { destroy(); return this; }

    public boolean isAlive() {
        try {
            exitValue();
            return false;
        } catch (IllegalThreadStateException running) {
            return true;
        }
    }
}
