//! Structs and arrays.

use super::{Translator, classes, machine_type};
use crate::builtin::Builtin;
use crate::gc::layout::{ARRAY_ELEMENTS, ARRAY_LENGTH, Field, Storage};
use crate::types::{HeapType, RefType, StorageType, ValType};
use seaglass_ir::{
    Access, AliasClass, Allocation, ClassSet, Condition, Format, Lanes, Odds, Op, Sign, Trap, Type, Value,
};
use seaglass_runtime::Effort;

/// The longest copies between arrays that hot code makes by itself.
const SHORT_COPY_BYTES: u32 = 128;
const SHORT_COPY_REFERENCES: u32 = 8;

pub(super) fn field_access(field: Field, class: AliasClass, sign: Sign) -> Access {
    Access::new(class, field.offset as i32).with_format(match (field.storage, sign) {
        (Storage::I8, Sign::Signed) => Format::S8,
        (Storage::I8, Sign::Unsigned) => Format::U8,
        (Storage::I16, Sign::Signed) => Format::S16,
        (Storage::I16, Sign::Unsigned) => Format::U16,
        _ => Format::Whole,
    })
}

impl Translator<'_> {
    fn storage(&self, ty: u32, field: u32) -> StorageType {
        self.module.types[ty as usize].fields()[field as usize].storage
    }

    fn field(&self, ty: u32, field: u32, sign: Sign) -> Access {
        let place = self.summary.layout(self.module, ty).fields[field as usize];
        field_access(place, classes::field(self.module, ty, field), sign)
    }

    fn element(&self, ty: u32, sign: Sign) -> Access {
        let first = Field { offset: ARRAY_ELEMENTS, storage: Storage::of(&self.storage(ty, 0)) };
        field_access(first, classes::elements(self.module, ty), sign)
            .with_scale(first.storage.size().ilog2() as u8)
    }

    fn push_object(&mut self, object: Value, ty: u32) {
        self.push_typed(
            object,
            ValType::Ref(RefType { nullable: false, heap: self.module.concrete_type(ty) }),
        );
    }

    fn push_member(&mut self, storage: StorageType, access: Access, object: Value, index: Value) {
        let ty = storage.unpacked();
        let value = self.b.load_indexed(machine_type(ty), access, object, index);
        self.push_typed(value, ty);
    }

    fn has_no_bits_set(&self, value: Value) -> bool {
        self.b.graph().constant(value) == Some(0) || self.b.graph().vector_constant(value) == Some(0)
    }

    /// Writes to an object that was just allocated, which is zeroed and needs no barrier.
    pub(super) fn initialize(&mut self, access: Access, object: Value, value: Value) {
        if !self.has_no_bits_set(value) {
            self.b.store(access, object, value);
        }
    }

    fn may_be_object(&self, value: Value) -> bool {
        self.b.ty(value) == Type::Ref && {
            let heap = self.type_of(value).heap;
            heap != HeapType::I31 && !heap.is_bottom()
        }
    }

    fn write_member(&mut self, access: Access, object: Value, index: Value, value: Value) {
        if self.may_be_object(value) {
            self.b.emit(Op::WriteBarrier(access), &[object, value, index]);
        }
        self.b.store_indexed(access, object, index, value);
    }

    /// Makes a struct, with the given number of its fields from the stack.
    pub(super) fn struct_new(&mut self, ty: u32, has_values: bool) {
        let layout = self.summary.layout(self.module, ty);
        let values = self.pop_many(if has_values { layout.fields.len() } else { 0 });
        let allocation = Allocation { class: self.module.canonical_types[ty as usize], bytes: layout.size };
        let descriptor = self.type_word(ty);
        let object = self.b.emit(Op::Allocate(allocation), &[descriptor]);
        for (field, value) in (0..).zip(values) {
            self.initialize(self.field(ty, field, Sign::Unsigned), object, value);
        }
        self.push_object(object, ty);
    }

    pub(super) fn struct_get(&mut self, ty: u32, field: u32, sign: Sign) {
        let object = self.pop_non_null();
        self.push_member(self.storage(ty, field), self.field(ty, field, sign), object, Value::NONE);
    }

    pub(super) fn struct_set(&mut self, ty: u32, field: u32) {
        let (value, object) = (self.pop(), self.pop_non_null());
        self.write_member(self.field(ty, field, Sign::Unsigned), object, Value::NONE, value);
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

    pub(super) fn array_fill(&mut self, ty: u32) {
        self.charge_for_length();
        let ([start, value, count], array) = (self.pop_array(), self.pop_non_null());
        let is_outside = self.is_outside(array, start, count);
        self.b.trap_if(is_outside, Trap::ArrayOutOfBounds);
        let end = self.b.emit(Op::Add, &[start, count]);
        self.fill(ty, array, [start, end], value, true);
    }

    /// Most copies are short, and then a loop costs hot code less than a call. The builtin takes all other
    /// cases, including those that are out of bounds.
    pub(super) fn array_copy(&mut self, ty: u32) {
        if self.effort != Effort::Hot {
            return self.bulk(Builtin::ArrayCopy, 5, &[]);
        }
        self.charge_for_length();
        let [target, to, source, from, count] = self.pop_array();
        let [target, source] = [target, source].map(|array| self.check_not_null(array, Trap::NullReference));
        let (storage, element) = (self.storage(ty, 0), self.element(ty, Sign::Unsigned));
        let (call, done) = (self.b.new_block(&[]), self.b.new_block(&[]));

        let most =
            if storage.is_traced() { SHORT_COPY_REFERENCES } else { SHORT_COPY_BYTES / storage.size() };
        let is_long = self.b.with_constant(Op::Compare(Condition::Above), count, most.into());
        self.b.jump_if(is_long, Odds::UNKNOWN, call, &[]);
        for (array, start) in [(target, to), (source, from)] {
            let is_outside = self.is_outside(array, start, count);
            self.b.jump_if(is_outside, Odds::UNLIKELY, call, &[]);
        }
        let (is_same, is_upward) =
            (self.b.compare(Condition::Equal, target, source), self.b.compare(Condition::Above, to, from));
        let overwrites_source = self.b.emit(Op::And, &[is_same, is_upward]);
        self.b.jump_if(overwrites_source, Odds::UNKNOWN, call, &[]);

        let checked = self.b.emit(Op::Refine, &[source]);
        let (end, distance) = (self.b.emit(Op::Add, &[from, count]), self.b.emit(Op::Sub, &[to, from]));
        let copy = |t: &mut Self, ty, access, index| {
            let value = t.b.load_indexed(ty, access, checked, index);
            let index = t.b.emit(Op::Add, &[index, distance]);
            t.write_member(access, target, index, value);
        };
        let mut start = from;
        if !storage.is_traced() {
            start = self.stride([start, end], 16 / storage.size(), element.class, |t, index| {
                copy(t, Type::V128, element.with_format(Format::Whole), index);
            });
        }
        self.stride([start, end], 1, element.class, |t, index| {
            copy(t, machine_type(storage.unpacked()), element, index);
        });
        self.b.jump(done, &[]);

        self.b.bind(call);
        self.tell(Builtin::ArrayCopy, &[target, to, source, from, count]);
        self.b.jump(done, &[]);
        self.b.bind(done);
    }

    /// Whether a range of elements goes past the end of an array.
    fn is_outside(&mut self, array: Value, start: Value, count: Value) -> Value {
        let length = self.length(array);
        let [start, count, length] = [start, count, length].map(|number| self.widen(number));
        let end = self.b.emit(Op::Add, &[start, count]);
        self.b.compare(Condition::Above, end, length)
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
