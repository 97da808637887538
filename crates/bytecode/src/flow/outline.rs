//! A front end's description of a method, and its division into blocks.

use super::liveness::{Liveness, Mentions};
use super::order::{self, Draft};
use super::{Block, BlockId, Cycle, Flow, Kind};
use std::ops::Range;
use std::rc::Rc;

/// A list of handlers. They are numbered from zero, in the order of the calls of [`Outline::landing`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Landing(pub u32);

#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
pub enum FlowError {
    #[error("control goes to {target:#x}, which is not the start of an instruction")]
    BadTarget { offset: u32, target: u32 },
    #[error("control runs past the end of the code")]
    PastEnd { offset: u32 },
    #[error("register {register} does not exist")]
    BadRegister { offset: u32, register: u32 },
}

impl FlowError {
    /// Where the fault is.
    pub fn offset(self) -> u32 {
        match self {
            Self::BadTarget { offset, .. } | Self::PastEnd { offset } | Self::BadRegister { offset, .. } => {
                offset
            }
        }
    }
}

struct Instruction {
    offset: u32,
    targets: Range<u32>,
    goes_on: bool,
    landing: Option<Landing>,
}

/// Collects the instructions of a method, in ascending order of their offsets. Every method but
/// [`Self::landing`] and [`Self::instruction`] speaks of the latest one.
pub struct Outline {
    instructions: Vec<Instruction>,
    targets: Vec<u32>,
    landings: Vec<Range<u32>>,
    /// The handlers of all landings, and other offsets at which a block must start.
    handlers: Vec<u32>,
    mentions: Mentions,
    error: Option<FlowError>,
}

impl Outline {
    pub fn new(registers: u32) -> Self {
        Self {
            instructions: Vec::new(),
            targets: Vec::new(),
            landings: Vec::new(),
            handlers: Vec::new(),
            mentions: Mentions::new(registers),
            error: None,
        }
    }

    /// Declares a list of handlers, by their offsets.
    pub fn landing(&mut self, handlers: impl IntoIterator<Item = u32>) -> Landing {
        let start = self.handlers.len() as u32;
        self.handlers.extend(handlers);
        self.landings.push(start..self.handlers.len() as u32);
        Landing(self.landings.len() as u32 - 1)
    }

    /// Starts the next instruction.
    pub fn instruction(&mut self, offset: u32) {
        let end = self.targets.len() as u32;
        self.instructions.push(Instruction { offset, targets: end..end, goes_on: true, landing: None });
        self.mentions.next_instruction();
    }

    fn latest(&mut self) -> &mut Instruction {
        self.instructions.last_mut().expect("an instruction was started")
    }

    pub fn reads(&mut self, register: u32) {
        self.mention(register, false);
    }

    /// The write happens after every read, and not at all if the instruction throws.
    pub fn writes(&mut self, register: u32) {
        self.mention(register, true);
    }

    fn mention(&mut self, register: u32, is_write: bool) {
        if register < self.mentions.registers {
            self.mentions.add(register, is_write);
        } else if self.error.is_none() {
            self.error = Some(FlowError::BadRegister { offset: self.latest().offset, register });
        }
    }

    /// Adds a place that the instruction may jump to.
    pub fn jumps_to(&mut self, target: u32) {
        self.targets.push(target);
        self.latest().targets.end += 1;
    }

    /// Says that the next instruction does not follow this one.
    pub fn stops(&mut self) {
        self.latest().goes_on = false;
    }

    pub fn throws_to(&mut self, landing: Landing) {
        self.latest().landing = Some(landing);
    }

    /// Makes the instruction start a block, so that [`Flow::entered_at`] can start there.
    pub fn starts_block(&mut self) {
        let offset = self.latest().offset;
        self.handlers.push(offset);
    }

    /// Finds the blocks. A bad target, or running past the end, is an error only where it can be reached.
    pub fn finish(self) -> Result<Flow, FlowError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let (blocks, edges) = order::arrange(self.divide()?);
        let liveness = Rc::new(Liveness::new(self.mentions, &blocks, &edges));
        Ok(Flow { assigned: liveness.assigned(&blocks), blocks, edges, liveness })
    }

    fn number(&self, offset: u32) -> Option<usize> {
        self.instructions.binary_search_by_key(&offset, |instruction| instruction.offset).ok()
    }

    /// Makes the blocks that can be reached, in the order in which they are found.
    fn divide(&self) -> Result<Draft, FlowError> {
        let count = self.instructions.len();
        let mut is_target = vec![false; count];
        for number in self.targets.iter().chain(&self.handlers).filter_map(|&target| self.number(target)) {
            is_target[number] = true;
        }

        // A place is the number of an instruction, or `count` more than that of a landing.
        let mut found: Vec<Option<BlockId>> = vec![None; count + self.landings.len()];
        let mut places = Vec::new();
        let mut reach = |place: usize, places: &mut Vec<usize>| {
            *found[place].get_or_insert_with(|| {
                places.push(place);
                BlockId(places.len() as u32)
            })
        };
        let first = self.instructions.first().ok_or(FlowError::PastEnd { offset: 0 })?;
        let mut draft = Draft { blocks: Vec::new(), edges: vec![reach(0, &mut places)] };
        draft.blocks.push(Block::new(Kind::Entry, first.offset, 0..0, 0..1));

        while let Some(&place) = places.get(draft.blocks.len() - 1) {
            let first_edge = draft.edges.len() as u32;
            let mut add_edges = |offset, targets: &[u32], range: &Range<u32>| {
                targets[range.start as usize..range.end as usize].iter().try_for_each(|&target| {
                    let number = self.number(target).ok_or(FlowError::BadTarget { offset, target })?;
                    draft.edges.push(reach(number, &mut places));
                    Ok(())
                })
            };
            let mut block = if let Some(landing) = place.checked_sub(count) {
                let handlers = &self.landings[landing];
                let offset = handlers.clone().next().map_or(0, |first| self.handlers[first as usize]);
                add_edges(offset, &self.handlers, handlers)?;
                Block::new(Kind::Landing(Landing(landing as u32)), offset, 0..0, 0..0)
            } else {
                let ends_block = |number: usize| {
                    let Instruction { targets, goes_on, landing, .. } = &self.instructions[number];
                    !targets.is_empty() || !goes_on || landing.is_some() || is_target[number + 1]
                };
                let end = (place..count - 1).find(|&number| ends_block(number)).unwrap_or(count - 1) + 1;
                let last = &self.instructions[end - 1];
                add_edges(last.offset, &self.targets, &last.targets)?;
                match last.goes_on {
                    true if end == count => return Err(FlowError::PastEnd { offset: last.offset }),
                    true => draft.edges.push(reach(end, &mut places)),
                    false => {}
                }
                let offset = self.instructions[place].offset;
                let landing = last.landing.map(|landing| reach(count + landing.0 as usize, &mut places));
                Block { landing, ..Block::new(Kind::Instructions, offset, place as u32..end as u32, 0..0) }
            };
            block.successors = first_edge..draft.edges.len() as u32;
            draft.blocks.push(block);
        }
        Ok(draft)
    }
}

impl Block {
    pub(super) fn new(kind: Kind, offset: u32, instructions: Range<u32>, successors: Range<u32>) -> Self {
        Self {
            kind,
            offset,
            instructions,
            landing: None,
            cycle: Cycle::None,
            enclosing: None,
            predecessors: 0,
            original: UNNUMBERED,
            successors,
        }
    }
}

/// The `original` of a block that is no copy, until it has its own number.
pub(super) const UNNUMBERED: BlockId = BlockId(u32::MAX);
