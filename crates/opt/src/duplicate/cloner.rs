//! Raw clones of blocks, within one graph or from another. Nothing is folded.

use seaglass_ir::{Block, Graph, Node, Op, Value};
use smallvec::SmallVec;

/// Knows the clone of each value and block since it was last reset. All others stand for themselves.
#[derive(Default)]
pub(crate) struct Cloner {
    values: Vec<Value>,
    blocks: Vec<Block>,
    cloned_values: Vec<Value>,
    cloned_blocks: Vec<Block>,
}

impl Cloner {
    /// Forgets all clones, in time that depends on their number alone.
    pub fn reset(&mut self, source: &Graph) {
        self.cloned_values.drain(..).for_each(|value| self.values[value.index()] = value);
        self.cloned_blocks.drain(..).for_each(|block| self.blocks[block.index()] = block);
        self.values.extend((self.values.len() as u32..source.value_count() as u32).map(Value));
        self.blocks.extend((self.blocks.len() as u32..source.block_count() as u32).map(Block));
    }

    pub fn value(&self, value: Value) -> Value {
        self.values[value.index()]
    }

    pub fn block(&self, block: Block) -> Block {
        self.blocks[block.index()]
    }

    pub fn substitute(&mut self, value: Value, clone: Value) {
        self.values[value.index()] = clone;
        self.cloned_values.push(value);
    }

    /// Clones blocks of `foreign`, or else of `graph` itself. Each must come after those that dominate it.
    pub fn clone_blocks(&mut self, graph: &mut Graph, foreign: Option<&Graph>, blocks: &[Block]) {
        blocks.iter().for_each(|block| self.blocks[block.index()] = graph.add_block());
        self.cloned_blocks.extend(blocks);
        for &block in blocks {
            let (clone, data) = (self.block(block), &foreign.unwrap_or(graph)[block]);
            let successors = data.successors.iter().map(|&next| self.block(next)).collect();
            let (params, nodes) = (data.params.len(), data.nodes.len());
            (graph[clone].weight, graph[clone].successors) = (data.weight, successors);
            for index in 0..params {
                let source = foreign.unwrap_or(graph);
                let param = source[block].params[index];
                self.substitute(param, graph.add_param(clone, source.ty(param)));
            }
            for index in 0..nodes {
                let node = foreign.unwrap_or(graph)[block].nodes[index];
                self.clone_node(graph, foreign, node, clone);
            }
        }
    }

    /// Appends the clone of a node to a block. An `Invoke` needs the block's successors in place.
    pub(super) fn clone_node(&mut self, graph: &mut Graph, foreign: Option<&Graph>, node: Value, to: Block) {
        let source = foreign.unwrap_or(graph);
        let (mut clone, results) = (source[node], source.results(node));
        let operands: SmallVec<[Value; 16]> =
            source.operands(node).iter().map(|&operand| self.value(operand)).collect();
        if clone.op.is_variadic() {
            clone.args = graph.add_list(operands);
        } else {
            clone.args[..operands.len()].copy_from_slice(&operands);
        }
        self.substitute(node, graph.append(to, clone));
        let home = if let Op::Invoke(_) = clone.op { graph[to].successors[0] } else { to };
        for result in results {
            let clone: Node = foreign.unwrap_or(graph)[result];
            self.substitute(result, graph.add_node(home, clone));
        }
    }
}
