//! What a pass works on: the graph, with analyses that are computed when asked for and kept while they hold.

use crate::Callees;
use crate::copy::{Copier, Rewrite};
use seaglass_ir::analysis::{Flow, Frequencies, Uses};
use seaglass_ir::{Builder, Graph};

#[derive(Default)]
pub(crate) struct Scratch {
    flow: Flow,
    frequencies: Frequencies,
    uses: Uses,
    builder: Builder,
    spare: Graph,
    copier: Copier,
}

pub(crate) struct Function<'a> {
    /// Whoever edits it calls [`Self::edited`] or [`Self::moved_nodes`].
    pub graph: &'a mut Graph,
    pub callees: &'a mut dyn Callees,
    /// Holds after [`Self::find_flow`].
    pub flow: &'a mut Flow,
    /// Holds after [`Self::find_frequencies`].
    pub frequencies: &'a mut Frequencies,
    /// Holds after [`Self::find_uses`].
    pub uses: &'a mut Uses,
    /// A builder and a graph, for any pass to use while it runs.
    pub builder: &'a mut Builder,
    pub spare: &'a mut Graph,
    copier: &'a mut Copier,
    known: Known,
}

#[derive(Default)]
struct Known {
    flow: bool,
    frequencies: bool,
    uses: bool,
    /// The graph is as a copy left it.
    is_simplified: bool,
}

impl<'a> Function<'a> {
    pub fn new(graph: &'a mut Graph, callees: &'a mut dyn Callees, scratch: &'a mut Scratch) -> Self {
        let Scratch { flow, frequencies, uses, builder, spare, copier } = scratch;
        Self { graph, callees, flow, frequencies, uses, builder, spare, copier, known: Known::default() }
    }

    pub fn find_flow(&mut self) {
        if !std::mem::replace(&mut self.known.flow, true) {
            self.flow.compute(self.graph);
        }
    }

    /// Finds the flow too.
    pub fn find_frequencies(&mut self) {
        self.find_flow();
        if !std::mem::replace(&mut self.known.frequencies, true) {
            self.frequencies.compute(self.graph, self.flow);
        }
    }

    /// Finds the flow too.
    pub fn find_uses(&mut self) {
        self.find_flow();
        if !std::mem::replace(&mut self.known.uses, true) {
            self.uses.compute(self.graph, self.flow);
        }
    }

    /// Says that anything may have changed.
    pub fn edited(&mut self) {
        self.known = Known::default();
    }

    /// Says that nodes have changed, but no block or edge.
    pub fn moved_nodes(&mut self) {
        self.known.uses = false;
    }

    pub fn is_simplified(&self) -> bool {
        self.known.is_simplified
    }

    /// Replaces the graph by a copy. That fails, and changes nothing, only if the builder runs over budget
    /// on variables that `rewrite` assigns.
    pub fn copy(&mut self, rewrite: &mut impl Rewrite) -> bool {
        self.find_uses();
        let is_done = self.copier.run(self.graph, self.flow, self.uses, self.builder, self.spare, rewrite);
        if is_done {
            std::mem::swap(self.graph, self.spare);
            self.known = Known { is_simplified: true, ..Known::default() };
        }
        is_done
    }
}
