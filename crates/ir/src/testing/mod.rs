//! What the tests of this crate, of the optimizer and of the back ends share. Needs the feature `testing`.

pub mod filetest;
