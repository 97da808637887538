//! What the optimizer is told about a module's classes.
//!
//! The class of a struct or array type is its canonical index. Those of tags come after the types.

use crate::decode::Module;
use crate::types::CompositeType;

pub const ANY_STRUCT_CLASS: u32 = u32::MAX;
pub const ANY_ARRAY_CLASS: u32 = u32::MAX - 1;
pub const HOST_CLASS: u32 = u32::MAX - 2;

pub fn parent_class(module: &Module, class: u32) -> Option<u32> {
    let ty = module.types.get(class as usize)?;
    Some(match (ty.supertype, &ty.composite) {
        (Some(supertype), _) => module.canonical_types[supertype as usize],
        (None, CompositeType::Array(_)) => ANY_ARRAY_CLASS,
        (None, _) => ANY_STRUCT_CLASS,
    })
}
