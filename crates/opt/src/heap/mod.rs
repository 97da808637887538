//! The passes that know about objects: two that remove work, and the one that expands what is left.

pub(crate) mod casts;
pub(crate) mod escape;
mod exits;
pub(crate) mod expand;
mod plan;
#[cfg(test)]
mod tests;

use crate::Callees;
use seaglass_ir::{Graph, Op, Value};

/// What generated code has to know of the collector. The front end fills it from the collector's layout.
#[derive(Clone, Copy, Debug)]
pub struct HeapDescription {
    /// From the base: the 32-bit offsets between which memory is free and zero.
    pub buffer_top: i32,
    pub buffer_limit: i32,
    /// If threads share the heap, each has those two words at this offset in its context instead.
    pub shared_buffer: Option<i32>,
    /// The tables in which a write barrier marks a byte each.
    pub card_tables: [CardTable; 2],
    pub dirty: u8,
    /// An access through null faults if its offset is below this.
    pub null_guard: u32,
    /// A reference with a header that is an instance of no class.
    pub classless_object: u32,
    pub object_alignment: u32,
    /// Offsets in an object.
    pub header: i32,
    pub array_length: i32,
    pub array_elements: u32,
    /// Offsets in a descriptor: the number of its ancestors, and the list of them that ends with itself.
    pub depth: i32,
    pub display: i32,
    /// How many entries every display has, at the least.
    pub min_display: u32,
    /// From the context: the function that takes a size, and gives that many zero bytes of the nursery.
    pub allocate: i32,
    /// From the context: the function that takes a descriptor and a length, and gives an array.
    pub allocate_array: i32,
    /// What failed checks call. Without it they trap, which tells nothing of their operands.
    pub throwers: Option<Throwers>,
}

/// From the context: functions that never return.
#[derive(Clone, Copy, Debug)]
pub struct Throwers {
    /// Takes the index and the length of a `CheckBounds` for an array.
    pub out_of_bounds: i32,
    /// Takes the reference and the descriptor of a `CheckCast` that accepts null.
    pub failed_cast: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct CardTable {
    /// From the base.
    pub offset: i32,
    /// An address shifted right by this is its index.
    pub shift: u32,
}

impl HeapDescription {
    /// The size of what a node allocates, if that is a constant.
    fn constant_size(&self, graph: &Graph, node: Value) -> Option<u64> {
        let size = match graph.op(node) {
            Op::Allocate(allocation) => allocation.bytes.into(),
            Op::AllocateArray(allocation) => {
                u64::from(self.array_elements)
                    + graph.constant(graph[node].args[1])? * u64::from(allocation.bytes)
            }
            _ => return None,
        };
        Some(size.next_multiple_of(self.object_alignment.into()))
    }
}

fn is_subclass(front_end: &dyn Callees, class: u32, ancestor: u32) -> bool {
    std::iter::successors(Some(class), |&class| front_end.parent_class(class)).any(|class| class == ancestor)
}

/// Whether a graph may have such an operation: a quick way out for the many that have no objects.
fn contains(graph: &Graph, wanted: impl Fn(Op) -> bool) -> bool {
    (0..graph.value_count() as u32).any(|value| wanted(graph.op(Value(value))))
}
