// Results.
/(?<a>a)(b)?(?<c>c)?/.exec("xac");
new RegExp("(?<a>b)(x)?", "d").exec("ab").indices;
[..."a1b22".matchAll(/\d+/g)];
["a1b22".match(/\d*/g), "a".match(/b/g), "a.".search("\\."), "\ud83d\ude00".match(/(?:)/gu), "\ud83d\ude00".match(/(?:)/g)];
[/(\d)(x)?/.test("a1b"), RegExp.$1, RegExp.$2, RegExp.lastMatch, RegExp.leftContext, RegExp.rightContext, RegExp.input];

// lastIndex.
{ const r = /a/y; return [r.test("ba"), r.lastIndex, ((r.lastIndex = 1), r.test("ba")), r.lastIndex]; }
{ const r = /(?<=a)\bb|(?<=a)c/y; r.lastIndex = 1; return [r.exec("ac"), r.lastIndex]; }
{ const r = /a*/y; r.lastIndex = 1; return [r.exec("ab"), ((r.lastIndex = 3), r.exec("ab")), r.lastIndex]; }
{ const r = /^a/g; r.lastIndex = 1; return [r.test("aa"), /^a|b/.test("cb"), /^a/m.test("b\na")]; }
{ const r = /a/g; r.lastIndex = 5; return ["ba".search(r), r.lastIndex, "ba".replace(r, ""), r.lastIndex]; }
[Object.freeze(/a/).test("a"), attempt(() => Object.freeze(/a/g).test("a")), "aaba".replace(/a/gy, "-")];

// Subjects of one byte a unit match as wider ones do.
["\u00e9\u00c9", "\u00a0\u00ff", "\u00b5a", "ab"].map((text) =>
  [/(.)\1/i, /^\s\S$/, /\u0178/i, /^\u0100*a/, /^\u0100??a/, /\u039c/i, /^\p{L}+$/u, /[^\x00-\x7f]/, /\w\b/].map((r) => +r.test(text)).join(""));
[/^.$/.test("\ud83d\ude00"), /^.$/u.test("\ud83d\ude00"), /\ude00/u.test("\ud83d\ude00"), /\u212a/i.test("k"), /\u212a/iu.test("k")];

// Replacing and splitting.
"abc".replace(/(?<x>b)/, "[$0|$1|$01|$10|$2|$<x>|$<y>|$<x|$`|$'|$$]");
["abc".replace(/(?<x>b)(z)?/, (...all) => show(all)), "abc".replace(/x*/g, "-"), "a\ud83d\ude00".replace(/(?:)/gu, "-"), "ab".replace(/./g, () => RegExp.lastMatch)];
["a1b2".split(/(\d)(x)?/), "ab".split(/(?:)/), "ab".split(/a*?/), "ab".split(/a*/), "".split(/x/), "".split(/(?:)/), "a,b".split(/(,)/, 2), "ab".split(/$/)];
["a b".split(/ /y), "a\nb".split(/^/m), "\ud83d\ude00a".split(/(?:)/u)];

// Programs that get in the way.
class Loud extends RegExp { exec(text) { const found = super.exec(text); if (found) found[0] = found[0].toUpperCase(); return found; } }
["abab".match(new Loud("b", "g")), "abab".replace(new Loud("(b)", "g"), "$&$1"), "a-b".split(new Loud("(-)"))];
"ab".replace(Object.assign(/a/, { exec: () => ({ length: 2, 0: "b", 1: 7, index: 1, groups: { g: 8 } }) }), "$1$<g>");
patched(RegExp.prototype, "exec", () => null, () => [/a/.test("a"), "a".replace(/a/g, ""), "ab".split(/a/)]);
Object.assign(/a/, { exec: () => 1 }).test("a");
trace({ source: "a", flags: "g", [Symbol.match]: true }, (r) => new RegExp(r));

// Sources and flags.
["", "/", "[/]", "\\/", "\n", "\\\n"].map((source) => new RegExp(source).source);
[new RegExp(/a/g, "ymi").flags, RegExp.prototype.source, RegExp.prototype.global, String(RegExp.prototype), /a/.compile("b", "g")];
[["a", "gg"], ["a", "x"], ["a", "uv"], ["("], ["a**"], ["\\-", "u"], ["(?<a>)(?<a>)"]].map((all) => attempt(() => new RegExp(...all)));
{ const r = /a/; return [RegExp(r) === r, new RegExp(r) === r, RegExp(r, "g") === r]; }
/^(?:a|b)*$/.test("ab".repeat(50000));

// A pattern that is used often has a table of first characters. The answers must stay the same.
function steady(regexp, subjects) { return subjects.map((text) => { for (let i = 0; i < 20; i++) (regexp.lastIndex = 0), regexp.test(text); regexp.lastIndex = 0; return text.replace(regexp, "<$&>"); }).join("|"); }
[/\s+/g, /^[a-z]+$/, /[a-z]{2,3}/gi, /a{2}$/, /\w+?/g, /^a/gm, /a$/gm, /./gy, /[^a]+/g, /\u{61}+/gu, /\xe9/gi, /k/giu].map((regexp) => steady(regexp, ["", "aaa", "a b\u2003 K", "ab\naaaaa\xc9", "\u212a\u{1f600}a"]));
[/a?b|c/g, /(?=a)a*b/g, /(?<!a)b/g, /(a|)\1b/g, /\bb/g, /(?:a|b)*c/g, /a{0}b/g, /a{,1}/g, /\cJ?b/g, /\141?b/g, /\x6|[]|]/g, /^a|^b/g, /(^a)?b/g, /\ud83d\ude00?b/gu, /\k<a|b>/g].map((regexp) => steady(regexp, ["", "aab", "cb", "\nb ]", "a{,1}x6", "b>"]));
[/\1/y.test("\x01"), /^(a)\2/.test("a\x02"), "a1b2".replace(/\d/g, () => RegExp.leftContext.length)];

// Without the flag u, escapes are code units, and no other character is a case of a letter of ASCII.
[/\ud83d\ude00/.test("\u{1f600}"), /^[\ud83d\ude00]{2}$/.test("\u{1f600}"), /\ud83d\u0041/u.test("\ud83dA"), /^\u{2}$/.test("uu"), /\u+123/.test("uu123"), new RegExp("(?<\u{1d453}>a)\\k<\u{1d453}>").exec("aa").groups];
[/[\W_]/gi, /[^\W_]/gi, /[\W-a]/gi, /[^\W]/giu, /[\u0080-\uffff]/gi, /[^\u0080-\uffff]/gi, /[s\u0100-\u2200]/gi, /i/gi, /\ci/gi].map((regexp) => "aSsKk_- \u0131I\t".replace(regexp, "."));
[/a\u4e16*/, /a世?/, /a(?:\世){0,2}/, /a\u{1f600}*/u, /a\ud83d\ude00?/u, /(é)\1/i, /(.)\1/].map((regexp) => regexp.exec("aéÉxx")?.[0]);
["", "u", "i", "v"].map((flags) => new RegExp("(?<πi>a)\\k<πi>(?<\\u03c1>b)", flags).exec("aab").groups);
