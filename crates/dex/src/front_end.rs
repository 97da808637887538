//! The linker, as the runtime sees it.

use crate::builtin::Builtin;
use crate::decode::File;
use crate::decode::instruction::{Instruction, Operation};
use crate::link::{Implementation, Linker};
use crate::{context, layout};
use seaglass_ir::{Builder, FunctionId};
use seaglass_runtime::{Error, FrontEnd, HeapDescription, Request, Throwers};
use std::ops::Range;

/// What a function with no bytecode counts as. It makes one call.
const BODILESS_SIZE: usize = 12;

/// No method with more bytes is inlined, however much of it throws.
const LARGE_SIZE: usize = 2000;
/// Code that only builds an exception counts this much less.
const THROWING_DISCOUNT: usize = 4;

/// The bytes of a method's code. Many small methods are mostly the message of an exception, which should not
/// keep them from being inlined.
fn running_size(file: &File, offset: u32) -> usize {
    let size = 2 * file.code_length(offset) as usize;
    let Some(Ok(code)) = (size < LARGE_SIZE).then(|| file.code(offset)) else { return size };
    let (mut straight, mut throwing) = (0, 0);
    for Instruction { operation, length, .. } in file.instructions(&code).flatten() {
        straight += 2 * length as usize;
        match operation {
            Operation::Throw { .. } => throwing += std::mem::take(&mut straight),
            Operation::If { .. } | Operation::Switch { .. } => straight = 0,
            _ if !operation.goes_on() => straight = 0,
            _ => {}
        }
    }
    if throwing == size { size } else { size - throwing + throwing.div_ceil(THROWING_DISCOUNT) }
}

impl FrontEnd for Linker {
    fn functions(&self) -> Range<u32> {
        0..self.function_count()
    }

    fn size(&self, function: FunctionId) -> usize {
        match self.method(function).map(|method| (method.class, method.implementation)) {
            Some((class, Implementation::Code(offset))) => {
                running_size(self.file(self.numbered(class).file), offset)
            }
            _ => BODILESS_SIZE,
        }
    }

    fn total_size(&self) -> usize {
        (0..self.file_count()).map(|file| self.file(file).bytes().len()).sum()
    }

    fn is_lazy(&self) -> bool {
        true
    }

    fn has_record(&self, _: FunctionId) -> bool {
        false
    }

    fn heap(&self) -> Option<HeapDescription> {
        let [allocate, allocate_array] = [Builtin::Allocate, Builtin::AllocateArray].map(context::builtin);
        Some(HeapDescription {
            array_elements: layout::ARRAY_ELEMENTS,
            shared_buffer: Some(context::BUFFER),
            throwers: Some(Throwers {
                out_of_bounds: context::builtin(Builtin::ThrowOutOfBounds),
                failed_cast: context::builtin(Builtin::CheckCast),
            }),
            ..seaglass_runtime::describe_heap(allocate as u32, allocate_array as u32)
        })
    }

    fn parent_class(&self, class: u32) -> Option<u32> {
        self.numbered(class).parent.as_ref().map(|parent| parent.number)
    }

    fn name(&self, function: FunctionId) -> String {
        match self.method_id(function) {
            Some((file, id)) => self.file(file).method_text(id),
            None => self.method(function).map_or_else(String::new, |method| {
                let start = method.resumes_at.map(|pc| format!(" [from {pc:#x}]"));
                self.method_text(method) + &start.unwrap_or_default()
            }),
        }
    }

    fn translate(&self, request: &mut Request, builder: &mut Builder) -> Result<(), Error> {
        crate::translate::translate(self, request, builder)
    }
}
