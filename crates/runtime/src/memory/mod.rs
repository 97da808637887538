//! Address space: plain mappings, and guarded reservations for a guest's linear memories.

mod mapping;
mod reservation;

pub use mapping::page_size;
pub(crate) use mapping::{Access, Mapping, may_write_file, memory_file};
pub use reservation::{MemoryImage, Reservation};
