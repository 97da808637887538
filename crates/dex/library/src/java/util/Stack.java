package java.util;

public class Stack<E> extends Vector<E> {
    public Stack() {}

    public E push(E element) {
        addElement(element);
        return element;
    }

    public synchronized E peek() {
        if (empty()) throw new EmptyStackException();
        return lastElement();
    }

    public synchronized E pop() {
        E top = peek();
        removeElementAt(size() - 1);
        return top;
    }

    public boolean empty() {
        return size() == 0;
    }

    public synchronized int search(Object wanted) {
        int index = lastIndexOf(wanted);
        return index < 0 ? -1 : size() - index;
    }
}
