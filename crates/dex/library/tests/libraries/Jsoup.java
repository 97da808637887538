import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.jsoup.nodes.Document;
import org.jsoup.safety.Safelist;

/** Parses, queries and cleans badly formed HTML with jsoup. */
public final class Jsoup {
    private static final String[] PIECES = {"<p class='note big'>", "</p>", "<b>", "</b>", "<i>", "</i>", "<table><td>",
            "</table>", "<li>", "<a href='../page?q=1&amp;r'>", "</a>", "caf&eacute; ", "&#x1F600;", "1 < 2 ",
            "text 42 ", "<script>if (a<b) c()</script>", "<!-- note -->", "<img src=x.png onerror=go()>"};

    public static void main(String[] args) throws Exception {
        Random random = new Random(3);
        StringBuilder html = new StringBuilder("<!doctype html><meta charset=utf-8><title>Soup \u2603</title>");
        for (int i = 0; i < 1500; i++) html.append(PIECES[random.nextInt(PIECES.length)]);
        Document page =
                org.jsoup.Jsoup.parse(new ByteArrayInputStream(html.toString().getBytes(StandardCharsets.UTF_8)), null,
                        "https://example.com/a/b/");
        for (String query :
                new String[] {"p.note > b", "td:has(img[src$=.png])", "li:nth-child(2n+1)", "i:matchesOwn(\\d{2})"}) {
            System.out.println(query + ": " + page.select(query).size());
        }
        System.out.println(page.selectFirst("a").absUrl("href") + " " + page.text().hashCode());
        page.outputSettings().charset("US-ASCII");
        System.out.println(page.head().outerHtml());
        System.out.println(org.jsoup.Jsoup.clean(html.substring(0, 3000), "https://example.com/", Safelist.relaxed()));
    }
}
