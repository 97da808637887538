import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** What the tests of the command run: `main` does what its first argument says. */
public class Commands {
    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "echo" -> System.out.println(String.join("|", arguments));
            case "exit" -> System.exit(7);
            case "throw" -> fail();
            case "spin" -> {
                while (true) {}
            }
            case "hoard" -> {
                List<int[]> hoard = new ArrayList<>();
                while (true) hoard.add(new int[1000]);
            }
            case "read" -> System.out.println(new String(Files.readAllBytes(Paths.get(arguments[1]))));
            case "variable" -> System.out.println(System.getenv(arguments[1]));
            case "input" -> System.out.println((char) System.in.read());
            default -> throw new IllegalArgumentException();
        }
    }

    static void fail() {
        throw new IllegalStateException("broken \033[2J");
    }

    static int add(int a, int b) {
        return a + b;
    }

    static long add(long a, long b) {
        return a + b;
    }

    static int[] reverse(int[] numbers) {
        return new int[] {numbers[1], numbers[0]};
    }

    String instance(String text) {
        return text + text;
    }

    static class Other {
        public static void main(String[] arguments) {
            System.out.println("other");
        }
    }
}
