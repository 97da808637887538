//! The text of some functions. The printer goes through a whole module, so the rest is thrown away.

use crate::decode::Module;
use crate::symbol::demangle;
use seaglass_explain::Line;
use seaglass_ir::FunctionId;
use std::collections::BTreeMap;
use std::{fmt, io};

/// Deeper blocks are indented no further.
const MOST_INDENT: usize = 12;

struct Sieve {
    /// By the start of each wanted body: its end, and its index among the listings.
    bodies: BTreeMap<u64, (u64, usize)>,
    listings: Vec<Vec<Line>>,
    /// The listing whose last line is being printed.
    open: Option<usize>,
    /// Where in that line a name began.
    name_start: Option<usize>,
    is_done: bool,
}

pub(super) fn list(module: &Module, functions: &[FunctionId]) -> Result<Vec<Vec<Line>>, String> {
    let bodies = functions.iter().map(|function| module.body_range(function.0)).enumerate();
    let mut sieve = Sieve {
        bodies: bodies.map(|(index, body)| (body.start.into(), (body.end.into(), index))).collect(),
        listings: vec![Vec::new(); functions.len()],
        open: None,
        name_start: None,
        is_done: false,
    };
    let printed = wasmprinter::Config::new().indent_text(" ").print(module.bytes(), &mut sieve);
    if !sieve.is_done {
        printed.map_err(|error| error.to_string())?;
    }
    let line_table = module.line_table();
    for line in sieve.listings.iter_mut().flatten() {
        // The printer has indented all of a function for the module around it.
        let indent = line.text.len() - line.text.trim_start().len();
        line.text.drain(..indent - indent.saturating_sub(1).min(MOST_INDENT));
        line.source = line_table.as_ref().and_then(|table| table.find(line.offset)).and_then(|source| {
            let file = source.file.rsplit(['/', '\\']).next()?;
            Some(format!("{file}:{}", source.line?))
        });
    }
    Ok(sieve.listings)
}

impl Sieve {
    fn text(&mut self) -> Option<&mut String> {
        Some(&mut self.listings[self.open?].last_mut()?.text)
    }
}

impl wasmprinter::Print for Sieve {
    fn start_line(&mut self, offset: Option<u64>) {
        self.open = offset.and_then(|offset| {
            self.is_done |= self.bodies.last_key_value().is_some_and(|(_, &(end, _))| offset >= end);
            let (_, &(_, index)) =
                self.bodies.range(..=offset).next_back().filter(|(_, body)| offset < body.0)?;
            self.listings[index].push(Line { offset: offset as u32, text: String::new(), source: None });
            Some(index)
        });
    }

    fn newline(&mut self) -> io::Result<()> {
        // Failing is the only way to stop the printer.
        if self.is_done { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }

    fn write_str(&mut self, text: &str) -> io::Result<()> {
        self.text().into_iter().for_each(|line| line.push_str(text));
        Ok(())
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments) -> io::Result<()> {
        self.text().map_or(Ok(()), |line| fmt::write(line, arguments).map_err(io::Error::other))
    }

    fn start_name(&mut self) -> io::Result<()> {
        self.name_start = self.text().map(|line| line.len());
        Ok(())
    }

    fn reset_color(&mut self) -> io::Result<()> {
        if let Some((start, line)) = self.name_start.take().zip(self.text())
            && let Some(name) = line.get(start..).and_then(|name| name.strip_prefix('$'))
        {
            let (name, rest) = name.split_at(name.find(' ').unwrap_or(name.len()));
            let readable = format!("${}{rest}", demangle(name));
            line.replace_range(start.., &readable);
        }
        Ok(())
    }

    fn print_custom_section(&mut self, _: &str, _: u64, _: &[u8]) -> io::Result<bool> {
        Ok(true)
    }
}
