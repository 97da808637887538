// Keys.
new Map([[-0, "a"], [0, "b"], [NaN, 1], [0 / 0, 2], ["ab", 1], ["a".concat("b"), 2], [1n, 1], [BigInt(1), 2], [1, 1], [0.5 + 0.5, 2], ["1", 3]]);
[new Set("hello"), new Set([undefined, , null]), new Set([{}, {}]).size, new Set(["\u0100ab".slice(1), "ab"]).size];
[attempt(() => new Map([1])), attempt(() => Map()), attempt(() => Map.prototype.has.call(new Set())), new Set().keys === new Set().values];

// Changes under an iterator.
{ const set = new Set([1, 2, 3]), seen = []; for (const x of set) { seen.push(x); set.delete(x); if (x < 20) set.add(x + 3); } return seen.join(); }
{ const set = new Set([1, 2, 3]), all = set.values(); all.next(); set.clear(); set.add(4); return [...all]; }
{ const set = new Set([1]), all = set.values(); all.next(), all.next(); set.add(2); return all.next(); }
{
  const map = new Map(Array.from({ length: 200 }, (_, i) => [i, -i])), all = map.entries();
  for (let i = 0; i < 100; i++) all.next();
  for (let i = 0; i < 200; i++) if (i % 40 !== 1) map.delete(i);
  return [[...all], map];
}
{ const map = new Map([[1, 1], [2, 2]]), seen = []; map.forEach((v, k) => { seen.push(k); if (seen.length < 4) map.delete(k), map.set(k, v); }); return seen; }
{
  let state = 1, wrong = 0;
  const set = new Set(), model = [];
  for (let i = 0; i < 3000; i++) {
    const key = (state = (state * 48271) % 2147483647) % 97;
    wrong += set.has(key) !== Boolean(model[key]);
    (model[key] = !model[key]) ? set.add(key) : set.delete(key);
  }
  return [wrong, [...set].join()];
}
class Counting extends Set { add(x) { return super.add(x + 1); } }
new Counting([1, 2]);

// Weak ones.
{ const keys = Array.from({ length: 50 }, () => ({})), map = new WeakMap(keys.map((k, i) => [k, i])); map.set(keys[7], "x"); return [map.delete(keys[3]), map.has(keys[3]), map.get(keys[7]), map.get(keys[49]), map.get(1)]; }
[1, "a", Symbol.for("a"), Symbol(), null].map((key) => attempt(() => new WeakSet().add(key).has(key)));
{ const token = {}, registry = new FinalizationRegistry(() => {}); registry.register(registry, 1, token); return [registry.unregister(token), registry.unregister(token), new WeakRef(token).deref() === token]; }

// Typed arrays.
[new Uint8ClampedArray([-1, 0.5, 1.5, 254.5, 300, NaN]), new Int8Array([128, -129, 1e20]), new Float32Array([0.1, -0]), new BigInt64Array([2n ** 63n])];
[new Float64Array([NaN, 0, -0, -Infinity, 2, -1]).sort(), new Float32Array([1, NaN, -2]).toSorted(), new Int16Array([3, -1, 10]).sort(), new BigUint64Array([-1n, 1n]).sort(), new Uint8Array([1, 3, 2]).sort((a, b) => b - a)];
{ const bytes = new Uint8Array([1, 2, 3, 4, 5, 6, 7, 8]); new Uint16Array(bytes.buffer).set(bytes.subarray(0, 3), 1); return bytes; }
{ const a = Int32Array.of(1, 2, 3, 4, 5); a.set(a.subarray(0, 3), 1); return [a.slice(), a.copyWithin(0, 3).slice(), a.fill(-9, -2).reverse(), a.subarray(1, -1).byteOffset]; }
[[1], [0, 5], [12], [0, -1]].map((all) => attempt(() => new Int16Array(new ArrayBuffer(8), ...all)));
[attempt(() => new Int8Array(2).set([1], 2)), attempt(() => new Int8Array(new BigInt64Array(1))), attempt(() => new Int8Array(2 ** 53)), attempt(() => new ArrayBuffer(2 ** 50))];
[Uint8Array.from("123", (x) => x * 100), new Int8Array({ length: 1, 0: "7" }), new Int8Array(new Set([1, 2])).map((x) => x * 100).filter((x) => x < 0), Int8Array.of(1, 2).with(-1, 257)];
{ const heir = Object.create(new Int8Array(1)); heir[0] = 300, heir[1] = 300; return Object.entries(heir); }
[Float64Array.of(NaN).includes(NaN), Float64Array.of(NaN).indexOf(NaN), String(Int8Array.of(1, 2)), attempt(() => Int8Array.prototype.join.call([])), attempt(() => Int8Array.prototype.length)];
{ const view = new DataView(new ArrayBuffer(9), 1); view.setFloat64(0, -1.5); view.setInt16(6, -2, true); return [new Uint8Array(view.buffer.slice(1)), view.getUint32(4), view.getBigInt64(0, true), attempt(() => view.getInt16(7))]; }
{ const a = new Int8Array(new SharedArrayBuffer(1)); return [Atomics.store(a, 0, 383.5), Atomics.add(a, 0, 1), Atomics.compareExchange(a, 0, 128, 5), Atomics.load(a, 0)]; }
[Int8Array, Uint8ClampedArray, Uint16Array, Int32Array, Float32Array, Float64Array].map((Type) => new Type([300, -1.5, NaN, 0, -0, -Infinity, 2.5, 2 ** 40 + 7]).sort());
[BigInt64Array.of(1n, -1n, 0n).sort(), new BigUint64Array(BigInt64Array.of(-1n, 1n)).sort(), BigInt64Array.of(1n).indexOf(1), Uint8Array.of(0, 255).indexOf(-1), Float32Array.of(0.1, -0).lastIndexOf(0), Float32Array.of(0.1).includes(0.1)];
{ const bytes = Uint8Array.of(1, 2, 3, 4, 0, 0, 0, 0); new Uint16Array(bytes.buffer).set(bytes.subarray(0, 4)); return bytes; }
