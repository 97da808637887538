//! What the optimizer is told about the collector.

use seaglass_heap::layout::{self, descriptor};
use seaglass_opt::{CardTable, HeapDescription};

/// The arguments are the offsets of the two allocating functions in the context.
pub fn describe_heap(allocate: u32, allocate_array: u32) -> HeapDescription {
    HeapDescription {
        buffer_top: layout::BUFFER_TOP,
        buffer_limit: layout::BUFFER_LIMIT,
        shared_buffer: None,
        throwers: None,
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
