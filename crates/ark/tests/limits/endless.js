// Calls that stay within the library for very long.
const vast = { length: 2 ** 53 - 1 };
const bottomless = new Proxy({}, { getPrototypeOf: () => bottomless });
const endless = { [Symbol.iterator]: () => ({ next: Object }) };
var cases = [
  ...["indexOf", "lastIndexOf", "includes", "reverse", "shift", "fill", "flat"].map((name) => () => [][name].call(vast, 1)),
  ...["forEach", "filter", "find", "findLast", "flatMap"].map((name) => () => [][name].call(vast, isFinite)),
  () => [].copyWithin.call(vast, 0, 1),
  () => [].reduceRight.call(vast, Math.max, 0),
  () => [].sort.call(vast),
  () => [].join.call(vast, ""),
  () => [].concat({ ...vast, [Symbol.isConcatSpreadable]: true }),
  () => String.raw({ raw: { length: 2 ** 53 - 1 } }),
  () => JSON.stringify(1, new Array(2 ** 32 - 1)),
  () => ({}).isPrototypeOf(bottomless),
  () => bottomless instanceof Array,
  () => { for (const key in bottomless); },
  () => new Set(endless),
  () => { const set = new Set([0]); set.forEach((item) => set.delete(item) && set.add(item + 1)); },
  () => /^(a+)+b/.test("a".repeat(23)),
  () => "a".replace(Object.assign(/a/g, { exec: () => ["a"] }), ""),
  () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e9),
  () => { const again = { then: (resolve) => resolve(again) }; return Promise.resolve(again); },
  () => setTimeout(Object, 1e9),
  () => setInterval(Object),
];
