//! Globals: cells in the context of their instance, or in a block of their own if the host made them.

use super::block::Block;
use super::{Bits, GlobalId, Store};
use crate::types::{DefinedType, GlobalType};
use anyhow::{Context, Result};

pub(super) struct HostGlobal {
    pub cell: Block,
    pub ty: GlobalType<DefinedType>,
}

/// The place of a global's value, and its size.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub address: *mut u8,
    pub size: u32,
}

impl Cell {
    /// # Safety
    /// The cell's store must be alive.
    pub unsafe fn read(self) -> Bits {
        let mut bytes = [0; size_of::<Bits>()];
        // SAFETY: a live cell has `size` bytes, and no value is larger than `Bits`.
        unsafe { self.address.copy_to_nonoverlapping(bytes.as_mut_ptr(), self.size as usize) };
        Bits::from_le_bytes(bytes)
    }

    /// # Safety
    /// The cell's store must be alive, and `value` one of its values of the global's type.
    pub unsafe fn write(self, value: Bits) {
        // SAFETY: as in `read`.
        unsafe { self.address.copy_from_nonoverlapping(value.to_le_bytes().as_ptr(), self.size as usize) }
    }
}

impl Store {
    /// # Safety
    /// `value` must be of the global's type, and from this store.
    pub unsafe fn new_global(&mut self, ty: GlobalType<DefinedType>, value: Bits) -> Result<GlobalId> {
        let cell = Block::new(size_of::<Bits>()).context("the system has no memory for a global")?;
        cell.write(0, value);
        self.globals.push(HostGlobal { cell, ty });
        Ok(GlobalId::Host(self.globals.len() as u32 - 1))
    }

    pub(super) fn global_cell(&self, global: GlobalId) -> Cell {
        match global {
            GlobalId::Defined(instance, index) => self.instance(instance).global_cell(index),
            GlobalId::Host(index) => {
                let global = &self.globals[index as usize];
                Cell { address: global.cell.start(), size: global.ty.content.size() }
            }
        }
    }

    pub fn global_type(&self, global: GlobalId) -> GlobalType<DefinedType> {
        match global {
            GlobalId::Defined(instance, index) => {
                let module = self.instance(instance).module.decoded();
                module.globals[index as usize].ty.map(&mut |&ty| module.defined_types[ty as usize].clone())
            }
            GlobalId::Host(index) => self.globals[index as usize].ty.clone(),
        }
    }

    pub fn global_get(&self, global: GlobalId) -> Bits {
        // SAFETY: the cell is this store's.
        unsafe { self.global_cell(global).read() }
    }

    /// # Safety
    /// `value` must be of the global's type, and from this store.
    pub unsafe fn global_set(&mut self, global: GlobalId, value: Bits) {
        // SAFETY: the cell is this store's, and the caller answers for the value.
        unsafe { self.global_cell(global).write(value) }
    }
}
