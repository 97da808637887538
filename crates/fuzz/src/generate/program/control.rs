//! Statements: assignments, branches, loops, calls and handlers.

use super::{Focus, MAX_LOOP_DEPTH, Program, Signature, name, names};
use crate::case::Oracle;
use seaglass_ir::Type::{I32, I64};

impl Program {
    pub(super) fn statement(&mut self, depth: usize) -> String {
        let ty = self.any_type();
        let is_v8 = self.oracle == Oracle::V8;
        let text = match self.rng.below(if depth == 0 { 16 } else { 28 }) {
            0..8 if self.focus == Focus::Addresses => self.change_memory(),
            0..9 if self.focus == Focus::Objects => self.change_object(),
            0 => self.change_memory(),
            1 | 2 | 9 => self.permute_locals(),
            10 => format!("(global.set ${} {})", name(ty), self.value(ty, 2)),
            11 if self.exits > 0 => {
                format!("(br_if $exit{} {})", self.rng.below(self.exits), self.condition(1))
            }
            12 if is_v8 && (self.exits > 0 || self.function > 0) && self.rng.one_in(3) => self.throw(),
            12 if self.rng.one_in(4) => format!("(if {} (then {}))", self.condition(1), self.leave()),
            13 | 14 | 16 if self.can_call() => self.call(),
            17..20 => {
                let (condition, yes) = (self.condition(2), self.statements(depth - 1));
                let no = if self.rng.one_in(2) { self.statements(depth - 1) } else { String::new() };
                format!("(if {condition} (then {yes}) (else {no}))")
            }
            20..24 if self.loops.len() < MAX_LOOP_DEPTH => self.counted_loop(depth - 1),
            24 => self.in_block(|program| program.statements(depth - 1)),
            25 => self.switch(),
            26 | 27 if is_v8 => self.in_block(|program| program.handler(depth - 1)),
            _ => format!("(local.set {} {})", self.local(ty), self.value(ty, 3)),
        };
        text + "\n"
    }

    pub(super) fn statements(&mut self, depth: usize) -> String {
        (0..=self.rng.below(3)).map(|_| self.statement(depth)).collect()
    }

    fn in_block(&mut self, body: impl FnOnce(&mut Self) -> String) -> String {
        self.exits += 1;
        let body = body(self);
        self.exits -= 1;
        format!("(block $exit{} {body})", self.exits)
    }

    /// Moves locals round through the stack, which makes cycles of moves at the next join.
    fn permute_locals(&mut self) -> String {
        let (t, first) = (name(self.any_type()), self.rng.below(self.locals));
        let count = 2 + self.rng.below(self.locals - 1);
        let locals = (0..count).map(|index| format!("${t}_{}", (first + index) % self.locals));
        let gets = locals.clone().map(|local| format!("(local.get {local})"));
        gets.chain(locals.map(|local| format!("(local.set {local})"))).collect()
    }

    /// A loop in one of the shapes that compilers leave. Its counter may pass a place where numbers wrap.
    fn counted_loop(&mut self, depth: usize) -> String {
        let (counter, limit) =
            (format!("$counter{}", self.loops.len()), format!("$limit{}", self.loops.len()));
        let (start, test, step) = self.rng.pick(&[
            (0, "lt_u", 1),
            (0, "lt_s", 1),
            (0, "ne", 1),
            (0, "le_u", 2),
            (1, "lt_s", 3),
            (-3, "lt_s", 1),
            (-3, "ne", 1),
            (i32::MAX - 2, "lt_u", 1),
            (i32::MAX - 2, "ne", 1),
            (i32::MAX - 20, "le_s", 4),
            (-20, "lt_u", 4),
        ]);
        let most = if self.loops.is_empty() && !self.can_call() { 15 } else { 3 };
        let length = match self.rng.one_in(3) {
            true => format!("(i32.const {})", self.rng.below(most + 1)),
            false => format!("(i32.and {} (i32.const {most}))", self.value(I32, 0)),
        };
        let mut text = format!(
            "(local.set {limit} (i32.add (i32.add {length} (i32.const 1)) (local.tee {counter} (i32.const {start}))))"
        );
        let next = format!("(i32.add (local.get {counter}) (i32.const {step}))");
        self.loops.push(start);
        text += &self.in_block(|program| {
            let (exit, body) = (program.exits - 1, program.statements(depth));
            if program.rng.one_in(2) {
                format!("(loop {body} (br_if 0 (i32.{test} (local.tee {counter} {next}) (local.get {limit}))))")
            } else {
                format!(
                    "(loop (br_if $exit{exit} (i32.eqz (i32.{test} (local.get {counter}) (local.get {limit}))))
                        {body} (local.set {counter} {next}) (br 0))"
                )
            }
        });
        self.loops.pop();
        text
    }

    /// A `br_table` whose cases fall through, and carry a value.
    fn switch(&mut self) -> String {
        let (ty, cases) = (self.any_type(), 2 + self.rng.below(3));
        let targets: String =
            (0..=self.rng.below(8)).map(|_| format!("{} ", self.rng.below(cases))).collect();
        let mut text = format!("(br_table {targets} {} {})", self.value(ty, 1), self.small(7, 1));
        for _ in 0..cases {
            let (local, statement, next) = (self.local(ty), self.statement(0), self.value(ty, 0));
            text = format!("(local.set {local} (block (result {}) {text})) {statement} {next}", name(ty));
        }
        format!("(drop {text})")
    }

    fn can_call(&self) -> bool {
        self.function + 1 < self.signatures.len() && self.loops.len() < MAX_LOOP_DEPTH
    }

    /// A call of `callee` by any means. `prefix` is `return_` for a tail call.
    fn call_of(&mut self, callee: usize, prefix: &str) -> String {
        let parameters = self.signatures[callee].parameters.clone();
        let mut arguments: String = parameters.iter().map(|&ty| self.operand(ty, 1)).collect();
        if self.focus == Focus::Objects {
            arguments += &self.node(1);
        }
        match self.rng.below(5) {
            0 => format!(
                "({prefix}call_indirect $functions (type $t{callee}) {arguments} (i32.const {callee}))"
            ),
            1 => {
                let index = format!(
                    "(i32.add (global.get $below) (i32.const {}))",
                    64 + callee + usize::from(self.risk())
                );
                format!("({prefix}call_indirect $functions (type $t{callee}) {arguments} {index})")
            }
            2 if self.oracle == Oracle::V8 => {
                format!("({prefix}call_ref $t{callee} {arguments} (ref.func $f{callee}))")
            }
            _ => format!("({prefix}call $f{callee} {arguments})"),
        }
    }

    fn call(&mut self) -> String {
        let callee = self.function + 1 + self.rng.below(self.signatures.len() - self.function - 1);
        let mut text = self.call_of(callee, "");
        for ty in self.signatures[callee].results.clone().into_iter().rev() {
            text += &format!("(local.set {})", self.local(ty));
        }
        text
    }

    /// Returns, or calls the next function in tail position.
    pub(super) fn leave(&mut self) -> String {
        let Signature { results, .. } = self.signatures[self.function].clone();
        if self.signatures.get(self.function + 1).is_some_and(|next| next.results == results)
            && self.rng.one_in(2)
        {
            return self.call_of(self.function + 1, "return_");
        }
        format!("(return {})", results.iter().map(|&ty| self.operand(ty, 1)).collect::<String>())
    }

    fn throw(&mut self) -> String {
        let condition = self.condition(1);
        match self.focus == Focus::Objects && self.rng.one_in(2) {
            true => format!("(if {condition} (then (throw $object {})))", self.node(1)),
            false => format!(
                "(if {condition} (then (throw $number {} {})))",
                self.value(I32, 1),
                self.value(I64, 0)
            ),
        }
    }

    /// A `try_table`, in a block that it leaves if nothing is thrown.
    fn handler(&mut self, depth: usize) -> String {
        let cause = if self.can_call() { self.call() } else { self.throw() };
        let body = format!("{} {cause} {}", self.statement(depth), self.statement(0));
        let exit = self.exits - 1;
        let attempt = |catch, results| {
            format!("(block (result {results}) (try_table ({catch} 0) {body}) (br $exit{exit}))")
        };
        let caught = match self.rng.below(4) {
            0 => attempt("catch_all", ""),
            1 => format!(
                "{} (if (param exnref) {} (then (throw_ref)) (else (drop)))",
                attempt("catch_all_ref", "exnref"),
                self.condition(0)
            ),
            2 if self.focus == Focus::Objects => {
                format!("(local.set $node0 {})", attempt("catch $object", "(ref $node)"))
            }
            _ => {
                let payload = names(&[I32, I64]);
                format!(
                    "{} (local.set {}) (local.set {})",
                    attempt("catch $number", &payload),
                    self.local(I64),
                    self.local(I32)
                )
            }
        };
        caught + &self.statement(0)
    }
}
