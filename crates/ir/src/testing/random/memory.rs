//! Random accesses, atomics and checks.
//!
//! The memory is a log that is only written, followed by a region for each of a few alias classes.

use super::function::Generator;
use crate::testing::sandbox::{GUARD_BYTES, MEMORY_BYTES};
use crate::{Access, AliasClass, Condition, Format, Op, Sign, Trap, Type, Update, Value};

const REGION_BYTES: usize = 1024;
/// The last two mutable ones share a bit in a set of classes. The last region borders on the guard.
const CLASSES: [AliasClass; 5] =
    [AliasClass::IMMUTABLE, AliasClass::VOLATILE, AliasClass(3), AliasClass(18), AliasClass(2)];
const LOG_BYTES: usize = MEMORY_BYTES - CLASSES.len() * REGION_BYTES;
const LOG: AliasClass = AliasClass(4);

/// An address with at least 32 valid bytes after it, unless its access may trap.
#[derive(Clone, Copy)]
pub(super) struct Place {
    access: Access,
    base: Value,
    index: Option<Value>,
}

impl Generator<'_> {
    fn base(&mut self) -> Value {
        self.floating(Op::Base, Type::POINTER)
    }

    /// Makes a value show in the outcome.
    pub fn observe(&mut self, value: Value) {
        let (value, base) = (self.settle(value), self.base());
        let offset = self.rng.below(LOG_BYTES / 16) * 16;
        self.emit(Op::Store(Access::new(LOG, offset as i32)), &[base, value]);
    }

    /// A value that no optimizer can know, made without variables.
    pub fn unknown(&mut self, ty: Type) -> Value {
        if ty == Type::Ref {
            let bits = self.unknown(Type::I32);
            let bits = self.with_constant(Op::Or, bits, 1);
            return self.emit_as(Op::Bitcast, ty, &[bits]);
        }
        let (region, offset) = (self.rng.below(CLASSES.len()), self.rng.below(REGION_BYTES / 16) * 16);
        let access = Access::new(CLASSES[region], (LOG_BYTES + region * REGION_BYTES + offset) as i32);
        let base = self.base();
        self.emit_as(Op::Load(access), ty, &[base])
    }

    /// An integer from 0 to `limit`, which is a power of two less one.
    fn up_to(&mut self, ty: Type, limit: usize) -> Value {
        let value = self.expression(ty, 0);
        self.with_constant(Op::And, value, limit as u128)
    }

    fn index(&mut self) -> Value {
        let (ty, step) = (self.integer_type(), self.rng.below(8) as u128);
        let index = match self.rng.below(8) {
            0 => self.constant(ty, step),
            1 if ty == Type::I64 => {
                let (narrow, sign) = (self.up_to(Type::I32, 15), self.rng.pick(Sign::ALL));
                self.emit(Op::Extend(sign), &[narrow])
            }
            2 => {
                let small = self.up_to(ty, 3);
                self.with_constant(Op::Shl, small, step % 3)
            }
            3 => {
                let (index, length) = (self.up_to(ty, 15), self.expression(ty, 0));
                let length = self.with_constant(Op::Or, length, if self.options.traps { 14 } else { 16 });
                self.emit(Op::CheckBounds(Trap::ArrayOutOfBounds), &[index, length])
            }
            _ => self.up_to(ty, 15),
        };
        if self.rng.one_in(4) { self.with_constant(Op::Add, index, step) } else { index }
    }

    /// A base at or near `start`, and the offset from it to there.
    fn base_for(&mut self, start: usize) -> (Value, i32) {
        let (base, near) = (self.base(), start + self.rng.pick(&[0, 16, 160]));
        match self.rng.below(5) {
            0 => {
                let offset = self.constant(Type::I32, near as u128);
                (self.emit(Op::ObjectAt, &[offset]), start as i32 - near as i32)
            }
            1 => (self.with_constant(Op::Add, base, near as u128), start as i32 - near as i32),
            _ => (base, start as i32),
        }
    }

    fn new_place(&mut self, is_written: bool) -> Place {
        let region =
            if is_written { 1 + self.rng.below(CLASSES.len() - 1) } else { self.rng.below(CLASSES.len()) };
        let mut access = Access::new(CLASSES[region], 0);
        let offset = self.rng.pick(&[1, 4, 8, 16]) * self.rng.below(8);
        let base;
        (base, access.offset) = self.base_for(LOG_BYTES + region * REGION_BYTES + offset);
        let index = (!self.rng.one_in(3)).then(|| self.index());
        access.scale = index.map_or(0, |_| self.rng.below(5) as u8);
        access.trap = self.rng.one_in(2).then_some(Trap::MemoryOutOfBounds);
        Place { access, base, index }
    }

    /// Often a place that overlaps an earlier one. Only those whose parts are surely available are kept.
    fn place(&mut self, is_written: bool) -> Place {
        if self.options.traps && self.rng.one_in(40) {
            let (base, beyond) = (self.base(), self.rare_condition());
            let index = self.with_constant(Op::Mul, beyond, GUARD_BYTES as u128 / 2);
            let access = Access::new(CLASSES[CLASSES.len() - 1], MEMORY_BYTES as i32 - 16);
            return Place { access: access.with_trap(Trap::MemoryOutOfBounds), base, index: Some(index) };
        }
        if !self.places.is_empty() && self.rng.one_in(2) {
            let mut place = self.rng.pick(&self.places[self.places.len().saturating_sub(3)..]);
            place.access.offset += self.rng.pick(&[0, 0, 0, 1, 4, 8, 16]);
            return place;
        }
        let place = self.new_place(is_written);
        if self.breaks.is_empty() && place.access.class.is_mutable() {
            self.places.push(place);
        }
        place
    }

    fn format(&mut self, ty: Type, formats: &[Format]) -> Format {
        let format = self.rng.pick(formats);
        let is_narrower = Access::new(LOG, 0).with_format(format).bytes(ty) < ty.bytes();
        if ty.is_integer() && is_narrower && self.rng.one_in(2) { format } else { Format::Whole }
    }

    pub fn load(&mut self, ty: Type) -> Value {
        let Place { access, base, index } = self.place(false);
        let op = Op::Load(access.with_format(self.format(ty, Format::ALL)));
        self.emit_as(op, ty, &[base].into_iter().chain(index).collect::<Vec<_>>())
    }

    pub fn store(&mut self) {
        let (ty, depth) = (self.any_type(), self.rng.below(3));
        let mut value = self.settled(ty, depth);
        let Place { access, base, index } = self.place(true);
        let access = access.with_format(self.format(ty, Format::ALL));
        if ty.is_integer() && self.rng.one_in(3) {
            let old =
                self.emit_as(Op::Load(access), ty, &[base].into_iter().chain(index).collect::<Vec<_>>());
            let op = self.rng.pick(&[Op::Add, Op::Sub, Op::And, Op::Or, Op::Xor]);
            value = self.emit(op, &[old, value]);
        }
        self.emit(Op::Store(access), &[base, value].into_iter().chain(index).collect::<Vec<_>>());
    }

    pub fn atomic(&mut self) {
        let (ty, region) = (self.integer_type(), 1 + self.rng.below(CLASSES.len() - 1));
        let (value, mut expected) = (self.expression(ty, 1), self.expression(ty, 0));
        let start = LOG_BYTES + region * REGION_BYTES + 8 * self.rng.below(4);
        let (base, offset) = self.base_for(start);
        let format = self.format(ty, &[Format::U8, Format::U16, Format::U32]);
        let access =
            Access::new(CLASSES[region], offset).with_format(format).with_trap(Trap::MemoryOutOfBounds);
        let update = self.rng.pick(Update::ALL);
        let result = match self.rng.below(8) {
            0 => self.emit(Op::Fence, &[]),
            1 => self.emit(Op::AtomicStore(access), &[base, value]),
            2 => self.emit_as(Op::AtomicLoad(access), ty, &[base]),
            3 | 4 => {
                if self.rng.one_in(2) {
                    expected = self.emit_as(Op::AtomicLoad(access.with_format(Format::Whole)), ty, &[base]);
                }
                self.emit(Op::AtomicCompareExchange(access), &[base, expected, value])
            }
            _ => self.emit(Op::AtomicUpdate(access, update), &[base, value]),
        };
        if self.graph.ty(result) != Type::Void && !self.rng.one_in(4) {
            self.assign(result);
        }
    }

    pub fn check(&mut self) {
        let ty = self.rng.pick(&[Type::I32, Type::I64, Type::Ref]);
        let value = self.expression(ty, 1);
        let result = match self.rng.below(4) {
            0 if self.options.traps => {
                let (condition, trap) =
                    (self.rare_condition(), self.rng.pick(&Trap::ALL[..=Trap::FailedCast as usize]));
                self.emit(Op::TrapIf(trap), &[condition]);
                value
            }
            1 if self.options.traps => {
                let (is_null, other) =
                    (self.with_constant(Op::Compare(Condition::Equal), value, 0), self.unknown(ty));
                let value =
                    if self.rng.one_in(4) { value } else { self.emit(Op::Select, &[other, value, is_null]) };
                self.emit(Op::CheckNotNull(Trap::NullReference), &[value])
            }
            2 => {
                let offset = self.up_to(Type::I32, 0xff8);
                let object = self.emit(Op::ObjectAt, &[offset]);
                self.emit(Op::OffsetOf, &[object])
            }
            _ => self.emit(Op::Refine, &[value]),
        };
        self.assign(result);
    }
}
