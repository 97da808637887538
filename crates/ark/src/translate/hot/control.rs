//! The walk over a method's blocks: edges, merges and loops.
//!
//! An edge is a block of the graph that is bound only when all its siblings are known, so that each can convert
//! its registers to the forms that they have in common.

use super::checks::Snapshot;
use super::typed::{Form, Typed, UNSIGNED_BITS};
use super::{Hot, MAX_INSTRUCTIONS, State};
use crate::decode::MethodId;
use crate::layout::Tagged;
use crate::translate::body::{Analysis, Body};
use crate::translate::operands::{self, Hidden};
use crate::translate::resume::Blame;
use rustc_hash::FxHashMap;
use seaglass_bytecode::flow::{BlockId, Cycle, Flow, Kind, RegisterTable, Registers};
use seaglass_ir::{Block, ClassSet, Odds, Position, Type, Value};
use std::rc::Rc;

/// The most functions that a merge remembers, for a call to choose among.
const MAX_CHOICES: usize = 6;

pub(super) struct Edge {
    block: Block,
    state: State,
    /// What the instruction or the call gives on this path.
    result: Typed,
}

/// A register at the header of a loop, named alike in every translation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LoopRegister {
    path: u64,
    method: MethodId,
    offset: u32,
    register: u32,
}

struct Loop {
    header: Block,
    parameters: Vec<(LoopRegister, Form)>,
}

/// A frame whose call is being inlined.
pub(super) struct Waiting {
    pub state: State,
    pub snapshot: Rc<Snapshot>,
}

pub(super) struct Frame {
    pub body: Rc<Body>,
    analysis: Rc<Analysis>,
    flow: Rc<Flow>,
    /// A hash of the calls that lead here.
    pub path: u64,
    /// As in [`Position::inlined`].
    pub inlined: u16,
    /// How often it runs for each call of the compiled function.
    pub frequency: f32,
    /// Those of a call that is inlined.
    pub arguments: Option<Rc<[Typed]>>,
    pub block: BlockId,
    pub offset: u32,
    /// The number of the instruction in its block, and what is live before each.
    row: usize,
    live: RegisterTable,
    pending: Vec<Vec<Edge>>,
    loops: FxHashMap<BlockId, Loop>,
    pub returns: Vec<Edge>,
    pub waiting: Option<Waiting>,
}

impl Frame {
    /// Gives nothing if a cycle has several entries.
    pub fn new(body: Rc<Body>, flow: Rc<Flow>) -> Option<Self> {
        flow.blocks().all(|block| flow[block].cycle != Cycle::Irreducible).then_some(())?;
        Some(Self {
            analysis: body.analysis()?,
            body,
            path: u64::from(flow[BlockId::ENTRY].offset),
            inlined: 0,
            frequency: 1.0,
            arguments: None,
            block: BlockId::ENTRY,
            offset: 0,
            row: 0,
            live: flow.live_within(BlockId::ENTRY),
            pending: flow.blocks().map(|_| Vec::new()).collect(),
            flow,
            loops: FxHashMap::default(),
            returns: Vec::new(),
            waiting: None,
        })
    }

    /// The registers that are live before the current instruction, or one further on in its block.
    pub fn live(&self, ahead: usize) -> Registers<'_> {
        self.live.row(self.row + ahead)
    }

    /// The instructions after the current one, in the order of the code.
    pub fn following(&self) -> &[crate::decode::Instruction] {
        &self.analysis.instructions[self.flow[self.block].instructions.start as usize + self.row + 1..]
    }

    pub fn landing(&self) -> Option<BlockId> {
        self.flow[self.block].landing.filter(|_| self.body.handler(self.offset).is_some())
    }

    /// The registers that may be read if the current instruction returns or throws.
    pub fn live_after(&self) -> impl Iterator<Item = u32> {
        let (returned, threw) = (self.live(1), self.landing().map(|landing| self.flow.live_in(landing)));
        let only_if_threw = threw.into_iter().flat_map(Registers::iter);
        returned.iter().chain(only_if_threw.filter(move |&register| !returned.contains(register)))
    }

    pub fn is_in_loop(&self) -> bool {
        self.flow.loop_of(self.block).is_some()
    }

    /// Whether a block is known never to have run.
    fn is_unused(&self, block: BlockId) -> bool {
        let numbers = self.flow[block].instructions.clone();
        let mut instructions = numbers.map(|number| &self.analysis.instructions[number as usize]);
        let first =
            instructions.find(|one| operands::has_site(one.opcode) && operands::leaves_trace(one.opcode));
        first.is_some_and(|instruction| !self.body.site(instruction.offset).has_run())
    }
}

impl Hot<'_, '_> {
    /// Translates the innermost frame from its entry.
    pub(super) fn walk(&mut self) {
        let (flow, analysis) = (self.frame().flow.clone(), self.frame().analysis.clone());
        for id in flow.blocks() {
            if id != BlockId::ENTRY {
                let edges = std::mem::take(&mut self.frame_mut().pending[id.index()]);
                self.merge_live(edges, Some(flow.live_in(id)));
            }
            if !self.e.is_reachable() {
                continue;
            }
            let (block, frame) = (&flow[id], self.frame_mut());
            (frame.block, frame.offset, frame.row, frame.live) = (id, block.offset, 0, flow.live_within(id));
            if block.cycle == Cycle::Loop {
                self.has_failed |= block.kind != Kind::Instructions;
                self.start_loop(&flow, id);
            }
            for (row, number) in block.instructions.clone().enumerate() {
                let (instruction, frame) = (&analysis.instructions[number as usize], self.frame_mut());
                (frame.row, frame.offset) = (row, instruction.offset);
                self.instruction_count += 1;
                self.has_failed |= self.instruction_count > MAX_INSTRUCTIONS;
                if self.has_failed {
                    self.e.b().trap(seaglass_ir::Trap::Unreachable);
                } else if self.e.is_reachable() {
                    self.set_position();
                    self.instruction(instruction);
                }
            }
            if let Some(&next) = flow.successors(id).last() {
                self.go_to(next);
            }
        }
    }

    pub(super) fn set_position(&self) {
        self.e.b().set_position(Position { offset: self.frame().offset, inlined: self.frame().inlined });
    }

    /// Ends the current block.
    pub(super) fn edge(&mut self, result: Typed) -> Option<Edge> {
        self.e.is_reachable().then(|| {
            let block = self.e.block(&[]);
            self.e.jump(block, &[]);
            Edge { block, state: self.state.clone(), result }
        })
    }

    /// Gives the edge on which a condition holds, and goes on where it does not.
    pub(super) fn fork(&mut self, condition: Value, odds: Odds) -> Option<Edge> {
        let (yes, no) = self.e.branch(condition, odds);
        self.e.bind(yes);
        let edge = self.edge(Typed::UNDEFINED);
        self.e.bind(no);
        edge
    }

    /// Emits `then` where a condition holds and adds its end to `ends`; goes on where it does not.
    pub(super) fn case(
        &mut self,
        condition: Value,
        ends: &mut Vec<Edge>,
        then: impl FnOnce(&mut Self) -> Typed,
    ) {
        let ((yes, no), state) = (self.e.branch(condition, Odds::UNKNOWN), self.state.clone());
        self.e.bind(yes);
        if self.e.is_reachable() {
            let result = then(self);
            ends.extend(self.edge(result));
        }
        self.state = state;
        self.e.bind(no);
    }

    /// Emits one of several cases, by the first condition that holds. That of the last is a check.
    pub(super) fn choose<T>(
        &mut self,
        cases: &[T],
        condition: impl Fn(&mut Self, &T) -> Value,
        then: impl Fn(&mut Self, &T) -> Typed,
    ) -> Option<Typed> {
        let ((last, others), mut ends) = (cases.split_last()?, Vec::new());
        for case in others {
            let condition = condition(self, case);
            self.case(condition, &mut ends, |hot| then(hot, case));
        }
        let condition = condition(self, last);
        self.require(condition);
        let result = if self.e.is_reachable() { then(self, last) } else { Typed::UNDEFINED };
        Some(self.finish(ends, result))
    }

    /// Merges the current path, which gives `result`, with others.
    pub(super) fn finish(&mut self, mut ends: Vec<Edge>, result: Typed) -> Typed {
        ends.extend(self.edge(result));
        self.merge(ends)
    }

    /// Continues where some paths through an instruction or a call meet, and gives their result.
    pub(super) fn merge(&mut self, edges: Vec<Edge>) -> Typed {
        self.merge_live(edges, None)
    }

    fn merge_live(&mut self, edges: Vec<Edge>, live: Option<Registers>) -> Typed {
        let e = self.e;
        let Some((first, others)) = edges.split_first() else { return Typed::UNDEFINED };
        let (mut state, mut result) = (first.state.clone(), first.result);
        if others.is_empty() {
            e.bind(first.block);
            self.state = state;
            return result;
        }
        for other in others.iter().map(|edge| &edge.state) {
            let is_shared =
                |own: &mut Rc<_>| other.checkpoint.as_ref().is_some_and(|other| Rc::ptr_eq(own, other));
            state.checkpoint = state.checkpoint.take_if(is_shared);
            state.scope = self.vm.feedback.scopes.join(state.scope, other.scope);
        }

        // A place is a register, or none for the result.
        let at = |edge: &Edge, place: Option<u32>| {
            place.map_or(edge.result, |at| edge.state.registers[at as usize])
        };
        let places = live.into_iter().flat_map(Registers::iter).map(Some).chain([None]);
        let differing = places.filter(|&place| others.iter().any(|edge| at(edge, place) != at(first, place)));
        let form = |place| {
            others.iter().fold(at(first, place).form(), |form, edge| form.join(at(edge, place).form()))
        };
        let parameters: Vec<(Option<u32>, Form)> = differing.map(|place| (place, form(place))).collect();
        // A call can choose by a number, which lets the optimizer lead each edge straight to its callee.
        let choices = |&(place, form): &(Option<u32>, Form)| {
            let constants: Vec<Tagged> =
                edges.iter().map(|edge| at(edge, place).constant()).collect::<Option<_>>()?;
            (form == Form::Cell && constants.len() <= MAX_CHOICES).then_some(constants)
        };
        let choices: Vec<_> = parameters.iter().map(choices).collect();
        let has_number = choices.iter().any(Option::is_some);
        let types: Vec<Type> =
            parameters.iter().map(|(_, form)| form.ty()).chain(has_number.then_some(Type::I32)).collect();
        let block = e.block(&types);
        for (number, edge) in (0..).zip(&edges) {
            e.bind(edge.block);
            let arguments = parameters.iter().map(|&(place, form)| self.in_form(at(edge, place), form));
            let arguments: Vec<Value> = arguments.chain(has_number.then(|| e.i32(number))).collect();
            e.jump(block, &arguments);
        }
        let values = e.bind(block);
        for (((place, form), &value), constants) in parameters.into_iter().zip(&values).zip(choices) {
            self.notes
                .choices
                .extend(constants.map(|constants| (value, (constants, values[types.len() - 1]))));
            *place
                .map_or(&mut result, |register| &mut Rc::make_mut(&mut state.registers)[register as usize]) =
                Typed::Computed(form, value);
        }
        self.state = state;
        result
    }

    fn go_to(&mut self, target: BlockId) {
        if target > self.frame().block {
            let edge = self.edge(Typed::UNDEFINED);
            self.frame_mut().pending[target.index()].extend(edge);
        } else if self.e.is_reachable() {
            self.close_loop(target);
        }
    }

    /// Ends a block with a conditional jump, whose other side follows.
    pub(super) fn jump_if(&mut self, condition: Value) {
        let (e, frame) = (self.e, self.frame());
        let &[target, next] = frame.flow.successors(frame.block) else {
            unreachable!("a jump has two sides")
        };
        let (is_target_unused, is_next_unused) = (frame.is_unused(target), frame.is_unused(next));
        if self.omits_unused_code() && self.state.checkpoint.is_some() && is_target_unused != is_next_unused {
            self.require(if is_target_unused { e.not(condition) } else { condition });
            return if is_next_unused {
                self.go_to(target)
            };
        }
        let odds = match (is_target_unused, is_next_unused) {
            (true, false) => Odds::UNLIKELY,
            (false, true) => Odds::LIKELY,
            _ => Odds::UNKNOWN,
        };
        let (yes, no) = e.branch(condition, odds);
        e.bind(yes);
        self.go_to(target);
        e.bind(no);
    }

    /// Sends the exception that has just been caught to the handler of one of the frames.
    pub(super) fn throw_to(&mut self, depth: usize) {
        let (exception, frame) = (self.e.take_exception(), &self.frames[depth]);
        let landing = frame.landing().expect("the frame has a handler");
        let mut state = frame.waiting.as_ref().map_or(&self.state, |waiting| &waiting.state).clone();
        let accumulator = frame.body.hidden(Hidden::Accumulator) as usize;
        Rc::make_mut(&mut state.registers)[accumulator] = Typed::Computed(Form::Any, exception);
        state.checkpoint = None;
        let edge = self.edge(Typed::UNDEFINED).map(|edge| Edge { state, ..edge });
        self.frames[depth].pending[landing.index()].extend(edge);
    }

    /// Asks the next translation for a form that holds more.
    pub(super) fn guess(&mut self, key: LoopRegister, form: Form) {
        let form = match self.guesses.forms.get(&key).map_or(form, |old| old.join(form)) {
            // A sum that goes round a loop has no bound.
            Form::Wide(bits) if bits > UNSIGNED_BITS => Form::Double,
            form => form,
        };
        self.guesses.forms.insert(key, form);
        self.guesses.have_changed = true;
    }

    fn start_loop(&mut self, flow: &Flow, id: BlockId) {
        let (frame, live) = (self.frame(), flow.live_in(id));
        let (method, offset) = (frame.body.method, frame.offset);
        let path = frame.path.wrapping_mul(31).wrapping_add(id.0.into());
        let assigned = flow.assigned_in(id).iter().filter(|&register| live.contains(register));
        let keys = assigned.map(|register| LoopRegister { path, method, offset, register });
        let parameters: Vec<_> = keys.map(|key| (key, self.form_in_loop(key))).collect();

        if parameters
            .iter()
            .any(|&(key, form)| form.is_number() && self.get(key.register).form() == Form::Any)
        {
            self.effect();
            self.checkpoint();
        }
        let entering: Vec<Value> = self.blaming(Blame::LoopEntry, |hot| {
            parameters.iter().map(|&(key, form)| hot.in_form(hot.get(key.register), form)).collect()
        });
        let (header, values) = self.e.b().start_loop(&entering, [], ClassSet::ALL);
        self.effect();
        for (&(key, form), value) in parameters.iter().zip(values) {
            let may_unbox =
                !self.guesses.forms.contains_key(&key) && !self.guesses.keeps_boxes && !self.is_cautious();
            if may_unbox && matches!(self.get(key.register), Typed::Computed(Form::Any, _)) {
                self.notes.candidates.insert(value, key);
            }
            self.set(key.register, Typed::Computed(form, value));
        }
        self.frame_mut().loops.insert(id, Loop { header, parameters });
    }

    fn form_in_loop(&self, key: LoopRegister) -> Form {
        let entering = self.get(key.register);
        let form = match (self.guesses.forms.get(&key), entering) {
            _ if self.guesses.keeps_boxes => Form::Any,
            (Some(&guess), Typed::Computed(Form::Any, _)) if guess.is_number() && !self.is_cautious() => {
                let met = self.vm.feedback.loop_forms.get(&(key.method, key.offset, key.register));
                met.map_or(guess, |&met| guess.join(met))
            }
            (Some(guess), _) => guess.join(entering.form()),
            (None, _) => entering.form(),
        };
        if matches!(form, Form::Wide(bits) if bits > UNSIGNED_BITS) { Form::Double } else { form }
    }

    fn close_loop(&mut self, id: BlockId) {
        let Loop { header, parameters } = &self.frame().loops[&id];
        let (header, parameters) = (*header, parameters.clone());
        let mut arguments = Vec::new();
        for (key, form) in parameters {
            let value = self.get(key.register);
            arguments.push(if form.join(value.form()) == form {
                self.in_form(value, form)
            } else {
                self.guess(key, form.join(value.form()));
                self.e.b().zero(form.ty())
            });
        }
        self.e.jump(header, &arguments);
    }
}
