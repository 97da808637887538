//! An explanation as text for a terminal.

use crate::Explanation;
use crate::explanation::Row;
use seaglass_runtime::Escaped;
use std::fmt::{self, Display, Formatter};

/// The column where comments start, unless the line is longer.
const COMMENT_COLUMN: usize = 56;

fn line(f: &mut Formatter, text: &str, comments: &[&str]) -> fmt::Result {
    let text = Escaped(text).to_string();
    let comments: Vec<_> = comments.iter().copied().filter(|comment| !comment.is_empty()).collect();
    match comments.is_empty() {
        true => writeln!(f, "{text}"),
        false => writeln!(f, "{text:COMMENT_COLUMN$} ; {}", Escaped(&comments.join("; "))),
    }
}

impl Explanation {
    /// The bytecode of a place, with its function if that was inlined, and its source.
    fn describe(&self, place: usize) -> String {
        let place = self.bytecode.places[place];
        let line = &self.bytecode.lines[place.line];
        let mut text =
            format!("@{:x} {}", line.offset, line.text.split_whitespace().next().unwrap_or_default());
        if place.caller.is_some() {
            text += &format!(" in {}", self.bytecode.functions[place.function].label);
        }
        text.extend(line.source.iter().flat_map(|source| [" at ", source]));
        text
    }

    /// A place is shown only where it changes.
    fn rows(&self, f: &mut Formatter, rows: &[Row]) -> fmt::Result {
        let mut last = None;
        for Row { label, offset, text, note, place } in rows {
            if let Some(label) = label {
                writeln!(f, "{label}:")?;
                last = None;
            }
            let origin =
                place.filter(|_| *place != last).map(|place| self.describe(place)).unwrap_or_default();
            let margin = offset.map_or("    ".into(), |offset| format!("{offset:6x}  "));
            line(f, &(margin + text), &[note, &origin])?;
            last = *place;
        }
        Ok(())
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (index, function) in self.bytecode.functions.iter().enumerate() {
            let kind = if index == 0 { "bytecode" } else { "inlined bytecode" };
            writeln!(f, "== {kind} of f{}: {}", function.id.0, Escaped(&function.label))?;
            let mut last = None;
            for shown in &self.bytecode.lines[function.lines.clone()] {
                let source = shown.source.as_deref();
                let text = format!("{:6x}  {}", shown.offset, shown.text);
                line(f, &text, &[source.filter(|_| source != last).unwrap_or_default()])?;
                last = source;
            }
            writeln!(f)?;
        }
        for stage in &self.stages {
            writeln!(
                f,
                "== after {}: {} nodes in {} blocks",
                stage.pass,
                stage.node_count(),
                stage.blocks.len()
            )?;
            for block in &stage.blocks {
                let depth = (block.loop_depth > 0).then(|| format!("loop depth {}", block.loop_depth));
                line(f, &block.label, &[&depth.unwrap_or_default()])?;
                self.rows(f, &block.rows)?;
            }
            writeln!(f)?;
        }
        writeln!(f, "== machine code: {}", self.machine.summary)?;
        self.rows(f, &self.machine.rows)
    }
}
