//! What is known about a file, as a tree that reads as text or as JSON.

use seaglass_runtime::Escaped;
use std::fmt::{self, Display, Formatter, Write};

/// A cell that is wider than this does not widen its column.
const WIDEST_COLUMN: usize = 48;

/// Displays as text: a record has a line for each field, and a list of records in it is a table.
#[derive(Clone, Debug)]
pub enum Fact {
    Absent,
    Number(u64),
    Text(String),
    List(Vec<Fact>),
    Record(Vec<(&'static str, Fact)>),
}

/// A [`Fact::Record`], from `name: value` pairs.
#[macro_export]
macro_rules! record {
    ($($name:ident: $value:expr),* $(,)?) => {
        $crate::Fact::Record(vec![$((stringify!($name), $crate::Fact::from($value))),*])
    };
}

macro_rules! conversions {
    ($($ty:ty: |$value:ident| $fact:expr;)*) => {$(
        impl From<$ty> for Fact {
            fn from($value: $ty) -> Self {
                $fact
            }
        }
    )*};
}
conversions! {
    u32: |number| Self::Number(number.into());
    u64: |number| Self::Number(number);
    usize: |number| Self::Number(number as u64);
    &str: |text| Self::Text(text.into());
    String: |text| Self::Text(text);
}

impl<T: Into<Fact>> From<Option<T>> for Fact {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

impl Fact {
    pub fn list<T: Into<Fact>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// JSON on one line. It can be shown in a terminal, and put in a `script` element.
    pub fn json(&self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Absent => f.write_str("null"),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => json_string(f, text),
            Self::List(items) => {
                f.write_char('[')?;
                separated(f, ",", items, |f, item| item.json().fmt(f))?;
                f.write_char(']')
            }
            Self::Record(fields) => {
                f.write_char('{')?;
                separated(f, ",", fields, |f, (name, value)| write!(f, "\"{name}\":{}", value.json()))?;
                f.write_char('}')
            }
        })
    }

    fn on_one_line(&self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Absent => Ok(()),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => Escaped(text).fmt(f),
            Self::List(items) if items.is_empty() => f.write_str("none"),
            Self::List(items) => separated(f, ", ", items, |f, item| item.on_one_line().fmt(f)),
            Self::Record(fields) => separated(f, " ", fields, |f, (_, value)| value.on_one_line().fmt(f)),
        })
    }

    /// The fields of each item, for a list of records that is not empty.
    fn as_table(&self) -> Option<Vec<&[(&'static str, Fact)]>> {
        let Self::List(items) = self else { return None };
        let rows =
            items.iter().map(|item| if let Self::Record(fields) = item { Some(&**fields) } else { None });
        rows.collect::<Option<Vec<_>>>().filter(|rows| !rows.is_empty())
    }
}

fn separated<T>(
    f: &mut Formatter,
    separator: &str,
    items: &[T],
    write: impl Fn(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    items.iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { separator })?;
        write(f, item)
    })
}

fn json_string(f: &mut Formatter, text: &str) -> fmt::Result {
    f.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(f, "\\{character}")?,
            ' '..='~' if character != '<' => f.write_char(character)?,
            _ => {
                character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(f, "\\u{unit:04x}"))?
            }
        }
    }
    f.write_char('"')
}

fn table(f: &mut Formatter, rows: &[&[(&'static str, Fact)]]) -> fmt::Result {
    let heading = rows[0].iter().map(|(name, _)| name.replace('_', " ").to_uppercase()).collect();
    let cells = rows.iter().map(|row| row.iter().map(|(_, value)| value.on_one_line().to_string()).collect());
    let lines: Vec<Vec<String>> = [heading].into_iter().chain(cells).collect();
    let width = |column| {
        let widths =
            lines.iter().filter_map(|line| line.get(column)).map(|cell: &String| cell.chars().count());
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or_default()
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for cells in &lines {
        let mut line = String::new();
        for ((cell, &width), (_, sample)) in cells.iter().zip(&widths).zip(rows[0]) {
            match sample {
                Fact::Number(_) => write!(line, "  {cell:>width$}")?,
                _ => write!(line, "  {cell:width$}")?,
            }
        }
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

impl Display for Fact {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self::Record(fields) = self else { return writeln!(f, "{}", self.on_one_line()) };
        let mut follows_table = false;
        for (name, value) in fields.iter().filter(|(_, value)| !matches!(value, Self::Absent)) {
            let (name, rows) = (name.replace('_', " "), value.as_table());
            if std::mem::replace(&mut follows_table, rows.is_some()) || rows.is_some() {
                writeln!(f)?;
            }
            match rows {
                Some(rows) => writeln!(f, "{name}:").and_then(|()| table(f, &rows))?,
                None => writeln!(f, "{name}: {}", value.on_one_line())?,
            }
        }
        Ok(())
    }
}
