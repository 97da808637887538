//! Which locals are live at each label, so that no merge makes a parameter for a dead one.
//!
//! One backward pass finds what is read on paths without a back edge. Any other path that matters goes
//! through the header of an enclosing loop, so adding what is live there gives a safe answer.

/// Locals from this index on count as live everywhere, which keeps the work linear.
pub(super) const TRACKED_LOCALS: u32 = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Label(pub u32);

/// A function, reduced to what bears on liveness.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Read(u32),
    Write(u32),
    /// Control may go to the label.
    Branch(Label),
    /// Control does not go on to the next event.
    Stop,
    /// The label stands for this place. A handler's stands for several.
    Place(Label),
}

#[derive(Default)]
pub(super) struct Liveness {
    pub events: Vec<Event>,
    /// For each label, the header of the innermost loop around it.
    enclosing_loops: Vec<Option<Label>>,
    /// For each 64 locals, a word for each label.
    sets: Vec<u64>,
}

impl Liveness {
    pub fn clear(&mut self) {
        self.events.clear();
        self.enclosing_loops.clear();
        self.sets.clear();
    }

    pub fn new_label(&mut self, enclosing_loop: Option<Label>) -> Label {
        self.enclosing_loops.push(enclosing_loop);
        Label(self.enclosing_loops.len() as u32 - 1)
    }

    pub fn solve(&mut self, locals: u32) {
        let labels = self.enclosing_loops.len();
        self.sets.resize(locals.min(TRACKED_LOCALS).div_ceil(64) as usize * labels, 0);
        for (sets, word) in self.sets.chunks_mut(labels).zip(0..) {
            let bit = |local: u32| u64::from(local / 64 == word) << (local % 64);
            let mut live = 0;
            for &event in self.events.iter().rev() {
                match event {
                    Event::Read(local) => live |= bit(local),
                    Event::Write(local) => live &= !bit(local),
                    Event::Branch(label) => live |= sets[label.0 as usize],
                    Event::Stop => live = 0,
                    Event::Place(label) => sets[label.0 as usize] |= live,
                }
            }
            // A loop's label is made before those inside it.
            for (label, header) in self.enclosing_loops.iter().enumerate() {
                sets[label] |= header.map_or(0, |header| sets[header.0 as usize]);
            }
        }
    }

    #[inline]
    pub fn is_live(&self, label: Label, local: u32) -> bool {
        let word = self.sets.get(local as usize / 64 * self.enclosing_loops.len() + label.0 as usize);
        word.is_none_or(|word| word >> (local % 64) & 1 != 0)
    }
}
