//! The initialization of classes, and the constants that are made when first used.

use super::Emitter;
use super::memory::{immutable, volatile};
use crate::builtin::Builtin;
use crate::decode::StringId;
use crate::layout::Kind;
use crate::layout::class::{INITIALIZED, MIRROR};
use crate::link::{CLASS, Class};
use seaglass_ir::{Op, Type, Value};
use std::sync::atomic::Ordering::Acquire;

impl Emitter<'_> {
    pub fn initialize(&mut self, class: &Class) {
        let (base, descriptor) = (self.b.base(), self.b.i32(class.descriptor));
        self.initialize_unless(base, class.descriptor as i32 + INITIALIZED, descriptor);
    }

    /// The same for the class of a `Class` object.
    pub(super) fn initialize_mirrored(&mut self, mirror: Value) {
        let (mirror, offset) = (self.check_not_null(mirror), self.linker.library_field(CLASS, "descriptor"));
        let descriptor = self.b.load(Type::I32, immutable(offset as i32), mirror);
        let (base, place) = (self.b.base(), self.widen(descriptor));
        let data = self.b.emit(Op::Add, &[base, place]);
        self.initialize_unless(data, INITIALIZED, descriptor);
    }

    fn initialize_unless(&mut self, base: Value, flag: i32, descriptor: Value) {
        if self.is_terse {
            self.builtin(Builtin::Initialize, &[descriptor], None);
            return;
        }
        let is_done = self.load_atomically(Kind::Int, base, flag);
        let is_due = self.b.is_zero(is_done);
        self.rarely(is_due, |this| _ = this.builtin(Builtin::Initialize, &[descriptor], None));
    }

    pub fn string(&mut self, file: u32, string: StringId) -> Value {
        self.slot(self.linker.string_slot(file, string), Builtin::String, &[file, string.0])
    }

    /// The `Class` object.
    pub fn mirror(&mut self, class: &Class) -> Value {
        self.slot(class.descriptor.wrapping_add_signed(MIRROR), Builtin::Mirror, &[class.descriptor])
    }

    /// The `Class` object of an object that is not null.
    pub(super) fn mirror_of(&mut self, object: Value) -> Value {
        if let Some(class) = self.exact_class(object) {
            return self.mirror(class);
        }
        let (base, header) = (self.b.base(), self.header(object));
        let mirror = self.b.load_indexed(Type::Ref, volatile(MIRROR), base, header);
        self.filled(mirror, Builtin::Mirror, &[header])
    }

    /// Making one runs Java code, which may change anything.
    pub(super) fn site_object(&mut self, site: u32) -> Value {
        let (base, number) = (self.b.base(), self.b.i32(site));
        let object = self.b.load(Type::Ref, volatile(self.linker.site_slot(site) as i32), base);
        let is_empty = self.b.is_zero(object);
        let make = |this: &mut Self| {
            this.builtin(Builtin::Site, &[number], Some(Type::Ref)).expect("a result was asked for")
        };
        self.usually(|_| object, is_empty, make)
    }

    /// What a slot holds once `fill` has been called with these numbers.
    fn slot(&mut self, address: u32, fill: Builtin, numbers: &[u32]) -> Value {
        let base = self.b.base();
        if self.linker.fixed().word(address).load(Acquire) != 0 {
            let object = self.b.load(Type::Ref, immutable(address as i32), base);
            return self.note_not_null(object);
        }
        let arguments: Vec<_> = numbers.iter().map(|&number| self.b.i32(number)).collect();
        if self.is_terse {
            let object = self.builtin(fill, &arguments, Some(Type::Ref)).expect("a result was asked for");
            return self.note_not_null(object);
        }
        let object = self.b.load(Type::Ref, volatile(address as i32), base);
        self.filled(object, fill, &arguments)
    }

    fn filled(&mut self, object: Value, fill: Builtin, arguments: &[Value]) -> Value {
        let is_empty = self.b.is_zero(object);
        let fill = |this: &mut Self| {
            this.rare_builtin(fill, arguments, Some(Type::Ref)).expect("a result was asked for")
        };
        let object = self.usually(|_| object, is_empty, fill);
        self.note_not_null(object)
    }
}
