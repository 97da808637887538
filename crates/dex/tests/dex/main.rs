//! The tests of the DEX front end that run code.

mod bytecode;
mod guests;
mod language;
mod library;
mod linking;
mod machine;
