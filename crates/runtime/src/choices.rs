//! The end of a message that asks the user to choose.

use crate::Escaped;
use std::fmt;

const MOST_SHOWN: usize = 50;

/// Displays each name on a line of its own, fit for a terminal. Of very many it shows the first.
pub struct Choices<'a, T>(pub &'a [T]);

impl<T: AsRef<str>> fmt::Display for Choices<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().take(MOST_SHOWN).try_for_each(|name| write!(f, "\n  {}", Escaped(name.as_ref())))?;
        match self.0.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            rest => write!(f, "\n  ... and {rest} more"),
        }
    }
}
