//! WASI preview 1 for seaglass.
//!
//! This crate is internal to seaglass, and its interface may change in any release.
