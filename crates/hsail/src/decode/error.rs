//! What is wrong with a module, and where.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Place {
    /// A section's name, or "header" for the start of the module.
    pub section: &'static str,
    pub offset: u64,
}

impl Place {
    pub const CODE: &str = "hsa_code";

    pub fn code(offset: u32) -> Self {
        Self { section: Self::CODE, offset: offset.into() }
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        Error { place: Some(self), message: message.into() }
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Error {
    /// Absent if the file is no BRIG at all.
    pub place: Option<Place>,
    pub message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        match self.place {
            Some(Place { section, offset }) => write!(f, " (in {section} at offset {offset:#x})"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
