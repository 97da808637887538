//! Arrays.

use super::objects::field_access;
use super::{Translator, classes};
use crate::builtin::Builtin;
use crate::gc::layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, Field, Storage};
use crate::types::StorageType;
use seaglass_ir::{
    Access, AliasClass, Allocation, ClassSet, Condition, Format, Lanes, Odds, Op, Sign, Trap, Type, Value,
};
use seaglass_runtime::Effort;

/// The longest copies that are done in line: of numbers, and of references, which each need a barrier.
const MAX_INLINE_BYTES: u32 = 256;
const MAX_INLINE_REFERENCES: u32 = 16;

impl Translator<'_> {
    fn element(&self, ty: u32, sign: Sign) -> Access {
        let first = Field { offset: ARRAY_ELEMENTS, storage: Storage::of(&self.storage(ty, 0)) };
        field_access(first, classes::elements(self.module, ty), sign)
            .with_scale(first.storage.size().ilog2() as u8)
    }

    fn allocate_array(&mut self, ty: u32, length: Value) -> Value {
        let class = self.module.canonical_types[ty as usize];
        let (allocation, descriptor) =
            (Allocation { class, bytes: self.storage(ty, 0).size() }, self.type_word(ty));
        self.b.emit(Op::AllocateArray(allocation), &[descriptor, length])
    }

    pub(super) fn array_new(&mut self, ty: u32, has_value: bool) {
        self.charge_for_length();
        let (length, value) = (self.pop(), has_value.then(|| self.pop()));
        let array = self.allocate_array(ty, length);
        if let Some(value) = value.filter(|&value| !self.has_no_bits_set(value)) {
            let start = self.b.i32(0);
            self.fill(ty, array, [start, length], value, false);
        }
        self.push_object(array, ty);
    }

    pub(super) fn array_new_fixed(&mut self, ty: u32, length: u32) {
        let (values, length) = (self.pop_many(length as usize), self.b.i32(length));
        let (array, element) = (self.allocate_array(ty, length), self.element(ty, Sign::Unsigned));
        for (index, value) in (0..).zip(values) {
            if !self.has_no_bits_set(value) {
                let index = self.b.i32(index);
                self.b.store_indexed(element, array, index, value);
            }
        }
        self.push_object(array, ty);
    }

    /// Makes an array from part of a data or element segment.
    pub(super) fn array_new_from(&mut self, builtin: Builtin, ty: u32, segment: u32) {
        self.charge_for_length();
        let [from, count] = self.pop_array();
        let args = [self.b.i32(ty), self.b.i32(segment), from, count];
        let array = self.ask(builtin, &args, Type::Ref);
        self.push_object(array, ty);
    }

    fn length(&mut self, array: Value) -> Value {
        self.b.load(Type::I32, Access::new(AliasClass::IMMUTABLE, ARRAY_LENGTH as i32), array)
    }

    pub(super) fn array_len(&mut self) {
        let array = self.pop_non_null();
        let length = self.length(array);
        self.push(length);
    }

    /// Pops an array and an index, and checks both.
    fn pop_element(&mut self) -> (Value, Value) {
        let (index, array) = (self.pop(), self.pop_non_null());
        let length = self.length(array);
        (array, self.b.emit(Op::CheckBounds(Trap::ArrayOutOfBounds), &[index, length]))
    }

    pub(super) fn array_get(&mut self, ty: u32, sign: Sign) {
        let (array, index) = self.pop_element();
        self.push_member(self.storage(ty, 0), self.element(ty, sign), array, index);
    }

    pub(super) fn array_set(&mut self, ty: u32) {
        let (value, (array, index)) = (self.pop(), self.pop_element());
        self.write_member(self.element(ty, Sign::Unsigned), array, index, value);
    }

    /// Traps unless the array has `count` elements from `start` on, and gives where they end.
    fn check_range(&mut self, array: Value, start: Value, count: Value) -> Value {
        let length = self.length(array);
        let [wide_start, wide_count, length] = [start, count, length].map(|number| self.widen(number));
        let wide_end = self.b.emit(Op::Add, &[wide_start, wide_count]);
        let is_outside = self.b.compare(Condition::Above, wide_end, length);
        self.b.trap_if(is_outside, Trap::ArrayOutOfBounds);
        self.b.emit(Op::Add, &[start, count])
    }

    /// Most copies are short. Hot code makes those itself, unless they go upward within one array.
    pub(super) fn array_copy(&mut self, target_type: u32, source_type: u32) {
        if self.effort != Effort::Hot {
            return self.bulk(Builtin::ArrayCopy, 5, &[]);
        }
        self.charge_for_length();
        let [target, to, source, from, count] = self.pop_array();
        let [target, source] = [target, source].map(|array| self.check_not_null(array, Trap::NullReference));
        let storage = self.storage(source_type, 0);
        let most =
            if storage.is_traced() { MAX_INLINE_REFERENCES } else { MAX_INLINE_BYTES / storage.size() };

        let (slow, done) = (self.b.new_block(&[]), self.b.new_block(&[]));
        let is_long = self.b.with_constant(Op::Compare(Condition::Above), count, most.into());
        self.b.jump_if(is_long, Odds::UNKNOWN, slow, &[]);
        let is_same = self.b.compare(Condition::Equal, target, source);
        let is_upward = self.b.compare(Condition::Above, to, from);
        let may_overrun = self.b.emit(Op::And, &[is_same, is_upward]);
        self.b.jump_if(may_overrun, Odds::UNKNOWN, slow, &[]);

        self.check_range(target, to, count);
        self.check_range(source, from, count);
        // No load may move above the check of its range.
        let checked = self.b.emit(Op::Refine, &[source]);
        let [writing, reading] = [target_type, source_type].map(|ty| self.element(ty, Sign::Unsigned));
        let indices = |t: &mut Self, index| [to, from].map(|start| t.b.emit(Op::Add, &[start, index]));
        let mut start = self.b.i32(0);
        if !storage.is_traced() {
            start = self.stride([start, count], 16 / storage.size(), writing.class, |t, index| {
                let [to, from] = indices(t, index);
                let vector = t.b.load_indexed(Type::V128, reading.with_format(Format::Whole), checked, from);
                t.b.store_indexed(writing.with_format(Format::Whole), target, to, vector);
            });
        }
        self.stride([start, count], 1, writing.class, |t, index| {
            let [to, from] = indices(t, index);
            t.push_member(storage, reading, checked, from);
            let value = t.pop();
            t.write_member(writing, target, to, value);
        });
        self.b.jump(done, &[]);

        self.b.bind(slow);
        self.tell(Builtin::ArrayCopy, &[target, to, source, from, count]);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    pub(super) fn array_fill(&mut self, ty: u32) {
        self.charge_for_length();
        let ([start, value, count], array) = (self.pop_array(), self.pop_non_null());
        let end = self.check_range(array, start, count);
        self.fill(ty, array, [start, end], value, true);
    }

    /// Writes a value to a range of elements that is in bounds: numbers a vector at a time, then singly.
    fn fill(&mut self, ty: u32, array: Value, [mut start, end]: [Value; 2], value: Value, is_old: bool) {
        let element = self.element(ty, Sign::Unsigned);
        let lanes = match (self.storage(ty, 0), self.b.ty(value)) {
            (StorageType::I8, _) => Some(Lanes::I8),
            (StorageType::I16, _) => Some(Lanes::I16),
            (_, Type::I32) => Some(Lanes::I32),
            (_, Type::I64) => Some(Lanes::I64),
            (_, Type::F32) => Some(Lanes::F32),
            (_, Type::F64) => Some(Lanes::F64),
            _ => None,
        };
        if let Some(lanes) = lanes {
            let vector = self.b.emit(Op::VSplat(lanes), &[value]);
            start = self.stride([start, end], 16 / lanes.bytes(), element.class, |t, index| {
                t.b.store_indexed(element.with_format(Format::Whole), array, index, vector);
            });
        }
        self.stride([start, end], 1, element.class, |t, index| match is_old {
            true => t.write_member(element, array, index, value),
            false => t.b.store_indexed(element, array, index, value),
        });
    }

    /// Runs `body` for each whole step from `start` to `end`, and gives where the steps stop.
    fn stride(
        &mut self,
        [start, end]: [Value; 2],
        step: u32,
        writes: AliasClass,
        body: impl FnOnce(&mut Self, Value),
    ) -> Value {
        let (header, params) = self.b.start_loop(&[start], [], ClassSet::of(writes));
        let left = self.b.emit(Op::Sub, &[end, params[0]]);
        let has_room = self.b.with_constant(Op::Compare(Condition::AboveOrEqual), left, step.into());
        let (again, done) = self.b.branch(has_room, Odds::UNKNOWN);
        self.b.bind(again);
        body(self, params[0]);
        let next = self.b.with_constant(Op::Add, params[0], step.into());
        self.b.jump(header, &[next]);
        self.b.bind(done);
        params[0]
    }
}
