//! Places in the source, from the state machine in a method's debugging information.

use super::{File, MethodId, Mutf8, Result};

const END_SEQUENCE: u8 = 0;
const ADVANCE_PC: u8 = 1;
const ADVANCE_LINE: u8 = 2;
const START_LOCAL: u8 = 3;
const START_LOCAL_EXTENDED: u8 = 4;
const END_LOCAL: u8 = 5;
const RESTART_LOCAL: u8 = 6;
const SET_FILE: u8 = 9;
const SET_SOURCE_CODE: u8 = 10;
const SET_COLUMN: u8 = 11;
const FIRST_SPECIAL: u8 = 12;
const LINE_BASE: i32 = -4;
const LINE_RANGE: u8 = 15;

/// As much as the file says of where an instruction came from. Lines and columns count from one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Location<'a> {
    pub file: Option<Mutf8<'a>>,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

impl File {
    /// Damaged information gives nothing, since it does not change what runs.
    pub fn location(&self, method: MethodId, offset: u32) -> Location<'_> {
        let locations = self.locations(method).unwrap_or_default();
        let before = &locations[..locations.partition_point(|&(start, _)| start <= offset)];
        before.last().map(|&(_, location)| location).unwrap_or_default()
    }

    /// Each offset at which the location changes, in order. Code that the compiler made up keeps the last one.
    pub fn locations(&self, method: MethodId) -> Result<Vec<(u32, Location<'_>)>> {
        let method = self.method(method);
        if method.debug_info == 0 {
            return Ok(Vec::new());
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
        let mut locations = vec![(0, location)];
        loop {
            match program.u8()? {
                END_SEQUENCE => return Ok(locations),
                ADVANCE_PC => offset = offset.saturating_add(pool.unsigned()?),
                ADVANCE_LINE => line = line.wrapping_add(pool.signed()?),
                opcode @ (START_LOCAL | START_LOCAL_EXTENDED) => {
                    let (_register, _name, _type) = (program.signed()?, pool.unsigned()?, pool.unsigned()?);
                    if opcode == START_LOCAL_EXTENDED {
                        pool.unsigned()?;
                    }
                }
                END_LOCAL | RESTART_LOCAL => _ = program.signed()?,
                SET_FILE => location.file = file(pool.unsigned()?)?,
                SET_SOURCE_CODE => _ = pool.unsigned()?,
                SET_COLUMN => location.column = from_one(pool.unsigned()? as i32).or(location.column),
                opcode @ FIRST_SPECIAL.. => {
                    let step = opcode - FIRST_SPECIAL;
                    offset = offset.saturating_add((step / LINE_RANGE).into());
                    line = line.wrapping_add(LINE_BASE + i32::from(step % LINE_RANGE));
                    location.line = from_one(line).or(location.line);
                }
                _ => {}
            }
            if locations.last().is_some_and(|(_, last)| *last != location) {
                locations.push((offset, location));
            }
        }
    }
}
