//! Which nodes of a loop give the same value in every iteration.

use seaglass_ir::analysis::{Flow, LoopId};
use seaglass_ir::{AliasClass, ClassSet, Effect, Graph, Op, Value};

pub(super) struct Invariance<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    id: LoopId,
    writes: ClassSet,
    /// For each value, the last loop in which it was found invariant.
    marks: &'a mut [Option<LoopId>],
}

impl<'a> Invariance<'a> {
    /// No node of the loop counts as invariant until it is [`Self::mark`]ed.
    pub fn new(graph: &'a Graph, flow: &'a Flow, id: LoopId, marks: &'a mut [Option<LoopId>]) -> Self {
        let nodes = flow.blocks(id).iter().flat_map(|&block| &graph[block].nodes);
        let writes = nodes.fold(ClassSet::NONE, |writes, &node| writes.union(graph.op(node).writes()));
        Self { graph, flow, id, writes, marks }
    }

    pub fn mark(&mut self, node: Value) {
        self.marks[node.index()] = Some(self.id);
    }

    pub fn is_marked(&self, node: Value) -> bool {
        self.marks[node.index()] == Some(self.id)
    }

    pub fn is_invariant(&self, value: Value) -> bool {
        self.is_marked(value) || !self.flow.contains(self.id, self.graph.home(value))
    }

    /// Whether running a node again in a later iteration can only repeat what it did.
    pub fn repeats(&self, node: Value) -> bool {
        let is_stable = match self.graph.op(node) {
            Op::Load(access) => {
                let class = access.class;
                class != AliasClass::VOLATILE && !self.writes.contains(class)
            }
            op => op.is_pure() || matches!(op.effect(), Effect::Guarded | Effect::Checks),
        };
        is_stable && self.graph.operands(node).iter().all(|&operand| self.is_invariant(operand))
    }
}

/// Whether a node that repeats may also run where the program would not have run it.
pub(super) fn is_harmless(op: Op) -> bool {
    op.is_pure() || matches!(op, Op::Load(access) if access.trap.is_none())
}
