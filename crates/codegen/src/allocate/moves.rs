//! Puts moves that happen at once into an order in which none destroys another's source.

use crate::machine::Virtual;
use crate::register::{Location, Register};

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub value: Virtual,
    pub from: Location,
    pub to: Location,
}

pub(super) enum Ordered {
    Move(Move),
    Swap(Register, Register),
}

const NO_MOVE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct ParallelMove {
    moves: Vec<Move>,
    /// For each location, how many unfinished moves read it, and the one that writes it.
    traffic: Vec<(u32, u32)>,
    cycle: Vec<Move>,
}

fn number(location: Location) -> usize {
    match location {
        Location::Register(register) => register.index(),
        Location::Slot(offset) => Register::LIMIT + offset as usize / 8,
    }
}

impl ParallelMove {
    /// No two moves may have the same destination.
    #[inline]
    pub fn add(&mut self, value: Virtual, from: Location, to: Location) {
        if from != to {
            self.moves.push(Move { value, from, to });
        }
    }

    /// Emits and forgets the moves. A cycle through memory is broken with the `spare` slot.
    pub fn resolve(&mut self, mut spare: impl FnMut() -> Location, mut emit: impl FnMut(Ordered)) {
        if self.moves.len() < 2 {
            return self.moves.drain(..).for_each(|only| emit(Ordered::Move(only)));
        }
        for (index, each) in (0..).zip(&self.moves) {
            let (from, to) = (number(each.from), number(each.to));
            self.traffic.resize(self.traffic.len().max(from.max(to) + 1), (0, NO_MOVE));
            self.traffic[from].0 += 1;
            self.traffic[to].1 = index;
        }
        for first in 0..self.moves.len() {
            // Each move that is made may free its source for the move that writes there.
            let mut to = number(self.moves[first].to);
            while let (0, index) = self.traffic[to]
                && index != NO_MOVE
            {
                let ready = self.moves[index as usize];
                emit(Ordered::Move(ready));
                self.traffic[to].1 = NO_MOVE;
                to = number(ready.from);
                self.traffic[to].0 -= 1;
            }
        }
        for first in 0..self.moves.len() {
            let mut to = number(self.moves[first].to);
            while let (1, index) = std::mem::replace(&mut self.traffic[to], (0, NO_MOVE)) {
                self.cycle.push(self.moves[index as usize]);
                to = number(self.moves[index as usize].from);
            }
            self.rotate(&mut spare, &mut emit);
        }
        self.moves.clear();
    }

    /// Makes the moves of a cycle, in which each reads what the next one writes.
    fn rotate(&mut self, spare: &mut impl FnMut() -> Location, emit: &mut impl FnMut(Ordered)) {
        let Some(last) = self.cycle.pop() else { return };
        let swap = |each: &Move| match (each.from, each.to) {
            (Location::Register(a), Location::Register(b)) => Some(Ordered::Swap(a, b)),
            _ => None,
        };
        if self.cycle.iter().all(|each| swap(each).is_some()) {
            self.cycle.drain(..).filter_map(|each| swap(&each)).for_each(emit);
        } else {
            let spare = spare();
            emit(Ordered::Move(Move { to: spare, ..last }));
            self.cycle.drain(..).for_each(|each| emit(Ordered::Move(each)));
            emit(Ordered::Move(Move { from: spare, ..last }));
        }
    }
}
