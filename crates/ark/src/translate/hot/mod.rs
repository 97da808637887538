//! The hot tier: an abstract interpreter that bets on what the sites have seen.
//!
//! It runs the instructions on [`Typed`] values, which are constants or unboxed where they can be, and inlines calls
//! by running the callee in a frame of its own. A check that fails leaves by the latest *checkpoint*: the registers
//! as they were before the first instruction since the last effect. Quick code then does those instructions again,
//! and so learns what was new. The builder drops the checks that earlier ones have settled.
//!
//! ```text
//! ldobjbyname "x"          deoptimize_if class(p) != Point
//! inc                 =>   x = load p.x;  deoptimize_if !is_int(x)
//! stobjbyname "x", p       deoptimize_if x + 1 overflows;  store p.x, box(x + 1)
//! ```
//!
//! The form of a register around a loop is a guess. If the loop's end shows it wrong, the translation starts again.

mod arithmetic;
mod calls;
mod checks;
mod construct;
mod control;
mod data_view;
mod elements;
mod inline;
mod instructions;
mod intrinsics;
mod literals;
mod math;
mod members;
mod operators;
mod properties;
mod strings;
mod typed;
mod variables;

pub use typed::Form;

use super::body::Body;
use super::emit::Emitter;
use super::operands::{self, Hidden};
use super::resume::{Blame, Exit};
use super::{Start, heap_view};
use crate::Machine;
use crate::layout::Tagged;
use checks::Checkpoint;
use control::{Edge, Frame, LoopRegister};
use rustc_hash::FxHashMap;
use seaglass_bytecode::flow::BlockId;
use seaglass_heap::Ref;
use seaglass_ir::{FunctionId, Odds, Trap, Type, Value};
use seaglass_runtime::Feedback;
use std::rc::Rc;
use typed::Typed;

/// A method with more registers stays quick code, as does one with more values in a checkpoint.
pub const MAX_REGISTERS: usize = 900;
/// A variable that is more environments away is found by a loop.
pub const MAX_LEVELS: u32 = 16;
/// The most instructions of one translation, with all that it inlines or copies.
const MAX_INSTRUCTIONS: u32 = 60_000;
/// After this many translations, no register is unboxed around a loop.
const MAX_PASSES: u32 = 8;

/// From these generations on, code that has never run is compiled all the same, and then no check deoptimizes. Code
/// that starts at a loop keeps to what has run for longer, as each later loop of a script needs a generation.
const COMPLETE_FROM: u32 = 8;
const CAUTIOUS_FROM: u32 = seaglass_runtime::GENERATIONS - 2;

/// From this one on, a check that fails tells its site, in case quick code cannot see why.
const SUSPICIOUS_FROM: u32 = 3;

/// What is being compiled.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub id: FunctionId,
    pub start: Start,
    pub generation: u32,
    pub feedback: Feedback<'a>,
}

/// What one translation tells the next.
#[derive(Default)]
struct Guesses {
    forms: FxHashMap<LoopRegister, Form>,
    keeps_boxes: bool,
    /// A double may come from a typed array, and so be any NaN.
    has_raw_doubles: bool,
    have_changed: bool,
}

#[derive(Clone)]
struct State {
    registers: Rc<Vec<Typed>>,
    /// The scope of the current environment, if it is known.
    scope: Option<u32>,
    checkpoint: Option<Rc<Checkpoint>>,
}

/// What is known of values of the graph beyond their form.
#[derive(Default)]
struct Notes {
    /// What a tagged value was made from.
    boxed: FxHashMap<Value, Typed>,
    /// For the class that was loaded from a cell: a class that it was compared with, and the comparison.
    classes: FxHashMap<Value, Vec<(Ref, Value)>>,
    /// The operand of a `typeof`.
    types: FxHashMap<Value, Value>,
    /// The constants that meet in a value, and the index of the one that it is.
    choices: FxHashMap<Value, (Vec<Tagged>, Value)>,
    /// The operation on whole numbers that a double is the result of.
    origins: FxHashMap<Value, (crate::decode::Opcode, Typed, Typed)>,
    /// The latest double that a tagged value was unboxed to.
    numbers: FxHashMap<Value, Value>,
    /// The one code unit of a string.
    units: FxHashMap<Value, Value>,
    /// The boxed parameters of loops that might be unboxed.
    candidates: FxHashMap<Value, LoopRegister>,
    /// The closures that are made here, with the scope of their environment.
    scopes: FxHashMap<Value, Option<u32>>,
    /// The one environment of a scope.
    environments: FxHashMap<u32, Ref>,
}

struct Hot<'a, 'b> {
    e: &'a Emitter<'b>,
    vm: &'a mut Machine,
    job: Job<'a>,
    guesses: &'a mut Guesses,
    /// The compiled method, and then those that are being inlined.
    frames: Vec<Frame>,
    state: State,
    notes: Notes,
    /// While this is present, a check that fails adds an edge here instead of deoptimizing.
    fallback: Option<Vec<Edge>>,
    blame: Blame,
    exits: Vec<Rc<Exit>>,
    instruction_count: u32,
    inlined_bytes: u32,
    has_failed: bool,
}

/// Says whether the method could be translated.
pub fn translate(e: &Emitter, vm: &mut Machine, job: Job, body: &Rc<Body>) -> bool {
    if body.register_count() as usize > MAX_REGISTERS {
        return false;
    }
    vm.feedback.roots.survey(&vm.space);
    let (mut guesses, environment) = (Guesses::default(), vm.feedback.probed_environment());
    for pass in 1.. {
        (guesses.have_changed, guesses.keeps_boxes) = (false, pass > MAX_PASSES);
        let mut hot = Hot {
            e,
            vm,
            job,
            guesses: &mut guesses,
            frames: Vec::new(),
            state: State { registers: Rc::default(), scope: None, checkpoint: None },
            notes: Notes::default(),
            fallback: None,
            blame: Blame::Nothing,
            exits: Vec::new(),
            instruction_count: 0,
            inlined_bytes: 0,
            has_failed: false,
        };
        let has_failed = hot.start(body, environment).is_none() || hot.has_failed;
        if let Some(trace) =
            hot.vm.feedback.trace.as_mut().filter(|_| has_failed || !hot.guesses.have_changed)
        {
            let (name, values) = (super::name_of(&hot.vm.file, body.method), e.b().graph().value_count());
            trace.event(format_args!(
                "{} {name} from {:x?}, generation {}: {} + {} bytes, {values} values, {pass} passes",
                if has_failed { "refuse" } else { "compile" },
                job.start,
                job.generation,
                body.size,
                hot.inlined_bytes
            ));
        }
        if has_failed {
            return false;
        } else if !hot.guesses.have_changed {
            hot.vm.feedback.exits.append(&mut hot.exits);
            break;
        }
    }
    true
}

impl Hot<'_, '_> {
    fn start(&mut self, body: &Rc<Body>, environment: Ref) -> Option<()> {
        let (e, Job { id, start, .. }) = (self.e, self.job);
        let analysis = body.analysis()?;
        let flow_from = |offset| Some(Rc::new(analysis.flow.entered_at(analysis.flow.block_at(offset)?)));
        let scope = self.survey_environment(environment);
        let (given, flow) = match start {
            Start::Call => (
                e.enter(id, body, heap_view::is_class_constructor(self.vm, body.method)),
                analysis.flow.clone(),
            ),
            Start::Loop(offset) => {
                let parameters = e.b().start(id, &vec![Type::Tagged; body.used.len()], &[Type::Tagged]);
                (body.used.iter().copied().zip(parameters).collect(), flow_from(offset)?)
            }
            Start::Anywhere => return None,
            Start::Suspension => {
                let (frame, offset) = e.enter_with_frame(id);
                e.check_stack();
                for site in body.sites.iter().filter(|site| operands::suspends(site.instruction.opcode)) {
                    let (point, flow) = (site.instruction.end(), &analysis.flow);
                    self.instruction_count += flow.blocks().len() as u32;
                    let Some(flow) = flow_from(point) else { continue };
                    let (here, elsewhere) = e.branch(e.is(offset, point), Odds::UNKNOWN);
                    e.bind(here);
                    let live = flow.live_in(BlockId::ENTRY).iter();
                    let given = live.map(|register| (register, e.saved_register(frame, register))).collect();
                    let scope = self.vm.feedback.scopes.noted_at(site);
                    self.run_method(body, flow, given, scope)?;
                    e.bind(elsewhere);
                }
                e.b().trap(Trap::Unreachable);
                return Some(());
            }
        };
        self.run_method(body, flow, given, scope)
    }

    fn run_method(
        &mut self,
        body: &Rc<Body>,
        flow: Rc<seaglass_bytecode::flow::Flow>,
        given: Vec<(u32, Value)>,
        scope: Option<u32>,
    ) -> Option<()> {
        let mut registers = vec![Typed::UNDEFINED; body.register_count() as usize];
        given.into_iter().for_each(|(register, value)| registers[register as usize] = self.typed(value));
        self.state = State { registers: Rc::new(registers), scope, checkpoint: None };
        self.frames = vec![Frame::new(body.clone(), flow)?];
        self.walk();
        (!self.has_failed).then_some(())
    }

    fn frame(&self) -> &Frame {
        self.frames.last().expect("a method is being translated")
    }

    fn frame_mut(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("a method is being translated")
    }

    fn get(&self, register: u32) -> Typed {
        self.state.registers[register as usize]
    }

    fn set(&mut self, register: u32, value: Typed) {
        Rc::make_mut(&mut self.state.registers)[register as usize] = value;
    }

    fn hidden(&self, hidden: Hidden) -> Typed {
        self.get(self.frame().body.hidden(hidden))
    }

    fn set_hidden(&mut self, hidden: Hidden, value: Typed) {
        self.set(self.frame().body.hidden(hidden), value);
    }

    fn is_cautious(&self) -> bool {
        self.job.generation >= CAUTIOUS_FROM
    }

    fn omits_unused_code(&self) -> bool {
        let is_loop = matches!(self.job.start, Start::Loop(_));
        self.job.generation < if is_loop { CAUTIOUS_FROM - COMPLETE_FROM } else { COMPLETE_FROM }
    }
}
