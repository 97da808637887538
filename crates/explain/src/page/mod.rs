//! An explanation as one page that needs nothing else.
//!
//! The page is the same for every function but for one JSON value, and its scripts make elements only from
//! text, so nothing of a guest's is ever read as markup.

use crate::explanation::Row;
use crate::stage::{Shown, Stage};
use crate::{Explanation, Fact, record};
use seaglass_runtime::Escaped;

impl Explanation {
    pub fn html(&self) -> String {
        let scripts = [
            include_str!("layout.js"),
            include_str!("drawing.js"),
            include_str!("listing.js"),
            include_str!("page.js"),
        ];
        format!(
            include_str!("page.html"),
            style = include_str!("page.css"),
            data = self.data().json(),
            scripts = scripts.join("\n"),
        )
    }

    /// What there are many of is a list and not a record, to keep the page small.
    fn data(&self) -> Fact {
        let functions = self.bytecode.functions.iter().map(|function| {
            record! {
                number: function.id.0,
                label: text(&function.label),
                start: function.lines.start,
                end: function.lines.end,
            }
        });
        let lines = self.bytecode.lines.iter().map(|line| {
            Fact::List(vec![line.offset.into(), text(&line.text), line.source.as_deref().map(text).into()])
        });
        let places = self
            .bytecode
            .places
            .iter()
            .map(|place| Fact::list([Some(place.function), Some(place.line), place.caller]));
        record! {
            functions: Fact::list(functions),
            lines: Fact::list(lines),
            places: Fact::list(places),
            stages: Fact::list(self.stages.iter().map(stage)),
            summary: text(&self.machine.summary),
            code: Fact::list(self.machine.rows.iter().map(row)),
        }
    }
}

fn text(text: &str) -> Fact {
    Escaped(text).to_string().into()
}

fn stage(stage: &Stage) -> Fact {
    let block = |block: &Shown| {
        record! {
            label: &*block.label,
            depth: block.loop_depth,
            successors: Fact::list(block.successors.iter().copied()),
            rows: Fact::list(block.rows.iter().map(row)),
        }
    };
    record! { pass: stage.pass, blocks: Fact::list(stage.blocks.iter().map(block)) }
}

fn row(row: &Row) -> Fact {
    let mut fields = vec![text(&row.text), row.place.into(), text(&row.note)];
    if row.offset.is_some() || row.label.is_some() {
        fields.extend([row.offset.into(), row.label.as_deref().into()]);
    }
    Fact::List(fields)
}
