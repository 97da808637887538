//! Source lines, from the state machine in a method's debugging information.

use seaglass_bytecode::lines::{Step, Table};

use super::{Code, File, Result};

const FIRST_ROW: u8 = 10;

impl File {
    /// Damaged information gives no lines, since it does not change what runs.
    pub fn lines(&self, code: &Code<'_>) -> Table<u32> {
        self.read_lines(code).unwrap_or_default()
    }

    fn read_lines(&self, code: &Code<'_>) -> Result<Table<u32>> {
        let mut lines = Table::default();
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
            match Step::decode(reader.u8()?, FIRST_ROW) {
                Step::End => break,
                Step::AdvanceOffset => pc = pc.saturating_add(reader.unsigned()?),
                Step::AdvanceLine => line = line.wrapping_add_signed(reader.signed()?),
                Step::StartLocal { is_extended } => operands = 3 + u32::from(is_extended),
                Step::EndOrRestartLocal | Step::SetFile => operands = 1,
                Step::Row { offset: units, line: distance } => {
                    (pc, line) = (pc.saturating_add(units), line.wrapping_add_signed(distance));
                    lines.push(pc, line);
                }
                Step::Other(_) => {}
            }
        }
        Ok(lines)
    }
}
