//! Structs, and what arrays and exceptions have in common with them.

use super::{Translator, classes, machine_type};
use crate::gc::layout::{Field, Storage};
use crate::types::{HeapType, RefType, StorageType, ValType};
use seaglass_ir::{Access, AliasClass, Allocation, Format, Op, Sign, Type, Value};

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
    pub(super) fn storage(&self, ty: u32, field: u32) -> StorageType {
        self.module.types[ty as usize].fields()[field as usize].storage
    }

    fn field(&self, ty: u32, field: u32, sign: Sign) -> Access {
        let place = self.summary.layout(self.module, ty).fields[field as usize];
        field_access(place, classes::field(self.module, ty, field), sign)
    }

    pub(super) fn push_object(&mut self, object: Value, ty: u32) {
        self.push_typed(
            object,
            ValType::Ref(RefType { nullable: false, heap: self.module.concrete_type(ty) }),
        );
    }

    pub(super) fn push_member(&mut self, storage: StorageType, access: Access, object: Value, index: Value) {
        let ty = storage.unpacked();
        let value = self.b.load_indexed(machine_type(ty), access, object, index);
        self.push_typed(value, ty);
    }

    pub(super) fn has_no_bits_set(&self, value: Value) -> bool {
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

    pub(super) fn write_member(&mut self, access: Access, object: Value, index: Value, value: Value) {
        if self.may_be_object(value) {
            self.b.emit(Op::WriteBarrier(access), &[object, value, index]);
        }
        self.b.store_indexed(access, object, index, value);
    }

    /// Makes a struct, with its fields from the stack or else zero.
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
}
