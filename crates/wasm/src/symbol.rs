//! Names from a guest, made readable and fit for a terminal.

use std::borrow::Cow;
use std::fmt::{self, Write};

pub use seaglass_runtime::Escaped;

/// A C++ name can expand without end, by referring back to its own parts.
const MAX_DEMANGLED: usize = 4096;

/// The source form of a Rust or C++ symbol. Any other name stays as it is.
pub fn demangle(name: &str) -> Cow<'_, str> {
    struct Bounded(String);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() > MAX_DEMANGLED { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut text = Bounded(String::new());
    let written = match rustc_demangle::try_demangle(name) {
        Ok(symbol) => write!(text, "{symbol:#}").is_ok(),
        // Without the prefix, `i` and `f` would pass for the C++ types that they encode.
        Err(_) if name.starts_with("_Z") => cpp_demangle::Symbol::new(name)
            .is_ok_and(|symbol| symbol.structured_demangle(&mut text, &Default::default()).is_ok()),
        Err(_) => false,
    };
    if written { text.0.into() } else { name.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_mangled_names_change() {
        assert_eq!(demangle("_ZN4core9panicking5panic17h0123456789abcdefE"), "core::panicking::panic");
        assert_eq!(demangle("_ZN5shape4areaEii"), "shape::area(int, int)");
        assert_eq!(demangle("f"), "f");
        assert_eq!(demangle("_Z"), "_Z");
    }
}
