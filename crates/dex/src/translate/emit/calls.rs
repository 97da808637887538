//! Calls of methods, natives and builtins.

use super::Emitter;
use super::memory::{immutable, integer_type, volatile};
use crate::builtin::Builtin;
use crate::context;
use crate::layout::{Kind, class, interface};
use crate::link::{Class, Method};
use crate::translate::result_type;
use seaglass_ir::{Callee, Condition, Op, Type, Value, Values};

impl Emitter<'_> {
    /// Any call that may throw.
    fn invoke(&mut self, callee: Callee, operands: &[Value], result: Option<Type>) -> Option<Value> {
        let Some(handler) = self.handler else {
            return self.b.call(callee, operands, result.as_slice()).first().copied();
        };
        let (returned, threw) = self.b.invoke(callee, operands, result.as_slice());
        let exception = self.b.bind(threw);
        self.b.jump(handler, &exception);
        self.b.bind(returned).first().copied()
    }

    pub(super) fn with_address(&mut self, builtin: Builtin, arguments: &[Value]) -> Values {
        // As a volatile load stays where it is, no address is kept in a register for a rare call.
        let address = self.context_word(Type::POINTER, volatile(context::builtin(builtin)));
        [address].into_iter().chain(arguments.iter().copied()).collect()
    }

    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Option<Value> {
        let operands = self.with_address(builtin, arguments);
        self.invoke(Callee::Runtime, &operands, result)
    }

    /// For a slow path that changes no field or element, unless it throws.
    pub(super) fn rare_builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Option<Value> {
        let operands = self.with_address(builtin, arguments);
        if self.handler.is_some() || !self.is_inlined_in_try {
            return self.invoke(Callee::Preserving, &operands, result);
        }
        // Inlining leads only other calls to the caller's handler.
        let (returned, threw) = self.b.invoke(Callee::Preserving, &operands, result.as_slice());
        let exception = self.b.bind(threw)[0];
        self.throw(exception);
        self.b.bind(returned).first().copied()
    }

    /// For a builtin that never throws.
    pub(super) fn quiet_builtin(
        &mut self,
        callee: Callee,
        builtin: Builtin,
        arguments: &[Value],
        result: Option<Type>,
    ) -> Option<Value> {
        let operands = self.with_address(builtin, arguments);
        self.b.call(callee, &operands, result.as_slice()).first().copied()
    }

    /// Calls a host function, which takes and gives a float as its bits.
    pub(super) fn host_result(&mut self, operands: &[Value], result: Kind) -> Option<Value> {
        if !matches!(result, Kind::Float | Kind::Double) {
            return self.invoke(Callee::Runtime, operands, result_type(result));
        }
        let bits = self.invoke(Callee::Runtime, operands, Some(integer_type(result)))?;
        Some(self.with_bits(result, bits))
    }

    pub fn native(&mut self, index: u32, arguments: &[Value], result: Kind) -> Option<Value> {
        let natives = self.context_word(Type::POINTER, immutable(context::NATIVES));
        let mut operands = vec![self.b.load(Type::POINTER, volatile(8 * index as i32), natives)];
        for &argument in arguments {
            operands.push(if self.b.ty(argument).is_float() { self.bits_of(argument) } else { argument });
        }
        self.host_result(&operands, result)
    }

    /// Calls this very method, or does what it would.
    pub fn call(&mut self, method: &Method, arguments: &[Value], result: Kind) -> Option<Value> {
        self.intrinsic(method, arguments).unwrap_or_else(|| self.call_body(method, arguments, result))
    }

    pub(super) fn call_body(&mut self, method: &Method, arguments: &[Value], result: Kind) -> Option<Value> {
        if self.is_hot() {
            self.note_call(arguments);
        }
        self.invoke(Callee::Direct(method.function), arguments, result_type(result))
    }

    /// Calls what the class of the receiver has for `method`. The receiver is not null.
    pub fn call_virtual(&mut self, method: &Method, arguments: &[Value], result: Kind) -> Option<Value> {
        let (owner, header) = (self.linker.numbered(method.class), self.header(arguments[0]));
        let slot = if owner.is_interface() {
            let (entry, implements) = self.interface_entry(header, owner);
            let (lacks, descriptor) = (self.b.is_zero(implements), self.b.i32(owner.descriptor));
            self.raise_if(lacks, Builtin::ThrowNotImplemented, &[arguments[0], descriptor]);
            let methods = self.fixed_word(entry, interface::METHODS);
            let methods = self.b.emit(Op::Refine, &[methods]);
            self.fixed_word(methods, 4 * method.index as i32)
        } else {
            self.fixed_word(header, class::virtual_method(method.index))
        };
        let (slots, slot) = (self.context_word(Type::POINTER, immutable(context::SLOTS)), self.widen(slot));
        let record = self.b.emit(Op::Add, &[slots, slot]);
        let operands: Values = [record].into_iter().chain(arguments.iter().copied()).collect();
        self.invoke(Callee::Record, &operands, result_type(result))
    }

    /// Where a class's table would have an interface, and whether it does.
    pub(super) fn interface_entry(&mut self, header: Value, interface: &Class) -> (Value, Value) {
        let (mask, table) =
            (self.fixed_word(header, class::INTERFACE_MASK), self.fixed_word(header, class::INTERFACES));
        let place = self.b.with_constant(Op::And, mask, interface.key.into());
        let entry = self.b.emit(Op::Add, &[table, place]);
        let key = self.fixed_word(entry, interface::KEY);
        (entry, self.b.with_constant(Op::Compare(Condition::Equal), key, interface.key.into()))
    }
}
