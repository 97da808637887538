// Later versions of classes, which Guest was not compiled against.

class Drifting {
    private static int open() { return 0; }
    static int instance() { return 0; }
    final void sealed() {}
}

abstract class Concrete {}

interface Left {
    int side();
    default int shared() { return 0; }
}

interface Right {
    default int shared() { return 1; }
}
