//! Copying a graph through the builder.
//!
//! The builder folds, numbers and forwards as it does for a front end, but now knows what each loop writes.
//! Dead nodes, dead and redundant parameters, and whatever a settled branch skips are left behind. A pass
//! steps in as a [`Rewrite`], and may replace any node by any code.

mod control;
mod parameters;

use parameters::Parameters;
use seaglass_ir::analysis::{Flow, LoopId, Uses, refill};
use seaglass_ir::{Block, Builder, ClassSet, Graph, Node, Op, Type, Value, Values, Variable};
use smallvec::SmallVec;

/// What a pass changes in a copy. Blocks come in the order of [`Flow::order`], and only while they are
/// reachable; nodes only if they are needed.
pub(crate) trait Rewrite {
    /// Called once the builder is in the copy of a block, and its parameters have values.
    fn enter(&mut self, _copy: &mut Copying, _block: Block) {}

    /// Emits code in place of a node of the source, and gives its value (any, if it has none); or gives
    /// `None` to have it copied. The code may branch and loop. For a terminator, only `None` is allowed.
    fn node(&mut self, _copy: &mut Copying, _node: Value) -> Option<Value> {
        None
    }

    /// Called after the last block, to bind blocks of its own that many places have jumped to.
    fn finish(&mut self, _copy: &mut Copying) {}

    /// The alias classes that the code for a node writes.
    fn writes(&self, node: &Node) -> ClassSet {
        node.op.writes()
    }

    /// The builder's variables that the code for a loop assigns.
    fn assigned_in(&self, _id: LoopId) -> Vec<Variable> {
        Vec::new()
    }
}

/// The plain copy.
impl Rewrite for () {}

#[derive(Default)]
pub(crate) struct Copier {
    parameters: Parameters,
    /// The copy of each value of the source.
    values: Vec<Value>,
    /// Where an edge to each block of the source leads, once there is one.
    targets: Vec<Block>,
    /// The blocks of the source whose copy ran to its end.
    is_passed: Vec<bool>,
    loop_writes: Vec<ClassSet>,
    /// Where the edges that close each loop lead.
    headers: Vec<Block>,
}

/// A copy under way.
pub(crate) struct Copying<'a> {
    pub source: &'a Graph,
    pub flow: &'a Flow,
    pub uses: &'a Uses,
    pub b: &'a mut Builder,
    tables: &'a mut Copier,
}

impl Copier {
    /// Copies `source` to `target`, unless the builder runs over budget.
    pub fn run(
        &mut self,
        source: &Graph,
        flow: &Flow,
        uses: &Uses,
        b: &mut Builder,
        target: &mut Graph,
        rewrite: &mut impl Rewrite,
    ) -> bool {
        self.parameters.compute(source, flow, uses);
        self.find_loop_writes(source, flow, rewrite);
        refill(&mut self.values, source.value_count(), Value::NONE);
        refill(&mut self.targets, source.block_count(), Block::NONE);
        refill(&mut self.is_passed, source.block_count(), false);
        refill(&mut self.headers, flow.loops().len(), Block::NONE);

        let mut copy = Copying { source, flow, uses, b, tables: self };
        copy.start();
        for &block in flow.order() {
            if block == Block::ENTRY || copy.bind(block, rewrite) {
                copy.block(block, rewrite);
            }
        }
        rewrite.finish(&mut copy);
        let is_done = !b.is_over_budget();
        b.finish(target);
        is_done
    }

    fn find_loop_writes(&mut self, source: &Graph, flow: &Flow, rewrite: &impl Rewrite) {
        refill(&mut self.loop_writes, flow.loops().len(), ClassSet::NONE);
        for &block in flow.order() {
            if let Some(writes) = flow.innermost(block).map(|id| &mut self.loop_writes[id.index()])
                && *writes != ClassSet::ALL
            {
                let nodes = source[block].nodes.iter();
                *writes = nodes.fold(*writes, |writes, &node| writes.union(rewrite.writes(&source[node])));
            }
        }
        for id in flow.loops().rev() {
            if let Some(parent) = flow[id].parent {
                let inner = self.loop_writes[id.index()];
                self.loop_writes[parent.index()] = self.loop_writes[parent.index()].union(inner);
            }
        }
    }
}

impl Copying<'_> {
    fn start(&mut self) {
        let source = self.source;
        let params = &source[Block::ENTRY].params;
        let types: SmallVec<[Type; 16]> = params.iter().map(|&param| source.ty(param)).collect();
        let values = self.b.start(source.function, &types, &source.result_types);
        self.define_all(params.iter().copied(), values);
        let graph = self.b.graph_mut();
        (graph.has_record, graph.is_profiled) = (source.has_record, source.is_profiled);
        graph.frame_variables.extend(&source.frame_variables);
        graph.inlined.extend(&source.inlined);
    }

    fn block(&mut self, block: Block, rewrite: &mut impl Rewrite) {
        let source = self.source;
        rewrite.enter(self, block);
        let (&exit, body) = source[block].nodes.split_last().expect("a block has a terminator");
        for &node in body {
            if self.uses.is_needed(source, node) {
                self.b.set_position(source[node].position);
                let value = rewrite.node(self, node).unwrap_or_else(|| self.node(node));
                self.tables.values[node.index()] = value;
            }
        }
        self.b.set_position(source[exit].position);
        let replacement = rewrite.node(self, exit);
        debug_assert!(replacement.is_none(), "a terminator cannot be replaced");
        if self.b.is_reachable() {
            self.tables.is_passed[block.index()] = true;
            self.terminator(block, exit);
        }
    }

    /// Emits a node as it is in the source, and gives its value. The results of a call are defined too.
    pub fn node(&mut self, node: Value) -> Value {
        let Node { op, args, ty, .. } = self.source[node];
        let op = match op {
            Op::Call(call) => {
                let (args, types) = (self.operands(node), self.result_types(node));
                let results = self.b.call(call.callee, &args, &types);
                self.define_all(self.source.results(node), results);
                return Value::NONE;
            }
            Op::DeoptimizeIf => {
                let operands = self.operands(node);
                self.b.deoptimize_if(operands[0], operands[1], &operands[2..]);
                return Value::NONE;
            }
            Op::VShuffle(index) => Op::VShuffle(self.b.intern_vector(self.source.vectors[index as usize])),
            op => op,
        };
        let args = args.map(|arg| if arg == Value::NONE { arg } else { self.value(arg) });
        self.b.emit_as(op, ty, &args)
    }

    /// What stands for a value of the source. That must be needed, and dominate the node being copied.
    #[inline]
    pub fn value(&mut self, value: Value) -> Value {
        self.tables.values[value.index()].present().unwrap_or_else(|| self.first_use(value))
    }

    /// Floating values and redundant parameters get their copy when it is first asked for.
    fn first_use(&mut self, value: Value) -> Value {
        let Node { op, ty, .. } = self.source[value];
        let copied = match op {
            Op::Param(_) => {
                let equal = self.tables.parameters.resolve(value);
                assert_ne!(equal, value, "a parameter is used before it is copied");
                self.value(equal)
            }
            Op::VConst(index) => self.b.vector_of(ty, self.source.vectors[index as usize]),
            _ => {
                assert!(self.source.is_floating(value), "a node is used before it is copied");
                self.b.emit_as(op, ty, &[])
            }
        };
        self.tables.values[value.index()] = copied;
        copied
    }

    /// Makes `copy` stand for a value of the source from here on, and gives what did before.
    pub fn substitute(&mut self, value: Value, copy: Value) -> Value {
        std::mem::replace(&mut self.tables.values[value.index()], copy)
    }

    /// The copies of a node's operands.
    pub fn operands(&mut self, node: Value) -> SmallVec<[Value; 8]> {
        self.source.operands(node).iter().map(|&operand| self.value(operand)).collect()
    }

    fn define_all(&mut self, sources: impl Iterator<Item = Value>, copies: Values) {
        sources.zip(copies).for_each(|(source, copy)| self.tables.values[source.index()] = copy);
    }

    fn result_types(&self, call: Value) -> SmallVec<[Type; 16]> {
        self.source.results(call).map(|result| self.source.ty(result)).collect()
    }
}
