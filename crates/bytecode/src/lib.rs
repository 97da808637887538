//! What the register bytecodes of seaglass share.
//!
//! This crate is internal to seaglass, and its interface may change in any release.
