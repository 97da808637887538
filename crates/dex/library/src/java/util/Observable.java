package java.util;

public class Observable {
    private final List<Observer> observers = new ArrayList<>();
    private boolean changed;

    public Observable() {}

    public synchronized void addObserver(Observer observer) {
        if (!observers.contains(Objects.requireNonNull(observer))) observers.add(0, observer);
    }

    public synchronized void deleteObserver(Observer observer) {
        observers.remove(observer);
    }

    public synchronized void deleteObservers() {
        observers.clear();
    }

    public synchronized int countObservers() {
        return observers.size();
    }

    protected synchronized void setChanged() {
        changed = true;
    }

    protected synchronized void clearChanged() {
        changed = false;
    }

    public synchronized boolean hasChanged() {
        return changed;
    }

    public void notifyObservers() {
        notifyObservers(null);
    }

    public void notifyObservers(Object argument) {
        List<Observer> audience;
        synchronized (this) {
            audience = changed ? List.copyOf(observers) : List.of();
            clearChanged();
        }
        for (Observer observer : audience) observer.update(this, argument);
    }
}
