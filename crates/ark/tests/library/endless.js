// Calls that stay within the library for very long. The test runs each with a deadline.
const vast = { length: 2 ** 53 - 1 };
const bottomless = new Proxy({}, { getPrototypeOf: () => bottomless });
globalThis.endless = [
  () => [].indexOf.call(vast, 1),
  () => [].reverse.call(vast),
  () => [].sort.call(vast),
  () => [].join.call(vast, ""),
  () => [].shift.call(vast),
  () => ({}).isPrototypeOf(bottomless),
  () => /^(a+)+b/.test("a".repeat(26)),
  () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e9),
];
