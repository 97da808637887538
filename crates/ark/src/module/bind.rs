//! What imported names stand for, and the namespace objects of modules.

use super::{Export, Module, ModuleId};
use crate::decode::{MethodId, RecordKind};
use crate::layout::class::NOT_EXTENSIBLE;
use crate::prelude::*;
use crate::value::Cell;
use rustc_hash::FxHashSet;
use seaglass_heap::Ref;
use std::rc::Rc;

/// A variable of the running module, or one of its imports.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ModuleSlot {
    Local(u32),
    External(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    Variable(Cell),
    /// A property of the value of a module of another kind.
    Property(ModuleId, Key),
}

impl Machine {
    fn is_es_module(&self, module: &Module) -> bool {
        matches!(self.record_kind(module), Some(RecordKind::Module | RecordKind::Script))
    }

    fn try_request(&self, module: &Module, request: usize) -> Option<Rc<Module>> {
        self.try_module(self.try_resolve(module, &module.requests.get(request)?.specifier)?).ok()
    }

    /// Nothing if the name is missing or ambiguous. Of the modules that `export *` names, one whose exports
    /// are not known ahead counts only if no other has the name.
    fn find_export(&self, module: Rc<Module>, name: Key) -> Option<Binding> {
        let (mut pending, mut seen) = (vec![(module, name)], FxHashSet::default());
        let (mut variable, mut property) = (None, None);
        while let Some((module, name)) = pending.pop() {
            match module.exports.get(&name) {
                _ if !seen.insert((module.id, name)) => {}
                _ if !self.is_es_module(&module) => property = Some(Binding::Property(module.id, name)),
                Some(&Export::Local(cell)) => {
                    let found = Binding::Variable(cell);
                    if variable.replace(found).is_some_and(|other| other != found) {
                        return None;
                    }
                }
                Some(&Export::Indirect(request, name)) => {
                    pending.extend(self.try_request(&module, request).map(|next| (next, name)))
                }
                None if name == self.names.default => {}
                None => {
                    let others =
                        module.star_exports.iter().filter_map(|&request| self.try_request(&module, request));
                    pending.extend(others.map(|next| (next, name)));
                }
            }
        }
        variable.or(property)
    }

    fn binding(&self, module: &Module, import: usize) -> Option<Binding> {
        let (known, &(request, name)) = (module.bindings.get(import)?, module.imports.get(import)?);
        known.get().copied().or_else(|| {
            let binding = self.find_export(self.try_request(module, request)?, name)?;
            Some(*known.get_or_init(|| binding))
        })
    }

    /// The cell of a variable, if to read it is all that the instruction will ever have to do.
    pub fn module_cell(&self, method: MethodId, slot: ModuleSlot) -> Option<Cell> {
        let module = self.try_module(self.module_id_of(method)).ok()?;
        match slot {
            ModuleSlot::Local(index) => module.variables.get(index as usize).copied(),
            ModuleSlot::External(index) => {
                let Binding::Variable(cell) = self.binding(&module, index as usize)? else { return None };
                let request = module.imports[index as usize].0;
                (!module.requests[request].is_lazy || self.try_request(&module, request)?.progress.is_done())
                    .then_some(cell)
            }
        }
    }

    pub(crate) fn module_variable(&mut self, method: MethodId, slot: ModuleSlot) -> Result<Value> {
        if let Some(cell) = self.module_cell(method, slot) {
            return Ok(self.handle(self.cell_value(cell)));
        }
        let module = self.module(self.module_id_of(method))?;
        let import = if let ModuleSlot::External(index) = slot { index as usize } else { usize::MAX };
        let &(request, name) =
            module.imports.get(import).ok_or_else(|| self.malformed("a module's variable does not exist"))?;
        let specifier = &module.requests[request].specifier;
        let source = self.resolve(&module, specifier)?;
        if module.requests[request].is_lazy {
            self.evaluate(&source)?;
        }
        match self.binding(&module, import) {
            Some(binding) => self.read_binding(binding),
            None => Err(self.syntax_error(format_args!(
                "The requested module '{specifier}' does not provide an export named '{}'",
                self.key_text(name)
            ))),
        }
    }

    pub(crate) fn set_module_variable(&self, method: MethodId, index: u32, value: Value) -> Result<()> {
        let cell = self.module_cell(method, ModuleSlot::Local(index));
        self.set_cell_value(
            cell.ok_or_else(|| self.malformed("a module's variable does not exist"))?,
            self.raw(value),
        );
        Ok(())
    }

    /// It is a hole if the variable is not initialized.
    fn read_binding(&mut self, binding: Binding) -> Result<Value> {
        let (owner, name) = match binding {
            Binding::Variable(cell) => return Ok(self.handle(self.cell_value(cell))),
            Binding::Property(owner, name) => (self.module(owner)?, name),
        };
        let exports = self.exports_of(&owner)?;
        match exports.as_object() {
            Some(object)
                if name != self.names.default || owner.record.is_none() && self.has(object, name)? =>
            {
                self.get(object, name)
            }
            _ => Ok(if name == self.names.default { exports } else { Value::UNDEFINED }),
        }
    }

    /// What `require` gives for a module that has been evaluated.
    pub(super) fn exports_of(&mut self, module: &Module) -> Result<Value> {
        let value = self.handle(self.cell_value(module.value));
        match self.record_kind(module) {
            Some(RecordKind::Module | RecordKind::Script) => Ok(self.namespace(module).into()),
            Some(RecordKind::CommonJs) if !value.is_hole() => self.get_value(value, self.names.exports),
            None if value.is_hole() => Err(self.error(format_args!(
                "the module '{}' is not in this file, and the embedder has not supplied it",
                module.name
            ))),
            _ => Ok(value.or_undefined()),
        }
    }

    pub(super) fn namespace(&self, module: &Module) -> Object {
        self.handle(self.cell_value(module.namespace)).as_object().unwrap_or_else(|| {
            let class = self.space.root_class(Kind::Namespace, Ref::NULL, NOT_EXTENSIBLE, Some(0));
            let namespace: Object = self.hold(self.space.new_object(class));
            self.set_field(namespace, 0, module.id.0.into());
            self.set_cell_value(module.namespace, self.raw(namespace.into()));
            namespace
        })
    }

    /// `import * as name`.
    pub(crate) fn requested_namespace(&self, method: MethodId, request: u32) -> Result<Value> {
        let module = self.module(self.module_id_of(method))?;
        let request = module
            .requests
            .get(request as usize)
            .ok_or_else(|| self.malformed("a module's request does not exist"))?;
        Ok(self.namespace(&*self.resolve(&module, &request.specifier)?).into())
    }

    fn module_of_namespace(&self, namespace: Object) -> Result<Rc<Module>> {
        self.module(ModuleId(
            self.field(namespace, 0).as_int().expect("a namespace has its module's number") as u32
        ))
    }

    /// The binding of a namespace's property.
    fn namespace_binding(&mut self, namespace: Object, key: Key) -> Result<Option<Binding>> {
        let binding =
            self.find_export(self.module_of_namespace(namespace)?, key).filter(|_| !self.is_symbol_key(key));
        if let Some(Binding::Property(owner, name)) = binding
            && name != self.names.default
        {
            let exports = self.exports_of(&*self.module(owner)?)?;
            let is_there = exports.as_object().map_or(Ok(false), |exports| self.has(exports, name))?;
            return Ok(binding.filter(|_| is_there));
        }
        Ok(binding)
    }

    pub(crate) fn module_has(&mut self, namespace: Object, key: Key) -> Result<bool> {
        Ok(key == self.symbols.to_string_tag || self.namespace_binding(namespace, key)?.is_some())
    }

    pub(crate) fn module_export(&mut self, namespace: Object, key: Key) -> Result<Option<Value>> {
        if key == self.symbols.to_string_tag {
            return Ok(Some(self.string("Module").into()));
        }
        match self.namespace_binding(namespace, key)?.map(|binding| self.read_binding(binding)).transpose()? {
            Some(value) if value.is_hole() => Err(self.uninitialized(key)),
            value => Ok(value),
        }
    }

    pub(crate) fn module_keys(&mut self, namespace: Object) -> Result<Vec<Key>> {
        let (mut pending, mut seen) = (vec![self.module_of_namespace(namespace)?], FxHashSet::default());
        let mut candidates = FxHashSet::from_iter([self.names.default]);
        while let Some(module) = pending.pop() {
            if !seen.insert(module.id) {
                continue;
            }
            candidates.extend(module.exports.keys());
            pending
                .extend(module.star_exports.iter().filter_map(|&request| self.try_request(&module, request)));
            if let Some(exports) = (!self.is_es_module(&module))
                .then(|| self.exports_of(&module))
                .transpose()?
                .and_then(Value::as_object)
            {
                candidates.extend(self.enumerable_keys(exports)?);
            }
        }
        let mut keys = Vec::new();
        for key in candidates {
            keys.extend(self.module_has(namespace, key)?.then_some(key));
        }
        keys.sort_by_cached_key(|&key| self.key_text(key).encode_utf16().collect::<Vec<_>>());
        keys.push(self.symbols.to_string_tag);
        Ok(keys)
    }
}
