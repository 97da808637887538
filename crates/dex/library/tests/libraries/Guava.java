import com.google.common.base.CaseFormat;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Streams;
import com.google.common.collect.Table;
import com.google.common.collect.TreeMultiset;
import com.google.common.collect.TreeRangeSet;
import com.google.common.eventbus.EventBus;
import com.google.common.eventbus.Subscribe;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.common.math.Quantiles;
import com.google.common.reflect.TypeToken;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;

/** Indexes a generated text with Guava's collections, caches, graphs, hashes and futures. */
public final class Guava {
    private final RangeSet<Integer> longWords = TreeRangeSet.create();

    @Subscribe
    public void sawLongWord(Integer position) {
        longWords.add(Range.closedOpen(position, position + 40));
    }

    public static void main(String[] args) throws Exception {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 100_000; i++) text.append("etaoinsh  ,".charAt(random.nextInt(11)));
        List<String> words = Splitter.on(CharMatcher.anyOf(" ,")).omitEmptyStrings().splitToList(text);
        Multiset<String> counts = TreeMultiset.create(words);
        System.out.println(Iterables.limit(Multisets.copyHighestCountFirst(counts).entrySet(), 12));
        System.out.println(words.stream()
                        .collect(ImmutableSetMultimap.toImmutableSetMultimap(String::length, word -> word.charAt(0)))
                        .inverse()
                        .get('e'));
        System.out.println(Quantiles.percentiles().indexes(50, 99).compute(Lists.transform(words, String::length)));
        Table<Character, Character, Integer> pairs = HashBasedTable.create();
        MutableGraph<String> follows = GraphBuilder.directed().allowsSelfLoops(true).build();
        Streams.forEachPair(words.stream(), words.stream().skip(1), (first, second) -> {
            pairs.row(first.charAt(0)).merge(second.charAt(0), 1, Integer::sum);
            follows.putEdge(first, second);
        });
        System.out.println(
                pairs.column('t') + " " + Graphs.reachableNodes(follows, "e").size() + " " + Graphs.hasCycle(follows));
        LoadingCache<String, Long> hashes =
                CacheBuilder.newBuilder()
                        .maximumSize(200)
                        .expireAfterWrite(Duration.ofHours(1))
                        .recordStats()
                        .build(CacheLoader.from(word -> Hashing.murmur3_128().hashUnencodedChars(word).asLong()));
        BloomFilter<Long> seen = BloomFilter.create(Funnels.longFunnel(), 10_000);
        for (String word : words) seen.put(hashes.get(word));
        System.out.println(hashes.stats().hitCount() + " " + hashes.stats().evictionCount() + " "
                + seen.approximateElementCount());
        Guava listener = new Guava();
        EventBus bus = new EventBus();
        bus.register(listener);
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).length() > 24) bus.post(i);
        }
        System.out.println(listener.longWords);
        ListeningExecutorService pool = MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(3));
        var digests =
                Lists.partition(words, 5000)
                        .stream()
                        .map(part
                                -> pool.submit(
                                        ()
                                                -> BaseEncoding.base32().encode(Hashing.sha256()
                                                                .hashString(part.toString(), StandardCharsets.UTF_8)
                                                                .asBytes())))
                        .toList();
        System.out.println(Futures.allAsList(digests).get() + " "
                + MoreExecutors.shutdownAndAwaitTermination(pool, Duration.ofMinutes(1)));
        System.out.println(new TypeToken<Map<String, List<? extends Number>>>() {}.resolveType(
                Map.class.getMethod("entrySet").getGenericReturnType()));
        System.out.println(CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, "WORD_INDEX_DONE"));
    }
}
