//! What the static final fields of initialized classes hold, for compiling threads, which cannot read objects.

use super::{Field, Linker, lock};
use crate::decode::Flags;
use crate::layout::{Kind, REFERENCE_SIZE};
use seaglass_heap::Ref;

#[derive(Clone, Copy)]
pub struct ConstantObject {
    /// The address of a copy of the reference. Should the field change after all, the rest stays true of that.
    pub slot: u32,
    /// The number of the object's class.
    pub class: u32,
    /// Of an array; else zero.
    pub length: u32,
}

impl Linker {
    /// Notes what a static field holds at the end of its class's initialization. Nothing may collect meanwhile.
    pub fn note_constant(&self, field: &Field) {
        if !field.flags.has(Flags::FINAL) || field.kind != Kind::Reference {
            return;
        }
        let (heap, object) = (self.fixed.heap(), Ref(self.fixed.load(field.offset, field.kind) as u32));
        if let Some(Ok(slot)) = (!object.is_null()).then(|| self.fixed.allocate(REFERENCE_SIZE)) {
            let class = self.with_descriptor(heap.descriptor(self.fixed.fill(slot, object)).0);
            let length = if class.is_array() { heap.length(object) } else { 0 };
            lock(&self.constants).insert(field.offset, ConstantObject { slot, class: class.number, length });
        }
    }

    pub fn constant_object(&self, field: &Field) -> Option<ConstantObject> {
        let is_candidate =
            field.is_static() && field.flags.has(Flags::FINAL) && field.kind == Kind::Reference;
        is_candidate.then(|| lock(&self.constants).get(&field.offset).copied())?
    }
}
