//! Instantiation: fill a context, then run the module's initializers in the order of the specification.
//!
//! An instance joins its store before any initializer runs. If one traps, the instance stays, since it may
//! already have put its functions in someone else's table.

use super::chunks::span;
use super::instance::Instance;
use super::table::TableHome;
use super::{BadImport, Element, Extern, Fault, InstanceId, Store, builtins};
use crate::CompiledModule;
use crate::builtin::Builtin;
use crate::context::{self, ContextLayout, MemoryView, Place, Record};
use crate::decode::{ElementItems, ElementSegment, Entity, Module, Offset, SegmentMode};
use crate::types::CompositeType;
use anyhow::Context as _;
use seaglass_ir::{FunctionId, Trap};
use seaglass_runtime::{Context, MemoryImage};
use std::ptr::{self, NonNull};
use std::sync::Arc;

#[derive(Debug)]
pub enum InstantiationError {
    Link(Vec<BadImport>),
    Fault(Fault),
}

impl<T: Into<Fault>> From<T> for InstantiationError {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

impl Store {
    /// Makes an instance, given what is offered for each import. The caller runs its start function.
    pub fn instantiate(
        &mut self,
        compiled: &Arc<CompiledModule>,
        imports: &[Option<Extern>],
    ) -> Result<InstanceId, InstantiationError> {
        let module = compiled.decoded();
        let bad_imports = self.check_imports(module, imports);
        if !bad_imports.is_empty() {
            return Err(InstantiationError::Link(bad_imports));
        }
        let (tables, memories) = (self.tables.len(), self.memories.len());
        self.check_counts(
            1,
            module.tables.len() - module.imported.tables as usize,
            module.memories.len() - module.imported.memories as usize,
        )?;
        self.thread.add_program(compiled.program());

        // The context is the store's before any table or memory points into it, even if a limiter panics.
        let id = InstanceId(self.instances.len() as u32);
        self.instances
            .push(Instance::new(compiled.clone()).context("the system has no memory for an instance")?);
        let image = compiled.plan().memory_image(module);
        if let Err(fault) = self.fill_context(id, compiled, imports, image) {
            self.tables.truncate(tables);
            self.memories.truncate(memories);
            self.instances.pop();
            return Err(fault.into());
        }
        self.initialize_globals_and_tables(id, module)?;
        self.evaluate_passive_elements(id, module)?;
        for segment in &module.elements[compiled.plan().folded_segments..] {
            self.initialize_elements(id, module, segment)?;
        }
        if image.is_none() {
            self.initialize_data(id, module)?;
        }
        Ok(id)
    }

    fn fill_context(
        &mut self,
        id: InstanceId,
        compiled: &CompiledModule,
        imports: &[Option<Extern>],
        image: Option<&MemoryImage>,
    ) -> Result<(), Fault> {
        let (module, layout) = (compiled.decoded(), compiled.layout());
        for (import, &item) in module.imports.iter().zip(imports.iter().flatten()) {
            self.bind_import(id, compiled, import.entity, item);
        }
        self.define_memories(id, compiled, image)?;
        self.define_tables(id, compiled)?;

        let base = match self.instance(id).memories.first() {
            _ if module.base_is_heap => self.gc.base()?,
            Some(&memory) => self.memory(memory).base(),
            None => ptr::null_mut(),
        };
        let context = &self.instances[id.0 as usize].context;
        context.write(0, Context::new(&self.thread, base));
        context.write(context::INSTANCE, id);
        context.write(context::FUEL, self.fuel.start());
        for &builtin in Builtin::ALL {
            context.write(layout.builtin(builtin), builtins::address(builtin));
        }
        for (&ty, index) in module.tags.iter().zip(0..).skip(module.imported.tags as usize) {
            context.write(layout.tag(index), self.gc.define_tag(&module.defined_types[ty as usize])?);
        }
        for (ty, index) in module.defined_types.iter().zip(0..) {
            let is_function = matches!(module.types[index as usize].composite, CompositeType::Func(_));
            context.write(
                layout.type_word(index),
                if is_function { ty.id() } else { self.gc.descriptor(ty)?.0 },
            );
        }
        for (&function, number) in module.escaping.iter().zip(0..) {
            let code = compiled.program().entry(FunctionId(function));
            let header = seaglass_runtime::Record::guest(code, context.start().cast());
            let ty = &module.defined_types[module.functions[function as usize].ty as usize];
            context.write(layout.own_record(number), Record::new(header, ty, function));
        }
        Ok(())
    }

    /// Imports of each kind come in the order of their indices.
    fn bind_import(&mut self, id: InstanceId, compiled: &CompiledModule, entity: Entity, item: Extern) {
        let layout = compiled.layout();
        let context = &self.instance(id).context;
        match (entity, item) {
            (Entity::Function(index), Extern::Function(function)) => {
                context.write(layout.record(compiled.decoded(), index).offset(), function.element());
            }
            (Entity::Table(index), Extern::Table(table)) => {
                context
                    .write(layout.table(index).view.offset(), self.tables[table.0 as usize].view_address());
                self.instance_mut(id).tables.push(table);
            }
            (Entity::Memory(_), Extern::Memory(memory)) => self.bind_memory(id, memory),
            (Entity::Global(index), Extern::Global(global)) => {
                match layout.global(index) {
                    Place::Indirect(offset) => context.write(offset, self.global_cell(global).address),
                    // SAFETY: the types match, and a constant may be copied.
                    Place::Inline(_) => unsafe {
                        self.instance(id).global_cell(index).write(self.global_get(global))
                    },
                }
                self.instance_mut(id).imported_globals.push(global);
            }
            (Entity::Tag(index), Extern::Tag(tag)) => context.write(layout.tag(index), tag),
            _ => unreachable!("the imports have been checked"),
        }
    }

    /// Makes `memory` the instance's next.
    fn bind_memory(&mut self, id: InstanceId, memory: super::MemoryId) {
        let (base, size) = (self.memory(memory).base(), ptr::from_ref(self.memory(memory).size_cell()));
        let instance = self.instance_mut(id);
        let view =
            instance.context.field::<MemoryView>(ContextLayout::memory(instance.memories.len() as u32));
        // SAFETY: the view is in the context. Its own size is left alone, since `size` may point to it.
        unsafe { ((*view).base, (*view).size) = (base, size) };
        instance.memories.push(memory);
    }

    fn define_memories(
        &mut self,
        id: InstanceId,
        compiled: &CompiledModule,
        image: Option<&MemoryImage>,
    ) -> Result<(), Fault> {
        let module = compiled.decoded();
        for (&ty, index) in module.memories.iter().zip(0..).skip(module.imported.memories as usize) {
            let mut memory = self.make_memory(ty, image.filter(|_| index == 0))?;
            if let Place::Inline(offset) = compiled.layout().memory_size(index) {
                let cell =
                    NonNull::new(self.instance(id).context.field(offset)).expect("a context is not null");
                // SAFETY: the memory is not shared, so it is used only through the store that has the context.
                unsafe { memory.keep_size_in(cell) };
            }
            let memory = self.add_memory(Arc::new(memory));
            self.bind_memory(id, memory);
        }
        Ok(())
    }

    fn define_tables(&mut self, id: InstanceId, compiled: &CompiledModule) -> Result<(), Fault> {
        let module = compiled.decoded();
        for (table, index) in module.tables.iter().zip(0..).skip(module.imported.tables as usize) {
            let (layout, context) = (compiled.layout().table(index), &self.instance(id).context);
            let home = TableHome {
                view: context.field(layout.view.offset()),
                entries: layout.inline_entries.map(|offset| context.start().wrapping_add(offset as usize)),
                origin: (id, index),
            };
            let ty = table.ty.map(&mut |&ty| module.defined_types[ty as usize].clone());
            let table = self.add_table(ty, Some(home))?;
            self.instance_mut(id).tables.push(table);
        }
        Ok(())
    }

    fn initialize_globals_and_tables(&mut self, id: InstanceId, module: &Module) -> Result<(), Fault> {
        for (global, index) in module.globals.iter().zip(0..) {
            if let Some(initializer) = &global.initializer {
                let value = self.evaluate(id, module, initializer)?;
                // SAFETY: validation has checked the type of the expression.
                unsafe { self.instance(id).global_cell(index).write(value) };
            }
        }
        for (index, table) in module.tables.iter().enumerate() {
            if let Some(initializer) = &table.initializer {
                let value = self.evaluate(id, module, initializer)?;
                // SAFETY: as above.
                unsafe { self.initialize_entries(self.instance(id).tables[index], 0, value as Element) };
            }
        }
        Ok(())
    }

    /// These come before any active segment, which may let a function of the instance escape and then trap.
    fn evaluate_passive_elements(&mut self, id: InstanceId, module: &Module) -> Result<(), Fault> {
        for (segment, index) in module.elements.iter().zip(0..) {
            if let (SegmentMode::Passive, ElementItems::Expressions(list)) = (&segment.mode, &segment.items) {
                for expression in list {
                    let value = self.evaluate(id, module, expression)? as Element;
                    self.instance_mut(id).evaluated_elements.entry(index).or_default().push(value);
                }
            }
        }
        Ok(())
    }

    fn initialize_elements(
        &mut self,
        id: InstanceId,
        module: &Module,
        segment: &ElementSegment,
    ) -> Result<(), Fault> {
        let SegmentMode::Active { target, offset } = &segment.mode else { return Ok(()) };
        let table = self.instance(id).tables[*target as usize];
        let start = self.evaluate_offset(id, module, offset)?;
        let range =
            span(start, segment.items.count() as u64, self.table_size(table), Trap::TableOutOfBounds)?;
        for (item, to) in range.enumerate() {
            let value = match &segment.items {
                ElementItems::Functions(list) => self.instance(id).record(list[item]) as Element,
                ElementItems::Expressions(list) => self.evaluate(id, module, &list[item])? as Element,
            };
            // SAFETY: validation has matched the segment's type with the table's.
            unsafe { self.table_fill(table, to as u64, value, 1)? };
        }
        Ok(())
    }

    fn evaluate_offset(&mut self, id: InstanceId, module: &Module, offset: &Offset) -> Result<u64, Fault> {
        match offset {
            Offset::Constant(offset) => Ok(*offset),
            Offset::Computed(expression) => Ok(self.evaluate(id, module, expression)? as u64),
        }
    }

    fn initialize_data(&mut self, id: InstanceId, module: &Module) -> Result<(), Fault> {
        for segment in &module.data {
            if let SegmentMode::Active { target, offset } = &segment.mode {
                let start = self.evaluate_offset(id, module, offset)?;
                let memory = self.instance(id).memories[*target as usize];
                self.memory(memory).write(&self.thread, start, module.slice(&segment.bytes))?;
            }
        }
        Ok(())
    }
}
