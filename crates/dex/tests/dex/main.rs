//! The tests of the DEX front end that run code.

mod bytecode;
mod guests;
mod language;
mod linking;
mod machine;
