package java.lang;

import seaglass.Machine;

/** The root of all classes. */
public class Object {
    public Object() {}

    public final native Class<?> getClass();
    public native int hashCode();
    public boolean equals(Object other) { return this == other; }
    public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }

    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return duplicate();
    }

    private native Object duplicate();

    public final native void notify();
    public final native void notifyAll();
    public final void wait() throws InterruptedException { Thread.waitOn(this, Machine.FOREVER); }
    public final void wait(long millis) throws InterruptedException { wait(millis, 0); }

    public final void wait(long millis, int nanos) throws InterruptedException {
        long time = Thread.nanos(millis, nanos);
        Thread.waitOn(this, time == 0 ? Machine.FOREVER : time);
    }

    /** The machine never calls this. */
    protected void finalize() throws Throwable {}
}
