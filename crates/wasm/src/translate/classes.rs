//! The alias classes of WebAssembly's state.
//!
//! Two things may always share a class; they must if they can be the same bytes.

use crate::decode::Module;
use seaglass_ir::AliasClass;

/// The contents of every memory: two imports may be one memory.
pub(super) const MEMORY: AliasClass = AliasClass(AliasClass::FIRST_FREE);
pub(super) const MEMORY_SIZE: AliasClass = AliasClass(MEMORY.0 + 1);
/// The entries, addresses and sizes of every table.
pub(super) const TABLES: AliasClass = AliasClass(MEMORY.0 + 2);
/// In the same bucket as the tables, which change least.
pub(super) const FUEL: AliasClass = AliasClass(TABLES.0 + BUCKETS);

/// The builder tracks writes by the class modulo this.
const BUCKETS: u16 = 16;

/// One of the many classes for globals and fields, none of which shares a bucket with those above.
fn numbered(number: u32) -> AliasClass {
    const FREE_BUCKETS: u32 = BUCKETS as u32 - 3;
    const ROWS: u32 = (u16::MAX / BUCKETS) as u32 - 1;
    let (row, column) = (number / FREE_BUCKETS % ROWS, number % FREE_BUCKETS);
    AliasClass(TABLES.0 + 1 + row as u16 * BUCKETS + column as u16)
}

pub(super) fn global(module: &Module, global: u32) -> AliasClass {
    if !module.globals[global as usize].ty.mutable {
        return AliasClass::IMMUTABLE;
    }
    // Two imports may be one global.
    numbered((global + 1).saturating_sub(module.imported.globals))
}

pub(super) fn field(module: &Module, ty: u32, field: u32) -> AliasClass {
    if module.types[ty as usize].fields()[field as usize].mutable {
        member(module, ty, field)
    } else {
        AliasClass::IMMUTABLE
    }
}

/// Even immutable elements get a mutable class, as a loop may be what initializes them.
pub(super) fn elements(module: &Module, ty: u32) -> AliasClass {
    member(module, ty, 0)
}

/// A field is reached through any subtype of the type that introduced it, so that type names its class.
fn member(module: &Module, mut ty: u32, field: u32) -> AliasClass {
    let has_field = |&ty: &u32| module.types[ty as usize].fields().len() > field as usize;
    while let Some(supertype) = module.types[ty as usize].supertype.filter(has_field) {
        ty = supertype;
    }
    numbered(module.globals.len() as u32 + 1 + module.canonical_types[ty as usize] * 17 + field)
}
