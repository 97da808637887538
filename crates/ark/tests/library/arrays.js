// Holes.
[1, , 3].map((x) => x * 2);
[1, , 3].concat([, 5], 6, [[7]]);
[[1, , 3].indexOf(undefined), [1, , 3].includes(undefined), [1, , 3].findIndex((x) => x === undefined)];
[, 1, , 2, ,].reverse();
[3, , undefined, 1, , 10].sort();
[3, , 1].toSorted();
[1, , 3].toReversed();
[1, , 3, 4].with(-1, 0);
[1, , 3, 4].toSpliced(2, 1, "a", "b");
[1, , [2, , [3]]].flat(Infinity);
[1, , 3, 4].copyWithin(2, 0);
[1, , 3].slice(1);
[, , 1].reduce((a, b) => a + b);
[, ,].reduce((a, b) => a + b);
{ const a = [1, , 3, 4]; return [a.splice(1, 2, "x"), a]; }
{ const a = [, 2, ,]; return [a.shift(), a.unshift(0), a.pop(), a]; }
Array.from([1, , 3].entries());
[null, undefined, , 1].join("-");

// Elements of prototypes show through holes.
patched(Array.prototype, 1, "p", () => [[0, , 2].slice(), [0, , 2].indexOf("p"), [0, , 2].reverse().hasOwnProperty(1)]);
patched(Object.prototype, 0, "p", () => { const a = [, 1]; return [a.shift(), a.length]; });

// Zeros and NaN.
[[-0].indexOf(0), [0].includes(-0), [NaN].indexOf(NaN), [NaN].includes(NaN), [1].indexOf(1, -0), [1].lastIndexOf(1, -0)];
[[1, 2, 1].lastIndexOf(1, undefined), [1, 2, 1].lastIndexOf(1, -4), [1, 2].at(-3), [1, 2].at(1.9), [0.5, 1].indexOf(0.5 + 0.5)];
[["ab"].indexOf("a".concat("b")), [1n].indexOf(BigInt(1))];

// Arrays that change during a call.
{ const a = [1, 2, 3, 4]; return a.map((x) => (a.pop(), x)); }
{ const a = [1, 2, 3]; return [a.filter((x) => a.push(x)), a]; }
{ const a = [1, 2, 3]; return a.find((x) => ((a.length = 0), x === undefined)); }
{ const a = [1, 2, 3]; return a.slice(acting(1, () => (a.length = 2))); }
{ const a = [1, 2, 3]; return [a.splice(acting(1, () => (a.length = 0)), 1), a]; }
{ const a = [1, 2, 3]; return a.fill(0, acting(1, () => (a.length = 0))); }
{ const a = [1, 2, 3]; return a.fill(0, acting(1, () => Object.freeze(a))); }
{ const a = [1, 2, 3]; return a.includes(undefined, acting(0, () => (a.length = 0))); }
{ const a = [1, 2, 3]; return a.copyWithin(0, acting(1, () => (a.length = 2))); }
{ const a = [1, acting("x", () => (a.length = 2)), 3]; return a.join(); }
{ const a = [3, 2, 1]; return a.sort((x, y) => ((a.length = 0), x - y)); }
{ const a = [1], keys = a.keys(); keys.next(), keys.next(), a.push(2); return keys.next(); }

// The order of operations.
trace([1, , 3], (a) => a.reverse());
trace([1, , 3], (a) => a.splice(1, 1, 7, 8));
trace([1, , 3], (a) => a.shift());
trace([1, , 3], (a) => a.unshift(0));
trace([1, , 3], (a) => a.pop());
trace([2, , 1], (a) => a.sort());
trace([1, , 3], (a) => [].concat(a));
trace([1, [2]], (a) => a.flat());
trace([1, 2], (a) => Array.from(a));

// Species and other receivers.
class Stack extends Array {}
[Stack.of(1, 2).map((x) => x), Stack.from("ab").slice(1), new Stack(2), new Stack(1, 2).toReversed()];
Object.assign([1, 2], { constructor: { [Symbol.species]: function () { return { 5: 0 }; } } }).slice();
Object.assign([1, 2], { constructor: 1 }).slice();
patched(Array, Symbol.species, Stack, () => [1].concat(2));
[].concat({ length: 2, 1: "b", [Symbol.isConcatSpreadable]: true }, Object.assign([1], { [Symbol.isConcatSpreadable]: false }));
{ const o = { length: "1.9" }; return [Array.prototype.push.call(o, "x"), o]; }
Array.prototype.map.call("ab", (c) => c + c);
[attempt(() => Object.freeze([1]).push(2)), attempt(() => Object.seal([1]).pop()), attempt(() => Object.freeze([]).pop())];

// Limits.
[attempt(() => new Array(-1)), attempt(() => new Array(2 ** 32)), attempt(() => new Array(1.5)), new Array("1"), new Array(2 ** 32 - 1).length];
Array.prototype.push.call({ length: 2 ** 53 - 1 }, 1);
Array.from({ length: 2 ** 32 });
Array.prototype.slice.call({ length: 2 ** 53, [2 ** 53 - 2]: "last" }, -1);
{ const a = [1]; a.push(a, [a]); return a.join(); }
{ const a = []; a.push(a); return a.flat(Infinity); }
{ let a = []; for (let i = 0; i < 1e5; i++) a = [a]; return String(a); }

// Sorting is stable, and survives any comparison.
[[10, 9, 1, -1, "a", true, null].sort(), [3, 1, 2].sort((a, b) => a > b), [3, 1, 2].sort(() => NaN), attempt(() => [].sort(null))];
{
  const a = Array.from({ length: 500 }, (_, i) => [(i * 7919) % 13, i]).sort((x, y) => x[0] - y[0]);
  return a.every((x, i) => i === 0 || a[i - 1][0] < x[0] || (a[i - 1][0] === x[0] && a[i - 1][1] < x[1]));
}
{ let n = 0; return new Set(Array.from({ length: 300 }, (_, i) => i).sort(() => (n++ % 3) - 1)).size; }
{ const a = [3, 2, 1]; attempt(() => a.sort(() => { throw 1; })); return a; }

// A queue loses its first elements in place.
{ const queue = Array.from({ length: 200 }, (_, i) => [i]); let sum = 0; for (let i = 0; i < 400; i++) { sum += queue.shift()[0]; if (i % 3) queue.push([i]); } return [sum, queue.length, queue[0], queue.at(-1), queue[queue.length]]; }
{ const all = Array.from({ length: 60 }, (_, i) => i); delete all[30]; return [all.splice(0, 20, "a", "b"), all.unshift("c"), all.slice(0, 15), all.length]; }
[[1, , 3, , ,].reverse(), ["b", , "a", undefined, "aaaab", "aaaaa", "", "\0"].sort(), ["a", "ab".repeat(9), 1n].indexOf("ababababab" + "abababab"), Array.from([1, , 3]), Math.max.apply(null, [1, , 3])];
{ function rest() { delete arguments[3]; return [[].slice.call(arguments, 1, 3), [].slice.call(arguments, 2)]; } return [rest(1, 2, 3, 4, 5), Object.freeze([1, 2]).concat(3), [].slice.call({ 0: 1, length: 2 })]; }
