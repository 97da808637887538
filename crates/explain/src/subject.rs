//! What a bytecode format supplies. No text needs escaping: that is done where it is shown.

use seaglass_ir::FunctionId;

pub trait Subject {
    /// What to call a function.
    fn label(&self, function: FunctionId) -> String;

    /// The bytecode of each of these functions, or why it cannot be listed.
    fn listings(&self, functions: &[FunctionId]) -> Result<Vec<Vec<Line>>, String>;
}

/// A subject any of whose functions can be asked for.
pub trait Searchable: Subject {
    /// Whether there is a function of this number, and it has a body.
    fn has_body(&self, function: FunctionId) -> bool;

    /// Every name by which a user may ask for each function.
    fn names(&self) -> Vec<(FunctionId, String)>;
}

/// A line of a function's bytecode.
#[derive(Clone, Debug)]
pub struct Line {
    /// In the unit of the graph's positions, and never less than that of the line before. A position belongs
    /// to the last line that is not after it.
    pub offset: u32,
    pub text: String,
    /// The place in the program's source, as in `main.c:12`.
    pub source: Option<String>,
}
