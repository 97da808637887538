//! What the tests of this crate, of the optimizer and of the back ends share. Needs the feature `testing`.

pub mod filetest;
mod interpreter;
pub mod random;
mod rebuild;
mod rng;
pub mod sandbox;

pub use interpreter::{Host, Stop, interpret};
pub use rebuild::rebuild;
pub use rng::{Rng, seeds};
