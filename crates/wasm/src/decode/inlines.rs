//! The calls that a guest's own compiler inlined, from DWARF.
//!
//! Entries nest as deeply as a module likes, refer to each other in cycles, and share their lists of ranges.
//! So they are read as one flat sequence, and each of those has a bound.

use super::SourceLine;
use addr2line::gimli::{
    self, AttributeValue, DebuggingInformationEntry, EndianSlice, LittleEndian, UnitOffset,
};
use std::cell::{Cell, OnceCell};
use std::path::PathBuf;
use std::sync::Arc;

pub(super) type Reader<'a> = EndianSlice<'a, LittleEndian>;
type UnitRef<'a, 'b> = gimli::UnitRef<'b, Reader<'a>>;

/// The most calls that are reported for one address.
const MOST_CALLS: usize = 100;
/// The most references that are followed from a call to its function's name.
const MOST_REFERENCES: usize = 8;

pub(super) struct Inlines<'a> {
    dwarf: Arc<gimli::Dwarf<Reader<'a>>>,
    units: Vec<Unit<'a>>,
    /// How many more ranges may be read.
    budget: Cell<usize>,
}

struct Unit<'a> {
    unit: gimli::Unit<Reader<'a>>,
    ranges: Vec<gimli::Range>,
    /// Each range of each inlined call. A call comes before those inside it.
    calls: OnceCell<Vec<(gimli::Range, UnitOffset)>>,
}

pub(super) struct InlinedCall {
    /// The symbol of the function that was called.
    pub callee: Option<String>,
    pub site: Option<SourceLine>,
}

impl<'a> Inlines<'a> {
    /// A sound module has fewer ranges than `bytes`, its size.
    pub fn new(dwarf: Arc<gimli::Dwarf<Reader<'a>>>, bytes: usize) -> Self {
        let mut inlines = Self { dwarf, units: Vec::new(), budget: Cell::new(bytes) };
        let mut headers = inlines.dwarf.units();
        while let Ok(Some(header)) = headers.next() {
            if let Ok(unit) = inlines.dwarf.unit(header) {
                let ranges = inlines.ranges(inlines.dwarf.unit_ranges(&unit)).collect();
                inlines.units.push(Unit { unit, ranges, calls: OnceCell::new() });
            }
        }
        inlines
    }

    /// The inlined calls that contain `address`, innermost first.
    pub fn find(&self, address: u64) -> Vec<InlinedCall> {
        let covers = |range: &gimli::Range| (range.begin..range.end).contains(&address);
        let Some(found) = self.units.iter().find(|unit| unit.ranges.iter().any(covers)) else {
            return Vec::new();
        };
        let unit = found.unit.unit_ref(&self.dwarf);
        let calls =
            found.calls.get_or_init(|| self.read_calls(unit)).iter().filter(|(range, _)| covers(range));
        let entries = calls.rev().take(MOST_CALLS).filter_map(|&(_, offset)| unit.entry(offset).ok());
        entries
            .map(|entry| InlinedCall { site: site(unit, &entry), callee: self.name(unit, entry) })
            .collect()
    }

    fn ranges(
        &self,
        ranges: gimli::Result<gimli::RangeIter<Reader<'a>>>,
    ) -> impl Iterator<Item = gimli::Range> {
        let mut ranges = ranges.unwrap_or_default();
        std::iter::from_fn(move || {
            self.budget.set(self.budget.get().checked_sub(1)?);
            ranges.next().ok()?
        })
    }

    fn read_calls(&self, unit: UnitRef<'a, '_>) -> Vec<(gimli::Range, UnitOffset)> {
        let (mut calls, mut entries) = (Vec::new(), unit.entries());
        while let Ok(Some(entry)) = entries.next_dfs() {
            if entry.tag() == gimli::DW_TAG_inlined_subroutine {
                calls.extend(self.ranges(unit.die_ranges(entry)).map(|range| (range, entry.offset())));
            }
        }
        calls
    }

    fn name<'b>(
        &'b self,
        mut unit: UnitRef<'a, 'b>,
        mut entry: DebuggingInformationEntry<Reader<'a>>,
    ) -> Option<String> {
        for _ in 0..MOST_REFERENCES {
            let first = |names: [_; 2]| names.into_iter().find_map(|name| entry.attr_value(name));
            if let Some(name) = first([gimli::DW_AT_linkage_name, gimli::DW_AT_name]) {
                return string(unit, name);
            }
            let offset = match first([gimli::DW_AT_abstract_origin, gimli::DW_AT_specification])? {
                AttributeValue::UnitRef(offset) => offset,
                AttributeValue::DebugInfoRef(offset) => {
                    let after = self.units.partition_point(|other| other.unit.header.offset().0 <= offset.0);
                    unit = self.units[..after].last()?.unit.unit_ref(&self.dwarf);
                    offset.to_unit_offset(&unit.header)?
                }
                _ => return None,
            };
            entry = unit.entry(offset).ok()?;
        }
        None
    }
}

fn string<'a>(unit: UnitRef<'a, '_>, value: AttributeValue<Reader<'a>>) -> Option<String> {
    Some(unit.attr_string(value).ok()?.to_string_lossy().into_owned())
}

fn site<'a>(unit: UnitRef<'a, '_>, call: &DebuggingInformationEntry<Reader<'a>>) -> Option<SourceLine> {
    let AttributeValue::FileIndex(index) = call.attr_value(gimli::DW_AT_call_file)? else { return None };
    let header = unit.line_program.as_ref()?.header();
    let file = header.file(index)?;
    // Folder 0 is the unit's own.
    let folder = file.directory(header).filter(|_| file.directory_index() != 0);
    let parts = [unit.comp_dir.map(AttributeValue::String), folder, Some(file.path_name())];
    let path: PathBuf = parts.into_iter().filter_map(|part| string(unit, part?)).collect();
    let number = |name| call.attr(name)?.udata_value()?.try_into().ok();
    Some(SourceLine {
        file: path.to_string_lossy().into_owned(),
        line: number(gimli::DW_AT_call_line),
        column: number(gimli::DW_AT_call_column),
    })
}
