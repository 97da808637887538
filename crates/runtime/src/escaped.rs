//! Text from a guest, made fit for a terminal.

use std::fmt::{self, Write};

/// Displays text with its control and direction-changing characters as escapes.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\'' | '"' | '\\' => f.write_char(character),
            _ => write!(f, "{}", character.escape_debug()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_steer_a_terminal() {
        assert_eq!(Escaped("a\x1b[2J\n\u{202e}'é'").to_string(), r"a\u{1b}[2J\n\u{202e}'é'");
    }
}
