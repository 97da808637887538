//! Going on in the middle of a method: after a suspension, or after hot code has failed a check.
//!
//! Either way the registers are in a *frame*: a list with the method, the offset to go on at, and each register.

use super::hot::Form;
use super::operands::Hidden;
use super::{Numbering, Start, glue};
use crate::decode::{MethodId, Opcode};
use crate::feedback::{Scopes, Site, seen};
use crate::layout::{Tagged, cell};
use crate::prelude::*;
use seaglass_heap::Ref;
use seaglass_ir::FunctionId;
use seaglass_runtime::{Context, Record, Thread};

/// The indices in a frame.
pub const METHOD: u32 = 0;
pub const OFFSET: u32 = 1;
pub const REGISTERS: u32 = 2;

/// How a frame of a checkpoint goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Continuation {
    /// It does its instruction again.
    Start,
    /// The others wait for a call: for its result, for nothing, or for an object, with `this` in the accumulator.
    Result,
    Nothing,
    Construction,
    /// For a result that must be an object.
    Iterator,
}

/// Who must hear of a failed check, because quick code would not notice the cause.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Blame {
    Nothing,
    /// The site at this address.
    Site(u64),
    /// The same, but only if it fails again, as quick code usually does notice.
    Suspect(u64),
    /// The registers that the loop at the checkpoint unboxes.
    LoopEntry,
    /// No check has failed, so the code stays.
    Forced,
}

#[derive(Clone, Copy)]
pub enum Source {
    Constant(Tagged),
    Root(Ref),
    Passed(u32),
}

pub struct SavedFrame {
    pub method: MethodId,
    pub offset: u32,
    pub continuation: Continuation,
    pub registers: Box<[(u32, Source)]>,
}

/// The record that hot code tail-calls to deoptimize, with what its arguments mean.
#[repr(C)]
pub struct Exit {
    record: Record,
    function: FunctionId,
    generation: u32,
    blame: Blame,
    forms: Box<[Form]>,
    /// The outermost first.
    frames: Box<[SavedFrame]>,
}

impl Exit {
    pub fn new(
        (function, generation): (FunctionId, u32),
        blame: Blame,
        forms: Box<[Form]>,
        frames: Box<[SavedFrame]>,
    ) -> Self {
        Self { record: Record::host(deoptimize), function, generation, blame, forms, frames }
    }

    fn read(&self, thread: &Thread) -> Vec<Tagged> {
        let mut values = thread.values();
        let passed = self.forms.iter().map(|form| match form {
            Form::Int => Tagged::int(values.take_integer() as i32),
            Form::Wide(_) => Tagged::number(values.take_integer() as i64 as f64),
            Form::Double => Tagged::double(f64::from_bits(values.take_vector() as u64)),
            Form::Boolean => Tagged::boolean(values.take_integer() as u32 != 0),
            Form::Cell => Tagged::cell(Ref(values.take_integer() as u32)),
            Form::Any => Tagged(values.take_integer()),
        });
        passed.collect()
    }

    fn tell(&self, vm: &mut Machine, passed: &[Tagged]) {
        if let Some(trace) = &mut vm.feedback.trace {
            let place = |frame: &SavedFrame| {
                format!("{} at {:#x}", super::name_of(&vm.file, frame.method), frame.offset)
            };
            let places: Vec<String> = self.frames.iter().map(place).collect();
            trace.event(format_args!(
                "leave {}, generation {}: {:x?}",
                places.join(" > "),
                self.generation,
                self.blame
            ));
        }
        match (self.blame, self.frames.last()) {
            (Blame::Forced, _) => return,
            (Blame::Site(address) | Blame::Suspect(address), _) => {
                // SAFETY: sites last as long as the machine.
                let site = unsafe { &*std::ptr::with_exposed_provenance::<Site>(address as usize) };
                if self.blame == Blame::Site(address) {
                    site.note(seen::GENERAL)
                } else {
                    site.note_unusual()
                }
            }
            (Blame::LoopEntry, Some(frame)) => {
                for &(register, source) in &frame.registers {
                    let form = Form::of(source.value(vm, passed));
                    let known =
                        vm.feedback.loop_forms.entry((frame.method, frame.offset, register)).or_insert(form);
                    *known = known.join(form);
                }
            }
            _ => {}
        }
        vm.program.invalidate(self.function, self.generation);
    }
}

impl Source {
    fn value(self, vm: &Machine, passed: &[Tagged]) -> Tagged {
        match self {
            Self::Constant(value) => value,
            Self::Root(root) => vm.space.tagged(root, cell::VALUE),
            Self::Passed(index) => passed[index as usize],
        }
    }
}

impl SavedFrame {
    fn restore(&self, vm: &Machine, passed: &[Tagged]) -> Value {
        let body = vm.feedback.body(self.method).expect("hot code was made from it");
        let frame = vm.space.allocate_list(REGISTERS + body.register_count());
        for &(register, source) in &self.registers {
            vm.space.set_element(frame, REGISTERS + register, source.value(vm, passed));
        }
        set_place(vm, frame, self.method, self.offset);
        vm.handle(Tagged::cell(frame))
    }

    /// Hands the outcome of the call that a frame waits for to that frame. An error is one that it does not catch.
    fn receive(&self, vm: &mut Machine, frame: Value, outcome: Result<Value>) -> Result<()> {
        let body = vm.feedback.body(self.method).expect("hot code was made from it");
        let accumulator = REGISTERS + body.hidden(Hidden::Accumulator);
        let old = vm.handle(vm.space.element(vm.raw(frame).reference(), accumulator));
        let outcome = outcome.and_then(|result| match self.continuation {
            Continuation::Nothing => Ok(old),
            Continuation::Iterator => vm.as_iterator(result).map(Value::from),
            Continuation::Construction => vm.finish_construct(result, old).map(Value::from),
            _ => Ok(result),
        });
        let (offset, value) = match (outcome, body.handler(self.offset)) {
            (Ok(result), _) => (body.site(self.offset).instruction.end(), result),
            (Err(thrown), Some(handler)) => (handler, vm.catch(thrown)?),
            (Err(thrown), None) => return Err(thrown),
        };
        let frame = vm.raw(frame).reference();
        vm.space.set_element(frame, accumulator, vm.raw(value));
        set_place(vm, frame, self.method, offset);
        Ok(())
    }
}

fn set_place(vm: &Machine, frame: Ref, method: MethodId, offset: u32) {
    vm.space.set_element(frame, METHOD, Tagged::int(method.0 as i32));
    vm.space.set_element(frame, OFFSET, Tagged::int(offset as i32));
}

fn call(vm: &mut Machine, frame: Value, form: Start) -> Result<Value> {
    let method = MethodId(vm.space.element(vm.raw(frame).reference(), METHOD).reference().0);
    vm.thread.values().put_integer(vm.raw(frame).0);
    // SAFETY: these forms of a method take a frame, which is in place.
    unsafe { vm.call_slot(vm.program.slot(Numbering::of(&vm.file).form(method, form))) }
}

/// Goes on with a generator or an async function.
pub fn resume(vm: &mut Machine, frame: Value) -> Result<Value> {
    call(vm, frame, Start::Suspension)
}

/// Goes on in compiled code with a call that has been interpreted.
pub(super) fn take_over(vm: &mut Machine, frame: Value, method: MethodId, offset: u32) -> Result<Value> {
    set_place(vm, vm.raw(frame).reference(), method, offset);
    run_to_end(vm, frame)
}

/// Runs a frame to its end. If it gets to hot code that fails again, it comes back with another frame.
fn run_to_end(vm: &mut Machine, frame: Value) -> Result<Value> {
    vm.going_on(|vm| {
        let latest = vm.variable(frame);
        while vm.read(latest).as_list().is_some() {
            vm.scope(|vm| {
                call(vm, vm.read(latest), Start::Anywhere).map(|result| vm.assign(latest, result))
            })?;
        }
        Ok(vm.read(latest))
    })
}

unsafe extern "C" fn deoptimize(thread: &Thread, record: *const Record) {
    // SAFETY: only an exit has this function in its record, which is its first field; and only guest code calls it.
    let (exit, context) = unsafe { (&*record.cast::<Exit>(), thread.caller().unwrap_unchecked().as_ref()) };
    let passed = exit.read(thread);
    let result = glue::enter(context, |vm| {
        exit.tell(vm, &passed);
        let frames: Vec<Value> = exit.frames.iter().map(|frame| frame.restore(vm, &passed)).collect();
        let is_nested = matches!(Numbering::of(&vm.file).meaning(exit.function), Ok((_, Start::Anywhere)));
        let mut outcome = None;
        for (depth, (saved, &frame)) in exit.frames.iter().zip(&frames).enumerate().rev() {
            let is_ready = outcome.take().map_or(Ok(()), |outcome| saved.receive(vm, frame, outcome));
            outcome = Some(
                is_ready
                    .and_then(|()| if is_nested && depth == 0 { Ok(frame) } else { run_to_end(vm, frame) }),
            );
        }
        outcome.expect("a checkpoint has a frame")
    });
    thread.values().put_integer(result);
}

pub extern "C" fn suspend(context: &Context, site: &Site, frame: Tagged) -> u64 {
    glue::enter(context, |vm| {
        let (instruction, list) = (&site.instruction, frame.reference());
        let body = vm.feedback.body(site.method).expect("a site is in a body");
        let register = |register| vm.space.element(list, REGISTERS + register);
        if !site.has_run() {
            site.note(seen::RAN);
            Scopes::note_at(
                site,
                Scopes::of(&vm.space, register(body.hidden(Hidden::Environment)).reference()),
            );
        }
        set_place(vm, list, site.method, instruction.end());
        let [coroutine, value, is_done, _] =
            instruction.registers.map(|number| vm.handle(register(number.into())));
        let (accumulator, frame) = (vm.handle(register(body.hidden(Hidden::Accumulator))), vm.handle(frame));
        match instruction.opcode {
            Opcode::Suspend => vm.suspend(coroutine, frame, accumulator),
            _ => vm.async_generator_yield(coroutine, frame, value, is_done),
        }
    })
}
