// Calls that want more memory than a small heap has, within it or outside.
const long = () => { let text = "abcdefghijklmnop"; while (text.length < 2 ** 28) text += text; return text; };
const endless = { [Symbol.iterator]: () => ({ next: Object }) };
var cases = [
  () => "a".repeat(2 ** 28),
  () => "a".padEnd(2 ** 28),
  () => long().toUpperCase(),
  () => Object.keys(long()),
  () => { for (const key in long()); },
  () => new Array(2 ** 28).join("a"),
  () => new Array(2 ** 30).fill(1),
  () => new Array(2 ** 10).fill("a".repeat(2 ** 18)).join(),
  () => JSON.stringify(new Array(2 ** 10).fill("a".repeat(2 ** 18))),
  () => "a".repeat(2 ** 14).replaceAll("a", "$`"),
  () => "a".repeat(2 ** 18).split(""),
  () => new Uint8Array(2 ** 18).sort(Math.max),
  () => console.log(new Array(100).fill(new Array(100).fill("a".repeat(2 ** 16)))),
  () => Array.from(endless),
  () => Promise.all(endless),
  () => { for (;;) queueMicrotask(Object); },
  () => { for (;;) setTimeout(Object); },
  () => { for (let i = 0; ; i++) console.time(i); },
  () => { for (let i = 0; ; i++) Symbol.for(i); },
  () => { const all = []; for (;;) try { all.push([all]); } catch {} },
];
