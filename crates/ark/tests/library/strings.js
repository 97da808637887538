// Surrogates.
[[..."a\ud83d\ude00\ud83d"], "\ud83d\ude00".split(""), "\ud83d\ude00".codePointAt(1), "\ud83d".codePointAt(0), "\ud83d\ude00".at(-1)];
["\ude00\ud83d".isWellFormed(), "a\ud83db".toWellFormed(), "\ud83dA\u0301".normalize(), "\ud801\udc00\ud801".toLowerCase()];
[String.fromCodePoint(0x1f600, 0xd800, 65), attempt(() => String.fromCodePoint(1.5)), attempt(() => String.fromCodePoint(0x110000))];
[String.fromCharCode(65601, -1), "x".padStart(4, "\ud83d\ude00")];

// Case and normal forms.
["\u00df\u00ff\u00b5\ufb01".toUpperCase(), "\u0391\u03a3 \u03a3 \u0130".toLowerCase()];
["NFC", "NFD", "NFKC", "NFKD", "nfc"].map((form) => attempt(() => "\u1e9b\u0323".normalize(form)));
["b", "A", "a", "\u00e9", "e", "f", "Z", "10", "9", "_", " ", "E"].sort((a, b) => a.localeCompare(b));
["a10".localeCompare("a9", "en", { numeric: true }), "\u00c9".localeCompare("e", "en", { sensitivity: "base" }), "\u00e9".localeCompare("e\u0301")];

// Searching, in both widths of string.
["abc".indexOf("", 9), "abc".lastIndexOf(""), "abab".lastIndexOf("ab", NaN), "abab".lastIndexOf("ab", 1), "abc".lastIndexOf("c", -1)];
["\u0100\u0001\u0101".indexOf("\u0101\u0100"), "\u6162\u6364\u6566".indexOf("\u6461\u6663"), "\u6162\u6364\u6566".lastIndexOf("\u6461\u6663")];
["\u0100abc".slice(1).indexOf("bc"), "abc".indexOf("\u0100bc".slice(1)), "abc".indexOf("\u0162"), "\u00e9a".includes("\u00e9a")];
["abc".startsWith("", 9), "abc".startsWith("bcd", 1), "abc".endsWith("ab", 2), "abc".endsWith("abc", -1), attempt(() => "a".includes(/a/))];

// Parts.
["abcd".substring(3, NaN), "abcd".substr(-3, 2), "abcd".substr(1, -1), "abcd".slice(-9, -1), "abcd".slice(3, 1), "ab".charAt(-0.5), "ab".charCodeAt(2)];
["\ufeff\u00a0 a\u180e\u2028".trim(), " a ".trimStart(), " a ".trimEnd(), "".trimLeft.name];
["".split(""), "".split("a"), "".split(), "a,b,".split(","), "ab".split(undefined, 0), "abc".split("", 2), "aundefinedb".split(undefined), "aaa".split("aa")];
["abc".replace("b", "[$$|$&|$`|$'|$1|$<a>|$]"), "abc".replaceAll("", "-"), "aaa".replaceAll("aa", (...all) => all), "".replace("", "x")];
["a".replace({ [Symbol.replace]: (...all) => all }, 1), "a".split({ [Symbol.split]: (...all) => all }), attempt(() => "a".replaceAll(/a/, ""))];
[String.raw`a\n${1}b${2}`, String.raw({ raw: "xyz" }, 1), String(Symbol("s")), attempt(() => new String(Symbol())), attempt(() => "".trim.call(null))];

// Limits.
[attempt(() => "a".repeat(-1)), attempt(() => "".repeat(Infinity)), "".repeat(2 ** 40), attempt(() => "ab".repeat(2 ** 30)), attempt(() => "a".padEnd(2 ** 40))];
["a".padEnd(2 ** 40, ""), "a".padEnd(6, "xy"), "ab".repeat(2.9)];

// Escapes.
[encodeURI("a b/?#\u00e9\ud83d\ude00[]"), encodeURIComponent("a b/?#'"), attempt(() => encodeURI("\ud83d"))];
[decodeURI("%2f%41%c3%A9%F0%9F%98%80"), decodeURIComponent("%2f%23")];
["%", "%4", "%C0%80", "%ED%A0%80", "%F4%90%80%80", "%80", "%C3a", "%+1"].map((text) => attempt(() => decodeURIComponent(text)));
[escape("a b+\u00e9\u0100"), unescape("%u0100%e9%u12%zz%")];
["a".link('"b"'), "a".bold(), "".fontsize(), attempt(() => "".sub.call(null))];
{ const text = "\u0100".repeat(200) + "\x01\x01" + "\u0100".repeat(200); return [text.indexOf("\x01\x01"), text.lastIndexOf("\x01\x01"), text.indexOf("\x01\x01\x01")]; }
["b", "B", "a", "A", "ab", "Aa", "_", "1", "~", "", " "].sort((left, right) => left.localeCompare(right));
{ const long = "ab".repeat(200); return [long.replace("a", "\u4e16"), long.replace(/^(a)b/, "$1$1")].map((text) => [text.slice(0, 4), text.length, text.at(-1)]); }
{ let text = "0123456789abc"; const all = []; for (let i = 0; i < 24; i++) { const other = text + "-"; text += i % 9 == 8 ? "\u4e16" : i % 10; text.at(0), other.at(0); all.push(text, other); } return all.map((it) => it.slice(-3)).join() + text; }
