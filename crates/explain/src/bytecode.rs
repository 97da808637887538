//! The bytecode of a function and of all that was inlined into it, and the places in it.

use crate::{Line, Subject};
use rustc_hash::FxHashMap;
use seaglass_ir::{FunctionId, Inlined, Position};
use std::ops::Range;

pub(crate) struct Bytecode {
    /// The explained function comes first.
    pub functions: Vec<Listed>,
    pub lines: Vec<Line>,
    /// A caller comes before the places that name it.
    pub places: Vec<Place>,
    function_indices: FxHashMap<FunctionId, usize>,
    place_indices: FxHashMap<Place, usize>,
}

pub(crate) struct Listed {
    pub id: FunctionId,
    pub label: String,
    pub lines: Range<usize>,
}

/// A line of bytecode, as reached through one chain of inlined calls. Unlike a position, it means the same
/// in every graph, so it is what ties the listings together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub function: usize,
    pub line: usize,
    pub caller: Option<usize>,
}

/// Gives the place of each position of one graph, or of the code that was made from it.
pub(crate) struct Locator<'a> {
    bytecode: &'a mut Bytecode,
    /// By [`Position::inlined`]: the function, and the place of its call.
    frames: Vec<(usize, Option<usize>)>,
}

impl Bytecode {
    /// Lists each of `functions` once.
    pub fn new(subject: &dyn Subject, functions: impl Iterator<Item = FunctionId>) -> Result<Self, String> {
        let (mut ids, mut function_indices) = (Vec::new(), FxHashMap::default());
        for id in functions {
            function_indices.entry(id).or_insert_with(|| {
                ids.push(id);
                ids.len() - 1
            });
        }
        let (mut functions, mut lines) = (Vec::new(), Vec::new());
        for (&id, listing) in ids.iter().zip(subject.listings(&ids)?) {
            let start = lines.len();
            lines.extend(listing);
            functions.push(Listed { id, label: subject.label(id), lines: start..lines.len() });
        }
        Ok(Self {
            functions,
            lines,
            places: Vec::new(),
            function_indices,
            place_indices: FxHashMap::default(),
        })
    }

    pub fn locator(&mut self, inlined: &[Inlined]) -> Locator<'_> {
        let mut locator = Locator { bytecode: self, frames: vec![(0, None)] };
        for Inlined { callee, call } in inlined {
            let frame = (locator.bytecode.function_indices[callee], locator.place(*call));
            locator.frames.push(frame);
        }
        locator
    }
}

impl Locator<'_> {
    /// `None` for what the compiler made up, whose position is before all of the function.
    pub fn place(&mut self, position: Position) -> Option<usize> {
        let Bytecode { functions, lines, places, place_indices, .. } = self.bytecode;
        let &(function, caller) = self.frames.get(usize::from(position.inlined))?;
        let listed = functions[function].lines.clone();
        let reached = lines[listed.clone()].partition_point(|line| line.offset <= { position.offset });
        let Some(line) = reached.checked_sub(1) else { return caller };
        let place = Place { function, line: listed.start + line, caller };
        Some(*place_indices.entry(place).or_insert_with(|| {
            places.push(place);
            places.len() - 1
        }))
    }
}
