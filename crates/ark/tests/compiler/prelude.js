// What precedes every file of cases.

/** Text that tells apart what `String` does not: holes, -0, code units, and the classes of objects. */
function show(value) {
  if (typeof value === "string") {
    return `"${value.replace(/[^ -~]/g, (unit) => "\\u" + unit.charCodeAt(0).toString(16).padStart(4, "0"))}"`;
  }
  if (typeof value === "bigint") return value + "n";
  if (typeof value === "function") return `function ${value.name}/${value.length}`;
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  const name = Object.getPrototypeOf(value)?.constructor?.name;
  if (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value)) return name + show([...value]);
  if (value instanceof Error) return name;
  if (value instanceof RegExp) return `${value}@${value.lastIndex}`;
  const isList = Array.isArray(value) && value.length < 100 && Object.keys(value).length === value.length;
  const keys = Reflect.ownKeys(value).filter((key) => !isList || key !== "length");
  const items = keys.map((key, index) => (isList && key === String(index) ? "" : String(key) + ": ") + show(value[key]));
  return `${name === "Array" || name === "Object" ? "" : name}${Array.isArray(value) ? `[${items.join(", ")}]` : `{${items.join(", ")}}`}`;
}

/** What `work` returns, or the class of what it throws. */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

/** What `work` does to a proxy of `target`. */
function trace(target, work) {
  const log = [];
  const trap = (name) => (...all) => {
    log.push(typeof all[1] === "string" || typeof all[1] === "symbol" ? `${name} ${String(all[1])}` : name);
    return name === "set" ? Reflect.set(all[0], all[1], all[2]) : Reflect[name](...all);
  };
  work(new Proxy(target, new Proxy({}, { get: (_, name) => trap(name) })));
  return log.join(", ");
}

/** An object that does something when it is converted to `value`. */
function acting(value, action) {
  return { [Symbol.toPrimitive]: () => (action(), value) };
}

/** What `work` returns while `object` has a property that it otherwise lacks, or has with another value. */
function patched(object, key, value, work) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, { value, writable: true, configurable: true });
  const result = attempt(work);
  original ? Object.defineProperty(object, key, original) : delete object[key];
  return result;
}

/** The compiler puts these instructions in place, and Node goes on to the code that says what they mean. */
function asm() {}

function check(label, work) {
  print(label, "-->", show(attempt(work)));
}
