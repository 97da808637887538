//! Feeds a raw graph to the builder, as a front end would, with no pass involved.

use crate::analysis::Flow;
use crate::{Block, Builder, ClassSet, Graph, Node, Odds, Op, Type, Value, Values};

/// The graph after folding, value numbering and load elimination. Dead nodes stay.
pub fn rebuild(source: &Graph) -> Graph {
    let mut flow = Flow::default();
    flow.compute(source);
    let (values, blocks) = (vec![Value::NONE; source.value_count()], vec![Block::NONE; source.block_count()]);
    let mut copy = Copy { source, flow: &flow, b: Builder::default(), values, blocks };
    copy.start();
    for &block in flow.order() {
        if block != Block::ENTRY {
            copy.enter(block);
        }
        source[block].nodes.iter().for_each(|&node| copy.node(block, node));
    }
    let mut graph = Graph::default();
    copy.b.finish(&mut graph);
    graph
}

struct Copy<'a> {
    source: &'a Graph,
    flow: &'a Flow,
    b: Builder,
    values: Vec<Value>,
    blocks: Vec<Block>,
}

impl Copy<'_> {
    fn types(&self, values: impl Iterator<Item = Value>) -> Vec<Type> {
        values.map(|value| self.source.ty(value)).collect()
    }

    fn define(&mut self, old: impl Iterator<Item = Value>, new: Values) {
        old.zip(new).for_each(|(old, new)| self.values[old.index()] = new);
    }

    fn start(&mut self) {
        let (source, params) = (self.source, self.source[Block::ENTRY].params.iter().copied());
        let new = self.b.start(source.function, &self.types(params.clone()), &source.result_types);
        self.define(params, new);
        let graph = self.b.graph_mut();
        (graph.has_record, graph.is_profiled) = (source.has_record, source.is_profiled);
        graph.frame_variables.clone_from(&source.frame_variables);
        graph.inlined.clone_from(&source.inlined);
        for &block in &self.flow.order()[1..] {
            self.blocks[block.index()] = self.b.new_block(&self.types(source[block].params.iter().copied()));
        }
    }

    fn enter(&mut self, block: Block) {
        let (source, new) = (self.source, self.blocks[block.index()]);
        let flow = self.flow;
        let headed = flow.headed_by(block).filter(|&id| flow[id].is_reducible);
        let is_unforeseen = |&from: &Block| {
            flow.rank(from) >= flow.rank(block) && !headed.is_some_and(|id| flow.contains(id, from))
        };
        if source[block].predecessors.iter().any(is_unforeseen) {
            let values = self.b.bind_irreducible(new);
            return self.define(source[block].params.iter().copied(), values);
        }
        let mut values = self.b.bind(new);
        if let Some(id) = headed {
            let nodes = self.flow.blocks(id).iter().flat_map(|&inside| &source[inside].nodes);
            let writes = nodes.fold(ClassSet::NONE, |writes, &node| writes.union(source.op(node).writes()));
            (self.blocks[block.index()], values) = self.b.start_loop(&values, [], writes);
        }
        let exit = source.terminator(source[block].predecessors[0]);
        if source.results(exit).len() > 0 && source[block].params.is_empty() {
            self.define(source.results(exit), values);
        } else {
            self.define(source[block].params.iter().copied(), values);
        }
    }

    fn value(&mut self, old: Value) -> Value {
        match self.source[old] {
            Node { op: Op::VConst(index), .. } => self.b.vector(self.source.vectors[index as usize]),
            Node { op, ty, .. } if self.source.is_floating(old) => self.b.emit_as(op, ty, &[]),
            _ => self.values[old.index()],
        }
    }

    fn node(&mut self, block: Block, node: Value) {
        let source = self.source;
        let Node { op, ty, position, .. } = source[node];
        let operands: Values = source.operands(node).iter().map(|&old| self.value(old)).collect();
        let (successors, results) = (&source[block].successors, self.types(source.results(node)));
        let weights: Vec<_> = successors.iter().map(|&next| source[next].weight).collect();
        self.b.set_position(position);
        let mut arms = Vec::new();
        match op {
            Op::Jump => self.b.jump(self.blocks[successors[0].index()], &operands),
            Op::Branch => {
                arms.extend(<[_; 2]>::from(self.b.branch(operands[0], Odds(weights[0], weights[1]))))
            }
            Op::Switch(table) => {
                arms = self.b.switch(operands[0], source.tables[table as usize].clone(), &weights)
            }
            Op::Invoke(call) => arms.extend(<[_; 2]>::from(self.b.invoke(call.callee, &operands, &results))),
            Op::Return => self.b.ret(&operands),
            Op::TailCall(callee) => self.b.tail_call(callee, &operands),
            Op::Trap(trap) => self.b.trap(trap),
            Op::Call(call) => {
                let new = self.b.call(call.callee, &operands, &results);
                self.define(source.results(node), new);
            }
            Op::VShuffle(index) => {
                let op = Op::VShuffle(self.b.intern_vector(source.vectors[index as usize]));
                self.values[node.index()] = self.b.emit(op, &operands);
            }
            _ => self.values[node.index()] = self.b.emit_as(op, ty, &operands),
        }
        successors.iter().zip(arms).for_each(|(old, new)| self.blocks[old.index()] = new);
    }
}
