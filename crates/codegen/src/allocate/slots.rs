//! Slots for the values that need one.
//!
//! A parameter that arrives in memory shares its slot with its arguments wherever their lives do not
//! overlap, so that the jump has nothing to copy. Each such *web* then takes a slot that is free from its
//! first instruction to its last.

use super::Input;
use super::assign::{Arrival, Assignment};
use super::liveness::{Kind, Liveness, distance};
use super::stores::{Stores, Storing};
use crate::isa::Isa;
use crate::machine::{Function, Role, Virtual};
use seaglass_ir::Type;
use seaglass_ir::analysis::refill;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A web with more pieces than this grows no further.
const MOST_PIECES: usize = 2048;
const NO_WEB: u32 = u32::MAX;

/// Sorted, disjoint, half-open ranges. Instruction `i` reads at `2i` and writes at `2i + 1`.
type Life = SmallVec<[(u32, u32); 2]>;

struct Web {
    /// The web that this one was merged into, or itself.
    leader: u32,
    life: Life,
    /// The start of the piece that is being traced.
    open_since: Option<u32>,
    size: u32,
    slot: u32,
}

#[derive(Default)]
pub(super) struct Slots {
    web_numbers: Vec<u32>,
    webs: Vec<Web>,
    open: Vec<u32>,
    affinities: Vec<(f32, u32, u32)>,
    /// The size of all slots so far.
    pub bytes: u32,
}

fn slot_size(ty: Type) -> u32 {
    ty.bytes().max(8)
}

impl Slots {
    /// A slot that nothing else uses.
    pub fn reserve(&mut self, ty: Type) -> u32 {
        self.extend(slot_size(ty))
    }

    fn extend(&mut self, size: u32) -> u32 {
        self.bytes = self.bytes.next_multiple_of(size) + size;
        self.bytes - size
    }

    /// Fills `slots` for every value that is stored.
    pub fn assign<I: Isa>(
        &mut self,
        input: Input,
        function: &Function<I>,
        liveness: &Liveness,
        state: &Assignment,
        stores: &Stores,
        slots: &mut Vec<u32>,
    ) {
        self.bytes = 0;
        self.webs.clear();
        refill(&mut self.web_numbers, function.types.len(), NO_WEB);
        refill(slots, function.types.len(), u32::MAX);
        let stored = || {
            (0..function.types.len() as u32).map(Virtual).filter(|&value| stores.of(value) != Storing::Never)
        };
        for value in stored().filter(|&value| liveness.kind(value) == Kind::Tracked) {
            let leader = self.webs.len() as u32;
            self.web_numbers[value.index()] = leader;
            self.webs.push(Web {
                leader,
                life: Life::new(),
                open_since: None,
                size: slot_size(function.ty(value)),
                slot: 0,
            });
        }
        if !self.webs.is_empty() {
            self.trace_lives(input, function, liveness);
            self.merge_webs(input, function, state);
            self.share_slots();
        }
        for value in stored() {
            slots[value.index()] = match self.web_numbers[value.index()] {
                NO_WEB => self.reserve(function.ty(value)),
                web => {
                    let leader = self.leader(web);
                    self.webs[leader as usize].slot
                }
            };
        }
    }

    #[inline]
    fn begin(&mut self, value: Virtual, at: u32) {
        let number = self.web_numbers[value.index()];
        if number != NO_WEB {
            self.webs[number as usize].open_since = Some(at);
            self.open.push(number);
        }
    }

    fn end(&mut self, number: u32, at: u32) {
        let web = &mut self.webs[number as usize];
        match (web.open_since.take(), web.life.last_mut()) {
            (Some(start), Some(last)) if last.1 == start => last.1 = at,
            (Some(start), _) => web.life.push((start, at)),
            (None, _) => {}
        }
    }

    fn trace_lives<I: Isa>(
        &mut self,
        Input { flow, .. }: Input,
        function: &Function<I>,
        liveness: &Liveness,
    ) {
        for &block in flow.order() {
            let span = function.span(block);
            liveness.live_in(block).iter().for_each(|live| self.begin(live.value, 2 * span.start as u32));
            for index in span.clone() {
                for operand in function.operands(index) {
                    let (number, written) = (self.web_numbers[operand.value.index()], 2 * index as u32 + 1);
                    if operand.role.defines() {
                        self.begin(operand.value, written);
                    } else if number != NO_WEB
                        && operand.next_use == distance::NEVER
                        && operand.role != Role::Argument
                    {
                        self.end(number, written);
                    }
                }
            }
            while let Some(number) = self.open.pop() {
                self.end(number, 2 * span.end as u32);
            }
        }
    }

    fn leader(&mut self, mut web: u32) -> u32 {
        while self.webs[web as usize].leader != web {
            let above = self.webs[self.webs[web as usize].leader as usize].leader;
            self.webs[web as usize].leader = above;
            web = above;
        }
        web
    }

    fn merge_webs<I: Isa>(
        &mut self,
        Input { graph, flow, frequencies }: Input,
        function: &Function<I>,
        state: &Assignment,
    ) {
        for &block in flow.order() {
            let [next] = graph[block].successors[..] else { continue };
            for (param, argument) in function.params(next).iter().zip(function.operands(function.exit(block)))
            {
                let webs = (self.web_numbers[param.index()], self.web_numbers[argument.value.index()]);
                if webs.0 != NO_WEB
                    && webs.1 != NO_WEB
                    && state.values[param.index()].arrival == Arrival::Slot
                {
                    self.affinities.push((frequencies.of(block), webs.0, webs.1));
                }
            }
        }
        self.affinities.sort_by(|a, b| a.0.total_cmp(&b.0));
        while let Some((_, a, b)) = self.affinities.pop() {
            let mut pair = [self.leader(a) as usize, self.leader(b) as usize];
            pair.sort_by_key(|&web| self.webs[web].life.len());
            let Ok([small, large]) = self.webs.get_disjoint_mut(pair) else { continue };
            let place = |life: &Life, start: u32| life.partition_point(|piece| piece.1 <= start);
            let overlaps = |&(start, end): &(u32, u32)| {
                large.life.get(place(&large.life, start)).is_some_and(|piece| piece.0 < end)
            };
            if large.life.len() > MOST_PIECES || small.life.iter().any(overlaps) {
                continue;
            }
            for (start, end) in small.life.drain(..) {
                match place(&large.life, start) {
                    at if at > 0 && large.life[at - 1].1 == start => large.life[at - 1].1 = end,
                    at => large.life.insert(at, (start, end)),
                }
            }
            small.leader = large.leader;
        }
    }

    fn share_slots(&mut self) {
        let mut order: Vec<(u32, usize)> = self
            .webs
            .iter()
            .enumerate()
            .filter_map(|(index, web)| Some((web.life.first()?.0, index)))
            .collect();
        order.sort_unstable();
        // For each size, the slots in use by when they are free again, and the free ones by offset.
        let mut busy: [BinaryHeap<Reverse<(u32, u32)>>; 3] = Default::default();
        let mut free: [BinaryHeap<Reverse<u32>>; 3] = Default::default();
        for (start, index) in order {
            let (size, life) = (self.webs[index].size, &self.webs[index].life);
            let (end, pool) = (life[life.len() - 1].1, size as usize / 16);
            while let Some(&Reverse((until, slot))) = busy[pool].peek()
                && until <= start
            {
                busy[pool].pop();
                free[pool].push(Reverse(slot));
            }
            let slot = free[pool].pop().map_or_else(|| self.extend(size), |slot| slot.0);
            busy[pool].push(Reverse((end, slot)));
            self.webs[index].slot = slot;
        }
    }
}
