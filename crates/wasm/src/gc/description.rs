//! What the optimizer is told about the heap, and about a module's classes.
//!
//! The class of a struct or array type is its canonical index. Those of tags come after the types.

use crate::decode::Module;
use crate::types::CompositeType;
use seaglass_heap::layout::{self, descriptor};
use seaglass_runtime::{CardTable, HeapDescription};

pub const ANY_STRUCT_CLASS: u32 = u32::MAX;
pub const ANY_ARRAY_CLASS: u32 = u32::MAX - 1;
pub const HOST_CLASS: u32 = u32::MAX - 2;

/// The arguments are the offsets of the two allocating builtins in the context.
pub fn describe(allocate: u32, allocate_array: u32) -> HeapDescription {
    HeapDescription {
        buffer_top: layout::BUFFER_TOP,
        buffer_limit: layout::BUFFER_LIMIT,
        card_tables: [
            CardTable { offset: layout::CARDS, shift: layout::CARD_SHIFT },
            CardTable { offset: layout::SUMMARY, shift: layout::SUMMARY_SHIFT },
        ],
        dirty: layout::DIRTY,
        null_guard: layout::NULL_GUARD,
        classless_object: layout::CLASSLESS.0,
        object_alignment: layout::OBJECT_ALIGNMENT,
        header: layout::HEADER as i32,
        array_length: layout::ARRAY_LENGTH as i32,
        array_elements: layout::ARRAY_ELEMENTS,
        depth: descriptor::DEPTH as i32,
        display: descriptor::DISPLAY as i32,
        min_display: descriptor::MIN_DISPLAY,
        allocate: allocate as i32,
        allocate_array: allocate_array as i32,
    }
}

pub fn parent_class(module: &Module, class: u32) -> Option<u32> {
    let ty = module.types.get(class as usize)?;
    Some(match (ty.supertype, &ty.composite) {
        (Some(supertype), _) => module.canonical_types[supertype as usize],
        (None, CompositeType::Array(_)) => ANY_ARRAY_CLASS,
        (None, _) => ANY_STRUCT_CLASS,
    })
}
