//! Source lines, from the state machine in a method's debugging information.

use super::{Code, File, Result};

const END_SEQUENCE: u8 = 0;
const ADVANCE_PC: u8 = 1;
const ADVANCE_LINE: u8 = 2;
const START_LOCAL: u8 = 3;
const START_LOCAL_EXTENDED: u8 = 4;
const END_LOCAL: u8 = 5;
const RESTART_LOCAL: u8 = 6;
const SET_FILE: u8 = 9;
const FIRST_SPECIAL: u8 = 10;
const LINE_BASE: i32 = -4;
const LINE_RANGE: u8 = 15;

impl File {
    /// The line of the instruction at `pc`. Damaged information gives none, since it does not change what runs.
    pub fn line_at(&self, code: &Code<'_>, pc: u32) -> Option<u32> {
        let lines = self.lines(code).ok()?;
        lines[..lines.partition_point(|&(start, _)| start <= pc)].last().map(|&(_, line)| line)
    }

    /// Each pc at which a line starts, in order, with that line.
    pub fn lines(&self, code: &Code<'_>) -> Result<Vec<(u32, u32)>> {
        let mut lines = Vec::new();
        if code.debug_info == 0 {
            return Ok(lines);
        }
        let mut reader = self.reader(code.debug_info);
        let (mut pc, mut line) = (0u32, reader.unsigned()?);
        let mut operands = reader.unsigned()?;
        // An optimizer may share one long program among many methods.
        while (pc as usize) < code.units.len() {
            for _ in 0..std::mem::take(&mut operands) {
                reader.unsigned()?;
            }
            match reader.u8()? {
                END_SEQUENCE => break,
                ADVANCE_PC => pc = pc.saturating_add(reader.unsigned()?),
                ADVANCE_LINE => line = line.wrapping_add_signed(reader.signed()?),
                START_LOCAL => operands = 3,
                START_LOCAL_EXTENDED => operands = 4,
                END_LOCAL | RESTART_LOCAL | SET_FILE => operands = 1,
                opcode @ FIRST_SPECIAL.. => {
                    let step = opcode - FIRST_SPECIAL;
                    pc = pc.saturating_add((step / LINE_RANGE).into());
                    line = line.wrapping_add_signed(LINE_BASE + i32::from(step % LINE_RANGE));
                    lines.push((pc, line));
                }
                _ => {}
            }
        }
        Ok(lines)
    }
}
