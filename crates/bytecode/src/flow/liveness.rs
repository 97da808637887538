//! Which registers are live where, and which ones each loop writes.

use super::order::exits;
use super::{Block, BlockId, Cycle, Flow, RegisterTable};

/// After this many passes over a method, every register counts as live. A pass is needed for each level of
/// loops that a register's liveness must cross.
const MAX_PASSES: usize = 48;

/// The registers that each instruction reads and writes.
pub(super) struct Mentions {
    pub registers: u32,
    /// Where each instruction's entries start.
    starts: Vec<u32>,
    /// Twice the register, plus one for a write.
    entries: Vec<u32>,
}

impl Mentions {
    pub fn new(registers: u32) -> Self {
        Self { registers: registers.min(u32::MAX / 2), starts: Vec::new(), entries: Vec::new() }
    }

    pub fn next_instruction(&mut self) {
        self.starts.push(self.entries.len() as u32);
    }

    pub fn add(&mut self, register: u32, is_write: bool) {
        self.entries.push(register << 1 | u32::from(is_write));
    }

    fn of(&self, instruction: u32, is_write: bool) -> impl Iterator<Item = u32> {
        let start = self.starts[instruction as usize] as usize;
        let end = self.starts.get(instruction as usize + 1).map_or(self.entries.len(), |&end| end as usize);
        self.entries[start..end]
            .iter()
            .filter(move |&entry| (entry & 1 == 1) == is_write)
            .map(|entry| entry >> 1)
    }

    /// Turns what is live after an instruction into what is live before it.
    fn step_back(&self, instruction: u32, table: &mut RegisterTable, row: usize) {
        self.of(instruction, true).for_each(|register| table.set(row, register, false));
        self.of(instruction, false).for_each(|register| table.set(row, register, true));
    }
}

pub(super) struct Liveness {
    mentions: Mentions,
    pub live_in: RegisterTable,
}

impl Liveness {
    pub fn new(mentions: Mentions, blocks: &[Block], edges: &[BlockId]) -> Self {
        let working = blocks.len();
        let mut table = RegisterTable::new(working + 1, mentions.registers);
        for _ in 0..if table.is_full() { 0 } else { MAX_PASSES } {
            let mut is_settled = true;
            for (index, block) in blocks.iter().enumerate().rev() {
                table.clear(working);
                for next in exits(block, edges).take(block.successors.len()) {
                    table.add_row(working, next.index());
                }
                let mut landing = block.landing;
                for instruction in block.instructions.clone().rev() {
                    mentions.step_back(instruction, &mut table, working);
                    if let Some(landing) = landing.take() {
                        table.add_row(working, landing.index());
                    }
                }
                // Only a header is read before it is written, within a pass.
                is_settled &= !table.add_row(index, working) || block.cycle == Cycle::None;
            }
            if is_settled {
                return Self { mentions, live_in: table };
            }
        }
        Self { live_in: RegisterTable::full(mentions.registers), mentions }
    }

    pub fn within(&self, flow: &Flow, id: BlockId) -> RegisterTable {
        let block = &flow[id];
        let count = block.instructions.len();
        let mut table = RegisterTable::new(count + 1, self.mentions.registers);
        flow.successors(id).iter().for_each(|&next| table.add(count, flow.live_in(next)));
        let mut landing = block.landing;
        for (row, instruction) in block.instructions.clone().enumerate().rev() {
            table.add_row(row, row + 1);
            self.mentions.step_back(instruction, &mut table, row);
            if let Some(landing) = landing.take() {
                table.add(row, flow.live_in(landing));
            }
        }
        table
    }

    /// For each header, the registers that its loop writes.
    pub fn assigned(&self, blocks: &[Block]) -> RegisterTable {
        let rows = blocks.iter().rposition(|block| block.cycle == Cycle::Loop).map_or(0, |last| last + 1);
        let mut table = RegisterTable::new(rows, self.mentions.registers);
        for (index, block) in blocks.iter().enumerate().rev() {
            let enclosing = block.enclosing.map(BlockId::index);
            let Some(row) = (block.cycle == Cycle::Loop).then_some(index).or(enclosing) else { continue };
            for instruction in block.instructions.clone() {
                self.mentions.of(instruction, true).for_each(|register| table.set(row, register, true));
            }
            if let Some(outer) = enclosing.filter(|&outer| outer != row) {
                table.add_row(outer, row);
            }
        }
        table
    }
}
