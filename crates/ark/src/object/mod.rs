//! Objects: their internal methods, for the ordinary and the exotic.

mod access;
mod array;
mod copy;
mod create;
mod define;
mod elements;
mod keys;
mod plan;
mod property;
mod prototype;
mod proxy;

pub(crate) use create::SPARE_SLOTS;
pub use plan::{LoadPlan, StorePlan};
pub use property::{Attributes, Content, Descriptor, Property};
pub use prototype::Integrity;

use crate::layout::Tagged;

/// An own property as the heap holds it. The value of an accessor is its list of two functions.
#[derive(Clone, Copy)]
struct Own {
    value: Tagged,
    attributes: Attributes,
}
