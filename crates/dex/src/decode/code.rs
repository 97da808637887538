//! A method's code item: its frame, its instructions and its exception handlers.

use std::sync::Arc;

use seaglass_bytecode::Reader;

use super::{File, Result, TypeId};

const HEADER_BYTES: usize = 16;

#[derive(Clone, Debug)]
pub struct Code<'a> {
    pub registers: u16,
    /// How many registers hold the arguments. They are the last ones.
    pub ins: u16,
    /// There is at least one.
    pub units: &'a [u16],
    /// In order, and not overlapping.
    pub tries: Vec<Try>,
    /// Where the units are in the file.
    pub offset: usize,
    pub(super) debug_info: u32,
}

/// The code units `start..end`, and where their exceptions go. All of these lie within the code, though
/// perhaps not at the start of an instruction.
#[derive(Clone, Debug)]
pub struct Try {
    pub start: u32,
    pub end: u32,
    /// In the order in which they are tried.
    pub handlers: Arc<[Handler]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Handler {
    /// None catches everything.
    pub ty: Option<TypeId>,
    pub pc: u32,
}

impl File {
    /// How many units the code at `offset` has, or zero if it lies outside the file.
    pub fn code_length(&self, offset: u32) -> u32 {
        let mut reader = self.reader(offset.saturating_add(12));
        reader.u32().ok().filter(|&length| reader.count(length, 2, "code units").is_ok()).unwrap_or(0)
    }

    pub fn code(&self, offset: u32) -> Result<Code<'_>> {
        let reader = &mut self.reader(offset);
        let error = |cause| self.error(offset as usize, cause);
        let (registers, ins, _outs, try_count) = (reader.u16()?, reader.u16()?, reader.u16()?, reader.u16()?);
        let (debug_info, length) = (reader.u32()?, reader.u32()?);
        let units = reader.bytes(2 * length as usize)?;
        let units: &[u16] = bytemuck::try_cast_slice(units).map_err(|_| error("code is not aligned"))?;
        if ins > registers {
            return Err(error("code has more arguments than registers"));
        } else if units.is_empty() {
            return Err(error("code has no instructions"));
        }
        let mut tries = Vec::new();
        if try_count > 0 {
            let _padding = reader.bytes(2 * (units.len() % 2))?;
            tries = self.read_tries(reader, try_count, length)?;
        }
        Ok(Code { registers, ins, units, tries, offset: offset as usize + HEADER_BYTES, debug_info })
    }

    fn read_tries(&self, reader: &mut Reader<'_>, count: u16, length: u32) -> Result<Vec<Try>> {
        let mut after = reader.clone();
        after.bytes(8 * usize::from(count))?;
        let lists = self.read_handler_lists(&mut after, length)?;
        let mut tries: Vec<Try> = Vec::with_capacity(count.into());
        for _ in 0..count {
            let (start, units, list) = (reader.u32()?, reader.u16()?, usize::from(reader.u16()?));
            let end = start.saturating_add(units.into());
            if end > length || tries.last().is_some_and(|previous| previous.end > start) {
                return Err(reader.error("a try block lies outside the code, or before the end of the last"));
            }
            let list = lists.binary_search_by_key(&list, |(offset, _)| *offset);
            let list = list.map_err(|_| reader.error("a try block does not point to a list of handlers"))?;
            tries.push(Try { start, end, handlers: lists[list].1.clone() });
        }
        Ok(tries)
    }

    /// Each list, after the offset by which try blocks name it.
    fn read_handler_lists(
        &self,
        reader: &mut Reader<'_>,
        length: u32,
    ) -> Result<Vec<(usize, Arc<[Handler]>)>> {
        let base = reader.offset();
        let mut lists = Vec::new();
        for _ in 0..reader.unsigned()? {
            let offset = reader.offset() - base;
            let count = reader.signed()?;
            let mut handlers = Vec::with_capacity(reader.count(count.unsigned_abs(), 2, "handlers")? + 1);
            for _ in 0..count.unsigned_abs() {
                let ty = Some(TypeId::checked(reader.unsigned()?, self, reader.offset())?);
                handlers.push(Handler { ty, pc: reader.unsigned()? });
            }
            if count <= 0 {
                handlers.push(Handler { ty: None, pc: reader.unsigned()? });
            }
            if handlers.iter().any(|handler| handler.pc >= length) {
                return Err(reader.error("an exception handler lies outside the code"));
            }
            lists.push((offset, handlers.into()));
        }
        Ok(lists)
    }
}
