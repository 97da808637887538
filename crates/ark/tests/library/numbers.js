// Ties round up, by the exact value.
[0.5, 1.5, 2.5, -2.5, 1.005, 1.45, 999.5, -1e-7, -0, 1e21, 123456789012345680000].map((x) => [x.toFixed(0), x.toFixed(2)].join());
[0, 25, 1.25, 99.95, 999.5, 1e-7, 0.00001235, 5e-324, -1e21].map((x) => [x.toPrecision(1), x.toPrecision(3), x.toExponential(), x.toExponential(1)].join());
[0.1.toFixed(30), 1e-10.toPrecision(40), NaN.toPrecision(200), attempt(() => NaN.toFixed(101)), attempt(() => 1..toPrecision(0)), attempt(() => 1..toString(37))];
[255.5, -0.1, 1 / 3, 2 ** 60, 1e21, -0].map((x) => [x.toString(2), x.toString(7), x.toString(36)].join());
[1e21, 1e-7, 123456789012345680000, 0.000001, 5e-324, 1.7976931348623157e308].map(String);
[1234567.8915, -0.0004, 999.9996, 1e21].map((x) => x.toLocaleString("en-US"));

// Reading.
["", " \n", "0x1f", "-0x1", "0b2", "0o17", "1e", "1e3", ".5", "5.", ".", "-0", "+Infinity", "infinity", "1_0", "\u20281\ufeff", "1 2", "nan", "0x"].map(Number);
["1e", "1e+", ".e1", "-.5x", "Infinityx", "inf", "\u3000 1.5\u0100", "-0", "1e999", "0x10"].map(parseFloat);
[["0x1f"], ["0x1f", 10], ["-0"], ["z", 36], ["1", 1], ["1", 2 ** 32 + 2], ["9007199254740993"], ["1".repeat(70), 2], ["9".repeat(2000)], ["0".repeat(2000) + "1"], ["+-1"]].map((all) => parseInt(...all));
[Number(2n ** 64n + 1n), Number(), Number.isInteger(Infinity), Number.isSafeInteger(2 ** 53), Number.parseInt === parseInt, isNaN("a"), Number.isNaN("a")];

// Math.
[0.49999999999999994, -0.5, -0.2, 2.5, -2.5, 2 ** 52 + 1, -0, NaN].map(Math.round);
[Math.max(), Math.max(-0, 0), Math.min(0, -0), Math.max(NaN, 1), Math.min(1, NaN, 0), Math.sign(-0), Math.trunc(-0.5), Math.ceil(-0.5)];
[Math.hypot(), Math.hypot(NaN, Infinity), Math.hypot(NaN, 0), Math.hypot(-0), Math.hypot(3e200, 4e200), Math.pow(1, Infinity), Math.pow(NaN, 0)];
[Math.clz32(0), Math.imul(2 ** 31, -1), Math.fround(2 ** 128), Math.acosh(-1e10), Math.atan2(-0, -0), Math.expm1(-0), Math.cbrt(-27), Math.log10(1000), Math.log2(8)];
[Math.sin(1e22), Math.cos(1), Math.tan(1), Math.exp(2), Math.log(10), Math.atan(2)];
{ let count = 0; Math.max(NaN, acting(1, () => count++)); return count; }

// Big integers.
[BigInt(1e21), BigInt(" 0x10 "), BigInt(true), attempt(() => BigInt(1.5)), attempt(() => BigInt("1n")), attempt(() => BigInt()), attempt(() => new BigInt(1))];
[BigInt.asIntN(8, 128n), BigInt.asIntN(8, -128n), BigInt.asIntN(0, -1n), BigInt.asUintN(64, -1n), BigInt.asIntN(2 ** 40, -5n), (-255n).toString(16)];
BigInt.asUintN(2 ** 40, -1n);

// Dates.
const iso = (time) => attempt(() => new Date(time).toISOString());
[0, -1, 8.64e15, -8.64e15, 8.64e15 + 1, -62198755200000, 253402300800000, 951782400000, -0.9].map(iso);
[Date.UTC(), Date.UTC(99), Date.UTC(2000, -1), Date.UTC(2000, 25, 0, 48), Date.UTC(1e9), Date.UTC(2000, 0, 1, NaN), Date.UTC(1900, 1, 29), Date.UTC(-0.5)];
["2001", "2001-02", "2001-02-03T04:05Z", "2001-02-03T04:05:06.7891+01:30", "2001-02-03T24:00Z", "2001-02-03T24:01Z", "2001-13-01", "+012345-01-01", "2001-02-30", "x", ""].map(Date.parse);
["Sat, 03 Feb 2001 04:05:06 GMT", "February 3, 2001 4:05 PM UTC", "2001/2/3 04:05 +0100", "2/3/01 12:00 AM EST", "Sat Feb 03 2001 04:05:06 GMT-0230 (a (b))", "2001-02-03 04:05:06Z"].map(Date.parse);
[new Date(-1e14).toUTCString(), new Date(0).toUTCString(), String(new Date(NaN)), new Date(NaN).toJSON(), new Date(-1).getUTCDay(), new Date(NaN).getDay()];
{ const d = new Date(NaN); return [d.setUTCMonth(1), d.setUTCFullYear(2000), d.setUTCHours(25, 61), d.setUTCDate(0), d.setUTCSeconds()]; }
{ const d = new Date(2001, 1, 3, 4, 5); return [d.getHours(), Date.parse(d) === +d, Date.parse("2001-02-03T04:05") === +d, d.toDateString(), d.toLocaleDateString("en-US")]; }
[typeof (new Date() + 1), new Date(5) - 1, attempt(() => new Date()[Symbol.toPrimitive]("x")), attempt(() => Date.prototype.getTime())];
[-1n, 127n, 128n, -128n, -129n, -(1n << 64n), 1n << 127n, -(1n << 191n), (1n << 191n) - 1n].map((x) => [(x << 200n) >> 200n, -x * x / x, BigInt.asIntN(127, x), BigInt.asUintN(1, x), BigInt.asUintN(128, x), Number(x)]);
[[0.5, 0], [2.5, 0], [-1.5, 0], [1.005, 2], [-1e-7, 2], [-0, 1], [1e20, 2], [0.1, 30], [999.995, 2]].map(([x, digits]) => x.toFixed(digits));
[(-255).toString(16), (0).toString(2), (-0).toString(2), (2 ** 53 - 1).toString(2), BigInt("000"), BigInt("-007"), attempt(() => BigInt("-")), attempt(() => BigInt("0b2"))];
[0n, -1n, 255n, -256n, -257n, 127n, -128n, 1n << 200n, -(1n << 200n), 1n - (1n << 200n)].sort((left, right) => (left > right) - (left < right));
