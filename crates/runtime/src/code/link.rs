//! Linking: laying out a program's functions in order, and aiming their calls at each other.

use super::header::{HEADER_SIZE, Header};
use super::{Artifact, Unit};
use crate::memory::{Access, Mapping};
use crate::{Effort, Error};
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_codegen::Target;
use seaglass_ir::FunctionId;
use std::ops::Range;

/// The room that a unit needs among `span` bytes of code. If calls cannot reach across so many, that has a
/// veneer for each callee after the unit's own bytes.
pub(crate) fn room_for(target: Target, unit: &Unit, span: usize) -> usize {
    let callees = if span > target.call_range() { unit.callees().collect::<FxHashSet<_>>().len() } else { 0 };
    unit.bytes.len() + callees * target.veneer_size()
}

/// The most bytes that units take in a row, apart from veneers.
pub(crate) fn span_of<'a>(units: impl IntoIterator<Item = &'a Unit>) -> usize {
    units.into_iter().map(|unit| unit.bytes.len() + unit.alignment).sum()
}

/// Copies a unit to the start of `place`, which will be at `address`, and aims each call at its callee's
/// address, through a veneer if it must. The place has [`room_for`] the unit.
pub(crate) fn aim_calls(
    target: Target,
    unit: &Unit,
    place: &mut [u8],
    address: usize,
    entry_of: impl Fn(FunctionId) -> Option<usize>,
) -> Result<(), Error> {
    place[..unit.bytes.len()].copy_from_slice(&unit.bytes);
    let mut veneers = FxHashMap::default();
    for &[offset, callee] in &unit.calls {
        let entry = entry_of(FunctionId(callee)).ok_or_else(|| Error::Internal {
            function: unit.function(),
            reason: format!("it calls function {callee} directly, which has no body"),
        })?;
        let (offset, distance_from) = (offset as usize, |offset| entry.wrapping_sub(address + offset) as i64);
        if !target.relocate(&mut place[offset..], distance_from(offset)) {
            let unused = unit.bytes.len() + veneers.len() * target.veneer_size();
            let veneer = *veneers.entry(callee).or_insert(unused);
            let reaches = target.write_veneer(&mut place[veneer..], distance_from(veneer))
                && target.relocate(&mut place[offset..], (veneer - offset) as i64);
            if !reaches {
                return Err(Error::TooLarge);
            }
        }
    }
    Ok(())
}

impl Artifact {
    /// Links code straight from the back end, whose functions are numbered from zero.
    pub fn from_code(target: Target, effort: Effort, code: &[seaglass_codegen::Code]) -> Result<Self, Error> {
        let units = (0..).zip(code).map(|(number, code)| Unit::new(FunctionId(number), code));
        link(target, effort, 0..code.len() as u32, units.collect())
    }
}

/// Links one unit for each of `functions`, freeing each as soon as it is copied.
pub(crate) fn link(
    target: Target,
    effort: Effort,
    functions: Range<u32>,
    units: Vec<Unit>,
) -> Result<Artifact, Error> {
    let (mut code_len, mut metadata_words) = (0, 0);
    let mut table = Vec::with_capacity(units.len());
    let mut entries = Vec::with_capacity(units.len());
    let span = span_of(&units);
    for unit in &units {
        let start = unit.start_from(code_len);
        table.push([start as u32, metadata_words as u32]);
        entries.push(start + unit.entry());
        code_len = start + room_for(target, unit, span);
        metadata_words += unit.metadata.len();
    }
    if code_len.max(metadata_words) > u32::MAX as usize {
        return Err(Error::TooLarge);
    }

    let header = Header::new(target, effort, functions.clone(), metadata_words, code_len);
    let len = header.payload().end;
    let mut mapping = Mapping::zeros(len, Access::Write).map_err(Error::system("map memory for code"))?;
    // SAFETY: the mapping is new and writable.
    let bytes = unsafe { mapping.bytes_mut() };
    bytes[..HEADER_SIZE].copy_from_slice(bytemuck::bytes_of(&header));
    bytes[header.functions()].copy_from_slice(bytemuck::cast_slice(&table));
    for (unit, [start, first_word]) in units.into_iter().zip(table) {
        let metadata: &[u8] = bytemuck::cast_slice(&unit.metadata);
        bytes[header.metadata()][4 * first_word as usize..][..metadata.len()].copy_from_slice(metadata);
        aim_calls(target, &unit, &mut bytes[header.code()][start as usize..], start as usize, |callee| {
            entries.get(callee.0.wrapping_sub(functions.start) as usize).copied()
        })?;
    }
    Artifact::seal(mapping, header)
}
