//! New objects and arrays.
//!
//! The slow path of an allocation has no edge to a handler. So where one may catch `OutOfMemoryError`, a call
//! that has such an edge makes room first.

use super::memory::volatile;
use super::{Array, Emitter};
use crate::builtin::Builtin;
use crate::context;
use crate::layout::{ARRAY_ELEMENTS, Kind};
use crate::link::Class;
use seaglass_heap::Buffer;
use seaglass_heap::layout::OBJECT_ALIGNMENT;
use seaglass_ir::{Allocation, Condition, Format, Op, Type, Value};

/// An array of a constant length up to this is allocated like an object.
const SHORT_ARRAY: u64 = 64;

impl Emitter<'_> {
    pub fn allocate(&mut self, class: &Class) -> Value {
        if self.is_terse {
            let none = self.b.i32(0);
            return self.allocate_by_builtin(class, none);
        }
        self.make_room(class.size);
        let descriptor = self.b.i32(class.descriptor);
        let object =
            self.b.emit(Op::Allocate(Allocation { class: class.number, bytes: class.size }), &[descriptor]);
        self.note_not_null(object)
    }

    pub fn allocate_array(&mut self, class: &Class, length: Value) -> Value {
        let kind = Array { value: Value::NONE, class }.kind();
        // The core spares the stores to a new array of references their barriers.
        if self.is_terse && kind != Kind::Reference {
            return self.allocate_by_builtin(class, length);
        }
        let (descriptor, bytes) = (self.b.i32(class.descriptor), kind.size());
        let inline = |this: &mut Self| {
            this.b.emit(Op::AllocateArray(Allocation { class: class.number, bytes }), &[descriptor, length])
        };
        let array = match self.b.graph().constant(length) {
            Some(length @ ..=SHORT_ARRAY) => {
                self.make_room(ARRAY_ELEMENTS + length as u32 * bytes);
                inline(self)
            }
            _ if self.is_in_try() => {
                let count = self.widen(length);
                let size = self.b.with_constant(Op::Mul, count, bytes.into());
                let size = self.b.with_constant(Op::Add, size, (ARRAY_ELEMENTS + OBJECT_ALIGNMENT).into());
                let is_full = self.lacks_room(size);
                self.usually(inline, is_full, |this| {
                    this.rare_builtin(Builtin::AllocateArray, &[descriptor, length], Some(Type::Ref))
                        .expect("a result was asked for")
                })
            }
            _ => inline(self),
        };
        self.note_not_null(array)
    }

    fn allocate_by_builtin(&mut self, class: &Class, length: Value) -> Value {
        let descriptor = self.b.i32(class.descriptor);
        let object = self.builtin(Builtin::AllocateArray, &[descriptor, length], Some(Type::Ref));
        let object = object.expect("a result was asked for");
        self.note_exact_class(object, class.number);
        if let Some(length) = self.b.graph().constant(length).filter(|_| self.b.is_reachable()) {
            self.lengths.insert(object, length as u32);
        }
        self.note_not_null(object)
    }

    fn make_room(&mut self, size: u32) {
        if self.is_in_try() {
            let size = size.next_multiple_of(OBJECT_ALIGNMENT);
            let (wide, size) = (self.b.i64(size.into()), self.b.i32(size));
            let is_full = self.lacks_room(wide);
            self.rarely(is_full, |this| _ = this.rare_builtin(Builtin::Refill, &[size], None));
        }
    }

    fn lacks_room(&mut self, size: Value) -> Value {
        let [top, limit] = [Buffer::TOP, Buffer::LIMIT].map(|word| {
            self.context_word(Type::I64, volatile(context::BUFFER + word as i32).with_format(Format::U32))
        });
        let end = self.b.emit(Op::Add, &[top, size]);
        self.b.compare(Condition::Above, end, limit)
    }
}
