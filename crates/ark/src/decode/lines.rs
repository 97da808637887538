//! Places in the source, from the state machine in a method's debugging information.

use seaglass_bytecode::lines::{Step, Table};

use super::{File, MethodId, Mutf8, Result};

const SET_SOURCE_CODE: u8 = 10;
const SET_COLUMN: u8 = 11;
const FIRST_ROW: u8 = 12;

/// As much as the file says of where an instruction came from. Lines and columns count from one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Location<'a> {
    pub file: Option<Mutf8<'a>>,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

impl File {
    pub fn location(&self, method: MethodId, offset: u32) -> Location<'_> {
        self.lines(method).at(offset).unwrap_or_default()
    }

    /// Code that the compiler made up has the location before it. Damaged information gives none, since it does
    /// not change what runs.
    pub fn lines(&self, method: MethodId) -> Table<Location<'_>> {
        self.read_lines(method).unwrap_or_default()
    }

    fn read_lines(&self, method: MethodId) -> Result<Table<Location<'_>>> {
        let (method, mut lines) = (self.method(method), Table::default());
        if method.debug_info == 0 {
            return Ok(lines);
        }
        let mut info = self.reader(method.debug_info);
        let mut line = info.unsigned()? as i32;
        for _parameter in 0..info.unsigned()? {
            info.unsigned()?;
        }
        let pool_bytes = info.unsigned()?;
        let mut pool = info.clone();
        info.bytes(pool_bytes as usize)?;
        let index = self.reader(40).u32()?.saturating_add(info.unsigned()?.saturating_mul(4));
        let mut program = self.reader(self.reader(index).u32()?);

        let file = |offset| (offset != 0).then(|| self.string(offset)).transpose();
        // Both count from zero in the file, where -1 means none.
        let from_one = |number: i32| u32::try_from(number).ok().map(|number| number + 1);
        let mut offset = 0u32;
        let source_file = file(self.record(method.record).source_file)?;
        let mut location = Location { file: source_file, line: from_one(line), column: None };
        loop {
            lines.push(offset, location);
            match Step::decode(program.u8()?, FIRST_ROW) {
                Step::End => return Ok(lines),
                Step::AdvanceOffset => offset = offset.saturating_add(pool.unsigned()?),
                Step::AdvanceLine => line = line.wrapping_add(pool.signed()?),
                Step::StartLocal { is_extended } => {
                    let (_register, _name, _type) = (program.signed()?, pool.unsigned()?, pool.unsigned()?);
                    if is_extended {
                        pool.unsigned()?;
                    }
                }
                Step::EndOrRestartLocal => _ = program.signed()?,
                Step::SetFile => location.file = file(pool.unsigned()?)?,
                Step::Row { offset: bytes, line: distance } => {
                    (offset, line) = (offset.saturating_add(bytes), line.wrapping_add(distance));
                    location.line = from_one(line).or(location.line);
                }
                Step::Other(SET_SOURCE_CODE) => _ = pool.unsigned()?,
                Step::Other(SET_COLUMN) => {
                    // A file without columns still starts each function at the first.
                    let column =
                        from_one(pool.unsigned()? as i32).filter(|&column| (offset, column) != (0, 1));
                    location.column = column.or(location.column);
                }
                Step::Other(_) => {}
            }
        }
    }
}
