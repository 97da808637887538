package checks;

import static checks.Report.*;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Currency;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.UUID;

/** Formatter, and the other small classes of java.util that read and write text or make random numbers. */
public final class FormatChecks {
    private static void formats(String formats, Object... values) {
        for (Object value : values)
            show(Arrays.stream(formats.split("\\|")).map(format -> String.format(format, value)).toArray());
    }

    public static void main(String[] args) throws IOException {
        Locale.setDefault(Locale.US);
        formats("%d|%,d|%08d|%-6d|%+d|%(,010d|%x|%#o|%#010X", 0, -1234567, (byte) -1, Long.MIN_VALUE,
                new BigInteger("-99999999999999999999"));
        formats("%f|%.0f|%#.0f|%,012.2f|%e|%.0E|%g|%.2g|% (.1f", 0.0, -0.0, 0.5, 0.05, 9.995, 999999.5, -1234.5678,
                1e-5, 1e21, 1.1f, Double.NaN, Double.NEGATIVE_INFINITY, new BigDecimal("12345.6789"));
        formats("%a|%.2a", 1.0, 0.1, -255.99);
        formats("%s|%6.2S|%-6b|%h", "text", null, true);
        show(String.format("%2$s %1$s %<s %s %3$c %%%n", "a", "b", 65));
        for (String malformed : "%q|%|%-d|%.2d|%#d|%+s|%d|%s %s|%00d|%+ d|%tq|%c".split("\\|"))
            attempt(() -> String.format(malformed, "x"));
        random();
        encodings();
        properties();
    }

    private static void random() {
        Random random = new Random(42);
        byte[] bytes = new byte[6];
        random.nextBytes(bytes);
        show(bytes, random.nextInt(10), random.nextInt(64), random.nextLong(), random.nextDouble(), random.nextFloat(),
                random.nextGaussian(), random.nextGaussian(), random.nextInt(-5, 5), random.nextLong(1000),
                random.doubles(2, 1, 3).toArray());
        SplittableRandom splittable = new SplittableRandom(7);
        show(splittable.nextLong(), splittable.nextInt(), splittable.nextInt(100), splittable.split().nextDouble());
    }

    private static void encodings() throws IOException {
        for (int length = 0; length < 8; length++) {
            byte[] bytes = new byte[length];
            new Random(length).nextBytes(bytes);
            byte[] wrapped = Base64.getMimeEncoder(4, new byte[] {'|'}).encode(bytes);
            String bare = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
            show(new String(wrapped), bare, Base64.getUrlDecoder().decode(bare),
                    Base64.getMimeDecoder().wrap(new ByteArrayInputStream(wrapped)).readAllBytes(),
                    HexFormat.ofDelimiter(":").formatHex(bytes));
        }
        for (String malformed : new String[] {"a", "ab=", "ab!c", "abc=d", "abcde"})
            attempt(() -> Base64.getDecoder().decode(malformed));
        UUID id = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");
        show(id, id.timestamp(), id.variant(), id.hashCode(), HexFormat.of().parseHex("00ff"),
                Collections.list(new StringTokenizer("a, b,,c", ", ", true)),
                new StringJoiner(",", "<", ">").add("a").add(null));
        Locale locale = Locale.forLanguageTag("zh-hant-tw");
        show(locale, locale.toLanguageTag(), new Locale("DE", "at").getDisplayName(), Locale.UK.getISO3Country(),
                Locale.US.hashCode(), Currency.getInstance(Locale.JAPAN));
    }

    private static void properties() throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(
                "# comment\\\n a = b c \nlong\\ key:one\\\n   two\\u0021\\t\nbare\n\nz  =  =\u00e9\\\\"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        properties.store(out, null);
        show(out.toString().lines().skip(1).toArray(), new Properties(properties).stringPropertyNames());
    }
}
