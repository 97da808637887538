//! The basic blocks of a function, its loops, and which slots are live where.

use super::Budget;
use super::frame::{Frame, Slot, Use};
use crate::decode::{Error, Function, Instruction, Module, Opcode, Operand, StatementKind};
use std::ops::Range;

/// A set of slots, each of which may be marked as a float.
#[derive(Clone, PartialEq)]
pub struct SlotSet(Vec<u64>);

impl SlotSet {
    const MEMBER: u64 = 1;
    const FLOAT: u64 = 2;
    const PER_WORD: usize = 32;

    fn insert(&mut self, slot: Slot, marks: u64) {
        self.0[slot / Self::PER_WORD] |= marks << (slot % Self::PER_WORD * 2);
    }

    fn marks(&self, slot: Slot) -> u64 {
        self.0[slot / Self::PER_WORD] >> (slot % Self::PER_WORD * 2) & 3
    }

    pub fn contains(&self, slot: Slot) -> bool {
        self.marks(slot) != 0
    }

    fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    /// Each slot, and whether it is marked.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, bool)> {
        let words = self.0.iter().enumerate().filter(|(_, word)| **word != 0);
        let slots = words.flat_map(|(index, _)| index * Self::PER_WORD..(index + 1) * Self::PER_WORD);
        slots.filter(|&slot| self.contains(slot)).map(|slot| (slot, self.marks(slot) & Self::FLOAT != 0))
    }
}

pub struct BasicBlock {
    pub statements: Range<usize>,
    /// In the order of the last instruction's labels, and then the block that it may fall into.
    pub successors: Vec<usize>,
    /// The slots that may be read before they are written. Marked ones may be read as floats.
    pub live_in: SlotSet,
    pub live_out: SlotSet,
    /// What the block writes; for a loop's header, what the whole loop writes.
    pub written: SlotSet,
    pub is_header: bool,
    pub is_in_loop: bool,
}

pub struct Flow {
    pub blocks: Vec<BasicBlock>,
    /// The reachable blocks in reverse postorder.
    pub order: Vec<usize>,
    /// Some cycle has two entries. What loops write is then unknown.
    pub is_irreducible: bool,
}

/// What is implied where control runs off the end of a function.
static RETURN: Instruction = Instruction::plain(Opcode::Ret);

fn is_terminator(instruction: &Instruction) -> bool {
    matches!(instruction.opcode, Opcode::Br | Opcode::Cbr | Opcode::Sbr | Opcode::Ret)
}

/// The branch or return that ends these statements, unless they fall into the next.
pub fn terminator<'a>(function: &'a Function, statements: &Range<usize>) -> Option<&'a Instruction> {
    match function.body[statements.clone()].last().map(|statement| &statement.kind) {
        Some(StatementKind::Instruction(instruction)) if is_terminator(instruction) => Some(instruction),
        None => Some(&RETURN),
        Some(_) => None,
    }
}

impl Flow {
    pub fn new(module: &Module, function: &Function, frame: &Frame, budget: &Budget) -> Result<Self, Error> {
        let starts = block_starts(function);
        let words = frame.slot_types.len().div_ceil(SlotSet::PER_WORD);
        budget.spend(3 * words * starts.len())?;
        let empty = SlotSet(vec![0; words]);
        let mut blocks = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            let statements = start..starts.get(index + 1).copied().unwrap_or(start);
            let exit = terminator(function, &statements);
            let operands = exit.iter().flat_map(|exit| &exit.operands).flat_map(Operand::elements);
            let labels = operands.filter_map(|operand| match operand {
                Operand::Label(label) => starts.binary_search(&(*label as usize)).ok(),
                _ => None,
            });
            let next = exit.is_none_or(|exit| exit.opcode == Opcode::Cbr).then_some(index + 1);
            let mut block = BasicBlock {
                successors: labels.chain(next).collect(),
                statements,
                live_in: empty.clone(),
                live_out: empty.clone(),
                written: empty.clone(),
                is_header: false,
                is_in_loop: false,
            };
            block.find_uses(module, function, frame);
            blocks.push(block);
        }
        let mut flow = Self { order: reverse_postorder(&blocks), blocks, is_irreducible: false };
        flow.find_live_slots(budget)?;
        flow.find_loops();
        Ok(flow)
    }

    fn find_live_slots(&mut self, budget: &Budget) -> Result<(), Error> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &index in self.order.iter().rev() {
                let mut live = self.blocks[index].live_out.clone();
                budget.spend((live.0.len() + 8) * (1 + self.blocks[index].successors.len()))?;
                self.blocks[index]
                    .successors
                    .iter()
                    .for_each(|&next| live.add_all(&self.blocks[next].live_in));
                let block = &mut self.blocks[index];
                has_changed |= live != block.live_out;
                for ((word, out), written) in block.live_in.0.iter_mut().zip(&live.0).zip(&block.written.0) {
                    *word |= out & !written;
                }
                block.live_out = live;
            }
        }
        Ok(())
    }

    /// Walks backwards from each back edge to its header, inner loops first. A loop that has been walked
    /// is crossed in one step, as in Tarjan's test for reducibility.
    fn find_loops(&mut self) {
        let mut ranks = vec![0; self.blocks.len()];
        let mut predecessors = vec![Vec::new(); self.blocks.len()];
        for (rank, &index) in self.order.iter().enumerate() {
            ranks[index] = rank;
            self.blocks[index].successors.iter().for_each(|&next| predecessors[next].push(index));
        }
        let mut parents: Vec<usize> = (0..self.blocks.len()).collect();
        for &header in self.order.iter().rev() {
            let mut pending: Vec<usize> =
                predecessors[header].iter().copied().filter(|&from| ranks[from] >= ranks[header]).collect();
            self.blocks[header].is_header = !pending.is_empty();
            let mut written = self.blocks[header].written.clone();
            while let Some(mut member) = pending.pop() {
                while parents[member] != member {
                    parents[member] = parents[parents[member]];
                    member = parents[member];
                }
                self.blocks[member].is_in_loop = true;
                if ranks[member] < ranks[header] {
                    self.is_irreducible = true;
                } else if member != header {
                    parents[member] = header;
                    written.add_all(&self.blocks[member].written);
                    pending.extend(&predecessors[member]);
                }
            }
            self.blocks[header].written = written;
            self.blocks[header].is_in_loop = self.blocks[header].is_header;
        }
    }
}

impl BasicBlock {
    fn find_uses(&mut self, module: &Module, function: &Function, frame: &Frame) {
        let mut visit = |slot, how| match how {
            Use::Write => self.written.insert(slot, SlotSet::MEMBER | SlotSet::FLOAT),
            _ if self.written.contains(slot) => {}
            Use::Read => self.live_in.insert(slot, SlotSet::MEMBER),
            Use::ReadFloat => self.live_in.insert(slot, SlotSet::MEMBER | SlotSet::FLOAT),
        };
        for statement in &function.body[self.statements.clone()] {
            if let StatementKind::Instruction(instruction) = &statement.kind {
                frame.uses(module, function, instruction, &mut visit);
            }
        }
        if self.statements.is_empty() {
            frame.uses(module, function, &RETURN, visit);
        }
    }
}

/// The first statement of each block. The last block, and no other, is empty.
fn block_starts(function: &Function) -> Vec<usize> {
    let starts = function.body.iter().enumerate().filter_map(|(index, statement)| match &statement.kind {
        StatementKind::Label(_) => Some(index),
        StatementKind::Instruction(instruction) if is_terminator(instruction) => Some(index + 1),
        _ => None,
    });
    let mut starts: Vec<usize> = [0].into_iter().chain(starts).chain([function.body.len()]).collect();
    starts.dedup();
    starts
}

fn reverse_postorder(blocks: &[BasicBlock]) -> Vec<usize> {
    let (mut order, mut is_entered) = (Vec::new(), vec![false; blocks.len()]);
    let mut path = vec![(0, blocks[0].successors.iter())];
    while let Some((block, successors)) = path.last_mut() {
        is_entered[*block] = true;
        match successors.find(|&&next| !is_entered[next]) {
            Some(&next) => path.push((next, blocks[next].successors.iter())),
            None => order.extend(path.pop().map(|(block, _)| block)),
        }
    }
    order.reverse();
    order
}
