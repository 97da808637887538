// Runs cases for `v8.rs`. A request is a line of JSON: [calls, memories, module in hexadecimal].
// Its reply is a line of outcomes with commas between, or `!` and the reason that there are none.

const TRAPS = [
  [/unreachable/, 'UnreachableCodeReached'],
  [/memory access out of bounds|data segment.*out of bounds|out of bounds.*data segment|data segment \d+/,
    'MemoryOutOfBounds'],
  [/table index is out of bounds|element segment out of bounds|table initializer/, 'TableOutOfBounds'],
  [/array element access out of bounds/, 'ArrayOutOfBounds'],
  // An access can be both, and then either is right.
  [/unaligned/, 'HeapMisaligned|MemoryOutOfBounds'],
  // Where one comparison finds both, V8 calls a null entry a mismatch.
  [/signature mismatch/, 'IndirectCallToNull|BadSignature'],
  [/null function/, 'IndirectCallToNull'],
  [/null pointer|rethrowing null/, 'NullReference'],
  [/illegal cast/, 'CastFailure'],
  [/by zero/, 'IntegerDivisionByZero'],
  [/divide result unrepresentable/, 'IntegerOverflow'],
  [/float unrepresentable/, 'IntegerOverflow|BadConversionToInteger'],
];

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof WebAssembly.Exception) return 'exception';
    const trap = error instanceof WebAssembly.RuntimeError && TRAPS.find(([words]) => words.test(error.message));
    if (!trap) throw error;
    return trap[1];
  }
}

function describe({ buffer }) {
  const mix = (hash, word) => Math.imul((hash << 5 | hash >>> 27) ^ word, 0x9e3779b1);
  const words = new Int32Array(buffer, 0, buffer.byteLength >> 2);
  let hash = 0;
  for (let index = 0; index < words.length; index++) hash = mix(hash, words[index]);
  for (const byte of new Uint8Array(buffer, words.length * 4)) hash = mix(hash, byte);
  return `${buffer.byteLength} bytes with hash ${hash >>> 0}`;
}

function run([calls, memories, binary]) {
  const module = new WebAssembly.Module(Buffer.from(binary, 'hex'));
  const exports = attempt(() => new WebAssembly.Instance(module).exports);
  if (typeof exports === 'string') return [exports];
  const results = calls.map(([name, values]) => attempt(() => exports[name](...values.map(BigInt))));
  return ['ok', ...results, ...memories.map(name => describe(exports[name]))];
}

require('readline').createInterface({ input: process.stdin }).on('line', line => {
  let reply;
  try {
    reply = run(JSON.parse(line)).join(',');
  } catch (error) {
    reply = '!' + String(error).replaceAll('\n', ' ');
  }
  process.stdout.write(reply + '\n');
});
