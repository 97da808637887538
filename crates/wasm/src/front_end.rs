//! A valid module, as the runtime sees it.

use crate::builtin::Builtin;
use crate::context::ContextLayout;
use crate::decode::Module;
use crate::gc;
use crate::translate::{self, Settings, Summary};
use seaglass_ir::{Builder, FunctionId};
use seaglass_runtime::{Error, FrontEnd, HeapDescription, Request};
use std::ops::Range;

pub struct Source {
    pub(crate) module: Module,
    pub(crate) layout: ContextLayout,
    summary: Summary,
    pub(crate) settings: Settings,
}

impl Source {
    pub(crate) fn new(module: Module, settings: Settings) -> Self {
        Self { layout: ContextLayout::new(&module), module, summary: Summary::default(), settings }
    }

    pub fn module(&self) -> &Module {
        &self.module
    }
}

impl FrontEnd for Source {
    fn functions(&self) -> Range<u32> {
        self.module.defined_functions()
    }

    fn size(&self, function: FunctionId) -> usize {
        self.module.body_range(function.0).len()
    }

    fn has_record(&self, function: FunctionId) -> bool {
        self.module.functions[function.0 as usize].record.is_some()
    }

    fn heap(&self) -> Option<HeapDescription> {
        let [allocate, allocate_array] =
            [Builtin::Allocate, Builtin::AllocateArray].map(|it| self.layout.builtin(it));
        self.module.base_is_heap.then(|| seaglass_runtime::describe_heap(allocate, allocate_array))
    }

    fn parent_class(&self, class: u32) -> Option<u32> {
        gc::parent_class(&self.module, class)
    }

    fn name(&self, function: FunctionId) -> String {
        self.module.function_label(function.0)
    }

    fn translate(&self, request: &mut Request, builder: &mut Builder) -> Result<(), Error> {
        translate::function(&self.module, &self.layout, &self.summary, self.settings, request, builder)
    }
}
