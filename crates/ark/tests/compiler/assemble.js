// Writes methods as a file of Ark bytecode, version 12.0.6.0, with what seaglass reads of the format.
"use strict";
const fs = require("fs");
const path = require("path");

const WIDTHS = { V8: 1, V16: 2, I8: 1, I16: 2, I32: 4, Cache8: 1, Cache16: 2, Jump16: 2, Jump32: 4 };

/** The widest encoding of each mnemonic, which is its last in the decoder's table. */
const ENCODINGS = new Map();
const table = fs.readFileSync(path.join(__dirname, "../../src/decode/instruction/table.rs"), "utf8");
for (const [, code, mnemonic, operands] of table.matchAll(/(0x[0-9a-f]+) "([^"]+)" \[([^\]]*)\]/g)) {
  ENCODINGS.set(mnemonic, { code: Number(code), operands: operands.split(" ").filter(Boolean) });
}

function integer(value, width) {
  if (value >= 2 ** (8 * width)) throw new Error(`${value} does not fit in ${width} bytes`);
  return Array.from({ length: width }, (_, index) => (value >> (8 * index)) & 255);
}

function unsigned(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

/** Modified UTF-8, after the length and a flag for ASCII. */
function string(text) {
  const bytes = text.split("").flatMap((character) => {
    const unit = character.charCodeAt(0);
    if (unit > 0 && unit < 0x80) return [unit];
    const last = 0x80 | (unit & 63);
    return unit < 0x800 ? [0xc0 | (unit >> 6), last] : [0xe0 | (unit >> 12), 0x80 | ((unit >> 6) & 63), last];
  });
  return [...unsigned(2 * text.length + Number(bytes.length === text.length)), ...bytes, 0];
}

const double = (value) => [...new Uint8Array(Float64Array.of(value).buffer)];

/** A tag and its value. Beside the primitives there are methods, and `{length}` after each of those. */
function literal(value, place) {
  if (value === null) return [0xff, 0];
  if (typeof value === "boolean") return [1, Number(value)];
  if (typeof value === "number") return Object.is(value, value | 0) ? [2, ...integer(value, 4)] : [4, ...double(value)];
  if (typeof value === "string") return [5, ...integer(place(value), 4)];
  return value.code ? [6, ...integer(place(value), 4)] : [9, ...integer(value.length, 2)];
}

/** An operand is a number, a string, a method, an array of literals, `{argument}` or a label. */
function encode(method, { mnemonic, operands }, offset, idOf) {
  const { code, operands: kinds } = ENCODINGS.get(mnemonic);
  const rest = [...operands];
  const fields = kinds.flatMap((kind) => {
    const operand = kind.startsWith("Cache") ? 0 : rest.shift();
    if (kind === "I64") return double(operand);
    if (kind.startsWith("Jump")) return integer((operand.offset ?? 0) - offset, WIDTHS[kind]);
    if (["Text", "Method", "Literals"].includes(kind)) return integer(idOf(operand), 2);
    return integer(typeof operand === "number" ? operand : method.locals + operand.argument, WIDTHS[kind]);
  });
  return [...(code > 255 ? [code >> 8] : []), code & 255, ...fields];
}

function code(method, idOf) {
  let bytes, tries;
  // The first pass finds the offsets of the labels.
  for (let pass = 0; pass < 2; pass++) {
    [bytes, tries] = [[], []];
    for (const item of method.code) {
      const start = (item.offset = bytes.length);
      if (!item.mnemonic) continue;
      bytes.push(...encode(method, item, start, idOf));
      const last = tries.at(-1);
      if (last && last.handler === item.handler && last.end === start) last.end = bytes.length;
      else if (item.handler) tries.push({ start, end: bytes.length, handler: item.handler });
    }
  }
  const blocks = tries.flatMap(({ start, end, handler }) => [start, end - start, 1, 0, handler.offset, 0]);
  const head = [method.locals, method.arguments, bytes.length, tries.length];
  return [...head.flatMap(unsigned), ...bytes, ...blocks.flatMap(unsigned)];
}

module.exports = function assemble(methods) {
  const chunks = [];
  let size = 60;
  const add = (bytes) => (chunks.push(Buffer.from(bytes)), (size += bytes.length) - bytes.length);
  const words = (...values) => values.flatMap((value) => integer(value, 4));
  const ids = new Map();
  const idOf = (thing) => ids.get(thing) ?? ids.set(thing, ids.size).size - 1;

  const parts = methods.map((method) => [add(string(method.name)), add(code(method, idOf))]);
  const record = add([...string("L_GLOBAL;"), ...words(0), 1, 0, ...unsigned(methods.length), 0]);
  methods.forEach((method, index) => {
    const [name, body] = parts[index];
    method.offset = add([...words(0, name), ...unsigned((method.kind << 8) | 8), 1, ...words(body), 0]);
  });
  const place = (thing) => {
    if (typeof thing === "string") return add(string(thing));
    return thing.offset ?? add([...words(2 * thing.length), ...thing.flatMap((value) => literal(value, place))]);
  };
  const offsets = [...ids.keys()].map(place);
  const [index, records] = [add(offsets.flatMap((offset) => words(offset))), add(words(record))];
  const region = add(words(0, size, 1, records, offsets.length, index, 0, 0, 0, 0));
  const header = [...Buffer.from("PANDA\0\0\0"), ...words(0), 12, 0, 6, 0];
  return Buffer.concat([Buffer.from([...header, ...words(size, 0, 0, 1, records, 0, 0, 0, 0, 1, region)]), ...chunks]);
};
