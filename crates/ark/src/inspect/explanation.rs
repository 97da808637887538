//! Compiles one function for `explain`. Translation reads a machine's heap and feedback, so it needs one at rest.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use seaglass_explain::Explanation;
use seaglass_ir::{Builder, FunctionId};
use seaglass_runtime::{Error, FrontEnd, HeapDescription, Options, Request};

use super::Functions;
use crate::Machine;
use crate::front_end::Translator;

struct Idle<'a> {
    translator: Translator,
    machine: Mutex<&'a mut Machine>,
}

/// Hot code guesses from what the machine has seen so far.
pub fn explain(machine: &mut Machine, options: &Options, function: FunctionId) -> Result<Explanation, Error> {
    let file = machine.file().clone();
    let front_end = Idle { translator: Translator::new(file.clone()), machine: Mutex::new(machine) };
    Explanation::compile(&front_end, &Functions(&file), function, None, options)
}

impl FrontEnd for Idle<'_> {
    fn functions(&self) -> Range<u32> {
        self.translator.functions()
    }

    fn size(&self, function: FunctionId) -> usize {
        self.translator.size(function)
    }

    fn speculates(&self) -> bool {
        self.translator.speculates()
    }

    fn has_record(&self, function: FunctionId) -> bool {
        self.translator.has_record(function)
    }

    fn heap(&self) -> Option<HeapDescription> {
        self.translator.heap()
    }

    fn name(&self, function: FunctionId) -> String {
        self.translator.name(function)
    }

    fn translate(&self, request: &mut Request, builder: &mut Builder) -> Result<(), Error> {
        let mut machine = self.machine.lock().unwrap_or_else(PoisonError::into_inner);
        crate::translate::translate(&mut machine, request, builder)
    }
}
