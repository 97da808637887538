//! Finds the block parameters that only ever receive one value, be it through cycles of other parameters.
//!
//! Every parameter is first taken to equal what its forward edges pass. Where those disagree, or an edge
//! that goes backward then does, two different values reach it by separate paths, so it is really needed.
//! That may in turn show others to be needed; what is left when nothing changes is redundant.

use seaglass_ir::analysis::{Flow, Uses, refill};
use seaglass_ir::{Block, Graph, Op, Value};

/// After this many rounds, each parameter that a backward edge passes another value to is kept.
const MOST_ROUNDS: usize = 10;

#[derive(Default)]
pub(super) struct Parameters {
    /// For a redundant parameter, the value that it equals.
    equals: Vec<Value>,
    /// The parameters that may still be redundant, in the order of their blocks.
    candidates: Vec<Value>,
}

/// Each predecessor of a parameter's block, with the argument that it passes.
fn arguments(graph: &Graph, param: Value) -> impl Iterator<Item = (Block, Value)> {
    let Op::Param(index) = graph.op(param) else { unreachable!("only parameters have arguments") };
    let predecessors = graph[graph.home(param)].predecessors.iter();
    predecessors.map(move |&from| (from, graph.operands(graph.terminator(from))[index as usize]))
}

impl Parameters {
    pub fn compute(&mut self, graph: &Graph, flow: &Flow, uses: &Uses) {
        refill(&mut self.equals, graph.value_count(), Value::NONE);
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        for &block in &flow.order()[1..] {
            let data = &graph[block];
            if !data.params.is_empty() && graph.op(graph.terminator(data.predecessors[0])) == Op::Jump {
                candidates.extend(data.params.iter().filter(|&&param| uses.count(param) > 0));
            }
        }
        for round in 0.. {
            let is_forward = |from: Block, param: Value| flow.rank(from) < flow.rank(graph.home(param));
            candidates.retain(|&param| {
                let forward = arguments(graph, param).filter(|&(from, _)| is_forward(from, param));
                let mut values = forward.map(|(_, value)| self.resolve(value));
                let first = values.next().expect("a block comes after one of its predecessors");
                let agree = values.all(|value| value == first);
                self.equals[param.index()] = if agree { first } else { Value::NONE };
                agree
            });
            let is_contradicted = |param: Value| {
                arguments(graph, param).any(|(from, value)| {
                    !is_forward(from, param)
                        && value != param
                        && (round >= MOST_ROUNDS || self.resolve(value) != self.resolve(param))
                })
            };
            let needed: Vec<Value> = candidates.extract_if(.., |param| is_contradicted(*param)).collect();
            if needed.is_empty() {
                break;
            }
            needed.iter().for_each(|param| self.equals[param.index()] = Value::NONE);
        }
        self.candidates = candidates;
    }

    /// The value that a redundant parameter equals, or else the value itself.
    #[inline]
    pub fn resolve(&self, value: Value) -> Value {
        self.equals[value.index()].present().unwrap_or(value)
    }
}
