// What stubs, shortcuts and hot code do themselves. `after` calls a function with its first list of arguments until it
// is hot, and then with each of the others, going back to the first in between.
function after(work, usual, ...others) {
  return [usual, ...others].map((list) => (work(...usual), work(...usual), attempt(() => work(...list))));
}
const MIN = -2147483648, MAX = 2147483647;
const PAIRS = [[7, 2], [-7, 2], [7, -2], [-6, 2], [0, -5], [5, 0], [-5, 0], [0, 0], [MIN, -1], [MIN, 1], [MAX, MIN], [-1, MAX], [-1, -2], [1.5, 2], ["8", null]];

// Whole numbers, in the style of asm.js and otherwise.
after((a, b) => ((a | 0) / (b | 0)) | 0, ...PAIRS);
after((a, b) => ((a | 0) % (b | 0)) | 0, ...PAIRS);
after((a, b) => [((a >>> 0) / (b >>> 0)) >>> 0, ((a >>> 0) % (b >>> 0)) >>> 0], ...PAIRS);
after((a, b) => [a % b, a / b, a * b, -a], ...PAIRS);
after((a, b) => (a >>> 0) % b, ...PAIRS);
after((a, b) => [(a / 0) | 0, (a / -1) | 0, a % -1, a % 0, (a / 8) | 0, (b % 8) | 0], ...PAIRS);
after((a, b) => [(a * 31 + b) | 0, (a * -3) | 0, a * 0, (a * 16807) % MAX, (a * 1103515245) | 0, (-a) | 0], ...PAIRS);
after((a, b) => { const q = a / b; return [q | 0, q]; }, ...PAIRS);
after((o) => o.x ^ 1, [{ x: 2 ** 31 }], [{ x: 5 }], [{ x: -0.5 }], [{ x: 1e20 }], [{ x: NaN }], [{ x: -Infinity }], [{ x: "3" }]);
after((a, b) => { const f = Math.fround; return [f(f(a) * f(b)), f(f(a) + 0.1), f(Math.sqrt(f(a))), f(f(a) / f(b))]; }, [0.1, 3.3], [1e38, 1e38], [1e-45, 0.5], [-0, NaN]);
after((x) => { switch (x | 0) { case -2: return "a"; case 0: return "b"; case 1: case 2: return "c"; case 1: return "d"; case 4: x++; case 5: return x; case 7: return "e"; } return "f"; }, [3], [-2], [0], [1], [2], [4], [5], [7], [8], [-3], [MIN], [MAX], [0], [7]);
after((x) => [parseInt(x), Number(x), isNaN(x), isFinite(x), Number.isInteger(x), String(x)], [3], [2.5], [-0.5], [-0], [1e-7], [1e21], [NaN], [Infinity], ["0x1f"], [true], [null]);
after((a, b, c) => [Math.max(a, b, c), Math.min(a, b, c), Math.max(a), a ** 2, Math.atan2(a, b)], [1, 2, 3], [0, -0, 0], [1, 2, NaN], [1, 2, "7"], [MAX, 1, 2.5]);

// Strings.
after((a, b) => [a + b, a < b, a >= b, a === "b"], ["b", "a"], ["", "x"], ["0123456789", "abcdef"], ["0123456789ab", "é中"], ["b", 1], [1.5, "b"], [1, 2], ["b", null]);
after((s, i) => [s[i] === "b", s[i] <= "é", s.charAt(i), s.charCodeAt(i), s.codePointAt(i)], ["abc", 1], ["a中", 1], ["😀", 0], ["😀", 1], ["abc", 3], ["abc", -1], ["abc", 1.5]);
after((s, a, b) => [s.slice(a, b), s.substring(a, b), s.slice(a)], ["abcdef", 1, 3], ["abcdef", 4, 2], ["abcdef", -2, 9], ["abcdef", MIN, -1], ["abcdef", 1, undefined], [[1, 2, 3], 1, 2]);
after((s) => { const all = []; for (const c of s) all.push(c); return all; }, ["ab"], ["a😀\ud800中"], [""]);

// Arrays, and their methods that call back.
const ARRAYS = () => [[[1, 2, 3]], [[]], [[, 2, , 4]], [[0]], [Object.assign([5, 6], { length: 9 })], [Object.freeze([1, 2])], [new Uint8Array(2)]];
after((a) => [a.map((x, i, all) => x + i + all.length), a.filter((x) => x & 1), a.some((x) => x > 2), a.every((x) => x > 1)], ...ARRAYS());
after((a) => [a.find((x) => !x), a.findIndex((x) => x === undefined), a.reduce((s, x, i) => s + x * i, 1)], ...ARRAYS());
after((a) => a.reduce((s, x) => s + "," + x), ...ARRAYS());
after((change) => { const a = [1, 2, 3, 4], seen = []; a.forEach(function (x, i) { seen.push(x, this); change(a, i); }, "t"); return seen; }, [() => 0], [(a) => a.pop()], [(a) => a.push(0)], [(a, i) => delete a[i + 1]], [(a) => (a.length = 0)], [(a) => { throw a; }]);
after((f) => [1, 2].map(f), [(x) => x], [String], [undefined], [{}], [class {}]);
{ const copy = (a) => a.map((x) => x); return [after(copy, [[1]]), patched(Array.prototype, 1, "inherited", () => copy([0, , 2])), patched(Array.prototype, "constructor", { [Symbol.species]: Object }, () => Array.isArray(copy([1])))]; }
after((i, a) => i in a, [0, [1]], [1, [1]], [0, [, 1]], [-1, [1]], [0, { 0: 1 }], [0, new Uint8Array(1)], ["length", []], ["x", {}], [0, "s"]);
after((n) => [new Array(n), Array(n, 1), new Array()], [2], [0], [-1], [1.5], ["2"], [2.0 ** 1]);
after((a, n) => (a = [...a], [a.push(1, 2, 3), a.length = n, a]), [[1], 2], [[], 0], [[1, 2, 3, 4], 9], [[1], -1]);
after((a) => { const all = []; for (const x of a) all.push(x); return all; }, [[1, 2]], [[, 1]], [new Float32Array([1.5])], [new Uint32Array([-1])], [new BigInt64Array(1)], [[7, 8].entries()], [[7, 8].keys()]);
after((v, at, x) => { v.setInt16(at, x); v.setFloat32(4, x, true); v.setFloat64(8, x); return [v.getInt16(at), v.getUint16(at), v.getUint16(at, true), v.getInt8(at), v.getUint32(at), v.getFloat32(4, true), v.getFloat64(8)]; }, [new DataView(new ArrayBuffer(24), 3), 1, -2], [new DataView(new ArrayBuffer(16)), 0, 1e10 + 0.5], [new DataView(new ArrayBuffer(16)), 15, 1], [new DataView(new ArrayBuffer(16)), -1, 1]);

// Calls with lists of arguments.
function all(...list) { return [this, list]; }
after((list) => [all.apply(1, list), all(0, ...list), all.call(...list)], [[1, 2]], [[]], [[, 1]], [[1, 2, 3, 4, 5, 6, 7, 8]], [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]], ["ab"]);
after(function () { arguments.length = arguments[0]; return all.apply(1, arguments); }, [2, 0], [1, 0], [3, 0], ["1", 0]);
after((f) => [f(1), f(1, 2, 3, 4, 5, 6), new f(7)], [all.bind("a")], [all.bind("b", 0)], [all.bind("c").bind("d")], [Array.bind(null)]);
{ const spread = (a, b) => all(...[a, b], ...[b]); return [after(spread, [1, 2]), patched(Object.getPrototypeOf([].values()), "next", () => ({ done: true }), () => spread(1, 2))]; }

// Maps, sets and dictionaries.
{ const o = {}, m = new Map(), s = new Set(); return after((k) => [m.has(k), m.get(k), m.set(k, m.size).size, s.has(k), s.add(k).size], [1], [0.5 + 0.5], [-0], [0], [NaN], [0 / 0], [2 ** 31], ["ab"], ["a".concat("b")], [o], [Object.assign(o, { a: 1, b: 2, c: 3, d: 4, e: 5 })], [1n], [1n], [undefined], [Symbol.iterator]); }
after((f, m) => f.call(m, 1), [Map.prototype.get, new Map([[1, 2]])], [Map.prototype.get, new Set([1])], [Set.prototype.has, new Map()], [Set.prototype.add, 1]);
after((change) => { const m = new Map([[1, 1], [2, 2], [3, 3]]), seen = []; for (const [k, v] of m) seen.push(k, v), change(m, k); return seen; }, [() => 0], [(m) => m.delete(2)], [(m) => m.clear()], [(m, k) => k < 20 && m.set(k + 3, 0)]);
{ const d = Object.create({ up: 1 }); for (let i = 0; i < 50; i++) d["k" + i] = i; delete d.k3; Object.defineProperty(d, "fixed", { value: 1 }); Object.defineProperty(d, "got", { get: () => 2 }); return after((k) => [k in d, d.hasOwnProperty(k), d[k], d[k] = 7, d[k]], ["k1"], ["k49"], ["k3"], ["up"], ["fixed"], ["got"], ["new"], ["5"], [Symbol.iterator]); }
after((count, drop) => { const d = {}, seen = []; for (let i = 0; i < count; i++) d["k" + i] = i; for (const k in d) seen.push(k), delete d[drop]; return seen.length; }, [3, "x"], [3, "k1"], [50, "x"], [50, "k40"]);
{ const shapes = Array.from({ length: 12 }, (_, i) => [{ ["p" + i]: i, x: i }]); return after((o) => [o.x, o.x = 5, o.x], ...shapes, [{ get x() { return 1; }, set x(v) {} }], [Object.create({ x: 9 })], [Object.freeze({ x: 1 })], [{}], [null]); }

// Classes.
{ class A { #x = 1; static #n = 0; #twice() { return 2 * this.#x; } static use(o) { o.#x++; return [o.#twice(), A.#n++]; } static has(o) { return #x in o; } } class B extends A { y = 2; } return [after(A.use, [new A()], [new B()], [{}], [Object.create(new A())]), after(A.has, [new A()], [{}], [Object.create(new A())], [1])]; }
{ const make = () => class { #x = 1; get(o) { return o.#x; } }, one = new (make())(), other = new (make())(); return after((a, b) => a.get(b), [one, one], [other, other], [one, other]); }
{ class A { f() { return "a"; } } class B extends A { f() { return super.f() + "b"; } } const call = () => new B().f(), before = after(call, []); A.prototype.f = () => "c"; const changed = after(call, []); Object.setPrototypeOf(B.prototype, { f: () => "d" }); return [before, changed, call()]; }
{ class A { constructor(x) { this.a = x; } } class B extends A {} const make = (x) => new B(x), before = after(make, [1]); Object.setPrototypeOf(B, class { constructor(x) { this.other = x; } }); return [before, make(2)]; }
after((n) => { const o = { n, get() { return n; }, up() { return (() => super.toString)() === Object.prototype.toString; } }; return [o.get(), o.up(), o.get === o.up]; }, [1], [2]);

// Generators.
{ function* g(n) { for (let i = 0; i < n; i++) if (yield i) throw i; return "end"; } return after((n, x) => { const it = g(n); return [it.next(), attempt(() => it.next(x)), it.next(), it.next()]; }, [2, 0], [0, 0], [3, 1]); }
{ let it; function* g() { yield it.next(); } return after(() => (it = g(), [attempt(() => it.next()), it.next()]), []); }

// Variables that are taken for constants.
let twiceSet = 1;
{ const read = () => twiceSet, before = after(read, []); twiceSet = 2; const next = after(read, []); twiceSet = undefined; return [before, next, read()]; }
{ const made = []; for (let i = 0; i < 3; i++) made.push(() => i); return made.map((f) => after(f, [])); }
{ const made = []; function run(x) { try { if (x) return; } finally { const y = x; made.push(() => y); } } run(1); const before = after(made[0], []); run(0); return [before, made[1]()]; }

// Iterables of other sorts, and numbers as receivers.
{ class Range { constructor(n) { this.n = n; } [Symbol.iterator]() { let i = 0; return this.n < 0 ? this.n : { next: () => ({ value: i, done: i++ >= this.n }) }; } } return after((it) => { const all = []; for (const x of it) all.push(x); return all; }, [new Range(2)], [new Range(-1)], [new Range(-2)], [new Set([1])], [{}], [1]); }
{ const read = (x) => [x.toFixed, x.odd]; return [after((x) => x.toString(2), [5], [1.5], ["s"], [true], [null]), after(read, [1]), patched(Number.prototype, "odd", 1, () => read(1))]; }
after((x) => [Boolean(x), typeof Object(x)], [{}], [0], ["s"], [null]);
