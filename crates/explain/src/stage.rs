//! The graph after one pass, as rows of text.

use crate::Subject;
use crate::bytecode::Bytecode;
use crate::explanation::Row;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Call, Callee, Graph, Op};

pub(crate) struct Stage {
    pub pass: &'static str,
    /// Each comes before its successors, but for the edges that close a cycle.
    pub blocks: Vec<Shown>,
}

pub(crate) struct Shown {
    pub label: String,
    pub loop_depth: u32,
    /// Indices into [`Stage::blocks`].
    pub successors: Vec<u32>,
    pub rows: Vec<Row>,
}

impl Stage {
    pub fn new(subject: &dyn Subject, bytecode: &mut Bytecode, pass: &'static str, graph: &Graph) -> Self {
        let mut locator = bytecode.locator(&graph.inlined);
        let mut row = |&node: &_| {
            let note = match graph.op(node) {
                Op::Call(Call { callee: Callee::Direct(callee), .. })
                | Op::Invoke(Call { callee: Callee::Direct(callee), .. })
                | Op::TailCall(Callee::Direct(callee)) => subject.label(callee),
                _ => String::new(),
            };
            let text = graph.node_text(node).to_string();
            Row { text, note, place: locator.place(graph[node].position), ..Row::default() }
        };
        let mut flow = Flow::default();
        flow.compute(graph);
        let blocks = flow.order().iter().map(|&block| Shown {
            label: graph.label_text(block).to_string(),
            loop_depth: flow.depth(block),
            successors: graph[block].successors.iter().map(|&successor| flow.rank(successor)).collect(),
            rows: graph[block].nodes.iter().map(&mut row).collect(),
        });
        Self { pass, blocks: blocks.collect() }
    }

    pub fn node_count(&self) -> usize {
        self.blocks.iter().map(|block| block.rows.len()).sum()
    }
}
