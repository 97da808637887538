//! The verifier: checks everything that passes and the back end assume of a graph.
//!
//! It goes from the edges to the lists of the blocks to the nodes, so that each step may rely on those before.

mod edges;
mod signature;

pub(crate) use edges::check_edges;
pub(crate) use signature::check_signature;

use crate::analysis::Flow;
use crate::{Block, Callee, Effect, Graph, Op, Type, Value};
use smallvec::SmallVec;
use std::fmt;

/// What is wrong with a graph, and where.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct VerifyError {
    pub place: String,
    pub cause: String,
}

impl VerifyError {
    fn in_block(block: Block, cause: String) -> Self {
        Self { place: format!("b{}", block.0), cause }
    }
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.cause)
    }
}

impl std::error::Error for VerifyError {}

/// The error is a cause; the caller adds the place.
type Checked = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($cause:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($cause)*));
        }
    };
}
use ensure;

/// Checks the reachable part of a graph, in nearly linear time.
pub fn verify(graph: &Graph) -> Result<(), VerifyError> {
    check_edges(graph)?;
    let mut flow = Flow::default();
    flow.compute(graph);
    let mut verifier = Verifier { graph, flow: &flow, steps: vec![UNDEFINED; graph.value_count()] };
    for &block in flow.order() {
        verifier.place_values(block).map_err(|cause| VerifyError::in_block(block, cause))?;
    }
    for &block in flow.order() {
        for &node in &graph[block].nodes {
            let place = || format!("b{}, `{}`", block.0, graph.node_text(node));
            verifier.check_node(block, node).map_err(|cause| VerifyError { place: place(), cause })?;
        }
    }
    Ok(())
}

const UNDEFINED: u32 = u32::MAX;
const MOST_RUNTIME_ARGUMENTS: usize = 5;

struct Verifier<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    /// When each value is defined in its home: 0 on entry, or one more than the index of its node.
    steps: Vec<u32>,
}

impl Verifier<'_> {
    fn place(&mut self, value: Value, home: Block, step: u32) -> Checked {
        ensure!(value.index() < self.graph.value_count(), "v{} does not exist", value.0);
        ensure!(self.steps[value.index()] == UNDEFINED, "v{} is defined twice", value.0);
        let recorded = self.graph.home(value);
        ensure!(recorded == home, "v{} is defined in b{}, but its home is b{}", value.0, home.0, recorded.0);
        self.steps[value.index()] = step;
        Ok(())
    }

    fn place_values(&mut self, block: Block) -> Checked {
        let (graph, data) = (self.graph, &self.graph[block]);
        for (index, &param) in (0..).zip(&data.params) {
            self.place(param, block, 0)?;
            ensure!(graph.op(param) == Op::Param(index), "v{} is not parameter {index}", param.0);
            ensure!(graph.ty(param) != Type::Void, "parameter v{} has no type", param.0);
        }
        for (step, &node) in (1..).zip(&data.nodes) {
            self.place(node, block, step)?;
            let op = graph.op(node);
            let name = op.info().name;
            ensure!(!matches!(op.effect(), Effect::Floating | Effect::Defined), "a `{name}` is in the list");
            let is_last = step as usize == data.nodes.len();
            ensure!(is_last || op.effect() != Effect::Terminates, "the block goes on after a `{name}`");
            let (home, step) = if is_last { (data.successors.first(), 0) } else { (Some(&block), step) };
            for (index, result) in graph.results(node).enumerate() {
                self.place(result, *home.expect("an invoke has successors"), step)?;
                ensure!(graph.op(result) == Op::Result(index as u16), "v{} is not result {index}", result.0);
                ensure!(graph.ty(result) != Type::Void, "result v{} has no type", result.0);
            }
        }
        Ok(())
    }

    fn check_operand(&self, block: Block, user: Value, operand: Value) -> Checked {
        let (graph, number) = (self.graph, operand.0);
        ensure!(operand.index() < graph.value_count(), "v{number} does not exist");
        let (ty, home, step) = (graph.ty(operand), graph.home(operand), self.steps[operand.index()]);
        ensure!(ty != Type::Void, "v{number} has no value");
        if graph.is_floating(operand) {
            ensure!(home == Block::ENTRY, "the home of floating v{number} is not the entry");
            self.check_payload(operand)?;
            return check_signature(graph.op(operand), ty, &[]);
        }
        ensure!(step != UNDEFINED, "v{number} is in no reachable block");
        if home == block {
            ensure!(step < self.steps[user.index()], "v{number} is used before its definition");
        } else {
            ensure!(self.flow.dominators().dominates(home, block), "v{number} does not dominate this use");
        }
        Ok(())
    }

    fn check_node(&self, block: Block, node: Value) -> Checked {
        let graph = self.graph;
        let operands = graph.operands(node);
        operands.iter().try_for_each(|&operand| self.check_operand(block, node, operand))?;
        let types: SmallVec<[Type; 16]> = operands.iter().map(|&operand| graph.ty(operand)).collect();
        check_signature(graph.op(node), graph.ty(node), &types)?;
        self.check_payload(node)?;
        let inlined = graph[node].position.inlined;
        ensure!(usize::from(inlined) <= graph.inlined.len(), "there is no inlined call {inlined}");
        match graph.op(node) {
            Op::Return => check_passed(&types, graph.result_types.iter().copied()),
            Op::Jump => check_passed(
                &types,
                graph[graph[block].successors[0]].params.iter().map(|&param| graph.ty(param)),
            ),
            Op::Call(call) | Op::Invoke(call) => self.check_call(node, call.callee, &types),
            Op::TailCall(callee) => {
                ensure!(
                    matches!(callee, Callee::Direct(_) | Callee::Record),
                    "the runtime is never tail-called"
                );
                self.check_call(node, callee, &types)
            }
            Op::LoadFrame(variable) => self.check_frame_variable(variable, graph.ty(node)),
            Op::StoreFrame(variable) => self.check_frame_variable(variable, types[0]),
            _ => Ok(()),
        }
    }

    /// Checks payloads that refer to the graph's vectors.
    fn check_payload(&self, node: Value) -> Checked {
        let op = self.graph.op(node);
        if let Op::VConst(index) | Op::VShuffle(index) = op {
            let bits = self
                .graph
                .vectors
                .get(index as usize)
                .ok_or_else(|| format!("there is no vector {index}"))?;
            let is_in_range = bits.to_le_bytes().iter().all(|&byte| byte < 32);
            ensure!(is_in_range || op == Op::VConst(index), "a shuffle picks from 32 bytes");
        }
        Ok(())
    }

    fn check_frame_variable(&self, variable: u32, ty: Type) -> Checked {
        let declared = self.graph.frame_variables.get(variable as usize);
        ensure!(declared == Some(&ty), "there is no frame variable {variable} of type {ty}");
        Ok(())
    }

    fn check_call(&self, call: Value, callee: Callee, operands: &[Type]) -> Checked {
        if !matches!(callee, Callee::Direct(_)) {
            ensure!(operands.first() == Some(&Type::POINTER), "the first operand must be an address");
        }
        if matches!(callee, Callee::Runtime | Callee::Preserving) {
            let results = self.graph.results(call).map(|result| self.graph.ty(result));
            ensure!(operands.len() <= 1 + MOST_RUNTIME_ARGUMENTS, "the runtime takes at most five arguments");
            ensure!(results.len() <= 1, "the runtime gives at most one result");
            let has_floats = operands.iter().copied().chain(results).any(Type::is_float_or_vector);
            ensure!(!has_floats, "the runtime takes and gives only integers and references");
        }
        Ok(())
    }
}

fn check_passed(passed: &[Type], expected: impl ExactSizeIterator<Item = Type>) -> Checked {
    ensure!(passed.len() == expected.len(), "passes {} values, not {}", passed.len(), expected.len());
    for (index, (&passed, expected)) in passed.iter().zip(expected).enumerate() {
        ensure!(passed == expected, "operand {index} is {passed}, not {expected}");
    }
    Ok(())
}
