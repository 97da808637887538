//! Instance fields and static ones. A static field lies in the fixed space, and is a root.

use super::Emitter;
use super::memory::{field_class, format, immutable, integer_type};
use crate::decode::Flags;
use crate::layout::Kind;
use crate::link::Field;
use crate::translate::machine_type;
use seaglass_ir::{Access, AliasClass, Op, Value};

impl Emitter<'_> {
    fn access(&self, field: &Field) -> Access {
        let owner = self.linker.numbered(field.class);
        // A constructor may read a final field before it writes it, but not that of a final class of ours.
        let is_immutable = field.flags.has(Flags::FINAL)
            && !field.is_static()
            && owner.is_library()
            && owner.flags.has(Flags::FINAL);
        let class = if is_immutable { AliasClass::IMMUTABLE } else { field_class(field) };
        Access::new(class, field.offset as i32).with_format(format(field.kind))
    }

    fn holder(&mut self, object: Option<Value>) -> Value {
        match object {
            Some(object) => self.check_not_null(object),
            None => self.b.base(),
        }
    }

    pub fn load_field(&mut self, object: Option<Value>, field: &Field) -> Value {
        let (holder, ty) = (self.holder(object), machine_type(field.kind));
        if let Some(bits) = self.linker.constant(field) {
            let bits = self.b.constant(integer_type(field.kind), bits);
            return self.with_bits(field.kind, bits);
        } else if field.flags.has(Flags::VOLATILE) {
            return self.load_atomically(field.kind, holder, field.offset as i32);
        }
        match self.linker.constant_object(field).filter(|_| self.b.is_reachable()) {
            Some(constant) => {
                let object = self.b.load(ty, immutable(constant.slot as i32), holder);
                self.lengths.insert(object, constant.length);
                self.note_exact_class(object, constant.class);
                self.note_not_null(object)
            }
            None => self.b.load(ty, self.access(field), holder),
        }
    }

    pub fn store_field(&mut self, object: Option<Value>, field: &Field, value: Value) {
        let (holder, access) = (self.holder(object), self.access(field));
        if field.kind == Kind::Reference && object.is_some() {
            self.b.emit(Op::WriteBarrier(access), &[holder, value]);
        }
        if field.flags.has(Flags::VOLATILE) {
            self.store_atomically(field.kind, holder, field.offset as i32, value);
        } else {
            self.b.store(access, holder, value);
        }
    }
}
