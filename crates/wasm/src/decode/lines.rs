//! Source files and lines, from a module's DWARF sections.

use super::Module;
use super::inlines::{Inlines, Reader};
use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian};
use std::cell::OnceCell;
use std::sync::Arc;

const UNKNOWN: &str = "<unknown>";

pub struct LineTable<'a> {
    module: &'a Module,
    dwarf: Arc<Dwarf<Reader<'a>>>,
    /// Only for lines: its reader of inlined calls recurses as deeply as a module likes.
    context: Context<Reader<'a>>,
    inlines: OnceCell<Inlines<'a>>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct SourceLine {
    pub file: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
}

/// One of the functions of the source that an instruction belongs to.
#[derive(Clone, Debug)]
pub struct SourceFrame {
    /// Its symbol, if the guest's compiler inlined it.
    pub inlined: Option<String>,
    pub line: SourceLine,
}

impl Module {
    /// The module's line tables, unless it has none or they are damaged.
    pub fn line_table(&self) -> Option<LineTable<'_>> {
        self.custom_section(".debug_line")?;
        let section =
            |name| EndianSlice::new(self.slice(&self.custom_section(name).unwrap_or_default()), LittleEndian);
        let dwarf = Arc::new(Dwarf::load(|id| Ok::<_, ()>(section(id.name()))).ok()?);
        let context = Context::from_arc_dwarf(dwarf.clone()).ok()?;
        Some(LineTable { module: self, dwarf, context, inlines: OnceCell::new() })
    }
}

impl LineTable<'_> {
    /// The source of the instruction at `offset` from the start of the module.
    pub fn find(&self, offset: u32) -> Option<SourceLine> {
        let location = self.context.find_location(self.address(offset)?).ok()??;
        Some(SourceLine { file: location.file?.into(), line: location.line, column: location.column })
    }

    /// The same, and then the site of each call that the guest's compiler inlined around it.
    pub fn frames(&self, offset: u32) -> Vec<SourceFrame> {
        let Some((line, address)) = self.find(offset).zip(self.address(offset)) else { return Vec::new() };
        let inlines =
            self.inlines.get_or_init(|| Inlines::new(self.dwarf.clone(), self.module.bytes().len()));
        let (mut frames, mut line) = (Vec::new(), line);
        for call in inlines.find(address) {
            let site = call.site.unwrap_or(SourceLine { file: UNKNOWN.into(), line: None, column: None });
            let inlined = Some(call.callee.unwrap_or(UNKNOWN.into()));
            frames.push(SourceFrame { inlined, line: std::mem::replace(&mut line, site) });
        }
        frames.push(SourceFrame { inlined: None, line });
        frames
    }

    /// DWARF's addresses count from the start of the code section.
    fn address(&self, offset: u32) -> Option<u64> {
        offset.checked_sub(self.module.code.start).map(u64::from)
    }
}
