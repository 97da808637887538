// Whatever hot code assumes of the prototype stops holding before its next call.
function Thing() {}
const thing = new Thing();
Thing.prototype.value = 1;
function read(object) { return object.value; }
function run() {
  for (let i = 0; i < 40; i++) {
    Object.setPrototypeOf(Thing.prototype, {});
    read(thing);
  }
}
