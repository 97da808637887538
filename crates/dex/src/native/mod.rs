//! The library's `native` methods, which are written in Rust.
//!
//! A native is found by its class and its name, which is the Java method's in snake case, so natives are not
//! overloaded. It has at most five arguments, counting the receiver. Only the library calls those of package
//! `seaglass`, which therefore trust their arguments.

mod bulk;
mod classes;
mod crypto;
mod encodings;
mod files;
mod lang;
mod machine;
mod magnitudes;
mod math;
mod members;
mod memory;
mod strict;
mod table;
mod unicode;
mod zip;
mod zones;

use std::sync::LazyLock;

const TABLES: &[&[Native]] = &[
    bulk::NATIVES,
    classes::NATIVES,
    crypto::NATIVES,
    encodings::NATIVES,
    files::NATIVES,
    lang::NATIVES,
    machine::NATIVES,
    magnitudes::NATIVES,
    math::NATIVES,
    members::NATIVES,
    memory::NATIVES,
    unicode::NATIVES,
    zip::NATIVES,
    zones::NATIVES,
];

pub(crate) struct Native {
    class: &'static str,
    name: &'static str,
    function: *const (),
}

/// Declares `NATIVES`. Each body has the [`crate::machine::Thread`], and gives an `Outcome` of its result.
macro_rules! natives {
    ($($class:literal {$(
        $(#[$doc:meta])* fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block
    )*})*) => {
        pub(super) const NATIVES: &[$crate::native::Native] = &[$($($crate::native::Native {
            class: $class,
            name: stringify!($name),
            function: $crate::machine::word::runtime_function!(($($parameters)*) $(-> $result)? $body),
        },)*)*];
    };
}
use natives;

mod prelude {
    pub(super) use super::natives;
    pub(super) use crate::machine::{Outcome, Thread};
    pub(super) use seaglass_heap::Ref;
}

fn all() -> impl Iterator<Item = &'static Native> {
    TABLES.iter().copied().flatten()
}

/// A native's place among the [`addresses`].
pub(crate) fn find(class: &str, name: &str) -> Option<u32> {
    let letters = |name: &str| name.bytes().filter(|&byte| byte != b'_').collect::<Vec<_>>();
    let wanted = letters(name);
    let place =
        all().position(|native| native.class == class && letters(native.name).eq_ignore_ascii_case(&wanted));
    place.map(|place| place as u32)
}

pub(crate) fn addresses() -> &'static [usize] {
    static ADDRESSES: LazyLock<Vec<usize>> =
        LazyLock::new(|| all().map(|native| native.function as usize).collect());
    &ADDRESSES
}
