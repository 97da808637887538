//! One compiled function that is not linked yet, in the least memory.

use super::varint::{self, Reader};
use super::{Metadata, metadata};
use seaglass_codegen::Code;
use seaglass_ir::FunctionId;

pub(crate) struct Unit {
    pub bytes: Box<[u8]>,
    /// Of the entry.
    pub alignment: usize,
    /// The offset and the callee of each direct call.
    pub calls: Box<[[u32; 2]]>,
    pub metadata: Box<[u32]>,
}

impl Unit {
    pub fn new(function: FunctionId, code: &Code) -> Self {
        Self {
            bytes: code.bytes[..].into(),
            alignment: code.alignment.max(1) as usize,
            calls: code.relocations.iter().map(|call| [call.offset, call.callee.0]).collect(),
            metadata: metadata::encode(function, code),
        }
    }

    pub fn function(&self) -> FunctionId {
        Metadata(&self.metadata).function()
    }

    pub fn entry(&self) -> usize {
        Metadata(&self.metadata).entry()
    }

    pub fn callees(&self) -> impl DoubleEndedIterator<Item = FunctionId> {
        self.calls.iter().map(|&[_, callee]| FunctionId(callee))
    }

    /// The first place at or after `offset` where the code may start.
    pub fn start_from(&self, offset: usize) -> usize {
        (offset + self.entry()).next_multiple_of(self.alignment) - self.entry()
    }

    pub fn write(&self, stream: &mut Vec<u8>) {
        varint::put(stream, self.alignment as u64);
        for section in [&self.bytes, bytemuck::cast_slice(&self.calls), bytemuck::cast_slice(&self.metadata)]
        {
            varint::put(stream, section.len() as u64);
            stream.extend_from_slice(section);
        }
    }

    /// Reads the units that were written one after another.
    pub fn read_all(stream: &[u8]) -> impl Iterator<Item = Self> {
        let mut stream = Reader(stream);
        std::iter::from_fn(move || {
            Some(Self {
                alignment: stream.number()? as usize,
                bytes: stream.section()?.0.into(),
                calls: bytemuck::pod_collect_to_vec(stream.section()?.0).into(),
                metadata: bytemuck::pod_collect_to_vec(stream.section()?.0).into(),
            })
        })
    }
}
