//! What the registers hold at the start of a block.
//!
//! A block with one predecessor carries on. Where paths merge, they vote by frequency, so that rare paths
//! pay for the moves. A loop's header gives registers to the values that the loop uses most, callee-saved
//! ones if it calls. Values that only pass through a loop stay where they are; if the loop turns out to need
//! their registers, they are taken out of it afterwards, so that it neither stores nor loads them.

use super::Input;
use super::assign::{Arrival, Assigner, Step};
use super::liveness::{Kind, distance, length_of};
use crate::isa::Isa;
use crate::machine::{Operation, Role, Virtual};
use crate::register::{Register, RegisterSet};
use seaglass_ir::Block;
use seaglass_ir::analysis::{Flow, LoopId, refill};
use smallvec::SmallVec;

/// A loop with more levels of loops in it than this is not searched for uses.
const TALLEST_SEARCHED: u8 = 6;
/// The registers of each class that a header leaves for the loop's own values.
const SPARE_REGISTERS: u32 = 2;

/// The votes for one value at a merge.
#[derive(Clone)]
struct Tally {
    value: Virtual,
    total: f32,
    is_dirty: bool,
    /// The entries of `by_register` that count.
    seen: RegisterSet,
    by_register: [f32; Register::LIMIT],
}

/// A value that is live at a loop's header.
#[derive(Clone, Copy)]
struct Candidate {
    value: Virtual,
    /// Its uses in one iteration.
    uses: f32,
    /// The register that it, or its argument, has before the loop.
    current: Option<Register>,
    is_clean: bool,
}

struct OpenLoop {
    id: LoopId,
    claimed: RegisterSet,
    first_step: usize,
    /// The values that pass through in a register, and how often each may be disturbed in all.
    passing: SmallVec<[(Virtual, f32); 8]>,
}

#[derive(Default)]
pub(super) struct Entries {
    open: Vec<OpenLoop>,
    heights: Vec<u8>,
    tallies: Vec<Tally>,
    tally_count: usize,
    /// For each value, one more than the index of its tally; or zero.
    tally_numbers: Vec<u32>,
    /// For each value that is live into the latest loop, its uses there.
    uses: Vec<f32>,
    candidates: Vec<Candidate>,
}

impl Entries {
    pub fn start(&mut self, flow: &Flow, values: usize) {
        refill(&mut self.tally_numbers, values, 0);
        refill(&mut self.uses, values, 0.0);
        refill(&mut self.heights, flow.loops().len(), 0);
        for id in flow.loops().rev() {
            if let Some(parent) = flow[id].parent {
                self.heights[parent.index()] =
                    self.heights[parent.index()].max(self.heights[id.index()].saturating_add(1));
            }
        }
    }

    /// The registers that hold a value at the header of the innermost loop.
    #[inline]
    pub fn claimed(&self) -> RegisterSet {
        self.open.last().map_or(RegisterSet::EMPTY, |open| open.claimed)
    }

    fn vote(&mut self, value: Virtual, register: Option<Register>, is_dirty: bool, weight: f32) {
        if self.tally_numbers[value.index()] == 0 {
            if self.tally_count == self.tallies.len() {
                let by_register = [0.0; Register::LIMIT];
                self.tallies.push(Tally {
                    value,
                    total: 0.0,
                    is_dirty,
                    seen: RegisterSet::EMPTY,
                    by_register,
                });
            }
            let tally = &mut self.tallies[self.tally_count];
            (tally.value, tally.total, tally.is_dirty, tally.seen) = (value, 0.0, false, RegisterSet::EMPTY);
            self.tally_count += 1;
            self.tally_numbers[value.index()] = self.tally_count as u32;
        }
        let tally = &mut self.tallies[self.tally_numbers[value.index()] as usize - 1];
        tally.total += weight;
        tally.is_dirty |= is_dirty;
        if let Some(register) = register {
            let so_far =
                if tally.seen.contains(register) { tally.by_register[register.index()] } else { 0.0 };
            tally.by_register[register.index()] = so_far + weight;
            tally.seen.insert(register);
        }
    }
}

impl<I: Isa> Assigner<'_, I> {
    pub fn enter_block(&mut self) {
        let (Input { graph, flow, .. }, block) = (self.input, self.block);
        for live in self.liveness.live_in(block) {
            let state = &mut self.state.values[live.value.index()];
            (state.next_use, state.live_into) = (live.distance, block);
        }
        let Some(&first) = graph[block].predecessors.first() else { return };
        match self.function.operation(self.function.exit(first)) {
            Operation::Jump => {}
            Operation::Invoke(_) if graph[first].successors[1] == block => {
                return self.state.registers.release_all();
            }
            _ => return self.carry_on(first),
        }
        match flow.headed_by(block) {
            Some(id) => self.enter_loop(id),
            None => self.hold_vote(),
        }
        for &param in self.function.params(block) {
            let is_live = self.is_live_in(param) || self.liveness.kind(param) == Kind::Resident;
            let in_memory = if is_live { Arrival::Slot } else { Arrival::Dead };
            self.state.values[param.index()].arrival =
                self.state.registers.location(param).map_or(in_memory, Arrival::Register);
        }
        self.state.starts[block.index()] = self.state.registers.snapshot();
    }

    #[inline]
    fn is_live_in(&self, value: Virtual) -> bool {
        self.state.values[value.index()].live_into == self.block
    }

    fn carry_on(&mut self, predecessor: Block) {
        self.state.registers.restore(self.state.ends[predecessor.index()]);
        for register in self.state.registers.occupied.iter() {
            if !self.is_live_in(self.state.registers.holder(register)) {
                self.state.registers.release(register);
            }
        }
    }

    /// The predecessors that have been allocated.
    fn earlier_predecessors(&self) -> impl Iterator<Item = Block> + use<'_, I> {
        let Input { graph, flow, .. } = self.input;
        graph[self.block].predecessors.iter().copied().filter(|&from| flow.rank(from) < flow.rank(self.block))
    }

    fn hold_vote(&mut self) {
        let mut all = 0.0;
        for from in self.earlier_predecessors().collect::<SmallVec<[Block; 8]>>() {
            let weight = self.input.frequencies.of(from);
            all += weight;
            self.state.registers.restore(self.state.ends[from.index()]);
            for register in self.state.registers.occupied.iter() {
                let value = self.state.registers.holder(register);
                if self.is_live_in(value) && self.liveness.definer(value) != self.block {
                    self.state.entries.vote(
                        value,
                        Some(register),
                        !self.state.registers.clean.contains(register),
                        weight,
                    );
                }
            }
            for (&param, argument) in
                self.function.params(self.block).iter().zip(self.function.operands(self.function.exit(from)))
            {
                let register = self.state.registers.location(argument.value);
                let is_at_hand = register.is_some() || self.liveness.kind(argument.value) == Kind::Constant;
                if is_at_hand && self.is_live_in(param) {
                    self.state.entries.vote(param, register, true, weight);
                }
            }
        }
        self.state.registers.release_all();
        let tallies = std::mem::take(&mut self.state.entries.tallies);
        let mut ranking: SmallVec<[&Tally; 32]> =
            tallies[..std::mem::take(&mut self.state.entries.tally_count)].iter().collect();
        // What is in one register on every path keeps it, whoever else would like it.
        let peak = |tally: &Tally| {
            tally.seen.iter().map(|register| tally.by_register[register.index()]).fold(0.0, f32::max)
        };
        ranking.sort_by_cached_key(|tally| std::cmp::Reverse(peak(tally).to_bits()));
        let mut homeless = SmallVec::<[&Tally; 8]>::new();
        for &tally in &ranking {
            self.state.entries.tally_numbers[tally.value.index()] = 0;
            if !self.deserves_register(tally, all) {
                self.state.values[tally.value.index()].disturbed += tally.total;
            } else if let Some(register) = self.elect(tally, all) {
                self.admit(tally, register);
            } else {
                homeless.push(tally);
            }
        }
        for tally in homeless {
            let free = self.allocatable(tally.value) - self.state.registers.occupied;
            let free = if self.wants_callee_saved(tally.value) || self.frequency() >= 1.0 {
                free
            } else {
                free - self.unpaid
            };
            self.state.values[tally.value.index()].disturbed += tally.total;
            self.choose(tally.value, free, RegisterSet::EMPTY)
                .inspect(|&register| self.admit(tally, register));
        }
        drop(ranking);
        self.state.entries.tallies = tallies;
    }

    fn admit(&mut self, tally: &Tally, register: Register) {
        self.bind(register, tally.value, !tally.is_dirty);
        if self.liveness.definer(tally.value) == self.block {
            self.settle(tally.value, register);
        }
    }

    /// A register costs a load on the paths that lack the value. A slot costs a store on those where it is
    /// dirty, and a load later, which a call in between would have cost anyway.
    fn deserves_register(&self, tally: &Tally, all: f32) -> bool {
        let next_use = self.state.values[tally.value.index()].next_use;
        let is_safe = !(tally.seen & I::CALLEE_SAVED).is_empty();
        let is_at_risk = next_use >= distance::FAR || next_use & distance::AFTER_CALL != 0 && !is_safe;
        let needed = match (is_at_risk, tally.is_dirty) {
            (false, true) => 0.3,
            (false, false) => 0.4,
            (true, true) => 0.55,
            (true, false) => 0.95,
        };
        tally.total >= needed * all
    }

    /// The free register with the most votes. One that saves a move later gets some more.
    fn elect(&self, tally: &Tally, all: f32) -> Option<Register> {
        let free = self.allocatable(tally.value) - self.state.registers.occupied;
        if tally.seen.len() == 1 && self.liveness.definer(tally.value) != self.block {
            return (tally.seen & free).first();
        }
        let (hinted, crosses_calls) = self.follow_hints(tally.value);
        let wanted = if self.liveness.definer(tally.value) == self.block {
            hinted
        } else {
            self.state.values[tally.value.index()].home
        };
        let score = |register: Register| {
            let votes = if tally.seen.contains(register) { tally.by_register[register.index()] } else { 0.0 };
            let is_saved = crosses_calls && I::CALLEE_SAVED.contains(register);
            votes + all * (0.45 * f32::from(Some(register) == wanted) + 0.7 * f32::from(is_saved))
        };
        (tally.seen & free).iter().max_by(|&a, &b| score(a).total_cmp(&score(b)))
    }

    /// Counts the uses of the values that are live into a loop, and gives its calls; all per iteration.
    fn survey(&mut self, id: LoopId) -> f32 {
        let Input { flow, frequencies, .. } = self.input;
        let is_searched = self.state.entries.heights[id.index()] <= TALLEST_SEARCHED;
        let uses = &mut self.state.entries.uses;
        for live in self.liveness.live_in(self.block) {
            let is_used = !is_searched && live.distance < distance::FAR;
            uses[live.value.index()] = if is_used { 64.0 / (64 + live.distance) as f32 } else { 0.0 };
        }
        if !is_searched {
            return 1.0;
        }
        let mut calls = 0.0;
        for &block in flow.blocks(id) {
            let weight = (frequencies.of(block) / frequencies.of(self.block)).max(1e-9);
            for index in self.function.span(block) {
                calls += if length_of(self.function, index) == distance::CALL { weight } else { 0.0 };
                for operand in self.function.operands(index) {
                    uses[operand.value.index()] +=
                        if operand.role == Role::Argument { weight / 4.0 } else { weight };
                }
            }
        }
        calls
    }

    /// Lists the values that are live into the loop, most used first.
    fn list_candidates(&mut self, preheader: Block) -> Vec<Candidate> {
        let mut candidates = std::mem::take(&mut self.state.entries.candidates);
        let (registers, uses) = (&self.state.registers, &self.state.entries.uses);
        for live in self
            .liveness
            .live_in(self.block)
            .iter()
            .filter(|live| self.liveness.definer(live.value) != self.block)
        {
            let (current, uses) = (registers.location(live.value), uses[live.value.index()]);
            let is_clean = current.is_none_or(|register| registers.clean.contains(register));
            if uses > 0.0 || current.is_some() {
                candidates.push(Candidate { value: live.value, uses, current, is_clean });
            }
        }
        let arguments = self.function.operands(self.function.exit(preheader));
        for (&value, argument) in self
            .function
            .params(self.block)
            .iter()
            .zip(arguments)
            .filter(|(param, _)| self.is_live_in(**param))
        {
            let goes_on =
                self.is_live_in(argument.value) || self.liveness.kind(argument.value) == Kind::Pinned;
            let current = registers.location(argument.value).filter(|_| !goes_on);
            // In a slot, a parameter would cost stores too.
            candidates.push(Candidate {
                value,
                uses: uses[value.index()].max(1e-9) * 1.75,
                current,
                is_clean: false,
            });
        }
        candidates.sort_by(|a, b| b.uses.total_cmp(&a.uses));
        candidates
    }

    fn enter_loop(&mut self, id: LoopId) {
        let frequencies = self.input.frequencies;
        let preheader =
            self.earlier_predecessors().max_by(|&a, &b| frequencies.of(a).total_cmp(&frequencies.of(b)));
        let preheader = preheader.expect("a block comes after one of its predecessors");
        self.state.registers.restore(self.state.ends[preheader.index()]);
        let calls = self.survey(id);
        let mut candidates = self.list_candidates(preheader);
        let before = self.state.registers.occupied;
        self.state.registers.release_all();

        let (mut saved, mut volatile) =
            (SmallVec::<[Candidate; 16]>::new(), SmallVec::<[Candidate; 32]>::new());
        let mut room = I::ALLOCATABLE.map(|class| class.len() - SPARE_REGISTERS);
        for &candidate in candidates.iter().filter(|candidate| candidate.uses > 0.0) {
            let Candidate { value, uses, current, .. } = candidate;
            let ty = self.function.ty(value);
            let room = &mut room[usize::from(ty.is_float_or_vector())];
            // The calls in one iteration that would push it out of a volatile register.
            let crossed = calls.min(self.preferences.of(value).calls / self.frequency()).min(1.0);
            let can_be_saved = ty.is_integer() && saved.len() < I::CALLEE_SAVED.len() as usize;
            let is_used_first = self.state.values[value.index()].next_use & distance::AFTER_CALL == 0;
            if *room == 0 {
                continue;
            } else if can_be_saved
                && crossed >= 0.02
                && uses >= crossed / 4.0
                && crossed * self.frequency() >= 0.4
            {
                saved.push(candidate);
            } else if (current.is_some() || uses * self.frequency() >= frequencies.of(preheader))
                && if crossed < 0.5 { uses >= crossed } else { is_used_first && uses >= 0.5 }
            {
                volatile.push(candidate);
            } else {
                continue;
            }
            *room -= 1;
        }
        self.seat(&saved, I::CALLEE_SAVED, before);
        self.seat(&volatile, I::ALLOCATABLE[0] | I::ALLOCATABLE[1], before);
        let claimed = self.state.registers.occupied;

        let mut passing = SmallVec::new();
        let can_take_out =
            self.state.entries.heights[id.index()] <= TALLEST_SEARCHED && self.input.flow[id].is_reducible;
        for Candidate { value, uses, current, is_clean } in candidates.drain(..) {
            if let Some(register) =
                current.filter(|&register| !self.state.registers.occupied.contains(register))
                && uses == 0.0
                && can_take_out
            {
                self.bind(register, value, is_clean);
                passing.push((value, self.state.values[value.index()].disturbed + frequencies.of(preheader)));
            } else if current.is_some() && self.state.registers.location(value) != current {
                self.state.values[value.index()].disturbed += frequencies.of(preheader);
            }
        }
        self.state.entries.candidates = candidates;
        self.state.entries.open.push(OpenLoop { id, claimed, first_step: self.state.steps.len(), passing });
    }

    /// Gives each candidate one of the `allowed` registers: its own if it can, and else one that was not
    /// in use `before` the loop.
    fn seat(&mut self, candidates: &[Candidate], allowed: RegisterSet, before: RegisterSet) {
        for &Candidate { value, current, is_clean, .. } in candidates {
            if let Some(register) =
                current.filter(|&register| (allowed - self.state.registers.occupied).contains(register))
            {
                self.bind(register, value, is_clean);
                self.settle(value, register);
            }
        }
        for &Candidate { value, is_clean, .. } in candidates {
            let free = (allowed & self.allocatable(value)) - self.state.registers.occupied;
            if self.state.registers.location(value).is_none()
                && let Some(register) = [free - before, free]
                    .into_iter()
                    .find_map(|free| self.choose(value, free, RegisterSet::EMPTY))
            {
                self.bind(register, value, is_clean);
                self.settle(value, register);
            }
        }
    }

    /// After the last block of a loop, takes out of it the passing values that it had to move about.
    pub fn leave_loops(&mut self) {
        let flow = self.input.flow;
        while let Some(open) =
            self.state.entries.open.pop_if(|open| flow[open.id].ranks.end == flow.rank(self.block) + 1)
        {
            let state = &mut *self.state;
            let is_in_the_way =
                |(value, allowance): &&(Virtual, f32)| state.values[value.index()].disturbed > *allowance;
            let unwelcome: SmallVec<[Virtual; 8]> =
                open.passing.iter().filter(is_in_the_way).map(|passing| passing.0).collect();
            if unwelcome.is_empty() {
                continue;
            }
            for block in flow.blocks(open.id) {
                state.registers.forget(&mut state.starts[block.index()], &unwelcome);
                state.registers.forget(&mut state.ends[block.index()], &unwelcome);
            }
            for (_, step) in &mut state.steps[open.first_step..] {
                if matches!(*step, Step::Move(value, ..) | Step::Store(value, ..) if unwelcome.contains(&value))
                {
                    *step = Step::Cancelled;
                }
            }
        }
    }
}
