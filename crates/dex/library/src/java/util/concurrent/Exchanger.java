package java.util.concurrent;

public class Exchanger<V> {
    private final Rendezvous place = new Rendezvous();

    public Exchanger() {}

    public V exchange(V value) throws InterruptedException {
        return (V) place.meetInterruptibly(0, 0, value, Monitors.FOREVER);
    }

    public V exchange(V value, long timeout, TimeUnit unit) throws InterruptedException, TimeoutException {
        Object received = place.meetInterruptibly(0, 0, value, unit.toNanos(timeout));
        if (received == Rendezvous.NOBODY) throw new TimeoutException();
        return (V) received;
    }
}
