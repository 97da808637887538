// The object model. `often` repeats some work until caches and hot code hold it, and gives its last result.
function often(work) { let result; for (let i = 0; i < 40; i++) result = work(i); return result; }
function filled(count, object = {}) { for (let i = 0; i < count; i++) object["k" + i] = i; return object; }

// Inline slots shrink after the first objects, and later ones outgrow them.
{ function P(n) { filled(n, this); } const all = []; for (let i = 0; i < 30; i++) all.push(new P(i)); return all.map((o) => Object.values(o).reduce((a, b) => a + b, 0)); }
{ function T(d) { if (d) { this.left = new T(d - 1); this.a = d; this.b = d; this.c = d; } } return new T(12).left.left.c; }
{ function P() { this.a = 1; } const first = new P(); often(() => new P()); filled(60, first); return [first.a, first.k0, first.k59]; }

// Dictionaries.
{ const o = filled(300); for (let i = 0; i < 297; i++) delete o["k" + i]; filled(2, o); return o; }
{ const o = { keep: 1 }, get = () => o.keep; return often((i) => { o["k" + i] = i; delete o["k" + (i - 1)]; return [get(), o]; }); }
{ const o = filled(200), get = () => o.late; often(get); o.late = 1; const seen = get(); delete o.late; return [seen, get()]; }
{ const o = filled(200), put = () => { o.k5 = "x"; }; often(put); Object.freeze(o); return attempt(put); }
{ const o = filled(200), seen = []; for (const k in o) { seen.push(k); for (let i = 2; i < 200; i++) delete o["k" + i]; } return seen; }
{ const o = {}, map = new Map([[o, 1]]); filled(200, o); return map.get(o); }

// Changes to prototypes reach code that has cached them.
{ const a = { m: 1 }, b = Object.create(a), o = Object.create(b), get = () => o.m, log = [often(get)]; a.m = 2; log.push(often(get)); a.m = 3; log.push(get()); b.m = 4; log.push(often(get)); delete b.m; log.push(get()); Object.setPrototypeOf(b, { m: 5 }); return [log, get()]; }
{ const p = {}, make = () => { const o = Object.create(p); o.x = 1; return Object.keys(o); }; often(make); Object.defineProperty(p, "x", { set() {} }); return make(); }
{ const p = { x: 0 }, make = () => { Object.create(p).x = 1; }; often(make); Object.freeze(p); return attempt(make); }
{ const p = { get x() { return 1; } }, o = Object.create(p), get = () => o.x; often(get); Object.defineProperty(p, "x", { get: () => 2 }); return get(); }
{ const a = [1, , 3], get = () => a[1]; often(get); return patched(Object.prototype, 1, "inherited", get); }
{ const p = {}, o = Object.create(p), keys = () => { const all = []; for (const k in o) all.push(k); return all; }; o.own = 1; often(keys); p.more = 1; return keys(); }
{ function F() {} const make = () => new F(), old = often(make), test = () => old instanceof F; often(test); F.prototype = { fresh: 1 }; return [make().fresh, test()]; }
{ function F() {} F.prototype = 1; return [Object.getPrototypeOf(new F()) === Object.prototype, attempt(() => ({}) instanceof F)]; }
{ const o = Object.create(new Proxy({}, { get: (_, key) => key })); return often(() => [o.a, o[1]]); }

// Elements.
{ const a = []; for (let i = 5000; i >= 0; i--) a[i] = i; return [a.length, a[0], a[2500], a.indexOf(4999)]; }
{ const a = [1]; a[4294967294] = 2; a[4294967295] = 3; const length = a.length; a.length = 1; return [length, a]; }
{ const a = [1, 2, 3]; Object.defineProperty(a, 1, { configurable: false }); return [attempt(() => (a.length = 0)), a]; }
{ const a = [1, 2]; Object.defineProperty(a, "length", { writable: false }); a[0] = 5; return [often(() => attempt(() => (a[2] = 1))), a]; }
{ const a = Object.seal([1, , 3]); a[0] = 2; return [attempt(() => (a[1] = 1)), attempt(() => delete a[0]), attempt(() => (a.length = 1)), a, Object.isSealed(a)]; }
{ const a = Object.preventExtensions([1, 2]); delete a[0]; return [attempt(() => (a[0] = 1)), a]; }
{ const s = new String("ab"); s[5] = 1; return [attempt(() => (s[0] = "x")), Reflect.ownKeys(s), attempt(() => delete s.length)]; }
{ const t = new Uint8Array(2); t[5] = t["1.5"] = t["-0"] = t["01"] = 7; return [Reflect.ownKeys(t), "1.5" in t, attempt(() => Object.freeze(t))]; }
[attempt(() => ([].length = 1.5)), attempt(() => ("s".x = 1)), ({ 1: "one" })[1.0], ({ "-0": 1, 0: 2 })[-0], ({ 1e21: 1 })["1e+21"]];

// Strings.
{ let s = ""; for (let i = 0; i < 20000; i++) s = i % 2 ? s + "\u20ac" : "a" + s; return [s.length, s[9999], s[10000], ({ [s]: 1 })[s.slice(0, 5) + s.slice(5)]]; }
{ const wide = ("\u20ac" + "narrow text of some length").slice(1); return [wide === "narrow text of some length", new Set([wide, "narrow text of some length"]).size]; }
{ let s = "ab"; return attempt(() => { for (;;) s += s; }); }

// Functions.
{ function f(a, b) {} f.extra = 1; return ["length", "name", "prototype"].map((key) => Object.values(Object.getOwnPropertyDescriptor(f, key)).slice(1)); }
{ const f = () => {}; return [delete f.name, f.name, Reflect.ownKeys(f), attempt(() => new f()), attempt(() => f.caller)]; }
{ function f(a, b, c) { this.all = [a, b, c]; } const g = f.bind(null, 1).bind(null, 2), o = new g(3); return [g, o, o instanceof g]; }
{ const many = Array.from({ length: 5000 }, (_, i) => i); return [Math.max(...many), (function () { return arguments[4999]; }).apply(null, many), ((...all) => all.length).bind(0, ...many)(1)]; }
[function* () {}, async () => {}].map((f) => [f.constructor, f[Symbol.toStringTag], typeof f.prototype]);

// Proxies keep the invariants of their targets.
const frozen = Object.freeze({ a: 1 });
[{ get: () => 2 }, { has: () => false }, { ownKeys: () => [] }, { getPrototypeOf: () => null }, { isExtensible: () => true }, { getOwnPropertyDescriptor() {} }].map((handler) => attempt(() => { const p = new Proxy(frozen, handler); return [p.a, "a" in p, Object.keys(p), Object.getPrototypeOf(p), Object.isExtensible(p)]; }));
[attempt(() => Reflect.set(new Proxy(frozen, { set: () => true }), "a", 2)), attempt(() => delete new Proxy(frozen, { deleteProperty: () => true }).a), attempt(() => Reflect.ownKeys(new Proxy({}, { ownKeys: () => ["a", "a"] })))];
{ const { proxy, revoke } = Proxy.revocable(function () {}, {}); revoke(); return [typeof proxy, attempt(proxy), attempt(() => proxy.a), attempt(() => Array.isArray(proxy))]; }
{ const keys = []; return [trace(Object.create({ a: 1, b: 1 }), (o) => { o.a = 1; for (const k in o) keys.push(k); }).match(/ownKeys/g).length, keys]; }

// Operators.
[1n < 1.5, 2n > 1.5, -1n > -1.5, 1n == "1", 1n < "x", 1n < Infinity, 1n == NaN, 0n == "", 2n ** 64n == 2 ** 64, true == 1n];
[-(2n ** 127n) / -1n, 2n ** 127n - 1n + 1n, 1n << -1n, -5n >> 200n, -7n % 3n, (-1n) ** 1001n, ~0n, -128n, 128n === 127n + 1n];
[2 ** 53 | 0, -(2 ** 70) - 2 ** 20 | 0, 1e300 | 0, -1 >>> 0, -4 % 2, 1e15 % 7, 1 ** Infinity, null == 0, undefined == null, [] == "", Symbol.iterator == Object(Symbol.iterator)];

// Errors.
{ const e = new RangeError("m", { cause: 1 }); return [Reflect.ownKeys(e), e.stack.split("\n")[0], Object.keys(e), String(e)]; }
{ const e = new Error(); e.stack = "mine"; const o = { name: "N", message: "m" }; Error.captureStackTrace(o); return [e.stack, o.stack.split("\n")[0]]; }
[new AggregateError(new Set([1, 2]), "m").errors, Object.getPrototypeOf(TypeError), Error.prototype.toString.call({ name: "" , message: "m" })];

// Fields and private names.
{ class A { a = 1; #b = this.a + 1; static c = A.name; static { this.d = () => this.c; } #m() { return this.#b++; } m() { return [this.#m(), this.#b, #b in this, #b in {}]; } } class B extends A { e = super.m(); } return [often(() => new B()), A.d(), attempt(() => A.prototype.m.call({}))]; }

// An error names what is not there to call.
[() => Math.absent(1), () => globalThis.Math.PI(Math.abs(1)), () => new Math.abs(), () => undefined()].map((call) => attempt(call).message);
