//! What every instance of a module starts with, worked out once.
//!
//! A segment whose place is known and in bounds cannot trap, and nothing can see a module's own table or
//! memory before it is filled. So such segments are folded into images: a table's is consulted entry by
//! entry on first use, and a memory's is mapped copy-on-write.

use crate::context::{ContextLayout, Place};
use crate::decode::{ElementItems, Module, Offset, SegmentMode};
use seaglass_runtime::MemoryImage;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// With less data than this, copying it is cheaper than mapping it.
const MIN_IMAGE_DATA: u64 = 64 << 10;
/// A table's image has a word for every entry up to its last function, so it must not be huge and sparse.
const MAX_IMAGE_ENTRIES: u64 = 1 << 20;
const NO_FUNCTION: u32 = u32::MAX;

pub(crate) struct Plan {
    /// For each table, the function that each entry starts with.
    table_images: Box<[Vec<u32>]>,
    /// How many element segments, from the first, need no work if they are active.
    pub folded_segments: usize,
    /// The offsets in the context of the globals that hold heap references.
    pub traced_globals: Box<[u32]>,
    was_instantiated: AtomicBool,
    memory_image: OnceLock<Option<MemoryImage>>,
}

impl Plan {
    pub fn new(module: &Module, layout: &ContextLayout) -> Self {
        let mut table_images = vec![Vec::new(); module.tables.len()].into_boxed_slice();
        let mut room = MAX_IMAGE_ENTRIES;
        let mut fold = |target: u32, start: u64, items: &ElementItems| {
            let (table, ElementItems::Functions(functions)) = (&module.tables[target as usize], items) else {
                return None;
            };

            let end = start.checked_add(functions.len() as u64)?;
            if target < module.imported.tables || table.initializer.is_some() || end > table.ty.limits.minimum
            {
                return None;
            }
            let image = &mut table_images[target as usize];
            room = room.checked_sub(end.saturating_sub(image.len() as u64))?;
            image.resize(image.len().max(end as usize), NO_FUNCTION);
            image[start as usize..end as usize].copy_from_slice(functions);
            Some(())
        };
        let folded = module.elements.iter().take_while(|segment| match &segment.mode {
            SegmentMode::Active { target, offset: Offset::Constant(start) } => {
                fold(*target, *start, &segment.items).is_some()
            }
            SegmentMode::Active { .. } => false,
            _ => true,
        });
        let folded_segments = folded.count();

        let traced_globals =
            module.globals.iter().zip(0..).filter_map(|(global, index)| match layout.global(index) {
                Place::Inline(offset) if global.ty.content.is_traced() => Some(offset),
                _ => None,
            });
        Self {
            table_images,
            folded_segments,
            traced_globals: traced_globals.collect(),
            was_instantiated: AtomicBool::new(false),
            memory_image: OnceLock::new(),
        }
    }

    pub fn initial_entry(&self, table: u32, index: usize) -> Option<u32> {
        self.table_images[table as usize].get(index).copied().filter(|&function| function != NO_FUNCTION)
    }

    /// An image of memory 0 that stands for all active data segments. Making one costs more than copying
    /// them, so the first instance has none.
    pub fn memory_image(&self, module: &Module) -> Option<&MemoryImage> {
        if !self.was_instantiated.load(Ordering::Relaxed) {
            self.was_instantiated.store(true, Ordering::Relaxed);
            return None;
        }
        self.memory_image.get_or_init(|| self.make_memory_image(module)).as_ref()
    }

    fn make_memory_image(&self, module: &Module) -> Option<MemoryImage> {
        let ty =
            module.memories.first().filter(|ty| module.imported.memories == 0 && ty.page_size_log2 > 0)?;
        // If an element segment traps, no data may have been written.
        if self.folded_segments < module.elements.len() {
            return None;
        }
        let mut parts = Vec::new();
        for segment in &module.data {
            if let SegmentMode::Active { target, offset } = &segment.mode {
                let (&Offset::Constant(start), bytes) = (offset, module.slice(&segment.bytes)) else {
                    return None;
                };
                if *target != 0 || start.checked_add(bytes.len() as u64)? > ty.minimum_bytes() {
                    return None;
                }
                parts.push((start as usize, bytes));
            }
        }
        let data: u64 = parts.iter().map(|(_, bytes)| bytes.len() as u64).sum();
        if data < MIN_IMAGE_DATA { None } else { MemoryImage::new(parts).ok() }
    }
}
