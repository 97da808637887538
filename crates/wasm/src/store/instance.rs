//! An instance: a context, and what its module's index spaces stand for in the store.

use super::block::Block;
use super::chunks::span;
use super::global::Cell;
use super::{Element, Extern, GlobalId, InstanceId, MemoryId, Store, TableId};
use crate::CompiledModule;
use crate::context::{Place, Record};
use crate::decode::{ElementItems, Entity, SegmentMode};
use crate::gc::{Descriptor, Ref};
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::Trap;
use std::sync::Arc;

pub(super) struct Instance {
    pub module: Arc<CompiledModule>,
    pub context: Block,
    pub tables: Vec<TableId>,
    pub memories: Vec<MemoryId>,
    pub imported_globals: Vec<GlobalId>,
    /// The values of the passive segments that are lists of expressions.
    pub evaluated_elements: FxHashMap<u32, Vec<Element>>,
    pub dropped_elements: FxHashSet<u32>,
    pub dropped_data: FxHashSet<u32>,
}

impl Instance {
    pub fn new(module: Arc<CompiledModule>) -> Option<Self> {
        Some(Self {
            context: Block::new(module.layout().size as usize)?,
            module,
            tables: Vec::new(),
            memories: Vec::new(),
            imported_globals: Vec::new(),
            evaluated_elements: FxHashMap::default(),
            dropped_elements: FxHashSet::default(),
            dropped_data: FxHashSet::default(),
        })
    }

    pub fn address<T>(&self, place: Place) -> *mut T {
        match place {
            Place::Inline(offset) => self.context.field(offset),
            Place::Indirect(offset) => self.context.read_pointer(offset),
        }
    }

    pub fn record(&self, function: u32) -> *const Record {
        self.address::<Record>(self.module.layout().record(self.module.decoded(), function))
    }

    pub fn global_cell(&self, global: u32) -> Cell {
        let size = self.module.decoded().globals[global as usize].ty.content.size();
        Cell { address: self.address(self.module.layout().global(global)), size }
    }

    pub fn tag(&self, tag: u32) -> Descriptor {
        Descriptor(self.context.read_u32(self.module.layout().tag(tag)))
    }

    /// The header of the objects of a struct or array type.
    pub fn descriptor(&self, ty: u32) -> Descriptor {
        Descriptor(self.context.read_u32(self.module.layout().type_word(ty)))
    }

    /// Part of a data segment. Only a passive one has contents once its instance runs.
    pub fn data(&self, segment: u32, from: u64, count: u64) -> Result<&[u8], Trap> {
        let module = self.module.decoded();
        let declared = &module.data[segment as usize];
        let is_present =
            matches!(declared.mode, SegmentMode::Passive) && !self.dropped_data.contains(&segment);
        let bytes = if is_present { module.slice(&declared.bytes) } else { &[] };
        Ok(&bytes[span(from, count, bytes.len() as u64, Trap::MemoryOutOfBounds)?])
    }

    /// Part of an element segment. Only a passive one has contents once its instance runs.
    pub fn elements(
        &self,
        segment: u32,
        from: u64,
        count: u64,
    ) -> Result<impl Iterator<Item = Element>, Trap> {
        let declared = &self.module.decoded().elements[segment as usize];
        let evaluated = self.evaluated_elements.get(&segment).map_or(&[][..], Vec::as_slice);
        let size = match (&declared.mode, &declared.items) {
            (SegmentMode::Passive, ElementItems::Functions(list))
                if !self.dropped_elements.contains(&segment) =>
            {
                list.len()
            }
            _ => evaluated.len(),
        };
        Ok(span(from, count, size as u64, Trap::TableOutOfBounds)?.map(move |index| match &declared.items {
            ElementItems::Functions(list) => self.record(list[index]) as Element,
            ElementItems::Expressions(_) => evaluated[index],
        }))
    }

    pub fn drop_elements(&mut self, segment: u32) {
        self.evaluated_elements.remove(&segment);
        self.dropped_elements.insert(segment);
    }

    /// Shows `visitor` the references in this instance's own globals and segments.
    pub fn visit_references(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        for &offset in &self.module.plan().traced_globals {
            // SAFETY: the cell holds a reference, and guest code is not running.
            visitor(unsafe { &mut *self.context.field(offset) });
        }
        for (&segment, elements) in &mut self.evaluated_elements {
            if !self.module.decoded().elements[segment as usize].ty.is_func() {
                for element in elements {
                    let mut reference = Ref(*element as u32);
                    visitor(&mut reference);
                    *element = reference.0.into();
                }
            }
        }
    }
}

impl Store {
    pub(super) fn instance(&self, instance: InstanceId) -> &Instance {
        &self.instances[instance.0 as usize]
    }

    pub(super) fn instance_mut(&mut self, instance: InstanceId) -> &mut Instance {
        &mut self.instances[instance.0 as usize]
    }

    pub fn instances(&self) -> impl Iterator<Item = InstanceId> + use<> {
        (0..self.instances.len() as u32).map(InstanceId)
    }

    /// A name that some instance has for `tag`.
    pub fn tag_name(&self, tag: Descriptor) -> Option<&str> {
        self.instances.iter().find_map(|instance| {
            let module = instance.module.decoded();
            (0..module.tags.len() as u32)
                .filter(|&index| instance.tag(index) == tag)
                .find_map(|index| module.tag_name(index))
        })
    }

    pub fn module(&self, instance: InstanceId) -> &Arc<CompiledModule> {
        &self.instance(instance).module
    }

    /// What a member of an instance's index spaces stands for. A function must have a record.
    pub fn entity(&self, id: InstanceId, entity: Entity) -> Extern {
        let instance = self.instance(id);
        match entity {
            Entity::Function(index) => {
                // SAFETY: the record belongs to an instance of this store, or to one of its imports.
                let function = unsafe { self.function(instance.record(index) as Element) };
                Extern::Function(function.expect("an instance has all its functions"))
            }
            Entity::Table(index) => Extern::Table(instance.tables[index as usize]),
            Entity::Memory(index) => Extern::Memory(instance.memories[index as usize]),
            Entity::Global(index) => {
                let imported = instance.imported_globals.get(index as usize);
                Extern::Global(imported.copied().unwrap_or(GlobalId::Defined(id, index)))
            }
            Entity::Tag(index) => Extern::Tag(instance.tag(index)),
        }
    }

    pub fn export(&self, instance: InstanceId, name: &str) -> Option<Extern> {
        Some(self.entity(instance, self.module(instance).decoded().export(name)?))
    }
}
