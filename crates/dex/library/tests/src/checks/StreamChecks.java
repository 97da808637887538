package checks;

import static checks.Report.*;
import static java.util.stream.Collectors.*;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Streams: their results, and how little of the source they read. */
public final class StreamChecks {
    private static Stream<String> words() {
        return Stream.of("pear", "fig", "apple", "fig", "plum", "banana", "kiwi");
    }

    public static void main(String[] args) {
        show(words().distinct().sorted(Comparator.comparing(String::length).reversed()).skip(1).limit(4).toList(),
                words().dropWhile(word -> word.length() > 3)
                        .takeWhile(word -> word.length() < 6)
                        .collect(joining("+", "<", ">")));
        show(words().collect(groupingBy(word -> word.charAt(0), mapping(String::length, toList()))),
                words().collect(partitioningBy(word -> word.length() > 9, counting())),
                words().collect(toMap(word -> word, String::length, Integer::sum)), words().collect(toSet()),
                words().collect(teeing(minBy(Comparator.<String>naturalOrder()), averagingInt(String::length),
                        (least, mean) -> least + " " + mean)));
        show(words().flatMapToInt(String::chars).summaryStatistics(),
                DoubleStream.generate(() -> 0.1).limit(1000).sum(),
                IntStream.rangeClosed(Integer.MAX_VALUE - 1, Integer.MAX_VALUE).asLongStream().sum(),
                LongStream.iterate(1, x -> x < 100, x -> x * 3).toArray(), IntStream.empty().average(),
                IntStream.range(0, 100).parallel().filter(x -> x % 3 == 0).boxed().reduce(0, Integer::sum));
        List<String> events = new ArrayList<>();
        show(Stream.iterate(1, x -> x + 1)
                        .peek(x -> events.add("outer" + x))
                        .flatMap(x -> Stream.of(x, -x).onClose(() -> events.add("closed" + x)))
                        .filter(x -> x < -1)
                        .findFirst(),
                events);
        events.clear();
        Iterator<String> lazy = words().peek(events::add).map(String::toUpperCase).iterator();
        show(lazy.next(), lazy.hasNext(), events,
                Stream.concat(words().limit(1), Stream.generate(() -> "x")).limit(3).toArray(String[] ::new),
                words().<Integer>mapMulti((word, out) -> word.chars().limit(2).forEach(out::accept)).limit(3).toList(),
                words().allMatch(word -> word.length() > 2));
        attempt(() -> words().collect(toMap(word -> word, String::length)));
        Stream<String> used = words();
        used.count();
        attempt(used::count);
        Spliterator<Integer> second = Arrays.spliterator(new Integer[] {1, 2, 3, 4, 5});
        show(StreamSupport.stream(second.trySplit(), false).toList(), second.getExactSizeIfKnown());
    }
}
