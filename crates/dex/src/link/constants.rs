//! What the static final fields of initialized classes hold, for compiling threads, which cannot read objects.

use super::{Field, Implementation, Linker, Method, lock};
use crate::decode::{FieldId, File, Flags};
use crate::layout::{Kind, REFERENCE_SIZE};
use rustc_hash::FxHashSet;
use seaglass_heap::Ref;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The opcodes of `sput` and its kin.
const STATIC_PUTS: RangeInclusive<u8> = 0x67..=0x6d;

#[derive(Clone, Copy)]
pub struct ConstantObject {
    /// The address of a copy of the reference. Should the field change after all, the rest stays true of that.
    pub slot: u32,
    /// The number of the object's class.
    pub class: u32,
    /// Of an array; else zero.
    pub length: u32,
}

/// Android lets any method of a class write its final fields. Nothing is decoded here: an operand that looks like
/// such an instruction only costs a constant.
pub(super) fn exclude_rewritten(file: &File, methods: &[Arc<Method>], statics: &mut [Field]) {
    if !statics.iter().any(|field| field.is_constant) {
        return;
    }
    let codes = methods.iter().filter_map(|method| match method.implementation {
        Implementation::Code(_) if method.is_static() && method.flags.has(Flags::CONSTRUCTOR) => None,
        Implementation::Code(offset) => file.code(offset).ok(),
        _ => None,
    });
    let puts =
        codes.flat_map(|code| code.units.windows(2)).filter(|pair| STATIC_PUTS.contains(&(pair[0] as u8)));
    let ids = puts.map(|pair| u32::from(pair[1])).filter(|&id| id < file.counts().fields);
    let names: FxHashSet<_> = ids.map(|id| file.field(FieldId(id)).name).collect();
    statics.iter_mut().for_each(|field| field.is_constant &= !names.contains(&file.field(field.id).name));
}

impl Linker {
    /// Notes what a static field holds at the end of its class's initialization. Nothing may collect meanwhile.
    pub fn note_constant(&self, field: &Field) {
        if !field.is_constant || field.kind != Kind::Reference {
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
        (field.is_constant && field.kind == Kind::Reference)
            .then(|| lock(&self.constants).get(&field.offset).copied())?
    }
}
