//! The forward pass: gives each operand a register, and notes the moves, loads and stores that this takes.

use super::Input;
use super::entry::Entries;
use super::liveness::{Kind, Liveness, distance};
use super::moves::{Ordered, ParallelMove};
use super::preferences::{Hint, Preferences};
use super::registers::{Registers, Snapshot};
use crate::isa::Isa;
use crate::machine::{Function, Operand, Operation, Role, Virtual, span};
use crate::register::{Class, Location, Register, RegisterSet};
use seaglass_ir::analysis::refill;
use seaglass_ir::{Block, Callee};
use smallvec::SmallVec;

/// A value that lives across this many calls, for each call of the function, pays for saving a register.
const CALLS_WORTH_SAVING: f32 = 0.45;
/// How many hints in a row are followed.
const LONGEST_HINT_CHAIN: usize = 6;

/// Something that happens just before an instruction.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Move(Virtual, Register, Register),
    Swap(Register, Register),
    /// From the value's slot, or a constant.
    Reload(Virtual, Register),
    /// To the value's slot, in this block, unless a better place is found.
    Store(Virtual, Register, Block),
    Cancelled,
}

/// Where a parameter is at the start of its block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arrival {
    Dead,
    Register(Register),
    Slot,
}

#[derive(Clone, Copy)]
pub(super) struct ValueState {
    pub next_use: u32,
    /// The latest block that the value was found live into.
    pub live_into: Block,
    /// The register that it had at its definition or the latest loop header, or that it is expected to get.
    pub home: Option<Register>,
    pub arrival: Arrival,
    /// How often it has been pushed out of its register so far.
    pub disturbed: f32,
}

/// The pass's results, and its storage.
#[derive(Default)]
pub(super) struct Assignment {
    pub registers: Registers,
    pub values: Vec<ValueState>,
    pub steps: Vec<(u32, Step)>,
    /// Only blocks that are jumped to have a start.
    pub starts: Vec<Snapshot>,
    pub ends: Vec<Snapshot>,
    pub moves: ParallelMove,
    pub entries: Entries,
}

pub(super) struct Assigner<'a, I: Isa> {
    pub input: Input<'a>,
    pub function: &'a mut Function<I>,
    pub liveness: &'a Liveness,
    pub preferences: &'a Preferences,
    pub state: &'a mut Assignment,
    pub block: Block,
    pub instruction: usize,
    /// The callee-saved registers that have not been used yet, and so still cost a save and a restore.
    pub unpaid: RegisterSet,
}

impl<I: Isa> Assigner<'_, I> {
    pub fn run(mut self) {
        let Input { graph, flow, .. } = self.input;
        let unknown = ValueState {
            next_use: 0,
            live_into: Block::NONE,
            home: None,
            arrival: Arrival::Dead,
            disturbed: 0.0,
        };
        refill(&mut self.state.values, self.function.types.len(), unknown);
        refill(&mut self.state.starts, graph.block_count(), Snapshot::default());
        refill(&mut self.state.ends, graph.block_count(), Snapshot::default());
        self.state.registers.start(&self.function.origins);
        self.state.steps.clear();
        self.state.entries.start(flow, self.function.types.len());
        for &block in flow.order() {
            self.block = block;
            self.state.ends[block.index()] = match self.bare_edge_from() {
                Some(branch) => self.state.registers.duplicate(self.state.ends[branch.index()]),
                None => self.assign_block(),
            };
            self.leave_loops();
        }
    }

    /// If the block only jumps on from a branch or a switch, the block of that. The values that die on such
    /// an edge may stay in their registers, as its target ignores them.
    fn bare_edge_from(&self) -> Option<Block> {
        let [from] = self.input.graph[self.block].predecessors[..] else { return None };
        let is_bare =
            matches!(self.function.operation(self.function.span(self.block).start), Operation::Jump);
        (is_bare && matches!(self.function.operation(self.function.exit(from)), Operation::Target(_)))
            .then_some(from)
    }

    fn assign_block(&mut self) -> Snapshot {
        self.enter_block();
        for instruction in self.function.span(self.block) {
            self.instruction = instruction;
            self.assign_instruction();
        }
        self.state.registers.snapshot()
    }

    #[inline]
    pub fn frequency(&self) -> f32 {
        self.input.frequencies.of(self.block)
    }

    #[inline]
    pub fn allocatable(&self, value: Virtual) -> RegisterSet {
        I::ALLOCATABLE[Class::of(self.function.ty(value)) as usize]
    }

    #[inline]
    fn next_use(&self, value: Virtual) -> u32 {
        self.state.values[value.index()].next_use
    }

    fn step(&mut self, step: Step) {
        self.state.steps.push((self.instruction as u32, step));
    }

    #[inline]
    pub fn bind(&mut self, register: Register, value: Virtual, is_clean: bool) {
        self.state.registers.bind(register, value, is_clean);
        self.unpaid.remove(register);
    }

    fn make_clean(&mut self, register: Register) {
        if !self.state.registers.clean.contains(register) {
            self.step(Step::Store(self.state.registers.holder(register), register, self.block));
            self.state.registers.clean.insert(register);
        }
    }

    fn evict(&mut self, register: Register) {
        self.make_clean(register);
        self.state.values[self.state.registers.holder(register).index()].disturbed += self.frequency();
        self.state.registers.release(register);
    }

    /// Whether a value is better off in a callee-saved register from the moment that it is made here.
    pub fn wants_callee_saved(&self, value: Virtual) -> bool {
        self.preferences.of(value).calls >= (self.frequency() * 0.55).max(CALLS_WORTH_SAVING)
            && !self.function.ty(value).is_traced()
            && self.liveness.kind(value) == Kind::Tracked
    }

    /// The register that the value's hints lead to, and whether what it becomes lives across calls.
    pub fn follow_hints(&self, mut value: Virtual) -> (Option<Register>, bool) {
        let mut crosses_calls = false;
        for _ in 0..LONGEST_HINT_CHAIN {
            crosses_calls |= self.wants_callee_saved(value);
            match self.preferences.of(value).hint {
                Hint::None => break,
                Hint::Register(register) => {
                    return (Some(register).filter(|_| !crosses_calls), crosses_calls);
                }
                Hint::Becomes(next) => value = next,
            }
            if let Some(home) = self.state.values[value.index()].home {
                return (
                    Some(home).filter(|&home| !crosses_calls || I::CALLEE_SAVED.contains(home)),
                    crosses_calls,
                );
            }
        }
        (None, crosses_calls)
    }

    /// Makes a register the value's home, and that of what it becomes, so that other paths aim for it too.
    pub fn settle(&mut self, mut value: Virtual, register: Register) {
        self.state.values[value.index()].home = Some(register);
        for _ in 0..LONGEST_HINT_CHAIN {
            match self.preferences.of(value).hint {
                Hint::Becomes(next) if self.state.values[next.index()].home.is_none() => value = next,
                _ => break,
            }
            if self.liveness.definer(value) != self.block {
                return self.state.values[value.index()].home = Some(register);
            }
        }
    }

    /// The best of the `free` registers for a value. Those in `reusable` would save a move.
    pub fn choose(&self, value: Virtual, free: RegisterSet, reusable: RegisterSet) -> Option<Register> {
        let (hinted, crosses_calls) = self.follow_hints(value);
        if let Some(register) = hinted.filter(|&register| free.contains(register)) {
            return Some(register);
        }
        // A register that holds a value at the loop's header will be wanted back.
        let unclaimed = free - self.state.entries.claimed();
        let (saved, paid) = (I::CALLEE_SAVED, free - self.unpaid);
        if crosses_calls && !(free & saved).is_empty() {
            let tiers = [reusable & free, unclaimed & paid, unclaimed, free];
            return tiers.into_iter().find_map(|tier| (tier & saved).first());
        }
        [reusable & free, unclaimed - saved, unclaimed & paid, paid, free]
            .into_iter()
            .find_map(RegisterSet::first)
    }

    /// Finds a register outside `avoided`. If none is free, evicts the value that is needed last.
    fn take(&mut self, value: Virtual, avoided: RegisterSet, reusable: RegisterSet) -> Register {
        let allowed = self.allocatable(value) - avoided;
        let mut free = allowed - self.state.registers.occupied;
        if self.input.frequencies.is_cold(self.block) && !(allowed - self.unpaid).is_empty() {
            free = free - self.unpaid;
        }
        self.choose(value, free, reusable).unwrap_or_else(|| {
            let victim = (allowed & self.state.registers.occupied)
                .iter()
                .max_by_key(|&register| self.idleness(register));
            let victim = victim.expect("an instruction has fewer operands than there are registers");
            self.evict(victim);
            victim
        })
    }

    /// How little it would hurt to evict a register's value.
    fn idleness(&self, register: Register) -> u32 {
        let value = self.state.registers.holder(register);
        let here = (self.instruction - self.function.span(self.block).start) as u32 * distance::STEP;
        let away = self.next_use(value).min(distance::LIMIT).saturating_sub(here);
        match self.liveness.kind(value) {
            Kind::Constant => away * 3,
            _ if self.state.registers.clean.contains(register) => away * 2,
            _ => away,
        }
    }

    fn assign_instruction(&mut self) {
        let range = span(&self.function.instructions[self.instruction].operands);
        let operation = self.function.operation(self.instruction);
        if let Operation::Jump = operation {
            return;
        }
        let is_constrained = operation.callee().is_some()
            || self.function.operands[range.clone()].iter().any(|each| each.register.is_some());
        let blocked = if is_constrained { self.satisfy_constraints() } else { RegisterSet::EMPTY };

        let (mut read, mut read_late) = (RegisterSet::EMPTY, RegisterSet::EMPTY);
        for operand in &self.function.operands[range.clone()] {
            self.state.registers.location(operand.value).inspect(|&register| read.insert(register));
        }
        for index in range.clone() {
            let operand = self.function.operands[index];
            if operand.role.defines() || operand.role == Role::UseFixed {
                continue;
            }
            let register =
                self.state.registers.location(operand.value).or_else(|| self.reload(operand, blocked | read));
            self.function.operands[index].register = register;
            self.state.values[operand.value.index()].next_use = operand.next_use;
            if let Some(register) = register {
                read.insert(register);
                read_late.0 |= u64::from(operand.role.is_late()) << register.0;
            }
        }
        let mut written = RegisterSet::EMPTY;
        for index in range.clone() {
            if self.function.operands[index].role == Role::DefineEarly {
                written.insert(self.define(index, blocked | read | written));
            }
        }
        self.release_dead(read - read_late - written);
        for index in range {
            match self.function.operands[index].role {
                Role::Define | Role::DefineFixed => {
                    written.insert(self.define(index, blocked | read_late | written))
                }
                _ => {}
            }
        }
        self.release_dead(read_late | written);
    }

    #[inline]
    fn release_dead(&mut self, among: RegisterSet) {
        for register in (among & self.state.registers.occupied).iter() {
            if self.next_use(self.state.registers.holder(register)) == distance::NEVER {
                self.state.registers.release(register);
            }
        }
    }

    /// Brings an operand into a register, unless it may be read from its slot and that is no worse.
    fn reload(
        &mut self,
        Operand { value, role, next_use, .. }: Operand,
        avoided: RegisterSet,
    ) -> Option<Register> {
        let free = self.allocatable(value) - avoided - self.state.registers.occupied - self.unpaid;
        let is_needed_soon = next_use < distance::FAR && next_use & distance::AFTER_CALL == 0;
        if role.accepts_slot()
            && self.liveness.kind(value) != Kind::Constant
            && (free.is_empty() || !is_needed_soon)
        {
            return None;
        }
        let home = self.state.values[value.index()]
            .home
            .filter(|&home| next_use != distance::NEVER && free.contains(home));
        // A reload is too brief to pay for saving a register.
        let avoided = if free.is_empty() { avoided } else { avoided | self.unpaid };
        let register = home.unwrap_or_else(|| self.take(value, avoided, RegisterSet::EMPTY));
        self.step(Step::Reload(value, register));
        self.bind(register, value, true);
        Some(register)
    }

    fn define(&mut self, index: usize, avoided: RegisterSet) -> Register {
        let Operand { value, register, reuses, next_use, .. } = self.function.operands[index];
        let register = register.unwrap_or_else(|| {
            let operands = self.function.operands(self.instruction);
            let over = RegisterSet(reuses.into()).iter().filter_map(|at| operands[at.index()].register);
            let reusable = over.fold(RegisterSet::EMPTY, |set, register| set | RegisterSet::of(&[register]));
            let register = self.take(value, avoided, reusable);
            self.settle(value, register);
            register
        });
        self.function.operands[index].register = Some(register);
        self.state.values[value.index()].next_use = next_use;
        self.bind(register, value, self.liveness.kind(value) == Kind::Resident);
        register
    }

    /// Fills the registers that the instruction names, and moves out of them, and out of what a call
    /// destroys, the values that are still needed. Gives all those registers.
    fn satisfy_constraints(&mut self) -> RegisterSet {
        let callee = self.function.operation(self.instruction).callee();
        let mut destroyed = callee.map_or(RegisterSet::EMPTY, Function::<I>::clobbers);
        let (mut filled, mut in_place, mut sources, mut flexible) = Default::default();
        let mut reloads = SmallVec::<[(Virtual, Register); 8]>::new();
        for &Operand { value, role, register, next_use, .. } in self.function.operands(self.instruction) {
            let location = self.state.registers.location(value);
            match (role, register, location) {
                (Role::DefineFixed, Some(fixed), _) => destroyed.insert(fixed),
                (Role::UseFixed, Some(fixed), _) => {
                    RegisterSet::insert(&mut filled, fixed);
                    self.state.values[value.index()].next_use = next_use;
                    let Some(from) = location else {
                        reloads.push((value, fixed));
                        continue;
                    };
                    RegisterSet::insert(if from == fixed { &mut in_place } else { &mut sources }, from);
                    self.state.moves.add(value, Location::Register(from), Location::Register(fixed));
                }
                (_, _, Some(from)) => RegisterSet::insert(&mut flexible, from),
                _ => {}
            }
        }
        self.release_dead((sources | in_place) - flexible);
        if callee.is_some() {
            self.prepare_safepoint();
        }
        let blocked: RegisterSet = destroyed | filled;
        let in_the_way = self.state.registers.occupied & (destroyed | (filled - (in_place - flexible)));
        self.vacate(in_the_way, blocked, callee.is_some_and(|callee| callee != Callee::Preserving));

        let (at, Assignment { moves, steps, .. }) = (self.instruction as u32, &mut *self.state);
        moves.resolve(
            || unreachable!("no slot is involved"),
            |ordered| match ordered {
                Ordered::Swap(a, b) => steps.push((at, Step::Swap(a, b))),
                Ordered::Move(each) => {
                    if let (Location::Register(from), Location::Register(to)) = (each.from, each.to) {
                        steps.push((at, Step::Move(each.value, from, to)));
                    }
                }
            },
        );
        steps.extend(reloads.into_iter().map(|(value, register)| (at, Step::Reload(value, register))));
        blocked
    }

    /// The collector sees only slots, and so does a handler.
    fn prepare_safepoint(&mut self) {
        for register in (self.state.registers.occupied & I::ALLOCATABLE[Class::Integer as usize]).iter() {
            if self.function.ty(self.state.registers.holder(register)).is_traced() {
                self.evict(register);
            }
        }
        if let Operation::Invoke(_) = self.function.operation(self.instruction) {
            for live in self.liveness.live_in(self.input.graph[self.block].successors[1]) {
                self.state.registers.location(live.value).inspect(|&register| self.make_clean(register));
            }
        }
    }

    /// Empties some registers, moving the most urgent values to ones that are not `blocked`.
    fn vacate(&mut self, registers: RegisterSet, blocked: RegisterSet, is_call: bool) {
        let mut leaving: SmallVec<[Register; 16]> = registers.iter().collect();
        leaving.sort_unstable_by_key(|&register| self.idleness(register));

        let mut arrived = RegisterSet::EMPTY;
        for from in leaving {
            let (value, is_clean) =
                (self.state.registers.holder(from), self.state.registers.clean.contains(from));
            let Some(to) = self.find_refuge(from, blocked | arrived, is_call) else {
                self.evict(from);
                continue;
            };
            self.state.moves.add(value, Location::Register(from), Location::Register(to));
            self.state.registers.release(from);
            self.bind(to, value, is_clean);
            arrived.insert(to);
            let frequency = self.frequency();
            let state = &mut self.state.values[value.index()];
            state.disturbed += frequency / 2.0;
            if is_call && !state.home.is_some_and(|home| self.state.entries.claimed().contains(home)) {
                state.home = Some(to);
            }
        }
    }

    fn find_refuge(&mut self, from: Register, blocked: RegisterSet, is_call: bool) -> Option<Register> {
        let (value, is_clean) =
            (self.state.registers.holder(from), self.state.registers.clean.contains(from));
        let allowed = self.allocatable(value) - blocked;
        if allowed.is_empty() || self.liveness.kind(value) == Kind::Constant {
            return None;
        }
        let mut free = allowed - self.state.registers.occupied;
        let gain = if is_call { self.preferences.of(value).calls } else { self.frequency() };
        if gain < if is_clean { 4.0 * CALLS_WORTH_SAVING } else { CALLS_WORTH_SAVING } {
            free = free - self.unpaid;
        }
        let is_far = self.next_use(value) >= distance::FAR;
        if is_clean && is_far {
            return None;
        }
        let home = self.state.values[value.index()].home.filter(|&home| free.contains(home));
        home.or_else(|| self.choose(value, free, RegisterSet::EMPTY)).or_else(|| {
            // Take the place of a value that is not needed until the loop is over.
            let victim = (allowed & self.state.registers.occupied)
                .iter()
                .max_by_key(|&register| self.idleness(register))?;
            let is_idle = self.next_use(self.state.registers.holder(victim)) >= distance::FAR;
            (is_call && is_idle && !is_far).then(|| self.evict(victim)).map(|()| victim)
        })
    }
}
