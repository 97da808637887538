// Compiles a strict script to Ark bytecode, in the manner of es2abc, for tests of our own. It has ES2022 without
// modules, private accessors and fields with computed keys; a private method checks no brand, and a `let` that no
// closure shares has no dead zone. A template with the tag `asm` is a list of instructions.
"use strict";
const acorn = require("acorn");
const assemble = require("./assemble.js");
const { Method, children, isFunction, mentions } = require("./method.js");

const BINARY = {
  "+": "add2", "-": "sub2", "*": "mul2", "/": "div2", "%": "mod2", "**": "exp", "<<": "shl2", ">>": "ashr2",
  ">>>": "shr2", "&": "and2", "|": "or2", "^": "xor2", "==": "eq", "!=": "noteq", "===": "stricteq",
  "!==": "strictnoteq", "<": "less", "<=": "lesseq", ">": "greater", ">=": "greatereq", in: "isin",
  instanceof: "instanceof",
};
const UNARY = { "-": "neg", "+": "tonumber", "~": "not", "!": "isfalse", typeof: "typeof", void: "ldundefined" };
const KIND = { method: 0, function: 1, arrow: 2, generator: 3, async: 4, asyncGenerator: 5, asyncArrow: 6 };
const [FUNCTION, NEW_TARGET, THIS] = [0, 1, 2].map((argument) => ({ argument }));
const RESUME = { return: 0, throw: 1, next: 2 };
const ASSEMBLY_REGISTERS = 8;

const parse = (source) => acorn.parse(source, { ecmaVersion: 2024 });
const literal = (value) => ({ type: "Literal", value });
const held = (register) => ({ type: "Register", register });
const hasSpread = (nodes) => nodes.some((node) => node?.type === "SpreadElement");
const keyOf = ({ key, computed }) => (computed || key.type === "Literal" ? key : literal(key.name));
const nameOf = (member) => (member.computed ? "" : String(keyOf(member).value));
const isPrivate = (node) => node?.type === "PrivateIdentifier";
const isConstant = (node) => node?.type === "Literal" && !node.regex && !node.bigint;

/** The items before the first that fails a test. */
function prefix(items, test) {
  const end = items.findIndex((item, index) => !test(item, index));
  return end < 0 ? items : items.slice(0, end);
}

function boundNames(pattern) {
  if (pattern.type === "Identifier") return [pattern.name];
  const parts = pattern.elements ?? pattern.properties ?? [pattern.left ?? pattern.argument ?? pattern.value];
  return parts.filter(Boolean).flatMap(boundNames);
}

function declared(node, isHoisted) {
  if (node?.type === "VariableDeclaration" && (node.kind === "var") === isHoisted) {
    return node.declarations.flatMap(({ id }) => boundNames(id)).map((name) => [name, node.kind]);
  }
  if (isHoisted) return isFunction(node) ? [] : children(node).flatMap((child) => declared(child, true));
  return /^(Function|Class)Declaration/.test(node?.type) ? [[node.id.name, isFunction(node) ? "function" : "let"]] : [];
}

const lexical = (statements) => statements.flatMap((statement) => declared(statement, false));

/** A method is named for the type of node that it compiles. An expression leaves its value in the accumulator. */
class Compiler extends Method {
  /** `hint` names an anonymous function, or holds the labels of a loop. */
  compile(node, hint) {
    if (!this[node.type]) throw new Error(`${node.type} is not supported`);
    this.withRegisters(() => this[node.type](node, hint));
  }

  value(node) {
    this.compile(node);
    return this.save();
  }

  jumpUnless(condition, label) {
    this.compile(condition);
    this.emit("istrue");
    return this.jump("jeqz", label);
  }

  jumpIf(comparison, register, node, label) {
    this.compile(node);
    this.emit(comparison, register);
    return this.jump("jnez", label);
  }

  Register({ register }) { this.emit("lda", register); }
  Identifier({ name }) { this.load(name); }
  ThisExpression() { this.load("this"); }
  MetaProperty() { this.emit("mov", this.register(), NEW_TARGET); this.emit("lda", this.next - 1); }
  SequenceExpression({ expressions }) { expressions.forEach((node) => this.compile(node)); }

  Literal({ value, regex, bigint }) {
    if (regex) {
      const callee = { type: "Identifier", name: "RegExp" };
      this.NewExpression({ callee, arguments: [literal(regex.pattern), literal(regex.flags)] });
    } else if (bigint) this.emit("ldbigint", String(value));
    else if (typeof value === "string") this.emit("lda.str", value);
    else if (typeof value === "number") this.emit(value === (value | 0) ? "ldai" : "fldai", value);
    else this.emit(`ld${value}`);
  }

  TemplateLiteral({ quasis, expressions }) {
    const parts = quasis.flatMap((quasi, index) => [literal(quasi.value.cooked), ...expressions.slice(index, index + 1)]);
    this.compile(parts.reduce((left, right) => ({ type: "BinaryExpression", operator: "+", left, right })));
  }

  /** Instructions and labels, between semicolons or line breaks. The hidden arguments are `a0` to `a2`. */
  assembly(text) {
    const [registers, labels] = [Array.from({ length: ASSEMBLY_REGISTERS }, () => this.register()), {}];
    const operand = (word) => {
      if (/^v\d+$/.test(word)) return registers[word.slice(1)];
      if (/^a\d+$/.test(word)) return { argument: Number(word.slice(1)) };
      return /^[a-z]/.test(word) ? (labels[word] ??= {}) : JSON.parse(word);
    };
    for (const line of text.split(/[;\n]|(?<=:)/).filter((line) => line.trim())) {
      const [first, ...rest] = line.trim().split(/ +/);
      first.endsWith(":") ? this.mark(operand(first.slice(0, -1))) : this.emit(first, ...rest.map(operand));
    }
  }

  TaggedTemplateExpression({ tag, quasi }) {
    if (tag.name === "asm") return this.assembly(quasi.quasis[0].value.raw);
    const array = (elements) => ({ type: "ArrayExpression", elements });
    const strings = (form) => array(quasi.quasis.map(({ value }) => literal(value[form] ?? undefined)));
    this.compile(array([strings("raw"), strings("cooked")]));
    this.emit("gettemplateobject");
    this.CallExpression({ callee: tag, arguments: [held(this.save()), ...quasi.expressions] });
  }

  ArrayExpression({ elements }) {
    const constants = prefix(elements, isConstant).map(({ value }) => value);
    constants.length > 0 ? this.emit("createarraywithbuffer", constants) : this.emit("createemptyarray");
    const [array, plain] = [this.save(), prefix(elements, (element) => element && element.type !== "SpreadElement")];
    for (let index = constants.length; index < plain.length; index++) {
      this.compile(plain[index]);
      this.emit("wide.stownbyindex", array, index);
    }
    const index = plain.length < elements.length && this.value(literal(plain.length));
    for (const element of elements.slice(plain.length)) {
      if (element) this.compile(element.type === "SpreadElement" ? element.argument : element);
      if (element?.type === "SpreadElement") this.emit("starrayspread", array, index);
      else {
        if (element) this.emit("stownbyvalue", array, index);
        this.emit("lda", index);
        this.emit("inc");
      }
      this.emit("sta", index);
    }
    if (elements.includes(null)) this.emit("stownbyname", "length", array);
    this.emit("lda", array);
  }

  ObjectExpression({ properties }) {
    const names = new Set(["__proto__"]);
    const isNew = (name) => !names.has(name) && names.add(name);
    const listed = prefix(properties, (property) => property.kind === "init" && !property.computed && isNew(nameOf(property)));
    const buffer = listed.flatMap((property) => property.method
      ? this.methodLiterals(property)
      : [nameOf(property), isConstant(property.value) ? property.value.value : null]);
    listed.length > 0 ? this.emit("createobjectwithbuffer", buffer) : this.emit("createemptyobject");
    const object = this.save();
    for (const property of listed.filter(({ method, value }) => !method && !isConstant(value))) {
      this.compile(property.value, nameOf(property));
      this.emit("definepropertybyname", nameOf(property), object);
    }
    properties.slice(listed.length).forEach((property) => this.withRegisters(() => this.define(object, property)));
    this.emit("lda", object);
  }

  methodLiterals(member) {
    const [method, length] = this.nested(member.value, nameOf(member), KIND.method);
    return [nameOf(member), method, { length }];
  }

  /** Adds a member of an object literal or of a class. */
  define(object, member) {
    if (member.type === "SpreadElement") return this.compile(member.argument), this.emit("copydataproperties", object);
    const [key, name] = [this.value(keyOf(member)), nameOf(member)];
    if (member.kind === "init" && !member.method) {
      this.compile(member.value, name);
      if (name === "__proto__" && !member.shorthand) return this.emit("setobjectwithproto", this.swap(object));
      return this.emit(member.computed && isFunction(member.value) && !member.value.id ? "stownbyvaluewithnameset" : "stownbyvalue", object, key);
    }
    this.emit("lda", object);
    this.emit("definemethod", ...this.nested(member.value, name, KIND.method));
    if (member.kind !== "get" && member.kind !== "set") return this.emit("stownbyvaluewithnameset", object, key);
    const pair = [this.save(), this.value(literal(undefined))];
    this.emit("ldtrue");
    this.emit("definegettersetterbyvalue", object, key, ...(member.kind === "get" ? pair : pair.reverse()));
  }

  /** Saves the accumulator, and loads a register. */
  swap(register) {
    const saved = this.save();
    this.emit("lda", register);
    return saved;
  }

  /** Evaluates the parts of a variable or a property, and gives the means to load and to store it. */
  reference(node, isDeclaration) {
    if (node.type === "Identifier") return { load: () => this.load(node.name), store: () => this.store(node.name, !isDeclaration) };
    const isSuper = node.object.type === "Super";
    const [object, holder] = [this.value(isSuper ? { type: "ThisExpression" } : node.object), isSuper ? "super" : "obj"];
    if (node.optional) this.jumpIf("eq", object, literal(null), this.chainEnd);
    if (isPrivate(node.property)) {
      const { kind, depth, slot } = this.resolve("#" + node.property.name);
      const load = () => (this.emit("lda", object), this.emit(kind === "field" ? "ldprivateproperty" : "wide.ldlexvar", depth, slot));
      return { object, load, store: () => this.emit("stprivateproperty", depth, slot, object) };
    }
    const key = node.computed ? this.value(node.property) : node.property.name;
    const access = (verb, ...operands) => this.emit(`${verb}${holder}by${node.computed ? "value" : "name"}`, ...operands);
    return {
      object,
      load: () => (this.emit("lda", node.computed ? key : object), access("ld", node.computed ? object : key)),
      store: () => access("st", ...(node.computed ? [object, key] : [key, object])),
    };
  }

  MemberExpression(node) { this.reference(node).load(); }

  ChainExpression({ expression }) {
    const [outer, skip] = [this.chainEnd, (this.chainEnd = {})];
    this.compile(expression);
    const end = this.jump("jmp");
    this.mark(skip);
    this.emit("ldundefined");
    this.mark(end);
    this.chainEnd = outer;
  }

  UnaryExpression({ operator, argument }) {
    if (operator === "delete") {
      const object = this.value(argument.object);
      this.compile(keyOf({ key: argument.property, computed: argument.computed }));
      return this.emit("delobjprop", object);
    }
    if (operator === "typeof" && argument.type === "Identifier" && !this.resolve(argument.name)) {
      this.emit("ldglobal");
      this.emit("ldobjbyname", argument.name);
    } else this.compile(argument);
    this.emit(UNARY[operator]);
  }

  BinaryExpression({ operator, left, right }) {
    if (isPrivate(left)) {
      const { depth, slot } = this.resolve("#" + left.name);
      return this.compile(right), this.emit("testin", depth, slot);
    }
    const register = this.value(left);
    this.compile(right);
    this.emit(BINARY[operator], register);
  }

  LogicalExpression({ operator, left, right }, finish) {
    const first = this.value(left);
    const skip = operator === "??" ? this.jumpIf("noteq", first, literal(null)) : {};
    if (operator !== "??") this.emit(operator === "||" ? "istrue" : "isfalse"), this.jump("jnez", skip);
    this.compile(right);
    if (typeof finish === "function") finish();
    this.emit("sta", first);
    this.mark(skip);
    this.emit("lda", first);
  }

  ConditionalExpression({ test, consequent, alternate }) {
    const otherwise = this.jumpUnless(test);
    this.compile(consequent);
    const end = this.jump("jmp");
    this.mark(otherwise);
    if (alternate) this.compile(alternate);
    this.mark(end);
  }

  UpdateExpression({ operator, prefix, argument }) {
    const place = this.reference(argument);
    place.load();
    this.emit("tonumeric");
    const old = this.save();
    this.emit(operator === "++" ? "inc" : "dec");
    place.store();
    if (!prefix) this.emit("lda", old);
  }

  AssignmentExpression({ operator, left, right }) {
    if (left.type.endsWith("Pattern")) return this.bind(left, this.value(right), false);
    const place = this.reference(left);
    if (operator === "=") return this.compile(right, left.name), place.store();
    place.load();
    const operation = { operator: operator.slice(0, -1), left: held(this.save()), right };
    if (operation.operator in BINARY) this.BinaryExpression(operation), place.store();
    else this.LogicalExpression(operation, place.store);
  }

  /** Assigns the value in a register to a pattern, and leaves it in the accumulator. */
  bind(pattern, source, isDeclaration) {
    const bind = (target) => this.withRegisters(() => this.bind(target, this.save(), isDeclaration));
    if (pattern.type === "AssignmentPattern") {
      const given = this.jumpIf("strictnoteq", source, literal(undefined));
      this.compile(pattern.right, pattern.left.name);
      this.emit("sta", source);
      this.mark(given);
      this.bind(pattern.left, source, isDeclaration);
    } else if (pattern.type === "ObjectPattern") {
      const [keys, present] = [[], this.jumpIf("noteq", source, literal(null))];
      this.emit("throw.patternnoncoercible"), this.mark(present);
      for (const property of pattern.properties) {
        if (property.type === "RestElement") {
          const [first] = this.range(keys.length > 0 ? keys : [literal(undefined)]);
          this.emit("wide.createobjectwithexcludedkeys", Math.max(keys.length - 1, 0), source, first);
        } else if (property.computed) keys.push(held(this.value(property.key))), this.emit("ldobjbyvalue", source);
        else keys.push(keyOf(property)), this.emit("lda", source), this.emit("ldobjbyname", nameOf(property));
        bind(property.argument ?? property.value);
      }
    } else if (pattern.type === "ArrayPattern") {
      this.iterate(held(source), (step) => {
        for (const element of pattern.elements) {
          const done = {};
          if (element?.type === "RestElement") {
            const [rest, again] = [this.value({ type: "ArrayExpression", elements: [] }), this.mark()];
            const length = (this.emit("lda", rest), this.emit("ldobjbyname", "length"), this.save());
            step(done), this.emit("stownbyvalue", rest, length), this.jump("jmp", again);
            this.mark(done), this.emit("lda", rest);
          } else {
            const end = (step(done), this.jump("jmp"));
            this.mark(done), this.emit("ldundefined"), this.mark(end);
          }
          if (element) bind(element.type === "RestElement" ? element.argument : element);
        }
      });
    } else {
      const place = this.reference(pattern, isDeclaration);
      this.emit("lda", source);
      place.store();
    }
    this.emit("lda", source);
  }

  /** Gives `work` a function that loads the next item or else jumps, and closes the iterator if need be. */
  iterate(iterable, work, isAsync = false) {
    const call = (iterator) => (this.emit("callthis0", iterator), isAsync && this.withRegisters(() => this.await()));
    this.compile(iterable);
    this.emit(isAsync ? "getasynciterator" : "getiterator");
    const iterator = this.save();
    this.emit("ldobjbyname", "next");
    const [next, isDone, result] = [this.save(), this.value(literal(false)), this.register()];
    const step = (done) => {
      this.emit("lda", isDone), this.jump("jnez", done);
      this.emit("ldtrue"), this.emit("sta", isDone);
      this.emit("lda", next), call(iterator), this.emit("sta", result);
      this.emit("throw.ifnotobject", result);
      this.emit("ldobjbyname", "done"), this.emit("istrue"), this.jump("jnez", done);
      this.emit("ldfalse"), this.emit("sta", isDone);
      this.emit("lda", result), this.emit("ldobjbyname", "value");
    };
    const close = () => this.withRegisters(() => {
      const end = (this.emit("lda", isDone), this.jump("jnez"));
      this.emit("lda", iterator), this.emit("ldobjbyname", "return");
      const method = this.save();
      this.jumpIf("eq", method, literal(null), end);
      this.emit("lda", method), call(iterator), this.emit("throw.ifnotobject", this.save());
      this.mark(end);
    });
    const ignore = {};
    this.finally(close, () => work(step), () => (this.within({ handler: ignore }, close), this.mark(ignore)));
  }

  /** Consecutive registers with the values of `nodes`. */
  range(nodes) {
    return nodes.map((node) => this.value(node));
  }

  CallExpression({ callee, arguments: list, optional }) {
    if (callee.type === "Super") {
      if (hasSpread(list)) {
        const array = this.value({ type: "ArrayExpression", elements: list });
        this.emit("ldfunction"), this.emit("supercallspread", array);
      } else this.emit("supercallthisrange", list.length, this.range(list)[0] ?? 0);
      return this.store("this"), this.initializeFields();
    }
    const place = callee.type === "MemberExpression" ? this.reference(callee) : undefined;
    place ? place.load() : this.compile(callee);
    const [target, receiver] = [this.save(), place ? held(place.object) : literal(undefined)];
    if (optional) this.jumpIf("eq", target, literal(null), this.chainEnd);
    const operands = hasSpread(list) ? [{ type: "ArrayExpression", elements: list }] : list;
    const [first, ...rest] = this.range([receiver, ...operands]);
    this.emit("lda", target);
    if (hasSpread(list)) this.emit("apply", first, ...rest);
    else if (list.length > 3) this.emit(place ? "callthisrange" : "callrange", list.length, place ? first : rest[0]);
    else if (place) this.emit(`callthis${list.length}`, first, ...rest);
    else this.emit(`callarg${list.length > 1 ? "s" : ""}${list.length}`, ...rest);
  }

  NewExpression({ callee, arguments: list }) {
    const [first] = this.range([callee, ...(hasSpread(list) ? [] : list)]);
    if (hasSpread(list)) this.ArrayExpression({ elements: list }), this.emit("newobjapply", first);
    else this.emit("newobjrange", list.length + 1, first);
  }

  /** Registers with the value and the mode that the method was resumed with. */
  resumption() {
    return ["resumegenerator", "getresumemode"].map((read) => (this.emit("lda", this.coroutine), this.emit(read), this.save()));
  }

  /** Acts on how the method was resumed. */
  resume(mayReturn) {
    const [value, mode] = this.resumption();
    for (const how of mayReturn ? ["return", "throw"] : ["throw"]) {
      const other = this.jumpIf("noteq", mode, literal(RESUME[how]));
      this.compile({ type: how === "return" ? "ReturnStatement" : "ThrowStatement", argument: held(value) });
      this.mark(other);
    }
    this.emit("lda", value);
  }

  await() {
    this.emit("asyncfunctionawaituncaught", this.coroutine);
    this.emit("suspendgenerator", this.coroutine);
    this.resume(false);
  }

  /** Answers the request that an async generator works on with the accumulator. */
  answer(isDone) {
    this.emit("asyncgeneratorresolve", this.coroutine, this.save(), this.value(literal(isDone)));
  }

  YieldExpression({ argument, delegate }) {
    if (delegate) return this.delegate(argument);
    if (this.kind === KIND.asyncGenerator) this.compile(argument ?? literal(undefined)), this.await(), this.answer(false);
    else {
      this.emit("createiterresultobj", ...this.range([argument ?? literal(undefined), literal(false)]));
      this.emit("suspendgenerator", this.coroutine);
    }
    this.resume(true);
  }

  /** `yield*` */
  delegate(iterable) {
    const isAsync = this.kind === KIND.asyncGenerator;
    const iterator = (this.compile(iterable), this.emit(isAsync ? "getasynciterator" : "getiterator"), this.save());
    const next = (this.emit("ldobjbyname", "next"), this.save());
    const [value, mode, method] = this.range([literal(undefined), literal(RESUME.next), literal(undefined)]);
    const [again, found, leave, end] = [this.mark(), {}, {}, {}];
    this.emit("mov", method, next);
    for (const how of ["return", "throw"]) {
      const other = this.jumpIf("noteq", mode, literal(RESUME[how]));
      this.emit("lda", iterator), this.emit("ldobjbyname", how), this.emit("sta", method);
      this.jumpIf("noteq", method, literal(null), found);
      how === "return" ? this.jump("jmp", leave) : (this.emit("closeiterator", iterator), this.emit("throw.notexists"));
      this.mark(other);
    }
    this.mark(found), this.emit("lda", method), this.emit("callthis1", iterator, value);
    if (isAsync) this.await();
    const result = this.save();
    this.emit("throw.ifnotobject", result);
    const done = (this.emit("ldobjbyname", "done"), this.emit("istrue"), this.jump("jnez"));
    this.emit("lda", result);
    isAsync ? (this.emit("ldobjbyname", "value"), this.answer(false)) : this.emit("suspendgenerator", this.coroutine);
    this.resumption().forEach((register, index) => this.emit("mov", [value, mode][index], register));
    this.jump("jmp", again);
    this.mark(done), this.emit("lda", result), this.emit("ldobjbyname", "value"), this.emit("sta", value);
    this.jumpIf("noteq", mode, literal(RESUME.return), end);
    this.mark(leave), this.compile({ type: "ReturnStatement", argument: held(value) });
    this.mark(end), this.emit("lda", value);
  }

  AwaitExpression({ argument }) { this.compile(argument), this.await(); }

  /** The method of a function, and its `length`. */
  nested(node, name, plainKind, facts = {}) {
    const asyncKind = node.generator ? KIND.asyncGenerator : plainKind === KIND.arrow ? KIND.asyncArrow : KIND.async;
    const kind = node.async ? asyncKind : node.generator ? KIND.generator : plainKind;
    const method = new Compiler(name, kind, node.params.filter(({ type }) => type !== "RestElement").length, this.scope);
    Object.assign(method, { methods: this.methods }, facts).body(node);
    const optional = node.params.findIndex(({ type }) => type === "AssignmentPattern" || type === "RestElement");
    return [method, optional < 0 ? node.params.length : optional];
  }

  body(node) {
    this.methods.push(this);
    const { params, body, id } = node;
    const statements = body.type === "BlockStatement" ? body.body : [{ type: "ReturnStatement", argument: body }];
    const hidden = new Map(node.type === "FunctionExpression" && id ? [[id.name, FUNCTION]] : []);
    if (node.type !== "ArrowFunctionExpression") hidden.set("this", THIS).set("arguments");
    const [own, names] = [[...declared(body, true), ...lexical(statements)], params.flatMap(boundNames)];
    for (const [name] of own) hidden.delete(name);
    for (const name of hidden.keys()) if (!mentions(node).all.has(name) && name !== "this") hidden.delete(name);
    if (node.isScript) this.declareGlobals(own.splice(0));
    this.openScope(node, [...[...hidden.keys(), ...names].map((name) => [name, "let"]), ...own]);
    const receive = (pattern, source) => this.withRegisters(() => {
      const register = this.register();
      typeof source === "function" ? (source(), this.emit("sta", register)) : this.emit("mov", register, source);
      this.bind(pattern, register, true);
    });
    for (const [name, source] of hidden) receive({ type: "Identifier", name }, source ?? (() => this.emit("getunmappedargs")));
    if (node.async && node.generator) this.emit("ldfunction"), this.emit("createasyncgeneratorobj", this.save()), (this.coroutine = this.save());
    else if (node.async) this.emit("asyncfunctionenter"), (this.coroutine = this.save());
    if (!this.isDerived) this.initializeFields();
    const handler = node.async ? {} : undefined;
    this.within({ handler }, () => {
      params.forEach((parameter, index) => parameter.type === "RestElement"
        ? receive(parameter.argument, () => this.emit("wide.copyrestargs", index))
        : receive(parameter, { argument: 3 + index }));
      if (node.generator) {
        if (!node.async) this.emit("ldfunction"), this.emit("creategeneratorobj", this.save()), (this.coroutine = this.save());
        this.emit("ldundefined"), this.emit("suspendgenerator", this.coroutine);
        this.withRegisters(() => this.resume(true));
      }
      this.statements([...statements, { type: "ReturnStatement" }]);
    });
    if (handler) this.mark(handler), this.emit(node.generator ? "asyncgeneratorreject" : "asyncfunctionreject", this.coroutine), this.emit("return");
  }

  FunctionExpression(node, hint) { this.emit("definefunc", ...this.nested(node, node.id?.name ?? hint ?? "", KIND.function)); }
  ArrowFunctionExpression(node, hint) { this.emit("definefunc", ...this.nested(node, hint ?? "", KIND.arrow)); }
  FunctionDeclaration() {}
  ClassDeclaration(node) { this.ClassExpression(node), this.store(node.id.name); }

  /** In a constructor, once it has `this`. */
  initializeFields() {
    if (!this.hasFields) return;
    const object = this.value({ type: "ThisExpression" });
    this.load("#"), this.emit("callruntime.callinit", object), this.emit("lda", object);
  }

  /** Defines the method of the object in the accumulator that runs some fields and static blocks. */
  initializer(members) {
    const asStatement = (member) => ({ ...member, mentions: undefined, type: member.key ? "Field" : "BlockStatement" });
    const node = { type: "FunctionExpression", params: [], body: { type: "BlockStatement", body: members.map(asStatement) } };
    this.emit("definemethod", ...this.nested(node, "", KIND.method));
  }

  Field(node) {
    const [object, { depth, slot }] = [this.value({ type: "ThisExpression" }), this.resolve("#" + node.key.name) ?? {}];
    if (node.computed) throw new Error("a field with a computed key is not supported");
    this.compile(node.value ?? literal(undefined), nameOf(node));
    if (isPrivate(node.key)) this.emit("callruntime.defineprivateproperty", depth, slot, object);
    else this.emit("definefieldbyname", nameOf(node), object);
  }

  ClassExpression(node, hint) {
    const { id, superClass, body } = node;
    const implicit = parse(`(class extends null { constructor(...all) { ${superClass ? "super(...all)" : ""} } })`);
    const [constructor] = [...body.body, ...implicit.body[0].expression.body.body].filter(({ kind }) => kind === "constructor");
    const [fields, statics] = [false, true].map((isStatic) => body.body.filter((it) => !it.kind && (it.static ?? true) === isStatic));
    const hidden = body.body.filter(({ key }) => isPrivate(key)).sort((one, other) => !!one.kind - !!other.kind);
    const names = hidden.map(({ key, kind }) => ["#" + key.name, kind ?? "field"]);
    if (names.some(([, kind]) => kind === "get" || kind === "set")) throw new Error("a private accessor is not supported");
    const result = this.register();
    this.withScope(node, [...names, ...(fields.length > 0 ? [["#", "let"]] : []), ...(id ? [[id.name, "const"]] : [])], () => {
      if (names.length > 0) this.emit("callruntime.createprivateproperty", names.filter(([, kind]) => kind === "field").length, [0]);
      superClass ? this.compile(superClass) : this.emit("ldhole");
      const facts = { isDerived: Boolean(superClass), hasFields: fields.length > 0 };
      const [method, length] = this.nested(constructor.value, id?.name ?? hint ?? "", KIND.method, facts);
      const members = body.body.filter((member) => member.kind && member !== constructor && !hidden.includes(member));
      const listed = prefix(members, ({ kind, computed }) => kind === "method" && !computed);
      const [own, shared] = [false, true].map((isStatic) => listed.filter((member) => member.static === isStatic));
      const buffer = [...own, ...shared].flatMap((member) => this.methodLiterals(member));
      this.emit("defineclasswithbuffer", method, [...buffer, own.length], length, this.save());
      this.emit("sta", result);
      if (id) this.store(id.name);
      const prototype = (this.emit("ldobjbyname", "prototype"), this.save());
      const home = (member) => (member.static ? result : prototype);
      for (const member of members.slice(listed.length)) this.withRegisters(() => this.define(home(member), member));
      for (const member of hidden.filter(({ kind }) => kind)) {
        this.emit("lda", home(member)), this.emit("definemethod", ...this.nested(member.value, "", KIND.method));
        this.store("#" + member.key.name);
      }
      if (fields.length > 0) this.emit("lda", prototype), this.initializer(fields), this.store("#");
      if (statics.length > 0) this.emit("lda", result), this.initializer(statics), this.emit("callthis0", result);
    });
    this.emit("lda", result);
  }

  statements(list) {
    for (const node of list.filter(({ type }) => type === "FunctionDeclaration")) this.FunctionExpression(node), this.store(node.id.name);
    list.forEach((node) => this.compile(node));
  }

  EmptyStatement() {}
  ExpressionStatement({ expression }) { this.compile(expression); }
  BlockStatement(node) { this.withScope(node, lexical(node.body), () => this.statements(node.body)); }
  IfStatement(node) { this.ConditionalExpression(node); }
  ThrowStatement({ argument }) { this.compile(argument), this.emit("throw"); }

  VariableDeclaration({ declarations, kind }) {
    for (const { id, init } of declarations.filter(({ init }) => init || kind !== "var")) {
      this.compile(init ?? literal(undefined), id.name);
      this.withRegisters(() => this.bind(id, this.save(), true));
    }
  }

  ReturnStatement({ argument }) {
    const result = this.value(argument ?? (this.isDerived ? { type: "ThisExpression" } : literal(undefined)));
    if (this.kind === KIND.asyncGenerator && argument) this.await(), this.emit("sta", result);
    this.unwind(0, () => {
      this.emit("lda", result);
      if (this.kind === KIND.asyncGenerator) this.answer(true);
      if (this.isDerived && !argument) this.emit("throw.ifsupernotcorrectcall", 0);
      if (this.kind === KIND.async || this.kind === KIND.asyncArrow) this.emit("asyncfunctionresolve", this.coroutine);
      this.emit("return");
    });
  }

  TryStatement({ block, handler: clause, finalizer }) {
    if (finalizer) {
      const scope = this.scope;
      const work = () => (clause ? this.TryStatement({ block, handler: clause }) : this.compile(block));
      return this.finally(() => ((this.scope = scope), this.compile(finalizer)), work);
    }
    const handler = {};
    this.within({ handler }, () => this.compile(block));
    const end = this.jump("jmp");
    this.mark(handler);
    const exception = this.save();
    this.withScope(clause, (clause.param ? boundNames(clause.param) : []).map((name) => [name, "let"]), () => {
      if (clause.param) this.bind(clause.param, exception, true);
      this.compile(clause.body);
    });
    this.mark(end);
  }

  leave(exit, label) {
    const depth = this.controls.findLastIndex((control) => control[exit] && control.labels.includes(label?.name));
    const target = this.controls[depth][exit];
    this.unwind(depth + 1, () => this.jump("jmp", target));
  }

  BreakStatement({ label }) { this.leave("break", label); }
  ContinueStatement({ label }) { this.leave("continue", label); }

  /** Compiles `work` so that `break` or `continue`, with no label or one of `labels`, goes to its end. */
  exitable(exit, labels, work) {
    const end = {};
    this.within({ [exit]: end, labels }, work);
    this.mark(end);
  }

  LabeledStatement({ label, body }, labels = []) {
    const isLoop = /^(For|While|DoWhile|Labeled)/.test(body.type);
    this.exitable("break", [label.name], () => this.compile(body, isLoop ? [label.name, ...labels] : undefined));
  }

  ForStatement(node, labels = []) {
    const { init, test, update, body } = node;
    this.withScope(node, lexical([init]), () => this.exitable("break", [undefined], () => {
      if (init) this.compile(init);
      const [again, end] = [this.mark(), {}];
      if (test && node.type !== "DoWhileStatement") this.jumpUnless(test, end);
      this.exitable("continue", [undefined, ...labels], () => this.compile(body));
      this.renewScope();
      if (update) this.compile(update);
      if (node.type === "DoWhileStatement") this.jumpUnless(test, end);
      this.jump("jmp", again);
      this.mark(end);
    }));
  }

  WhileStatement(node, labels) { this.ForStatement(node, labels); }
  DoWhileStatement(node, labels) { this.ForStatement(node, labels); }

  /** A loop over what `step` loads. */
  each(node, labels = [], step) {
    const { left, body } = node;
    const [again, end] = [this.mark(), {}];
    step(end);
    const item = this.save();
    this.exitable("continue", [undefined, ...labels], () => this.withScope(node, lexical([left]), () => {
      this.bind(left.declarations?.[0].id ?? left, item, Boolean(left.declarations));
      this.compile(body);
    }));
    this.jump("jmp", again);
    this.mark(end);
  }

  ForOfStatement(node, labels) {
    this.exitable("break", [undefined], () => this.iterate(node.right, (step) => this.each(node, labels, step), node.await));
  }

  ForInStatement(node, labels) {
    const keys = (this.compile(node.right), this.emit("getpropiterator"), this.save());
    this.exitable("break", [undefined], () => this.each(node, labels, (end) => {
      const key = (this.emit("getnextpropname", keys), this.save());
      this.jumpIf("eq", key, literal(undefined), end);
      this.emit("lda", key);
    }));
  }

  SwitchStatement(node) {
    const [value, { cases }] = [this.value(node.discriminant), node];
    this.withScope(node, lexical(cases.flatMap(({ consequent }) => consequent)), () => this.exitable("break", [undefined], () => {
      const otherwise = {};
      const starts = cases.map(({ test }) => (test ? this.jumpIf("stricteq", value, test) : otherwise));
      this.jump("jmp", otherwise);
      cases.forEach(({ consequent }, index) => (this.mark(starts[index]), this.statements(consequent)));
      if (!starts.includes(otherwise)) this.mark(otherwise);
    }));
  }
}

module.exports = function compile(source) {
  const main = Object.assign(new Compiler("func_main_0", KIND.function, 0), { methods: [] });
  const body = { type: "BlockStatement", body: parse(`"use strict";${source}`).body };
  main.body({ type: "FunctionDeclaration", params: [], body, isScript: true });
  return assemble(main.methods);
};
