package checks;

import static checks.Report.*;

import java.math.BigDecimal;
import java.text.BreakIterator;
import java.text.Collator;
import java.text.DecimalFormat;
import java.text.MessageFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The package java.text. */
public final class TextChecks {
    public static void main(String[] args) throws Exception {
        for (String pattern : "#,##0.00|0.###E0|#%|'#'000;(#)|\u00a4#.0".split("\\|")) {
            DecimalFormat format = new DecimalFormat(pattern);
            show(format.format(1234.565), format.format(-0.125), format.format(Long.MAX_VALUE),
                    format.format(new BigDecimal("2.675")), format.parse(format.format(-25)));
        }
        show(NumberFormat.getInstance(Locale.GERMANY).format(1234.5), NumberFormat.getCurrencyInstance().format(-3),
                NumberFormat.getIntegerInstance().parse("1,234.9x"));
        attempt(() -> NumberFormat.getInstance().parse("x"));
        show(MessageFormat.format("''{0}'' '{'{1,number,percent} {2,choice,0#none|1#one|1<{2} files}", "a", 0.5, 1200));
        SimpleDateFormat dates = new SimpleDateFormat("EEE, d MMMM yyyy hh:mm:ss.SSS a z XXX 'week' w");
        dates.setTimeZone(TimeZone.getTimeZone("America/New_York"));
        for (long time : new long[] {0, 1_720_000_000_123L, -3_000_000_000_000L}) {
            show(dates.format(time), dates.parse(dates.format(time)).getTime());
        }
        show(escaped(Normalizer.normalize("\u00e9\ufb01", Normalizer.Form.NFKD)),
                escaped(Normalizer.normalize("e\u0301", Normalizer.Form.NFC)));
        for (BreakIterator breaks : List.of(BreakIterator.getCharacterInstance(), BreakIterator.getWordInstance(),
                BreakIterator.getSentenceInstance(), BreakIterator.getLineInstance())) {
            breaks.setText("It's e\u0301te. Pay 3.5 now!");
            show(IntStream.iterate(breaks.first(), at -> at != BreakIterator.DONE, at -> breaks.next()).toArray(),
                    breaks.following(6), breaks.preceding(6), breaks.isBoundary(5));
        }
        Collator collator = Collator.getInstance();
        show(escaped(Stream.of("b", "A", "\u00e1", "a", "B", "ab", "1", "Z").sorted(collator).toList()));
        collator.setStrength(Collator.PRIMARY);
        show(collator.equals("resume", "R\u00e9sum\u00e9"));
    }
}
