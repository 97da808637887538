// The order of properties.
const s = Symbol("s");
Reflect.ownKeys({ b: 0, [s]: 0, 2: 0, a: 0, 1: 0, "-1": 0, 4294967295: 0, 4294967294: 0, "01": 0 });
{ const o = { a: 1, b: 2 }; delete o.a; o.a = 3; return Object.entries(o); }
Object.values({ get a() { delete this.b; this.d = 4; return 1; }, b: 2, c: 3 });
[Object.keys("ab"), Object.getOwnPropertyNames([1]), Object.getOwnPropertySymbols({ [s]: 1 }), attempt(() => Object.keys(null))];
trace({ a: 1, [s]: 2 }, (o) => Object.assign({}, o));
trace({ a: 1, [s]: 2 }, (o) => Object.entries(o));
trace({ a: { value: 1 } }, (o) => Object.create(null, o));
trace({ a: 1 }, (o) => Object.freeze(o));
Object.getOwnPropertyDescriptors(Object.defineProperties({}, { a: { value: 1 }, b: { get: undefined } }));
[Object.fromEntries([["__proto__", 1], [s, 2]]), attempt(() => Object.fromEntries([1])), attempt(() => Object.assign(Object.freeze({ a: 1 }), { a: 2 }))];
[null, undefined, [], new Proxy([], {}), () => {}, new Error(), 1, "", true, s, 1n, /a/, new Date(), Math, JSON, new Map().keys(), new Int8Array(), (function () { return arguments; })()].map((x) => ({}).toString.call(x).slice(8, -1)).join();
{ const a = {}, b = Object.create(a); return [a.isPrototypeOf(b), b.isPrototypeOf(b), attempt(() => (a.__proto__ = b)), Reflect.setPrototypeOf(a, b)]; }
{ const o = Object.create({ get a() {} }); o.__defineSetter__("b", parseInt); return [typeof o.__lookupGetter__("a"), o.__lookupSetter__("b"), o.__lookupGetter__("b")]; }
[Reflect.get({ get a() { return this; } }, "a", 5), Reflect.set({}, "a", 1, 5), Reflect.construct(Array, [2], Object).length, attempt(() => Reflect.construct(Array, [], undefined))];
[Symbol().description, Symbol("").description, Symbol.keyFor(Symbol.for("k")), Symbol.keyFor(Symbol.iterator), Object(s).toString(), attempt(() => new Symbol())];
[Object.keys(Array.prototype), Object.getOwnPropertyDescriptor(Math, "PI"), Object.getOwnPropertyDescriptor(Map.prototype, "size"), attempt(() => new Math.abs())];

// JSON.
JSON.parse(' {"b": [1, -0, 1e3, [], {}, [[true]], null], "1": "\\u00e9\\n\\ud800\\/", "b2": {"a": 1, "a": 2}, "__proto__": 3} ');
["", "01", "1.", ".1", "+1", "-", "1e", "[1,]", "[,]", "{,}", '{"a":1,}', '{"a"}', "[1}", '"\n"', '"\\x"', '"\\u12"', '"a', "nul", "1 2", "1,2", "[]]", "\u00a01", "{a:1}"].map((text) => attempt(() => JSON.parse(text)).name[0]).join("");
JSON.parse('["\u0100", 1.5]');
{ let a = JSON.parse("[".repeat(1e4) + "]".repeat(1e4)), depth = 0; while ((a = a[0])) depth++; return depth; }
{ const log = []; return [JSON.parse('{"a":[1,2],"b":3}', function (k, v) { log.push(k); return v === 1 ? undefined : v; }), log]; }
JSON.stringify([undefined, () => {}, s, NaN, -0, , new Number(1), new String("s"), Object(false), { a: undefined, [s]: 1 }, new Date(0)]);
JSON.stringify("\u0001\b\"\\\u007f\u2028\ud83d\ude00\ude00\ud83d");
[JSON.stringify({ a: [1, {}, []], b: { c: undefined } }, null, 2), JSON.stringify([1], null, "0123456789ab"), JSON.stringify([1], null, -1)];
[JSON.stringify({ a: 1, 1: 2, b: { a: 3 } }, ["b", 1, "a", "b", null]), JSON.stringify({ a: { toJSON: (k) => k } }, (k, v) => (typeof v === "string" ? v + v : v))];
[JSON.stringify(undefined), attempt(() => JSON.stringify(1n)), patched(BigInt.prototype, "toJSON", () => "big", () => JSON.stringify([1n]))];
{ const a = [[]]; a[0].push(a); return JSON.stringify(a); }
{ let a = []; for (let i = 0; i < 1e5; i++) a = [a]; return JSON.stringify(a); }
{ const a = [{ toJSON: () => (a.length = 1) }, 2]; return JSON.stringify(a); }
trace({ a: 1 }, JSON.stringify);

// Records are copied and listed by their class.
[{ ...{ a: 1, b: 2, c: 3, d: 4, e: 5, f: 6 } }, { ...Object.freeze({ a: 1 }), a: 2 }, { b: 0, ...{ a: 1, b: 2 } }, Object.assign({}, { a: 1 }, { b: 2, a: 3 }), Object.assign({}, { ["__proto__"]: [] }).length];
{ class A { #a = 1; b = 2; } return [{ ...new A() }, Object.entries(new A()), JSON.stringify(new A())]; }
{ const object = { a: { toJSON() { delete object.b; object.c = 4; object.d = 5; } }, b: 2, c: 3 }; return JSON.stringify(object); }
{ const thrower = Object.getOwnPropertyDescriptor(Function.prototype, "caller").get; return Object.isFrozen(thrower); }
{ const shared = [], inner = [shared, shared]; let outer = inner; for (let i = 0; i < 34; i++) outer = [outer]; const length = JSON.stringify(outer).length; shared.push(inner); return [length, attempt(() => JSON.stringify(outer))]; }
{ const promise = Promise.resolve(); promise.constructor = class Other extends Promise {}; return [promise.then(), Promise.resolve(promise) === promise, patched(Promise.prototype, "constructor", promise.constructor, () => Promise.resolve().then())]; }
