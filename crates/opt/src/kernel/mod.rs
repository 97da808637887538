//! From the graph of one work-item to a function that runs whole work-groups. See `docs/kernels.md`.

mod launch;

pub use launch::{Launch, MOST_GROUP_EXTENT, SINK_BYTES};
