//! Why a file is refused.

use std::fmt;

/// A fault in a file: which file, where, and what is wrong.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Error(Box<Fault>);

#[derive(Clone, PartialEq, Eq, Debug)]
struct Fault {
    file: String,
    offset: Option<usize>,
    cause: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A fault of the file as a whole.
    #[cold]
    pub fn new(file: &str, cause: impl fmt::Display) -> Self {
        Self(Box::new(Fault { file: file.to_owned(), offset: None, cause: cause.to_string() }))
    }

    /// A fault at a byte of the file.
    #[cold]
    pub fn at(file: &str, offset: usize, cause: impl fmt::Display) -> Self {
        let mut error = Self::new(file, cause);
        error.0.offset = Some(offset);
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { file, offset, cause } = &*self.0;
        match offset {
            Some(offset) => write!(formatter, "{file}: at offset {offset:#x}: {cause}"),
            None => write!(formatter, "{file}: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
