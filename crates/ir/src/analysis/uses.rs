//! Which values are needed, and by how many needed nodes.
//!
//! An argument of a jump counts only if its parameter is needed, so dead cycles are found too.

use super::{Flow, refill};
use crate::{Graph, Op, Value};

#[derive(Default)]
pub struct Uses {
    counts: Vec<u32>,
    pending: Vec<Value>,
}

impl Uses {
    pub fn compute(&mut self, graph: &Graph, flow: &Flow) {
        refill(&mut self.counts, graph.value_count(), 0);
        for &block in flow.order() {
            for &node in &graph[block].nodes {
                let op = graph.op(node);
                if op.is_required() && op != Op::Jump {
                    graph.operands(node).iter().for_each(|&operand| self.add(operand));
                }
            }
        }
        while let Some(value) = self.pending.pop() {
            match graph.op(value) {
                Op::Param(index) => {
                    for &from in &graph[graph.home(value)].predecessors {
                        let exit = graph.terminator(from);
                        if graph.op(exit) == Op::Jump {
                            self.add(graph.operands(exit)[index as usize]);
                        }
                    }
                }
                op if op.is_required() => {}
                _ => graph.operands(value).iter().for_each(|&operand| self.add(operand)),
            }
        }
    }

    #[inline]
    fn add(&mut self, value: Value) {
        let count = &mut self.counts[value.index()];
        *count += 1;
        if *count == 1 {
            self.pending.push(value);
        }
    }

    #[inline]
    pub fn count(&self, value: Value) -> u32 {
        self.counts[value.index()]
    }

    /// Whether a node or parameter must stay: it is used, or has an effect.
    #[inline]
    pub fn is_needed(&self, graph: &Graph, value: Value) -> bool {
        self.count(value) > 0 || graph.op(value).is_required()
    }
}
