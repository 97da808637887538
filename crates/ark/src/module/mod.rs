//! Modules: the records of the file, and those that the embedder supplies.
//!
//! A variable of an ES module is a pinned cell, which its importers share. Every other kind of module has one
//! value, whose properties are its exports. Imports are bound when they are first read.

mod bind;
mod evaluate;
mod specifier;

pub use bind::ModuleSlot;

use crate::decode::{File, MethodId, RecordId, RecordKind};
use crate::prelude::*;
use crate::value::Cell;
use rustc_hash::FxHashMap;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// That of the record, or a higher one for a module from outside the file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
struct ModuleId(u32);

pub(crate) struct Modules {
    /// Each is read when it is first needed.
    all: RefCell<Vec<Option<Rc<Module>>>>,
    foreign: RefCell<FxHashMap<String, ModuleId>>,
}

struct Module {
    id: ModuleId,
    name: String,
    record: Option<RecordId>,
    requests: Vec<Request>,
    /// The request and the name of each.
    imports: Vec<(usize, Key)>,
    /// What the imports have been found to be.
    bindings: Vec<OnceCell<bind::Binding>>,
    exports: FxHashMap<Key, Export>,
    star_exports: Vec<usize>,
    variables: Vec<Cell>,
    /// The `module` of CommonJS, the value of JSON, or what the embedder supplied.
    value: Cell,
    namespace: Cell,
    sendable_environment: Cell,
    progress: evaluate::Progress,
}

struct Request {
    specifier: String,
    is_lazy: bool,
}

#[derive(Clone, Copy)]
enum Export {
    Local(Cell),
    /// The request, and the name that it has there.
    Indirect(usize, Key),
}

impl Modules {
    pub fn new(file: &File) -> Self {
        Self { all: vec![None; file.records().len()].into(), foreign: RefCell::default() }
    }
}

impl Machine {
    fn blank_module(&self, id: ModuleId, name: String, record: Option<RecordId>) -> Module {
        let [value, namespace, sendable_environment, outcome] = [(); 4].map(|()| self.new_cell(Tagged::HOLE));
        Module {
            id,
            name,
            record,
            requests: Vec::new(),
            imports: Vec::new(),
            bindings: Vec::new(),
            exports: FxHashMap::default(),
            star_exports: Vec::new(),
            variables: Vec::new(),
            value,
            namespace,
            sendable_environment,
            progress: evaluate::Progress::new(outcome),
        }
    }

    fn read_module(&self, record: RecordId) -> crate::decode::Result<Module> {
        let source = self.file.module(record)?;
        let mut module =
            self.blank_module(ModuleId(record.0), self.file.record(record).name.to_string(), Some(record));
        let key = |name| {
            let name = self.literal_string(name);
            self.keep(self.raw(name.into()));
            self.string_key(name)
        };
        let requests = source.requests.iter();
        module.requests = requests
            .map(|request| Request { specifier: request.specifier.to_string(), is_lazy: request.is_lazy })
            .collect();
        module.imports =
            source.imports.iter().map(|import| (import.request, key(import.import_name))).collect();
        module.bindings.resize_with(module.imports.len(), OnceCell::new);
        module.variables = source.local_exports.iter().map(|_| self.new_cell(Tagged::HOLE)).collect();
        for export in &source.local_exports {
            module
                .exports
                .insert(key(export.export_name), Export::Local(module.variables[export.variable as usize]));
        }
        for export in &source.indirect_exports {
            module
                .exports
                .insert(key(export.export_name), Export::Indirect(export.request, key(export.import_name)));
        }
        module.star_exports = source.star_exports;
        Ok(module)
    }

    fn try_module(&self, id: ModuleId) -> crate::decode::Result<Rc<Module>> {
        if let Some(module) = &self.modules.all.borrow()[id.0 as usize] {
            return Ok(module.clone());
        }
        let module = Rc::new(self.read_module(RecordId(id.0))?);
        Ok(self.modules.all.borrow_mut()[id.0 as usize].insert(module).clone())
    }

    fn module(&self, id: ModuleId) -> Result<Rc<Module>> {
        self.try_module(id).map_err(|error| self.unreadable(error))
    }

    fn module_id_of(&self, method: MethodId) -> ModuleId {
        ModuleId(self.file.method(method).record.0)
    }

    /// A module from outside the file, which nobody need have supplied.
    fn foreign_module(&self, name: String) -> ModuleId {
        *self.modules.foreign.borrow_mut().entry(name).or_insert_with_key(|name| {
            let mut all = self.modules.all.borrow_mut();
            let id = ModuleId(all.len() as u32);
            all.push(Some(Rc::new(self.blank_module(id, name.clone(), None))));
            id
        })
    }

    /// Supplies a system module such as `@ohos.hilog`. The object's properties are its exports, and it is its own
    /// default export unless it has one.
    pub fn provide_module(&self, name: &str, exports: Object) {
        let module = self.try_module(self.foreign_module(specifier::system_name(name)));
        self.set_cell_value(
            module.expect("a foreign module has nothing to read").value,
            self.raw(exports.into()),
        );
    }

    fn record_kind(&self, module: &Module) -> Option<RecordKind> {
        module.record.map(|record| self.file.record(record).kind)
    }

    pub(crate) fn sendable_environment(&self, method: MethodId) -> Value {
        let module = self.try_module(self.module_id_of(method));
        module.map_or(Value::HOLE, |module| self.handle(self.cell_value(module.sendable_environment)))
    }

    pub(crate) fn push_sendable_environment(&self, method: MethodId, variables: u32) -> Result<()> {
        let environment = self.new_environment(self.sendable_environment(method), variables);
        self.set_cell_value(
            self.module(self.module_id_of(method))?.sendable_environment,
            self.raw(environment.into()),
        );
        Ok(())
    }
}
