//! Zeroed memory that both generated code and the runtime write, and that therefore has no Rust type.

use std::alloc::{self, Layout};
use std::ptr::NonNull;

const ALIGNMENT: usize = 16;

pub struct Block {
    start: NonNull<u8>,
    layout: Layout,
}

impl Block {
    /// Large blocks cost only the pages that are touched.
    pub fn new(size: usize) -> Option<Self> {
        let layout = Layout::from_size_align(size.max(1), ALIGNMENT).ok()?;
        // SAFETY: the layout is not empty.
        let start = NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?;
        Some(Self { start, layout })
    }

    pub fn size(&self) -> usize {
        self.layout.size()
    }

    pub fn start(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    /// The address of a `T` inside the block.
    #[inline]
    pub fn field<T>(&self, offset: u32) -> *mut T {
        let offset = offset as usize;
        assert!(offset + size_of::<T>() <= self.size() && offset.is_multiple_of(align_of::<T>()));
        self.start().wrapping_add(offset).cast()
    }

    #[inline]
    pub fn write<T>(&self, offset: u32, value: T) {
        // SAFETY: the field is inside the block and aligned, and nothing keeps a reference to it.
        unsafe { self.field::<T>(offset).write(value) }
    }

    #[inline]
    pub fn read_u32(&self, offset: u32) -> u32 {
        // SAFETY: the field is inside the block and aligned, and any bits are a number.
        unsafe { self.field::<u32>(offset).read() }
    }

    #[inline]
    pub fn read_pointer<T>(&self, offset: u32) -> *mut T {
        // SAFETY: the field is inside the block and aligned, and any bits are a raw pointer.
        unsafe { self.field::<*mut T>(offset).read() }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: the block was allocated with this layout.
        unsafe { alloc::dealloc(self.start(), self.layout) }
    }
}
