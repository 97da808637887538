//! Source files and lines, from a module's DWARF sections.
//!
//! Only the line tables are read. The entries for inlined functions nest as deeply as a module likes, and
//! their reader recurses.

use super::Module;
use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian};

pub struct LineTable<'a> {
    context: Context<EndianSlice<'a, LittleEndian>>,
    /// DWARF's addresses count from the start of the code section.
    code_start: u32,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct SourceLine {
    pub file: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

impl Module {
    /// The module's line tables, unless it has none or they are damaged.
    pub fn line_table(&self) -> Option<LineTable<'_>> {
        self.custom_section(".debug_line")?;
        let section =
            |name| EndianSlice::new(self.slice(&self.custom_section(name).unwrap_or_default()), LittleEndian);
        let dwarf = Dwarf::load(|id| Ok::<_, ()>(section(id.name()))).ok()?;
        Some(LineTable { context: Context::from_dwarf(dwarf).ok()?, code_start: self.code.start })
    }
}

impl LineTable<'_> {
    /// The source of the instruction at `offset` from the start of the module.
    pub fn find(&self, offset: u32) -> Option<SourceLine> {
        let location = self.context.find_location(offset.checked_sub(self.code_start)?.into()).ok()??;
        Some(SourceLine { file: location.file?.into(), line: location.line, column: location.column })
    }
}
