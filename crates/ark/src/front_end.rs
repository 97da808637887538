//! An Ark file as the runtime sees it: its functions, and how to translate each.

use crate::decode::{File, MethodId};
use crate::machine::Context;
use crate::translate;
use seaglass_ir::{Builder, FunctionId};
use seaglass_runtime::{Error, FrontEnd, HeapDescription, Request};
use std::ops::Range;
use std::sync::Arc;

/// What a stub or a routine counts as, in bytes of bytecode.
const STUB_SIZE: usize = 200;

pub struct Translator {
    file: Arc<File>,
}

impl Translator {
    pub fn new(file: Arc<File>) -> Self {
        Self { file }
    }
}

impl FrontEnd for Translator {
    fn functions(&self) -> Range<u32> {
        0..translate::function_count(&self.file)
    }

    fn size(&self, function: FunctionId) -> usize {
        translate::method_of(&self.file, function)
            .map_or(STUB_SIZE, |method| self.file.code_length(MethodId(method)) as usize)
    }

    fn total_size(&self) -> usize {
        2 * self.file.bytes().len() + STUB_SIZE * translate::OWN_FUNCTIONS
    }

    fn is_lazy(&self) -> bool {
        true
    }

    fn speculates(&self) -> bool {
        true
    }

    fn stand_in(&self, function: FunctionId, context: &seaglass_runtime::Context) -> Option<FunctionId> {
        translate::stand_in(function, context)
    }

    fn has_record(&self, _: FunctionId) -> bool {
        false
    }

    fn heap(&self) -> Option<HeapDescription> {
        Some(seaglass_runtime::describe_heap(Context::ALLOCATE, Context::ALLOCATE_ARRAY))
    }

    fn name(&self, function: FunctionId) -> String {
        translate::function_name(&self.file, function)
    }

    fn translate(&self, request: &mut Request, builder: &mut Builder) -> Result<(), Error> {
        translate::translate_on_demand(request, builder)
    }
}
