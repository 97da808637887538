//! From Ark bytecode to graphs, in two tiers; `docs/ark-internals.md` tells how they work together.
//!
//! Each method has three functions: one that is called, one that goes on after a suspension, and one that goes on
//! anywhere, after a deoptimization. The stubs follow them.

mod body;
mod emit;
mod glue;
mod heap_view;
mod hot;
mod interpret;
mod operands;
mod quick;
mod resume;
mod routines;
mod slow_path;
mod stubs;

pub(crate) use interpret::{Interpreted, stand_in};
pub use resume::resume;
pub(crate) use {body::Body, hot::Form, resume::Exit};

use crate::Machine;
use crate::decode::{File, Instruction, MethodId, Opcode};
use crate::layout::Tagged;

use emit::{Emitter, Template};
use routines::Routine;
use seaglass_heap::Ref;
use seaglass_ir::{Builder, FunctionId};
use seaglass_runtime::{Effort, Error, Request};

use std::rc::Rc;
use stubs::{Shortcut, Stub, TypeName};

/// Where a translation of a method starts.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Start {
    Call,
    Suspension,
    Anywhere,
    Loop(u32),
}

/// How many stubs and forms of routines there are.
pub(crate) const OWN_FUNCTIONS: usize = Stub::COUNT as usize + FORMS.len() * Routine::ALL.len();

const FORMS: [Start; 3] = [Start::Call, Start::Suspension, Start::Anywhere];

#[derive(Clone, Copy)]
struct Numbering {
    /// Those of the file, and then the routines.
    methods: u32,
}

impl Numbering {
    fn of(file: &File) -> Self {
        Self { methods: method_count(file) as u32 }
    }

    fn routine(self, routine: Routine) -> MethodId {
        MethodId(self.methods - Routine::ALL.len() as u32 + routine as u32)
    }

    fn form(self, method: MethodId, start: Start) -> FunctionId {
        let form = FORMS.iter().position(|&form| form == start).expect("a loop has no function of its own");
        FunctionId(form as u32 * self.methods + method.0)
    }

    fn stub(self, stub: Stub) -> FunctionId {
        FunctionId(FORMS.len() as u32 * self.methods + stub.number())
    }

    fn meaning(self, FunctionId(number): FunctionId) -> Result<(MethodId, Start), Stub> {
        match number.checked_sub(FORMS.len() as u32 * self.methods) {
            Some(stub) => Err(Stub::numbered(stub)),
            None => Ok((MethodId(number % self.methods), FORMS[(number / self.methods) as usize])),
        }
    }
}

/// With the routines.
pub(crate) fn method_count(file: &File) -> usize {
    file.methods().len() + Routine::ALL.len()
}

/// All forms of all methods, and the stubs.
pub(crate) fn function_count(file: &File) -> u32 {
    FORMS.len() as u32 * Numbering::of(file).methods + Stub::COUNT
}

pub(crate) fn function_name(file: &File, function: FunctionId) -> String {
    match Numbering::of(file).meaning(function) {
        Ok((method, Start::Call)) => name_of(file, method),
        Ok((method, Start::Suspension)) => format!("{} [resumed]", name_of(file, method)),
        Ok((method, _)) => format!("{} [deoptimized]", name_of(file, method)),
        Err(Stub::For(opcode)) => format!("[stub {opcode:?}]"),
        Err(stub) => format!("[stub {stub:?}]"),
    }
}

/// The method of the file that a function is a form of, if any.
pub fn method_of(file: &File, function: FunctionId) -> Option<u32> {
    let (method, _) = Numbering::of(file).meaning(function).ok()?;
    Routine::of(file, method).is_none().then_some(method.0)
}

/// The code through which generated code calls a function of the library, if that has a shortcut.
pub(crate) fn shortcut(file: &File, owner: &str, name: &str) -> Option<FunctionId> {
    Shortcut::of(owner, name).map(|shortcut| Numbering::of(file).stub(Stub::Shortcut(shortcut)))
}

pub(crate) fn name_of(file: &File, method: MethodId) -> String {
    Routine::of(file, method)
        .map_or_else(|| file.mangled_name(method).to_string(), |routine| format!("[{routine:?}]"))
}

/// The constants of one machine that its code holds.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    numbering: Numbering,
    list_descriptor: u32,
    first_object_descriptor: u32,
    function_descriptor: u32,
    rope_descriptor: u32,
    string_class: Ref,
    empty_elements: Ref,
    array: Template,
    arguments_class: Ref,
    number_class: Ref,
    iterator_result: Template,
    /// `value` and `done`.
    result_keys: [Ref; 2],
    /// The root of `Array`.
    array_constructor: Ref,
    /// The address of the record of all functions of the host, and of the first method's slot for resumption.
    native_record: u64,
    resumptions: u64,
    type_names: [(TypeName, Ref); 8],
    /// These are addresses in [`crate::feedback::State`].
    loads: u64,
    stores: u64,
    instance_tests: u64,
    probed_environment: u64,
    checkpoints: u64,
}

/// What an instruction that only loads a constant loads.
fn constant(vm: &mut Machine, method: MethodId, instruction: &Instruction) -> Tagged {
    match instruction.opcode {
        Opcode::LoadNan => Tagged::double(f64::NAN),
        Opcode::LoadInfinity => Tagged::double(f64::INFINITY),
        Opcode::LoadUndefined => Tagged::UNDEFINED,
        Opcode::LoadNull => Tagged::NULL,
        Opcode::LoadTrue => Tagged::TRUE,
        Opcode::LoadFalse => Tagged::FALSE,
        Opcode::LoadHole => Tagged::HOLE,
        Opcode::LoadInteger => Tagged::int(instruction.immediates[0] as i32),
        Opcode::LoadDouble => Tagged::number(instruction.double()),
        Opcode::LoadString => vm.constant(method, instruction.ids[0]).expect("the code has been checked"),
        other => unreachable!("{other:?} loads no constant"),
    }
}

/// Checks a method when it is first needed.
fn body_of(vm: &mut Machine, method: MethodId) -> crate::decode::Result<Rc<Body>> {
    match vm.feedback.body(method) {
        Some(body) => Ok(body),
        None => Body::new(&vm.file, method).map(|body| vm.feedback.add_body(body)),
    }
}

/// Translates a function for a machine, which is at no safe point meanwhile.
pub(crate) fn translate(vm: &mut Machine, request: &mut Request, builder: &mut Builder) -> Result<(), Error> {
    let (id, e) = (request.function, &Emitter::new(builder, heap_view::facts(vm)));
    let (method, form) = match e.facts.numbering.meaning(id) {
        Ok(form) => form,
        Err(stub) => {
            stubs::translate(e, id, stub, request.probes.as_deref_mut());
            return Ok(());
        }
    };
    let body = body_of(vm, method).map_err(|error| Error::Unsupported(error.to_string()))?;
    body.has_code.set(true);
    let start = request.entry_loop.map_or(form, Start::Loop);
    let job = hot::Job { id, start, generation: request.generation, feedback: request.feedback };
    if request.effort != Effort::Hot || !hot::translate(e, vm, job, &body) {
        let instructions = body.take_instructions();
        quick::translate(e, vm, (id, start), (&body, &instructions), request.probes.as_deref_mut());
    }
    Ok(())
}

/// The same for the machine whose code has asked for it.
pub(crate) fn translate_on_demand(request: &mut Request, builder: &mut Builder) -> Result<(), Error> {
    let mut result =
        Err(Error::Unsupported("Ark bytecode is compiled only for a machine that is running it".into()));
    if let Some(context) = request.context {
        glue::aside(context, |vm| {
            result = translate(vm, request, builder);
            0
        });
    }
    result
}
