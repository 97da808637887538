//! Which values are live into each block, and how far away their next use is.
//!
//! One backward sweep is exact outside loops. What is live into a loop's header is live in all of the loop,
//! so a second sweep over the loops completes them. Only irreducible loops need more.
//!
//! The lists can grow with the square of the function. When they pass a budget, far-reaching values become
//! *resident*: they own a slot for the whole function, are stored at once, and are in no list.

use super::Input;
use crate::isa::Isa;
use crate::machine::{Function, Origin, Role, Virtual, span};
use seaglass_ir::analysis::refill;
use seaglass_ir::{Block, Callee};
use std::ops::Range;

/// The list entries that any function may have, and the further ones for each instruction.
const FREE_ENTRIES: usize = 500_000;
const ENTRIES_PER_INSTRUCTION: usize = 160;
/// Over budget, a value is resident unless all its uses are within this many blocks.
const NEARBY_BLOCKS: u32 = 32;

/// An estimate of the instructions until a use, times two. The low bit says that a call comes first.
pub(super) mod distance {
    pub const STEP: u32 = 2;
    pub const AFTER_CALL: u32 = 1;
    pub const CALL: u32 = 16 * STEP;
    /// What leaving a loop, or taking a cold edge, adds.
    pub const FAR: u32 = 1 << 16;
    pub const LIMIT: u32 = 1 << 29;
    pub const NEVER: u32 = u32::MAX;
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Kind {
    Tracked,
    Resident,
    Constant,
    Pinned,
}

/// How much of a function is resident.
#[derive(Clone, Copy, Default)]
pub(super) struct Retreat {
    /// The most blocks that a tracked value may span, if there is a limit.
    pub reach: Option<u32>,
    pub references: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Live {
    pub value: Virtual,
    pub distance: u32,
}

#[derive(Clone, Default)]
struct Summary {
    /// The first use of each parameter, and of each value from another block, as a range of `exposed`.
    exposed: Range<u32>,
    /// The distance through the block.
    length: u32,
    /// It jumps, and no tracked value from outside is used in it or lives across a call in it, nor does one
    /// from inside leave it except as an argument. Most blocks on edges are like that.
    is_transparent: bool,
    live_in: Range<u32>,
}

/// A set of values with a distance each, which empties in time proportional to its size.
#[derive(Default)]
pub(super) struct Distances {
    distances: Vec<u32>,
    pub members: Vec<Virtual>,
}

impl Distances {
    #[inline]
    pub fn get(&self, value: Virtual) -> u32 {
        self.distances[value.index()]
    }

    /// Sets a distance. A value that is set to `NEVER` stays among the members.
    #[inline]
    pub fn set(&mut self, value: Virtual, distance: u32) {
        if std::mem::replace(&mut self.distances[value.index()], distance) == distance::NEVER {
            self.members.push(value);
        }
    }

    #[inline]
    fn lower(&mut self, value: Virtual, distance: u32) {
        self.set(value, distance.min(self.get(value)));
    }

    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = Live> {
        self.members.drain(..).filter_map(|value| {
            let distance = std::mem::replace(&mut self.distances[value.index()], distance::NEVER);
            (distance != distance::NEVER).then_some(Live { value, distance })
        })
    }
}

#[derive(Default)]
pub(super) struct Liveness {
    kinds: Vec<Kind>,
    definers: Vec<Block>,
    summaries: Vec<Summary>,
    exposed: Vec<Live>,
    entries: Vec<Live>,
    /// For a parameter, its distance at the start of its block.
    param_distances: Vec<u32>,
    pub set: Distances,
}

/// The distance through an instruction.
#[inline]
pub(super) fn length_of<I: Isa>(function: &Function<I>, instruction: usize) -> u32 {
    match function.operation(instruction).callee() {
        None | Some(Callee::Preserving) => distance::STEP,
        Some(_) => distance::CALL,
    }
}

impl Liveness {
    #[inline]
    pub fn kind(&self, value: Virtual) -> Kind {
        self.kinds[value.index()]
    }

    #[inline]
    pub fn definer(&self, value: Virtual) -> Block {
        self.definers[value.index()]
    }

    /// The tracked values that are live at the start of a block, its parameters among them.
    #[inline]
    pub fn live_in(&self, block: Block) -> &[Live] {
        &self.entries[span(&self.summaries[block.index()].live_in)]
    }

    /// The distance through a block, with the bit set if it has a call.
    #[inline]
    pub fn length(&self, block: Block) -> u32 {
        self.summaries[block.index()].length
    }

    #[inline]
    pub fn is_transparent(&self, block: Block) -> bool {
        self.summaries[block.index()].is_transparent
    }

    pub fn compute<I: Isa>(&mut self, input: Input, function: &Function<I>, retreat: &mut Retreat) {
        loop {
            self.classify(input, function, *retreat);
            self.summarize(input, function);
            let budget = FREE_ENTRIES + ENTRIES_PER_INSTRUCTION * function.instructions.len();
            if self.solve(input, function, budget).is_some() {
                return;
            }
            retreat.reach = Some(if retreat.reach.is_none() { NEARBY_BLOCKS } else { 0 });
        }
    }

    fn classify<I: Isa>(&mut self, Input { flow, .. }: Input, function: &Function<I>, retreat: Retreat) {
        self.kinds.clear();
        self.kinds.extend(function.origins.iter().zip(&function.types).map(|(origin, &ty)| match origin {
            Origin::Computed if retreat.references && ty.is_traced() => Kind::Resident,
            Origin::Computed => Kind::Tracked,
            Origin::Constant(_) => Kind::Constant,
            Origin::Pinned(_) => Kind::Pinned,
        }));
        refill(&mut self.definers, self.kinds.len(), Block::NONE);
        refill(&mut self.param_distances, self.kinds.len(), 0);
        refill(&mut self.set.distances, self.kinds.len(), distance::NEVER);
        self.set.members.clear();
        for &block in flow.order() {
            function.params(block).iter().for_each(|param| self.definers[param.index()] = block);
            for operand in function.span(block).flat_map(|index| function.operands(index)) {
                if operand.role.defines() {
                    self.definers[operand.value.index()] = block;
                } else if let Some(reach) = retreat.reach
                    && self.kind(operand.value) == Kind::Tracked
                {
                    let definer = self.definer(operand.value);
                    if flow.rank(block) - flow.rank(definer) > reach
                        || flow.innermost(block) != flow.innermost(definer)
                    {
                        self.kinds[operand.value.index()] = Kind::Resident;
                    }
                }
            }
        }
    }

    fn summarize<I: Isa>(&mut self, Input { graph, flow, .. }: Input, function: &Function<I>) {
        refill(&mut self.summaries, graph.block_count(), Summary::default());
        self.exposed.clear();
        for &block in flow.order() {
            let (mut length, mut has_call) = (0, false);
            for index in function.span(block) {
                for operand in function.operands(index) {
                    if operand.role.defines() {
                        // Nearer than any use, and so marked as not exposed.
                        self.set.set(operand.value, 0);
                    } else if operand.role != Role::Argument && self.kind(operand.value) == Kind::Tracked {
                        self.set.lower(operand.value, length + distance::STEP);
                    }
                }
                has_call |= function.operation(index).callee().is_some();
                let step = length_of(function, index);
                length = (length + step).min(distance::LIMIT) | u32::from(step == distance::CALL);
            }
            // A parameter that is only passed on is exposed too, but `leave` finds that.
            let start = self.exposed.len() as u32;
            let defined = |live: &Live| live.distance == 0;
            let uses = self.set.drain();
            self.exposed.extend(uses.filter(|live| !defined(live)));
            let exposed = start..self.exposed.len() as u32;
            let is_transparent = exposed.is_empty()
                && !has_call
                && function.params(block).is_empty()
                && matches!(graph[block].successors[..], [next] if flow.dominators().parent(next) != block);
            self.summaries[block.index()] = Summary { exposed, length, is_transparent, live_in: 0..0 };
        }
    }

    fn solve<I: Isa>(&mut self, input: Input, function: &Function<I>, budget: usize) -> Option<()> {
        let Input { flow, .. } = input;
        self.entries.clear();
        let mut left = budget;
        let mut sweep = |this: &mut Self, only_loops: bool| {
            let mut has_grown = false;
            for &block in
                flow.order().iter().rev().filter(|&&block| !only_loops || flow.innermost(block).is_some())
            {
                has_grown |= this.update(input, function, block);
                left = left.checked_sub(this.live_in(block).len())?;
            }
            Some(has_grown)
        };
        sweep(self, false)?;
        if !flow.is_reducible() {
            while sweep(self, false)? {}
            return Some(());
        }
        for id in flow.loops() {
            if let Some(outer) = flow[id].parent {
                self.inherit(flow[id].header, flow[outer].header);
                budget.checked_sub(self.entries.len())?;
            }
        }
        sweep(self, true).map(drop)
    }

    /// Adds to what is live into `header` the values that go around the loop of `outer`.
    fn inherit(&mut self, header: Block, outer: Block) {
        for (from, extra) in [(header, 0), (outer, distance::FAR)] {
            for index in span(&self.summaries[from.index()].live_in) {
                let Live { value, distance } = self.entries[index];
                if self.definer(value) != outer || from == header {
                    self.set.lower(value, (distance + extra).min(distance::LIMIT));
                }
            }
        }
        self.keep_set_as_live_in(header);
    }

    /// Fills the set with what is live out of a block, at distances from the block's start.
    pub fn leave<I: Isa>(
        &mut self,
        Input { graph, flow, frequencies }: Input,
        function: &Function<I>,
        block: Block,
    ) {
        let length = self.length(block);
        let after = |through: u32, distance: u32| {
            ((through & !distance::AFTER_CALL) + distance).min(distance::LIMIT)
                | through & distance::AFTER_CALL
        };
        for &next in &graph[block].successors {
            let is_far = flow.innermost(block).is_some_and(|id| !flow.contains(id, next))
                || frequencies.is_cold(next) && !frequencies.is_cold(block);
            let rarity = (frequencies.of(block) / frequencies.of(next) - 1.0).clamp(0.0, 64.0);
            let through =
                length + if is_far { distance::FAR } else { (rarity * 4.0) as u32 * distance::STEP };
            for index in span(&self.summaries[next.index()].live_in) {
                let Live { value, distance } = self.entries[index];
                if self.definer(value) != next {
                    self.set.lower(value, after(through, distance));
                }
            }
            for (param, argument) in function.params(next).iter().zip(function.operands(function.exit(block)))
            {
                if self.kind(argument.value) == Kind::Tracked {
                    self.set.lower(argument.value, after(through, self.param_distances[param.index()]));
                }
            }
        }
    }

    /// Puts an argument of a block's jump in the set, which is all that matters of a transparent block.
    pub fn pass_on(&mut self, argument: Virtual, block: Block) {
        if self.kind(argument) == Kind::Tracked {
            self.set.set(argument, self.length(block));
        }
    }

    /// Works out a block's list from its successors', and says whether it grew.
    fn update<I: Isa>(&mut self, input: Input, function: &Function<I>, block: Block) -> bool {
        if let [next] = input.graph[block].successors[..]
            && self.is_transparent(block)
            && function.params(next).is_empty()
        {
            let shared = self.summaries[next.index()].live_in.clone();
            return std::mem::replace(&mut self.summaries[block.index()].live_in, shared.clone()).len()
                != shared.len();
        }
        self.leave(input, function, block);
        for index in span(&self.summaries[block.index()].exposed) {
            self.set.set(self.exposed[index].value, self.exposed[index].distance);
        }
        for &param in function.params(block) {
            let distance = self.set.get(param);
            if distance != distance::NEVER {
                self.param_distances[param.index()] = distance;
                // Marked as from elsewhere for a moment, so that it is kept below.
                self.definers[param.index()] = Block::NONE;
            }
        }
        let (definers, distances) = (&self.definers, &mut self.set.distances);
        self.set.members.retain(|value| {
            let is_local = definers[value.index()] == block;
            distances[value.index()] |= if is_local { distance::NEVER } else { 0 };
            !is_local
        });
        function.params(block).iter().for_each(|param| self.definers[param.index()] = block);
        self.keep_set_as_live_in(block)
    }

    fn keep_set_as_live_in(&mut self, block: Block) -> bool {
        let range = &mut self.summaries[block.index()].live_in;
        let has_grown = self.set.members.len() != range.len();
        if has_grown {
            let start = self.entries.len() as u32;
            self.entries.extend(self.set.drain());
            *range = start..self.entries.len() as u32;
        } else {
            let mut slots = self.entries[span(range)].iter_mut();
            self.set.drain().for_each(|live| *slots.next().expect("the lengths are equal") = live);
        }
        has_grown
    }
}
