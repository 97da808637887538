// The instructions that es2abc never emits. Each function is assembled by hand, and Node runs the source after that.
const values = [0, -0, 1, 0.5, NaN, "", "0", "1", false, true, null, undefined, 0n, 1n, [], [0], Symbol.iterator];
function repeated(work) { let result; for (let i = 0; i < 3; i++) result = work(); return result; }
function truths(test, ...more) { return repeated(() => values.map((value) => +test(value, ...more)).join("")); }

// Jumps that test the accumulator.
truths((x) => { asm`lda a3; jstricteqz yes; ldfalse; return; yes: ldtrue; return`; return x === 0; });
truths((x) => { asm`lda a3; jnstricteqz yes; ldfalse; return; yes: ldtrue; return`; return x !== 0; });
truths((x) => { asm`lda a3; jeqnull yes; ldfalse; return; yes: ldtrue; return`; return x == null; });
truths((x) => { asm`lda a3; jnenull yes; ldfalse; return; yes: ldtrue; return`; return x != null; });
truths((x) => { asm`lda a3; jstricteqnull yes; ldfalse; return; yes: ldtrue; return`; return x === null; });
truths((x) => { asm`lda a3; jnstricteqnull yes; ldfalse; return; yes: ldtrue; return`; return x !== null; });
truths((x) => { asm`lda a3; jequndefined yes; ldfalse; return; yes: ldtrue; return`; return x == undefined; });
truths((x) => { asm`lda a3; jneundefined yes; ldfalse; return; yes: ldtrue; return`; return x != undefined; });
truths((x) => { asm`lda a3; jstrictequndefined yes; ldfalse; return; yes: ldtrue; return`; return x === undefined; });
truths((x) => { asm`lda a3; jnstrictequndefined yes; ldfalse; return; yes: ldtrue; return`; return x !== undefined; });
repeated(() => { asm`ldai 5; again: dec; jnstricteqz again; return`; return 0; });

// Jumps that compare it with a register, and leave it as it was.
[0, "1", null, NaN].map((y) => truths((x, y) => { asm`lda a4; jeq a3 yes; ldfalse; return; yes: ldtrue; return`; return x == y; }, y));
[0, "1", null, NaN].map((y) => truths((x, y) => { asm`lda a4; jne a3 yes; ldfalse; return; yes: ldtrue; return`; return x != y; }, y));
[0, "1", 1n, NaN].map((y) => truths((x, y) => { asm`lda a4; jstricteq a3 yes; ldfalse; return; yes: ldtrue; return`; return x === y; }, y));
[0, "1", 1n, NaN].map((y) => truths((x, y) => { asm`lda a4; jnstricteq a3 yes; ldfalse; return; yes: ldtrue; return`; return x !== y; }, y));
repeated(() => [1, 2].map((x) => { asm`ldai 1; jeq a3 yes; neg; yes: return`; return x == 1 ? 1 : -1; }));
repeated(() => { asm`ldai 50; sta v0; ldai 0; again: inc; jne v0 again; return`; return 50; });
repeated(() => [{ valueOf() { throw "caught"; } }].map((x) => { try { asm`ldai 1; jeq a3 yes; yes: return`; return x == 1; } catch (error) { return error; } }));

// Constant indices.
repeated(() => [[1, 2], [1], "ab", Int8Array.of(3, 4), { 1: 5 }, 7, null].map((x) => attempt(() => ((x) => { asm`lda a3; ldobjbyindex 1; return`; return x[1]; })(x))));
repeated(() => [[], { 70000: 1, 4294967295: 2 }].map((x) => { asm`lda a3; wide.ldobjbyindex 70000; return`; return x[70000]; }));
repeated(() => [[], new Int8Array(2), { set 1(value) { this.got = value; } }].map((x) => { asm`ldai 300; stobjbyindex a3 1; lda a3; return`; x[1] = 300; return x; }));
repeated(() => [Object.freeze([1, 2]), "ab", null].map((x) => attempt(() => ((x) => { asm`ldai 3; stobjbyindex a3 1; return`; return (x[1] = 3); })(x))));
repeated(() => [[], {}].map((x) => { asm`ldai 1; wide.stobjbyindex a3 70000; lda a3; return`; x[70000] = 1; return x; }));

// The hidden arguments.
repeated(() => { asm`ldsymbol; return`; return Symbol; });
{ const original = Symbol; return patched(globalThis, "Symbol", 1, () => { asm`ldsymbol; return`; return original; }); }
repeated(function named() { asm`ldfunction; return`; return named; });
{ function F() { asm`ldnewtarget; return`; return new.target; } return repeated(() => [F(), new F(), Reflect.construct(F, [], Array)]); }
{ function f() { asm`ldthis; return`; return this; } return repeated(() => [f(), f.call(1), f.call({ a: 1 })]); }
{ function f() { asm`ldthisbyname "length"; return`; return this.length; } return repeated(() => [[1], "ab", { get length() { return 3; } }, {}, null].map((x) => attempt(() => f.call(x)))); }
{ function f(key) { asm`lda a3; ldthisbyvalue; return`; return this[key]; } return repeated(() => [0, "length", "x", ["1"]].map((key) => f.call([4, 5], key))); }
{ function f(value) { asm`lda a3; stthisbyname "a"; ldthis; return`; this.a = value; return this; } return repeated(() => [{}, { a: 1 }, Object.freeze({}), 1].map((x) => attempt(() => f.call(x, 2)))); }
{ function f(key, value) { asm`lda a4; stthisbyvalue a3; ldthis; return`; this[key] = value; return this; } return repeated(() => [0, 2, "a", "length"].map((key) => f.call([4, 5], key, 1))); }

// The rest.
{ const close = (iterator) => { asm`closeiterator a3; returnundefined`; for (const _ of { [Symbol.iterator]: () => ({ next: () => ({}), return: iterator.return?.bind(iterator) }) }) break; }; return repeated(() => [{}, { return() { return (this.closed = {}); } }, { return: () => 1 }, { return() { throw 2; } }].map((x) => [attempt(() => close(x)), x.closed])); }
repeated(() => { asm`createregexpwithliteral "a+" 0; return`; return /a+/; });
repeated(() => { asm`createregexpwithliteral "a" 21; return`; return /a/gmu; });
repeated(() => { asm`createregexpwithliteral "a" 106; return`; return new RegExp("a", "isyd"); });
{ const make = () => { asm`createregexpwithliteral "a" 1; return`; return /a/g; }; return make() === make(); }
{ asm`createregexpwithliteral "(" 0; return`; return new RegExp("("); }
({ method() { asm`throw.deletesuperproperty`; throw new ReferenceError(); } }).method();
repeated(() => { asm`lda.str "x"; sta v1; ldnull; sta v0; throw.undefinedifhole v0 v1; return`; return null; });
{ try { asm`lda.str "x"; sta v1; ldhole; sta v0; throw.undefinedifhole v0 v1; return`; throw new ReferenceError("Cannot access 'x' before initialization"); } catch (error) { return String(error); } }
