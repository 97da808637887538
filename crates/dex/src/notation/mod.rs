//! Methods, classes and values as people write and read them.

mod method;
mod value;

pub use method::{class_descriptor, find_method, main_classes};
pub use value::{json, parse_value, plain, quoted};
