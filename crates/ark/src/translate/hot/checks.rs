//! Checks, and where they go when they fail: to a checkpoint, or to the instruction's general path.

use super::typed::{Form, Typed};
use super::{Hot, MAX_REGISTERS};
use crate::decode::MethodId;
use crate::feedback::Site;
use crate::translate::emit::{Call, alias};
use crate::translate::heap_view;
use crate::translate::resume::{Blame, Continuation, Exit, SavedFrame, Source};
use seaglass_heap::Ref;
use seaglass_ir::{Odds, Op, Type, Value};
use std::cell::RefCell;
use std::rc::Rc;

/// With deoptimization forced, every checkpoint that is this many after the last one fails.
const FORCED_PERIOD: u32 = 7;

/// The live registers of one frame, before an instruction or while it waits for a call that was inlined.
pub(super) struct Snapshot {
    pub method: MethodId,
    pub offset: u32,
    pub continuation: Continuation,
    pub registers: Vec<(u32, Typed)>,
}

pub(super) struct Checkpoint {
    /// The outermost first.
    frames: Vec<Rc<Snapshot>>,
    /// The values of the graph from this number on are newer.
    first_newer: usize,
    exits: RefCell<Vec<Way>>,
}

/// For one blame, the record to leave by and its arguments.
type Way = (Blame, Value, Rc<[Value]>);

impl Checkpoint {
    pub fn depth(&self) -> usize {
        self.frames.len()
    }
}

impl Hot<'_, '_> {
    /// Makes sure that there is a checkpoint. It is called before an instruction has done anything.
    pub(super) fn checkpoint(&mut self) {
        if self.state.checkpoint.is_some() {
            return;
        }
        let (frame, waiting) = self.frames.split_last().expect("a method is being translated");
        let registers = frame.live(0).iter().map(|register| (register, self.get(register))).collect();
        let (method, offset) = (frame.body.method, frame.offset);
        let innermost = Rc::new(Snapshot { method, offset, continuation: Continuation::Start, registers });
        let outer = waiting.iter().filter_map(|frame| Some(frame.waiting.as_ref()?.snapshot.clone()));
        let (frames, first_newer) = (outer.chain([innermost]).collect(), self.e.b().graph().value_count());
        self.state.checkpoint = Some(Rc::new(Checkpoint { frames, first_newer, exits: RefCell::default() }));
        if self.vm.feedback.forces_deoptimization {
            let (e, counter) = (self.e, self.e.i64(self.e.facts.checkpoints));
            let count = e.with(Op::Add, e.load(Type::I32, alias::VOLATILE, counter, 0), 1u32);
            let is_due = e.is(count, FORCED_PERIOD);
            e.store(alias::VOLATILE, counter, 0, e.select(is_due, e.i32(0), count));
            self.deoptimize_if(is_due, Blame::Forced);
        }
    }

    /// Says that the program has changed something, so what came before cannot be done again.
    pub(super) fn effect(&mut self) {
        self.state.checkpoint = None;
    }

    /// As [`Self::effect`], unless the cell was made since the checkpoint: then nothing that is older can see it.
    pub(super) fn effect_on(&mut self, cell: Value) {
        let b = self.e.b();
        let cell = b.graph().unchecked(cell);
        let is_allocation = matches!(b.graph().op(cell), Op::Allocate(_) | Op::AllocateArray(_));
        self.state.checkpoint.take_if(|checkpoint| !is_allocation || cell.index() < checkpoint.first_newer);
    }

    pub(super) fn require(&mut self, condition: Value) {
        let fails = self.e.not(condition);
        if self.fallback.is_none() {
            return self.deoptimize_if(fails, self.blame);
        }
        let edge = self.fork(fails, Odds::UNLIKELY);
        self.fallback.as_mut().expect("it was present").extend(edge);
    }

    /// A check that always fails.
    pub(super) fn give_up(&mut self) {
        self.require(self.e.i32(0));
    }

    pub(super) fn require_validity(&mut self, validity: Option<Ref>) {
        if let Some(validity) = validity {
            let holds = self.e.holds(self.e.i32(self.pinned(validity).0));
            self.assume(holds);
        }
    }

    /// Checks what stays false once it is. New code is then better than a general path that is always taken.
    pub(super) fn assume(&mut self, holds: Value) {
        if self.is_cautious() {
            self.require(holds)
        } else {
            self.deoptimize_if(self.e.not(holds), Blame::Nothing)
        }
    }

    fn deoptimize_if(&mut self, condition: Value, blame: Blame) {
        if !self.e.is_reachable() || self.e.b().known(condition) == Some(false) {
            return;
        }
        let checkpoint =
            self.state.checkpoint.clone().expect("an instruction checks before it has an effect");
        let made = checkpoint.exits.borrow().iter().find(|exit| exit.0 == blame).cloned();
        let (_, record, values) = made.unwrap_or_else(|| {
            let (record, values) = self.new_exit(&checkpoint, blame);
            checkpoint.exits.borrow_mut().push((blame, record, values.clone()));
            (blame, record, values)
        });
        self.e.b().deoptimize_if(condition, record, &values);
    }

    fn new_exit(&mut self, checkpoint: &Checkpoint, blame: Blame) -> (Value, Rc<[Value]>) {
        let mut passed: Vec<(Form, Value)> = Vec::new();
        let mut source = |value: Typed| match value {
            Typed::Constant(constant) => constant
                .as_cell()
                .map_or(Source::Constant(constant), |cell| Source::Root(heap_view::root(self.vm, cell))),
            Typed::Computed(form, value) => {
                let earlier = passed.iter().position(|&other| other == (form, value));
                Source::Passed(earlier.unwrap_or_else(|| {
                    passed.push((form, value));
                    passed.len() - 1
                }) as u32)
            }
        };
        let frames = checkpoint.frames.iter().map(|frame| SavedFrame {
            method: frame.method,
            offset: frame.offset,
            continuation: frame.continuation,
            registers: frame.registers.iter().map(|&(register, value)| (register, source(value))).collect(),
        });
        let frames = frames.collect();
        self.has_failed |= passed.len() > MAX_REGISTERS;
        let forms = passed.iter().map(|&(form, _)| form).collect();
        let exit = Rc::new(Exit::new((self.job.id, self.job.generation), blame, forms, frames));
        let record = self.e.i64(Rc::as_ptr(&exit).expose_provenance() as u64);
        self.exits.push(exit);
        (record, passed.into_iter().map(|(_, value)| value).collect())
    }

    /// Emits `fast`, and `general` for what that declines, and if `keeps_general` also for its checks that fail.
    pub(super) fn attempt(
        &mut self,
        keeps_general: bool,
        fast: impl FnOnce(&mut Self) -> Option<Typed>,
        general: impl FnOnce(&mut Self) -> Typed,
    ) -> Typed {
        let fallback = (keeps_general || self.is_cautious()).then(Vec::new);
        let outer = std::mem::replace(&mut self.fallback, fallback);
        let result = fast(self);
        let mut failures = std::mem::replace(&mut self.fallback, outer).unwrap_or_default();
        let mut ends = Vec::new();
        match result {
            Some(result) if failures.is_empty() => return result,
            Some(result) => ends.extend(self.edge(result)),
            None => failures.extend(self.edge(Typed::UNDEFINED)),
        }
        self.merge(failures);
        if self.e.is_reachable() {
            let result = general(self);
            ends.extend(self.edge(result));
        }
        self.merge(ends)
    }

    /// Emits checks whose failure no stub would notice, so that deoptimization tells the site instead.
    pub(super) fn blaming<T>(&mut self, blame: Blame, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.blame, blame);
        let result = emit(self);
        self.blame = outer;
        result
    }

    /// Makes a call that may do anything, and throw.
    pub(super) fn perform(&mut self, call: Call) -> Typed {
        let e = self.e;
        self.effect();
        let Some(depth) = self.frames.iter().rposition(|frame| frame.landing().is_some()) else {
            return Typed::Computed(Form::Any, e.call(call, Type::Tagged));
        };
        let (returned, threw) = e.b().invoke(call.callee, &call.operands, &[Type::Tagged]);
        e.bind(threw);
        self.throw_to(depth);
        Typed::Computed(Form::Any, e.bind(returned)[0])
    }

    /// Carries out the current instruction as quick code does.
    pub(super) fn general(&mut self, site: &Site) -> Typed {
        let registers = self.frame().body.operands_at(site);
        let operands = registers.map(|register| self.boxed(self.get(register))).collect();
        let result = self.perform(self.e.general(site, operands));
        match result {
            Typed::Computed(_, tagged)
                if crate::translate::operands::gives_boolean(site.instruction.opcode) =>
            {
                Typed::boolean(self.e.is_exactly(tagged, crate::layout::Tagged::TRUE))
            }
            _ => result,
        }
    }
}
