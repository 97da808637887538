//! Calls of functions and of builtins.

use super::{Translator, machine_types};
use crate::builtin::Builtin;
use crate::context::{Place, record};
use crate::types::{FuncType, HeapType, RefType, ValType};
use seaglass_ir::{Access, AliasClass, Callee, Condition, FunctionId, Op, Trap, Type, Value, Values};
use smallvec::SmallVec;

/// What happens after a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Then {
    Continue,
    /// A tail call, which leaves every `try` first.
    Return,
}

impl Translator<'_> {
    pub(super) fn call(&mut self, function: u32, then: Then) {
        self.charge_fuel();
        let ty = self.module.function_type(function);
        let mut args = self.pop_many(ty.params.len());
        let callee = if function < self.module.imported.functions {
            args.insert(0, self.record(function));
            Callee::Record
        } else {
            Callee::Direct(FunctionId(function))
        };
        let results = self.transfer(callee, &args, ty, then);
        self.push_all(&results, &ty.results);
    }

    pub(super) fn call_indirect(&mut self, ty: u32, table: u32, then: Then) {
        self.charge_fuel();
        let index = self.pop();
        let entry = self.table_entry(table, index);
        self.call_unknown(ty, then, |t| t.entry_record(&entry), |t| t.entry_callee(&entry, ty));
    }

    pub(super) fn call_ref(&mut self, ty: u32, then: Then) {
        self.charge_fuel();
        let callee = self.pop();
        self.call_unknown(ty, then, |_| callee, |t| t.check_not_null(callee, Trap::NullReference));
    }

    /// Calls through a record, after trying the likely callees directly, where they can be inlined.
    ///
    /// `peek` gives the record unchecked, and `check` gives one that is fit to call. Being the record of a
    /// function of the right type in this instance is check enough.
    fn call_unknown(
        &mut self,
        ty: u32,
        then: Then,
        peek: impl Fn(&mut Self) -> Value,
        check: impl FnOnce(&mut Self) -> Value,
    ) {
        let signature = self.module.types[ty as usize].func();
        let mut args = self.pop_many(signature.params.len());
        let guesses = self.likely_callees(ty);
        let done = (!guesses.is_empty()).then(|| self.b.new_block(&machine_types(&signature.results)));
        for (guess, odds) in guesses {
            let (actual, expected) = (peek(self), self.record(guess));
            let is_right = self.b.compare(Condition::Equal, actual, expected);
            let (right, wrong) = self.b.branch(is_right, odds);
            self.b.bind(right);
            let results = self.transfer(Callee::Direct(FunctionId(guess)), &args, signature, then);
            self.b.jump(done.expect("there is a guess"), &results);
            self.b.bind(wrong);
        }
        let callee = check(self);
        self.probe_callee(callee);
        args.insert(0, callee);
        let mut results = self.transfer(Callee::Record, &args, signature, then);
        if let Some(done) = done {
            self.b.jump(done, &results);
            results = self.b.bind(done);
        }
        self.push_all(&results, &signature.results);
    }

    fn transfer(&mut self, callee: Callee, args: &[Value], ty: &FuncType, then: Then) -> Values {
        if then == Then::Return {
            self.b.tail_call(callee, args);
            return Values::new();
        }
        let results = machine_types(&ty.results);
        let Some(landing) = self.landing(0) else {
            return self.b.call(callee, args, &results);
        };
        let (returned, threw) = self.b.invoke(callee, args, &results);
        let exception = self.b.bind(threw);
        self.b.jump(landing, &exception);
        self.b.bind(returned)
    }

    /// The address of a function's record.
    fn record(&mut self, function: u32) -> Value {
        match self.layout.record(self.module, function) {
            Place::Inline(offset) => {
                let context = self.b.context();
                self.b.with_constant(Op::Add, context, offset.into())
            }
            Place::Indirect(offset) => self.context_constant(Type::POINTER, offset),
        }
    }

    /// The index that a record's function has in its own module.
    pub(super) fn record_function(&mut self, record: Value) -> Value {
        self.b.load(Type::I32, Access::new(AliasClass::IMMUTABLE, record::FUNCTION as i32), record)
    }

    pub(super) fn ref_func(&mut self, function: u32) {
        let (record, heap) =
            (self.record(function), HeapType::ConcreteFunc(self.module.functions[function as usize].ty));
        self.push_typed(record, ValType::Ref(RefType { nullable: false, heap }));
    }

    /// Calls a builtin as `callee` says: `Runtime`, or `Preserving` for a rare call that changes nothing.
    pub(super) fn call_builtin(
        &mut self,
        callee: Callee,
        builtin: Builtin,
        args: &[Value],
        results: &[Type],
    ) -> Values {
        let mut operands = SmallVec::<[Value; 6]>::from_slice(args);
        operands.insert(0, self.context_constant(Type::POINTER, self.layout.builtin(builtin)));
        self.b.call(callee, &operands, results)
    }

    /// Calls a builtin for its effect.
    pub(super) fn tell(&mut self, builtin: Builtin, args: &[Value]) {
        self.call_builtin(Callee::Runtime, builtin, args, &[]);
    }

    /// Calls a builtin for its result.
    pub(super) fn ask(&mut self, builtin: Builtin, args: &[Value], ty: Type) -> Value {
        // An integer comes back in 64 bits, whose upper half need not be zero.
        let returned = if ty == Type::I32 { Type::I64 } else { ty };
        let result = self.call_builtin(Callee::Runtime, builtin, args, &[returned])[0];
        if ty == returned { result } else { self.b.emit(Op::Wrap, &[result]) }
    }

    /// Calls a builtin with `count` operands from the stack, and then these immediates.
    pub(super) fn tell_with_operands(&mut self, builtin: Builtin, count: usize, immediates: &[u32]) {
        let mut args = self.pop_many(count);
        args.extend(immediates.iter().map(|&immediate| self.b.i32(immediate)));
        self.tell(builtin, &args);
    }
}
