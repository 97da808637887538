//! Modules and their kernels.

use super::{Launch, public};
use crate::Result;
use anyhow::Context;
use seaglass_hsail::{decode, launch};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// A valid BRIG module. A clone is the same module, and any number of threads and devices can use it at once.
#[derive(Clone)]
pub struct Module(pub(crate) Arc<decode::Module>);

impl Module {
    /// Reads BRIG 1.0, or an ELF file that holds it. An error names the section and the offset at fault.
    pub fn new(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Ok(Self(Arc::new(decode::decode(bytes.as_ref())?)))
    }

    /// As [`Self::new`], with the contents of a file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::new(std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?)
    }

    /// Whether `bytes` claim to be HSAIL: BRIG, or text that has yet to be assembled.
    pub fn recognizes(bytes: &[u8]) -> bool {
        decode::is_brig(bytes) || decode::is_text(bytes)
    }

    /// The names of its kernels, without their `&`.
    pub fn kernel_names(&self) -> impl Iterator<Item = &str> {
        self.0.kernels().map(|(_, kernel)| kernel.name.trim_start_matches('&'))
    }

    /// The kernel that has this name, with or without its `&`. It fails if that uses what is not supported.
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        self.translate(Some(name))
    }

    /// As [`Self::kernel`], for a module that has just one.
    pub fn only_kernel(&self) -> Result<Kernel> {
        self.translate(None)
    }

    fn translate(&self, name: Option<&str>) -> Result<Kernel> {
        Ok(Kernel(Arc::new(launch::Kernel::new(&self.0, name).map_err(public)?)))
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module").field("name", &self.0.name).finish_non_exhaustive()
    }
}

/// A kernel, which displays as its signature. A clone is the same kernel.
///
/// A device compiles it at its first launch with each size of work-group, and keeps the code while the kernel
/// lives.
#[derive(Clone)]
pub struct Kernel(pub(crate) Arc<launch::Kernel>);

impl Kernel {
    /// Starts to describe a launch over `grid` work-items, in work-groups of `group`. Each has one to three
    /// dimensions. The groups at the grid's edge may be partial.
    pub fn launch<'a>(&'a self, grid: &[u32], group: &[u32]) -> Launch<'a> {
        Launch::new(self, grid, group)
    }

    /// Its parameters, in order.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = Parameter<'_>> {
        self.0
            .parameters()
            .zip(self.0.pointees())
            .map(|(variable, pointees)| Parameter { variable, pointees })
    }

    /// The PTX that a GPU would get for such a launch. Making it needs no GPU.
    pub fn to_ptx(&self, grid: &[u32], group: &[u32]) -> Result<String> {
        launch::Grid::new(grid, group).and_then(|grid| self.0.ptx(&grid, false)).map_err(public)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.signature())
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A parameter of a kernel.
#[derive(Debug)]
pub struct Parameter<'a> {
    variable: &'a decode::Variable,
    pointees: Vec<decode::DataType>,
}

impl<'a> Parameter<'a> {
    /// Without its `%`.
    pub fn name(&self) -> &'a str {
        self.variable.name.trim_start_matches('%')
    }

    /// Its type, or that of its elements if it is an array. A pointer is an integer.
    pub fn ty(&self) -> Type {
        Type(self.variable.ty)
    }

    /// The types that the kernel is seen to load and store at the address in this parameter. There are none if
    /// it is no pointer, or if what the kernel does with it is too indirect to follow.
    pub fn pointees(&self) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.pointees.iter().copied().map(Type)
    }
}

/// One of HSAIL's types, which displays as in `f32` or `u8x4`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Type(decode::DataType);

impl Type {
    /// Whether it is a float, or packs floats.
    pub fn is_float(self) -> bool {
        self.0.is_float()
    }

    /// Its size.
    pub fn bytes(self) -> usize {
        self.0.bytes() as usize
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
