//! The calling convention of functions, from both sides, and the frames that outlive a call.

use super::{Call, Emitter, Operands, alias};
use crate::decode::Opcode;
use crate::layout::coroutine::State;
use crate::layout::{Kind, Tagged, call, coroutine, function, list};
use crate::machine::Context;
use crate::translate::body::Body;
use crate::translate::operands::Hidden;
use crate::translate::stubs::Stub;
use crate::translate::{glue, resume};
use seaglass_ir::Condition::{Above, Below, BelowOrEqual};
use seaglass_ir::{Callee, FunctionId, Odds, Op, Trap, Type, Value};

/// The function, `this` and the count, which precede the arguments.
pub const PARAMETERS: [Type; 3] = [Type::Tagged, Type::Tagged, Type::I32];

impl Emitter<'_> {
    /// Starts a method as it is called, and gives the registers that it uses and that do not start undefined.
    pub fn enter(&self, id: FunctionId, body: &Body, is_class_constructor: bool) -> Vec<(u32, Value)> {
        let (first, declared) = (body.first_argument, body.parameter_count());
        let wants_all = body.uses(body.hidden(Hidden::Arguments)) || declared > call::MAX_PASSED;
        let passed = declared.min(call::MAX_PASSED).max(if wants_all { call::IN_REGISTERS } else { 0 });
        let types: Vec<Type> = PARAMETERS.into_iter().chain((0..passed).map(|_| Type::Tagged)).collect();
        let parameters = self.b().start(id, &types, &[Type::Tagged]);
        let (function, this, flagged_count) = (parameters[0], parameters[1], parameters[2]);
        let count = self.with(Op::And, flagged_count, !call::CONSTRUCT);
        let is_construction = self.has(flagged_count, call::CONSTRUCT);

        // What a caller did not pass is garbage, which must be gone before anything can collect.
        let given = |index: u32| {
            let argument = parameters[PARAMETERS.len() + index as usize];
            self.refine(self.select(self.test(count, Above, index), argument, self.undefined()))
        };
        let is_wanted = |index: &u32| *index < declared && body.uses(first + 3 + index);
        let mut registers: Vec<_> =
            (0..passed).filter(is_wanted).map(|index| (first + 3 + index, given(index))).collect();
        let closure = self.untag(function);
        let new_target = || {
            let passed = self.load(Type::Tagged, alias::VOLATILE, self.context(), Context::NEW_TARGET);
            self.refine(self.select(is_construction, passed, self.undefined()))
        };
        let around = || self.load(Type::Ref, alias::FIXED, closure, function::NEW_TARGET);
        let mut put = |register, value: &dyn Fn() -> Value| {
            if body.uses(register) {
                registers.push((register, value()));
            }
        };
        for register in [first, body.hidden(Hidden::Function)] {
            put(register, &|| self.tag(closure));
        }
        for register in [first + 2, body.hidden(Hidden::This)] {
            put(register, &|| this);
        }
        put(first + 1, &new_target);
        put(body.hidden(Hidden::NewTarget), &|| {
            if body.is_arrow { self.tag_or(around(), Tagged::UNDEFINED) } else { new_target() }
        });
        put(body.hidden(Hidden::Environment), &|| self.tag(self.environment_of(closure)));

        if wants_all {
            let operands: Operands = [count].into_iter().chain((0..call::IN_REGISTERS).map(given)).collect();
            let all = self.call(self.stub(Stub::Gather, &operands), Type::Ref);
            registers.push((body.hidden(Hidden::Arguments), self.tag(all)));
            for index in (call::MAX_PASSED..declared).filter(is_wanted) {
                let argument = self.unless(self.test(count, Above, index), self.undefined(), || {
                    self.element(self.refine(all), self.i32(index))
                });
                registers.push((first + 3 + index, argument));
            }
        }
        self.check_stack();
        if is_class_constructor {
            self.when(self.not(is_construction), Odds::UNLIKELY, || {
                self.call(self.host(glue::refuse_call as *const (), &[function]), Type::Tagged);
                self.b().trap(Trap::Unreachable);
            });
        }
        registers
    }

    pub fn environment_of(&self, closure: Value) -> Value {
        self.load(Type::Ref, alias::FIXED, closure, function::ENVIRONMENT)
    }

    pub fn method_of(&self, function: Value) -> Value {
        self.load(Type::I32, alias::FIXED, function, function::METHOD)
    }

    pub fn check_stack(&self) {
        let limit = self.load(Type::I64, alias::VOLATILE, self.context(), Context::STACK_LIMIT);
        self.when(self.compare(Below, self.op(Op::StackPointer, &[]), limit), Odds::UNLIKELY, || {
            self.call_aside(glue::check_stack as *const (), &[], Type::I32);
        });
    }

    /// A call of what is known to be callable. The operands start with its tagged form.
    pub fn through_record(&self, function: Value, operands: &[Value]) -> Call {
        let record = self.load(Type::POINTER, alias::FIXED, function, function::CODE);
        Call {
            callee: Callee::Record,
            operands: [record].into_iter().chain(operands.iter().copied()).collect(),
        }
    }

    pub fn set_new_target(&self, new_target: Value) {
        self.store(alias::VOLATILE, self.context(), Context::NEW_TARGET, new_target);
    }

    /// In a handler: what was thrown.
    pub fn take_exception(&self) -> Value {
        let exception = self.load(Type::Tagged, alias::VOLATILE, self.context(), Context::EXCEPTION);
        self.store(alias::VOLATILE, self.context(), Context::EXCEPTION, self.tagged(Tagged::HOLE));
        exception
    }

    /// Starts a form of a method that takes a frame, and gives that and the offset to go on at.
    pub fn enter_with_frame(&self, id: FunctionId) -> (Value, Value) {
        let frame = self.b().start(id, &[Type::Tagged], &[Type::Tagged])[0];
        let frame = self.untag(frame);
        (frame, self.unbox_int(self.element(frame, self.i32(resume::OFFSET))))
    }

    pub fn saved_register(&self, frame: Value, register: u32) -> Value {
        self.load(Type::Tagged, alias::ELEMENT, frame, list::element(resume::REGISTERS + register))
    }

    /// A new frame. `value` gives each of the registers.
    pub fn save_registers(&self, body: &Body, registers: &[u32], value: &dyn Fn(u32) -> Value) -> Value {
        let frame = self.new_list(self.i32(resume::REGISTERS + body.register_count()));
        for &register in registers {
            self.write(alias::ELEMENT, frame, list::element(resume::REGISTERS + register), value(register));
        }
        frame
    }

    /// Suspends the call at a site, and returns.
    pub fn suspend(&self, site: Value, frame: Value) {
        self.ret(self.call(self.host(resume::suspend as *const (), &[site, self.tag(frame)]), Type::Tagged));
    }

    /// Does the same for a generator that yields or an async function that waits, and otherwise goes on.
    pub fn suspend_in_line(&self, coroutine: Value, frame: Value, yielded: Value) {
        self.when(self.is_cell(coroutine), Odds::LIKELY, || {
            let cell = self.untag(coroutine);
            let is_kind = |kind| self.is_kind(self.class_of(cell), kind);
            self.when(is_kind(Kind::Generator), Odds::UNKNOWN, || {
                let (generator, state) = (self.refine(cell), |state: State| self.int(state as i32));
                let is_new = self.is_exactly(self.field(generator, coroutine::STATE), Tagged::HOLE);
                self.set_field(generator, coroutine::FRAME, self.tag(frame));
                self.set_field(
                    generator,
                    coroutine::STATE,
                    self.select(is_new, state(State::Unstarted), state(State::Suspended)),
                );
                self.ret(self.select(is_new, coroutine, yielded));
            });
            self.when(is_kind(Kind::AsyncCall), Odds::UNKNOWN, || {
                self.set_field(self.refine(cell), coroutine::FRAME, self.tag(frame));
                self.ret(self.field(self.refine(cell), coroutine::PROMISE));
            });
        });
    }

    /// The value or the mode that a coroutine was resumed with, as an instruction asks for it.
    pub fn resumption(&self, cell: Value, opcode: Opcode, require: &mut dyn FnMut(Value)) -> Value {
        let kind = self.with(Op::Sub, self.kind(self.class_of(cell)), Kind::Generator as u32);
        require(self.test(kind, BelowOrEqual, Kind::AsyncCall as u32 - Kind::Generator as u32));
        let field = if opcode == Opcode::GetResumeMode { coroutine::MODE } else { coroutine::VALUE };
        let value = self.field(self.refine(cell), field);
        require(self.not(self.is_exactly(value, Tagged::HOLE)));
        value
    }
}
