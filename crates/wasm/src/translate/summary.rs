//! What the translation of all of a module's functions shares. Each part is worked out on first use.

use crate::decode::Module;
use crate::gc::layout::{Storage, StructLayout};
use crate::types::CompositeType;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::OnceLock;

/// The most callees that are worth a guard each, when nothing says which is likely.
const MAX_CANDIDATES: usize = 2;

#[derive(Default)]
pub struct Summary {
    layouts: OnceLock<Box<[OnceLock<StructLayout>]>>,
    /// By canonical type, some of the functions that have a record.
    escaping: OnceLock<FxHashMap<u32, SmallVec<[u32; MAX_CANDIDATES + 1]>>>,
}

impl Summary {
    /// The layout of a struct type, or of the exceptions whose tags have this function type.
    pub(super) fn layout(&self, module: &Module, ty: u32) -> &StructLayout {
        let layouts = self.layouts.get_or_init(|| module.types.iter().map(|_| OnceLock::new()).collect());
        let definition = &module.types[ty as usize];
        layouts[ty as usize].get_or_init(|| match &definition.composite {
            CompositeType::Func(tag) => StructLayout::new(tag.params.iter().map(Storage::of_value)),
            _ => StructLayout::new(definition.fields().iter().map(|field| Storage::of(&field.storage))),
        })
    }

    /// The module's own functions of this type that can be called indirectly, if they are very few.
    pub(super) fn candidates(&self, module: &Module, ty: u32) -> &[u32] {
        let escaping = self.escaping.get_or_init(|| {
            let mut by_type = FxHashMap::<_, SmallVec<_>>::default();
            for &function in &module.escaping {
                let ty = module.canonical_types[module.functions[function as usize].ty as usize];
                let functions = by_type.entry(ty).or_default();
                if functions.len() <= MAX_CANDIDATES {
                    functions.push(function);
                }
            }
            by_type
        });
        let functions = escaping.get(&module.canonical_types[ty as usize]);
        functions.filter(|functions| functions.len() <= MAX_CANDIDATES).map_or(&[], |functions| functions)
    }
}
