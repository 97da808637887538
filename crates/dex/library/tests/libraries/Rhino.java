import org.mozilla.javascript.Context;

/** Runs a JavaScript program in Rhino's interpreter, with calls back into Java. */
public final class Rhino {
    private static final String SCRIPT = String.join("\n", "function* primes() {", "  let found = [];",
            "  for (let n = 2; ; n++) if (found.every(p => n % p)) { found.push(n); yield n; }", "}",
            "let source = primes(), list = [];", "while (list.length < 400) list.push(source.next().value);",
            "let byDigit = new Map();", "list.forEach(p => byDigit.set(p % 10, (byDigit.get(p % 10) || 0) + 1));",
            "let sorted = new java.util.TreeMap();",
            "byDigit.forEach((count, digit) => sorted.put('d' + digit, count));",
            "let caught; try { null.x; } catch (e) { caught = e.name; }", "JSON.stringify({",
            "  last: list.slice(-5), sorted: String(sorted), caught: caught,",
            "  text: list.slice(0, 30).join(' ').replace(/(\\d)(\\d)\\b/g, '$2$1').toUpperCase(),",
            "  numbers: [Math.sqrt(2).toFixed(9), 1 / 3, 1e21, (255.5).toString(16), parseFloat('1.5e-7')],",
            "  big: String(2n ** 100n), date: new Date(Date.UTC(2020, 1, 29, 12)).toISOString(),", "}, null, 1)");

    public static void main(String[] args) {
        try (Context context = Context.enter()) {
            // At higher levels Rhino generates class files, which a DEX machine cannot load.
            context.setOptimizationLevel(-1);
            context.setLanguageVersion(Context.VERSION_ES6);
            System.out.println(context.evaluateString(context.initStandardObjects(), SCRIPT, "primes.js", 1, null));
        }
    }
}
