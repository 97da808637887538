//! Reads the words and signs of one line.

use std::str::FromStr;

/// The error is a cause; the parser adds the place.
pub(super) type Parsed<T> = Result<T, String>;

pub(super) struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line.trim() }
    }

    pub fn is_at(&self, sign: &str) -> bool {
        self.rest.starts_with(sign)
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn eat(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        Err(match self.rest.split_whitespace().next() {
            Some(found) => format!("expected {what}, found `{}`", found.escape_debug()),
            None => format!("expected {what} before the end of the line"),
        })
    }

    pub fn expect(&mut self, sign: &str) -> Parsed<()> {
        if self.eat(sign) { Ok(()) } else { self.expected(&format!("`{sign}`")) }
    }

    /// Takes letters, digits, underscores and `extra` characters, if `read` makes something of them.
    pub fn token<T>(&mut self, extra: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_' || extra.contains(c);
        let (token, rest) = self.rest.split_at(self.rest.find(|c| !is_part(c)).unwrap_or(self.rest.len()));
        let value = Some(token).filter(|token| !token.is_empty()).and_then(read)?;
        self.rest = rest.trim_start();
        Some(value)
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.token("", |token| (token == word).then_some(())).is_some()
    }

    /// Takes a word that `read` makes something of, and calls it `what` if there is none.
    pub fn word<T>(&mut self, what: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Parsed<T> {
        self.token("", read).map_or_else(|| self.expected(what), Ok)
    }

    pub fn name(&mut self, what: &str) -> Parsed<&'a str> {
        self.word(what, |word| (!word.starts_with(|c: char| c.is_ascii_digit())).then_some(word))
    }

    pub fn number<T: FromStr>(&mut self) -> Parsed<T> {
        self.token("-", |token| token.parse().ok()).map_or_else(|| self.expected("a number in range"), Ok)
    }

    /// The number in `key=number`, if that comes next.
    pub fn setting<T: FromStr>(&mut self, key: &str) -> Parsed<Option<T>> {
        if !self.eat_word(key) {
            return Ok(None);
        }
        self.expect("=")?;
        self.number().map(Some)
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items in parentheses, which may be left out when empty.
    pub fn group<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if !self.eat("(") || self.eat(")") {
            return Ok(Vec::new());
        }
        let items = self.list(item)?;
        self.expect(")")?;
        Ok(items)
    }
}
