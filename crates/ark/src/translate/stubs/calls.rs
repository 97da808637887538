//! The stubs around calls.

use crate::feedback::{Entry, Site, kinds, seen};
use crate::layout::{Tagged, call};
use crate::translate::emit::{Emitter, alias};
use crate::translate::glue;
use seaglass_ir::Condition::{Above, NotEqual};
use seaglass_ir::Sign::Unsigned;
use seaglass_ir::{Odds, Op, Type, Value};

/// A call has no register to spare, so its site is above its count.
const COUNT_BITS: u32 = 12;

impl Emitter<'_> {
    pub fn counted_site(&self, site: &Site, count: usize) -> Value {
        self.i64(site.address() << COUNT_BITS | count as u64)
    }

    /// The prototype of the function that calls `super`.
    pub fn super_constructor(&self, function: Value) -> Value {
        let done = self.block(&[Type::Tagged]);
        self.when(self.is_cell(function), Odds::LIKELY, || {
            self.jump(
                done,
                &[self.tag_or(self.prototype(self.class_of(self.untag(function))), Tagged::NULL)],
            );
        });
        self.jump(done, &[self.undefined()]);
        self.bind(done)[0]
    }

    /// Whether `this` is still waiting for a call of `super`.
    pub fn is_unbound(&self, this: Value) -> Value {
        self.not(self.test(self.bits(this), Above, Tagged::UNDEFINED.0))
    }
}

/// Notes the callee and whether the first two arguments are integers, and goes on to the callee.
pub(super) fn call(e: &Emitter, parameters: &[Value], constructs: bool) {
    let (callee, counted_site, refuse) = (parameters[0], parameters[2], e.block(&[]));
    let site = e.with(Op::Shr(Unsigned), counted_site, COUNT_BITS);
    let field = |offset| e.load(Type::I32, alias::VOLATILE, site, offset);
    let set = |offset, value| e.store(alias::VOLATILE, site, offset, value);
    e.require(e.is_cell(callee), refuse);
    let function = e.untag(callee);
    e.require(e.is_callable(function), refuse);
    let function = e.refine(function);

    let (method, calls) = (e.method_of(function), field(Site::COUNT));
    e.when(e.compare(NotEqual, method, field(Entry::HOW)), Odds::UNLIKELY, || {
        set(Site::SEEN, e.or(field(Site::SEEN), e.select(calls, e.i32(seen::MANY), e.i32(0))));
        set(Entry::HOW, method);
    });
    set(Site::COUNT, e.with(Op::Add, calls, 1u32));
    let is_other = |argument, shift: u32| {
        e.with(Op::Shl, e.test(e.upper_half(argument), NotEqual, 1u32), kinds::DOUBLE.ilog2() + shift)
    };
    let others = e.or(is_other(parameters[3], 0), is_other(parameters[4], kinds::SECOND));
    set(Site::SEEN, e.or(field(Site::SEEN), e.with(Op::Or, others, seen::RAN)));

    let count = e.with(Op::And, e.op(Op::Wrap, &[counted_site]), (1u32 << COUNT_BITS) - 1);
    let mut operands = parameters.to_vec();
    operands[2] = e.with(Op::Or, count, if constructs { call::CONSTRUCT } else { 0 });
    e.tail_call(e.through_record(function, &operands));

    e.bind(refuse);
    e.ret(e.call(e.host(glue::refuse_callee as *const (), &[site, callee]), Type::Tagged));
}

pub(super) fn finish_construction(e: &Emitter, result: Value, this: Value) {
    for candidate in [result, this] {
        e.when(e.is_cell(candidate), Odds::UNKNOWN, || {
            e.when(e.is_object(e.untag(candidate)), Odds::LIKELY, || e.ret(candidate));
        });
    }
    e.ret(e.call(e.host(glue::finish_construction as *const (), &[result, this]), Type::Tagged));
}

pub(super) fn gather(e: &Emitter, parameters: &[Value]) {
    let count = parameters[0];
    e.when(e.test(count, Above, call::IN_REGISTERS), Odds::UNLIKELY, || {
        e.ret(e.untag(e.call(e.host(glue::gather as *const (), parameters), Type::Tagged)));
    });
    let list = e.new_list(count);
    for (index, &argument) in (0..).zip(&parameters[1..]) {
        e.when(e.is(count, index), Odds::UNKNOWN, || e.ret(list));
        e.write_element(list, e.i32(index), argument);
    }
    e.ret(list);
}
