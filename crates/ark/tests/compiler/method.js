// One method as it is compiled: its instructions, registers and scopes, and what a jump out of them must undo.
"use strict";

/** An operand of eight bits names a register, so later variables live in environments. */
const MAX_VARIABLE_REGISTERS = 100;
const GLOBAL_DECLARATIONS = { let: "sttoglobalrecord", const: "stconsttoglobalrecord" };

/** The value of a field and a static block become functions too. */
const isFunction = (node) => /Function|PropertyDefinition|StaticBlock/.test(node.type);

function children(node) {
  return Object.values(node).flat().filter((child) => typeof child?.type === "string");
}

/** The names that a node mentions, and those that a function within it does. */
function mentions(node) {
  if (!node.mentions) {
    const own = { Identifier: node.name, ThisExpression: "this", Super: "this" }[node.type];
    const [all, inner] = [new Set(own ? [own] : []), new Set()];
    for (const child of children(node)) {
      const names = mentions(child);
      const shadows = isFunction(child) && child.type !== "ArrowFunctionExpression";
      const isVisible = (name) => !shadows || (name !== "this" && name !== "arguments");
      for (const name of [...names.all].filter(isVisible)) {
        all.add(name);
        if (isFunction(child) || names.inner.has(name)) inner.add(name);
      }
    }
    node.mentions = { all, inner };
  }
  return node.mentions;
}

class Method {
  constructor(name, kind, parameters, scope) {
    Object.assign(this, { name, kind, arguments: 3 + parameters, scope, code: [], locals: 1, next: 0, controls: [] });
  }

  emit(mnemonic, ...operands) {
    this.code.push({ mnemonic, operands, handler: this.controls.findLast((control) => control.handler)?.handler });
  }

  /** Places a label, which is any object. */
  mark(label = {}) {
    this.code.push(label);
    return label;
  }

  jump(mnemonic, label = {}) {
    this.emit(mnemonic, label);
    return label;
  }

  register() {
    this.locals = Math.max(this.locals, this.next + 1);
    return this.next++;
  }

  /** A new register with the accumulator's value. */
  save() {
    const register = this.register();
    this.emit("sta", register);
    return register;
  }

  /** Frees the registers that `work` takes. */
  withRegisters(work) {
    const next = this.next;
    work();
    this.next = next;
  }

  /** A control may have a `handler`, the `labels` of a statement with its `break` and `continue`, or a `leave`. */
  within(control, work) {
    this.controls.push(control);
    work();
    this.controls.pop();
  }

  /** Runs `leave` however `work` ends; `fail` takes its place for an exception. */
  finally(leave, work, fail = leave) {
    const handler = {};
    this.within({ leave, handler }, work);
    leave();
    const end = this.jump("jmp");
    this.mark(handler);
    const exception = this.save();
    fail();
    this.emit("lda", exception);
    this.emit("throw");
    this.mark(end);
  }

  /** Leaves all but the first `depth` controls, and then emits the jump. */
  unwind(depth, jump) {
    const [controls, scope] = [[...this.controls], this.scope];
    while (this.controls.length > depth) this.controls.pop().leave?.();
    jump();
    [this.controls, this.scope] = [controls, scope];
  }

  /** Declares variables, given as pairs of a name and a kind such as `var` or `const`, for the code of `node`. */
  openScope(node, declarations) {
    const scope = (this.scope = { parent: this.scope, variables: new Map(), size: 0 });
    for (const [name, kind] of new Map(declarations)) {
      const isShared = name.startsWith("#") || mentions(node).inner.has(name) || this.next > MAX_VARIABLE_REGISTERS;
      scope.variables.set(name, isShared ? { kind, slot: scope.size++ } : { kind, register: this.register() });
    }
    if (scope.size > 0) this.emit("wide.newlexenv", scope.size);
    for (const [name, { kind }] of scope.variables) {
      if (kind !== "var") continue;
      this.emit("ldundefined");
      this.store(name);
    }
  }

  /** The variables at the top of a script. */
  declareGlobals(declarations) {
    const variables = new Map(declarations.map(([name, kind]) => [name, { kind, isGlobal: true }]));
    this.scope = { variables, size: 0 };
    for (const [name, { kind }] of variables) {
      if (kind === "var") this.emit("ldundefined"), this.store(name);
    }
  }

  withScope(node, declarations, work) {
    this.withRegisters(() => {
      const outer = this.scope;
      this.openScope(node, declarations);
      if (this.scope.size === 0) work();
      else this.finally(() => (this.emit("poplexenv"), (this.scope = outer)), work);
      this.scope = outer;
    });
  }

  /** Gives the next turn of a loop its own copy of the innermost environment. */
  renewScope() {
    const { size } = this.scope;
    if (size === 0) return;
    const saved = Array.from({ length: size }, (_, slot) => (this.emit("wide.ldlexvar", 0, slot), this.save()));
    this.emit("poplexenv");
    this.emit("wide.newlexenv", size);
    saved.forEach((register, slot) => (this.emit("lda", register), this.emit("wide.stlexvar", 0, slot)));
  }

  resolve(name) {
    for (let scope = this.scope, depth = 0; scope; depth += Number(scope.size > 0), scope = scope.parent) {
      if (scope.variables.has(name)) return { ...scope.variables.get(name), depth };
    }
  }

  load(name) {
    const variable = this.resolve(name);
    if (!variable) return name === "undefined" ? this.emit("ldundefined") : this.emit("tryldglobalbyname", name);
    if (variable.isGlobal) return this.emit(GLOBAL_DECLARATIONS[variable.kind] ? "tryldglobalbyname" : "ldglobalvar", name);
    if (variable.slot === undefined) return this.emit("lda", variable.register);
    this.emit("wide.ldlexvar", variable.depth, variable.slot);
    if (variable.kind !== "var") this.emit("throw.undefinedifholewithname", name);
  }

  store(name, isAssignment = false) {
    const variable = this.resolve(name);
    if (!variable) return this.emit("trystglobalbyname", name);
    if (variable.isGlobal) {
      const declaration = GLOBAL_DECLARATIONS[variable.kind];
      return this.emit(!declaration ? "stglobalvar" : isAssignment ? "trystglobalbyname" : declaration, name);
    }
    if (isAssignment && variable.kind === "const") {
      this.emit("lda.str", name);
      return this.emit("throw.constassignment", this.save());
    }
    if (variable.slot === undefined) this.emit("sta", variable.register);
    else this.emit("wide.stlexvar", variable.depth, variable.slot);
  }
}

module.exports = { Method, children, isFunction, mentions };
