//! Expands the heap's high-level operations, and deoptimizations, into loads, stores, comparisons and cold calls.

use super::exits::Exits;
use super::plan::{Plan, Step};
use super::{HeapDescription, contains};
use crate::copy::{Copying, Rewrite};
use crate::function::Function;
use seaglass_ir::Condition::{Above, AboveOrEqual, Below, Equal, Greater};
use seaglass_ir::{
    Access, AliasClass, Builder, Callee, Format, Node, Odds, Op, Sign, Trap, Type, TypeTest, Value, Weight,
};

/// That what is cast is null.
const SELDOM: Odds = Odds(Weight(1), Weight(15));

pub(crate) fn run(function: &mut Function) -> bool {
    let Some(heap) = function.callees.heap() else { return false };
    let is_high_level = |op| {
        use Op::*;
        matches!(
            op,
            Allocate(_)
                | AllocateArray(_)
                | IsInstance(_)
                | CheckCast(_)
                | WriteBarrier(_)
                | CheckNotNull(_)
                | DeoptimizeIf
                | Poll(..)
                | CheckStack(..)
        ) || heap.throws_for(op)
    };
    if !contains(function.graph, is_high_level) {
        return false;
    }
    function.find_uses();
    let plan = Plan::new(function.graph, function.flow, function.uses, &heap);
    function.copy(&mut Expansion { heap, plan, group: Value::NONE, exits: Exits::default() })
}

struct Expansion {
    heap: HeapDescription,
    plan: Plan,
    /// The offset of the bytes that the latest leader of a group of allocations took.
    group: Value,
    exits: Exits,
}

impl Rewrite for Expansion {
    fn finish(&mut self, copy: &mut Copying) {
        std::mem::take(&mut self.exits).finish(copy, |copy, check| {
            let operands = copy.operands(check);
            copy.b.tail_call(Callee::Record, &operands[1..]);
        });
    }

    fn node(&mut self, copy: &mut Copying, node: Value) -> Option<Value> {
        let (heap, step) = (&self.heap, self.plan.step(node));
        let Node { op, ty, args, .. } = copy.source[node];
        if op == Op::DeoptimizeIf {
            let state = copy.operands(node)[1..].to_vec();
            self.exits.branch(copy, node, state);
            return Some(Value::NONE);
        }
        let is_high_level = matches!(
            op,
            Op::AllocateArray(_)
                | Op::IsInstance(_)
                | Op::CheckCast(_)
                | Op::WriteBarrier(_)
                | Op::Poll(..)
                | Op::CheckStack(..)
        );
        if step == Step::Whole && !is_high_level && !heap.throws_for(op) {
            return None;
        }
        let operands = args.map(|arg| arg.present().map_or(arg, |arg| copy.value(arg)));
        let ([first, second, third], b) = (operands, &mut *copy.b);
        Some(match (step, op) {
            (Step::Omit, Op::CheckNotNull(_)) => b.emit(Op::Refine, &[first]),
            (Step::Omit, _) => Value::NONE,
            (Step::CheckNull(check, trap), _) => {
                b.set_position(copy.source[check].position);
                b.emit_as(faulting(op, trap), ty, &operands)
            }
            (Step::Lead { group_size }, _) => {
                self.group = heap.take_bytes(b, group_size);
                heap.object_at(b, self.group, first, second)
            }
            (Step::Follow { offset }, _) => {
                let address = b.with_constant(Op::Add, self.group, offset.into());
                heap.object_at(b, address, first, second)
            }
            (_, Op::AllocateArray(element)) => heap.allocate_array(b, first, second, element.bytes),
            (_, Op::IsInstance(test)) => heap.is_instance(b, first, second, test),
            (_, Op::CheckCast(test)) => heap.check_cast(b, first, second, test),
            (_, Op::CheckBounds(trap)) => {
                let is_outside = b.compare(AboveOrEqual, first, second);
                fail_if(
                    b,
                    is_outside,
                    trap,
                    heap.throwers.map(|throwers| throwers.out_of_bounds),
                    [first, second],
                );
                b.emit(Op::Refine, &[first])
            }
            (_, Op::Poll(flag, function)) => {
                let context = b.context();
                let is_wanted = b.load(Type::I32, volatile(flag as i32), context);
                call_if(b, is_wanted, function as i32)
            }
            (_, Op::CheckStack(limit, function)) => {
                let (context, pointer) = (b.context(), b.emit(Op::StackPointer, &[]));
                let limit = b.load(Type::POINTER, volatile(limit as i32), context);
                let is_low = b.compare(Below, pointer, limit);
                call_if(b, is_low, function as i32)
            }
            (_, Op::WriteBarrier(access)) => heap.write_barrier(b, first, third, access),
            _ => unreachable!("{op:?} has no expansion"),
        })
    }
}

fn faulting(op: Op, trap: Trap) -> Op {
    match op {
        Op::Load(access) => Op::Load(access.with_trap(trap)),
        Op::Store(access) => Op::Store(access.with_trap(trap)),
        _ => unreachable!("only an access faults"),
    }
}

fn immutable(offset: i32) -> Access {
    Access::new(AliasClass::IMMUTABLE, offset)
}

fn volatile(offset: i32) -> Access {
    Access::new(AliasClass::VOLATILE, offset)
}

fn widen(b: &mut Builder, value: Value) -> Value {
    b.emit(Op::Extend(Sign::Unsigned), &[value])
}

/// Calls the function whose address is in the context at `function`, which allocates and may collect.
fn call_allocator(b: &mut Builder, function: i32, arguments: &[Value]) -> Value {
    let context = b.context();
    let function = b.load(Type::POINTER, volatile(function), context);
    let object = b.call(Callee::Preserving, &[&[function], arguments].concat(), &[Type::Ref])[0];
    b.emit(Op::OffsetOf, &[object])
}

/// A rare call of the function whose address is in the context at `function`.
fn call_if(b: &mut Builder, is_wanted: Value, function: i32) -> Value {
    let (context, done) = (b.context(), b.new_block(&[]));
    let (wanted, idle) = b.branch(is_wanted, Odds::UNLIKELY);
    b.bind(idle);
    b.jump(done, &[]);
    b.bind(wanted);
    let function = b.load(Type::POINTER, volatile(function), context);
    b.call(Callee::Preserving, &[function], &[]);
    b.jump(done, &[]);
    b.bind(done);
    Value::NONE
}

/// Traps if the condition is true, or first calls the function whose address is in the context at `thrower`.
fn fail_if(b: &mut Builder, condition: Value, trap: Trap, thrower: Option<i32>, [first, second]: [Value; 2]) {
    let Some(thrower) = thrower else { return b.trap_if(condition, trap) };
    let (fails, passes) = b.branch(condition, Odds::UNLIKELY);
    b.bind(fails);
    let context = b.context();
    let function = b.load(Type::POINTER, volatile(thrower), context);
    b.call(Callee::Runtime, &[function, first, second], &[]);
    b.trap(trap);
    b.bind(passes);
}

/// Allocation.
impl HeapDescription {
    /// What the buffer's top and limit are at an offset from, and the accesses to them.
    fn buffer(&self, b: &mut Builder) -> (Value, Access, Access) {
        let (holder, top) = match self.shared_buffer {
            Some(top) => (b.context(), top),
            None => (b.base(), self.buffer_top),
        };
        (holder, volatile(top), volatile(top + self.buffer_limit - self.buffer_top))
    }

    /// The offset of `size` zero bytes.
    fn take_bytes(&self, b: &mut Builder, size: u32) -> Value {
        let ((holder, top, limit), size) = (self.buffer(b), b.i32(size));
        let top = b.load(Type::I32, top, holder);
        let end = b.emit(Op::Add, &[top, size]);
        let limit = b.load(Type::I32, limit, holder);
        let is_full = b.compare(Above, end, limit);
        self.bump_unless(b, is_full, top, end, |b| call_allocator(b, self.allocate, &[size]))
    }

    /// The size has 64 bits, so no length makes it wrap. One that is too large takes the slow path.
    fn allocate_array(&self, b: &mut Builder, descriptor: Value, length: Value, element_size: u32) -> Value {
        let ((holder, top, limit), padding) = (self.buffer(b), u64::from(self.object_alignment - 1));
        let count = widen(b, length);
        let size = b.with_constant(Op::Mul, count, element_size.into());
        let size = b.with_constant(Op::Add, size, u64::from(self.array_elements) + padding);
        let size = b.with_constant(Op::And, size, !padding);
        let top = b.load(Type::I32, top, holder);
        let start = widen(b, top);
        let end = b.emit(Op::Add, &[start, size]);
        let limit = b.load(Type::I64, limit.with_format(Format::U32), holder);
        let is_full = b.compare(Above, end, limit);
        let end = b.emit(Op::Wrap, &[end]);
        let address = self.bump_unless(b, is_full, top, end, |b| {
            call_allocator(b, self.allocate_array, &[descriptor, length])
        });
        self.object_at(b, address, descriptor, length)
    }

    /// Moves the buffer's top to `end` and gives the old one, or else gives what the slow path does.
    fn bump_unless(
        &self,
        b: &mut Builder,
        is_full: Value,
        top: Value,
        end: Value,
        slow_path: impl FnOnce(&mut Builder) -> Value,
    ) -> Value {
        let ((holder, top_word, _), done) = (self.buffer(b), b.new_block(&[Type::I32]));
        let (full, room) = b.branch(is_full, Odds::UNLIKELY);
        b.bind(room);
        b.store(top_word, holder, end);
        b.jump(done, &[top]);
        b.bind(full);
        let address = slow_path(b);
        b.jump(done, &[address]);
        b.bind(done)[0]
    }

    /// Makes an object of zero bytes. A struct has no `length`.
    fn object_at(&self, b: &mut Builder, address: Value, descriptor: Value, length: Value) -> Value {
        let object = b.emit(Op::ObjectAt, &[address]);
        b.store(immutable(self.header), object, descriptor);
        if let Some(length) = length.present() {
            b.store(immutable(self.array_length), object, length);
        }
        // A thread that gets the object by a race must still find its header.
        if self.shared_buffer.is_some() {
            b.emit(Op::StoreFence, &[]);
        }
        object
    }

    /// Two stores with no branch, whatever the ages of the object and of the value.
    fn write_barrier(&self, b: &mut Builder, object: Value, index: Value, access: Access) -> Value {
        let mut address = b.emit(Op::OffsetOf, &[object]);
        if let Some(index) = index.present() {
            let index = if b.ty(index) == Type::I64 { b.emit(Op::Wrap, &[index]) } else { index };
            let scaled = b.with_constant(Op::Shl, index, access.scale.into());
            address = b.emit(Op::Add, &[address, scaled]);
        }
        let address = b.with_constant(Op::Add, address, access.offset as u64);
        let (base, dirty) = (b.base(), b.i32(self.dirty.into()));
        for table in self.card_tables {
            let card = b.with_constant(Op::Shr(Sign::Unsigned), address, table.shift.into());
            b.store_indexed(volatile(table.offset).with_format(Format::U8), base, card, dirty);
        }
        Value::NONE
    }
}

/// Casts and type tests.
impl HeapDescription {
    /// Whether this is a bounds check that fails by a call.
    fn throws_for(&self, op: Op) -> bool {
        self.throwers.is_some() && op == Op::CheckBounds(Trap::ArrayOutOfBounds)
    }

    /// Has no branch, so a chain of tests of one reference shares its loads, and each ends in a comparison.
    fn is_instance(&self, b: &mut Builder, reference: Value, descriptor: Value, test: TypeTest) -> Value {
        let classless = b.constant(Type::Ref, self.classless_object.into());
        let object = if test.maybe_small {
            // Rotation turns the tag of a small integer into a sign.
            let bits = b.emit_as(Op::Bitcast, Type::I32, &[reference]);
            let rotated = b.with_constant(Op::Rotr, bits, 1);
            let is_object = b.with_constant(Op::Compare(Greater), rotated, 0);
            b.select(is_object, reference, classless)
        } else if !test.not_null {
            let is_null = b.is_zero(reference);
            b.select(is_null, classless, reference)
        } else {
            reference
        };
        let header = b.load(Type::I32, immutable(self.header), object);
        let is_instance = self.descends_from(b, header, descriptor, test);
        if test.not_null || !test.accepts_null {
            return is_instance;
        }
        let is_null = b.is_zero(reference);
        b.emit(Op::Or, &[is_instance, is_null])
    }

    fn check_cast(&self, b: &mut Builder, reference: Value, descriptor: Value, test: TypeTest) -> Value {
        let done = b.new_block(&[]);
        if test.accepts_null && !test.not_null {
            let is_null = b.is_zero(reference);
            b.jump_if(is_null, SELDOM, done, &[]);
        }
        if test.maybe_small {
            let bits = b.emit_as(Op::Bitcast, Type::I32, &[reference]);
            let is_small = b.with_constant(Op::And, bits, 1);
            b.trap_if(is_small, Trap::FailedCast);
        }
        let header = b.load(Type::I32, immutable(self.header).with_trap(Trap::FailedCast), reference);
        let is_instance = self.descends_from(b, header, descriptor, test);
        let fails = b.is_zero(is_instance);
        let thrower = self.throwers.map(|throwers| throwers.failed_cast);
        fail_if(b, fails, Trap::FailedCast, thrower, [reference, descriptor]);
        b.jump(done, &[]);
        b.bind(done);
        b.emit(Op::Refine, &[reference])
    }

    /// Whether the descriptor `header` is `ancestor`, or has it in its display.
    fn descends_from(&self, b: &mut Builder, header: Value, ancestor: Value, test: TypeTest) -> Value {
        if test.exact {
            return b.compare(Equal, header, ancestor);
        }
        let (base, depth) = (b.base(), u32::from(test.depth));
        let entry = b.load_indexed(Type::I32, immutable(self.display + 4 * depth as i32), base, header);
        let matches = b.compare(Equal, entry, ancestor);
        if depth < self.min_display {
            return matches;
        }
        // The entry may have been past the end of the display, which is safe to read but means nothing.
        let actual_depth = b.load_indexed(Type::I32, immutable(self.depth), base, header);
        let is_deep_enough = b.with_constant(Op::Compare(AboveOrEqual), actual_depth, depth.into());
        b.emit(Op::And, &[matches, is_deep_enough])
    }
}
