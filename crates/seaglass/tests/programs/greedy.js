// Takes as much as it can of what its argument names. crates/ark/tests/compiler/regenerate.js compiles it.
const recurse = () => recurse() + 1;
const resource = globalThis.scriptArgs ? scriptArgs[0] : "nothing";
try {
  if (resource === "time") for (;;);
  if (resource === "timers") setTimeout(print, 1e9);
  if (resource === "heap") for (const hoard = []; ; ) hoard.push({ count: hoard.length });
  if (resource === "stack") recurse();
} catch (error) {
  print(error.name);
}
