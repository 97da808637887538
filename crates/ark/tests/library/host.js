console.log("%s is %d%% %i %j%c", "it", "5", 2.5, { a: 1 }, "color: red", -0, 1n, Symbol("s"), "end");
console.log([1, "a", , , null], { a: { b: { c: { d: 1 } } }, "x-y": "it's", get g() {} }, new Map([[1, new Set([2])]]), Int8Array.of(1), new Date(0), /a/g, parseInt);
console.log(new (class Point { constructor() { this.x = 1; } })(), Object.create(null), new Number(1), { long: "a".repeat(40), longer: "b".repeat(40) });
{ console.group("group"); console.log("a\nb"); console.count(); console.count(); console.groupEnd(); }

// Jobs run before the next timer.
{
  const late = setTimeout(print, 30, "cancelled");
  setTimeout(() => { print("first"); Promise.resolve().then(() => print("job")); clearTimeout(late); }, 1);
  setTimeout(print, 1, "second", "argument");
  let turns = 0;
  const interval = setInterval(() => ++turns === 3 && (clearInterval(interval), print("third turn")), 1);
  Promise.any([Promise.reject(1), Promise.reject(2)]).catch((error) => print(error.name, error.errors));
  Promise.allSettled([1, Promise.reject(2)]).finally(() => 3).then((all) => print(show(all)));
  Promise.all([{ then: (resolve) => (resolve(1), resolve(2)) }, 3]).then(print);
}
{ queueMicrotask(() => print("microtask")); return attempt(() => queueMicrotask(1)); }
