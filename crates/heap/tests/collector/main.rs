//! Tests of the collector, which act as a front end and its generated code would.

mod behaviour;
mod kinds;
mod model;
mod mutator;
mod threads;
