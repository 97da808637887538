// Modern code that, once it is hot, must neither deoptimize nor leave generated code.
class Shape {
  #size;
  constructor(size) { this.#size = size; }
  get size() { return this.#size; }
  area() { return this.size ** 2; }
}
class Cube extends Shape {
  area() { return 6 * super.area(); }
}
function* upTo(limit) { for (let i = 0; i < limit; i++) yield i; }
const [numbers, counts, heap, counter] = [[1, 2, 3], new Map([[0, 0], [1, 0]]), new Int32Array(16), upTo(Infinity)];
const sum = (...terms) => terms.reduce((total, term) => total + term, 0);

function turn(i) {
  const [first, second] = numbers.map((x) => x + i);
  counts.set(i & 1, counts.get(i & 1) + 1);
  heap[i & 15] = (Math.imul(i, 31) / (i & 3)) | 0;
  let total = new Cube(i & 7).area() + sum(...[first, second]) + counter.next().value + `${i}`.charCodeAt(0);
  for (const x of numbers) total += x;
  return total;
}
function run() { for (let i = 0; i < 500; i++) turn(i); }
