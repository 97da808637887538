//! Makes regions hand out their values through parameters alone.
//!
//! Each edge out of a region gets a block of its own that only jumps, and joins the region. Any use outside
//! is then dominated by a *gate*: a block outside whose immediate dominator is inside. The gate gets a
//! parameter for the value, and the arguments of that parameter are uses in their turn.
//!
//! ```text
//! region: x = …; branch a, b        region: x = …; branch a', b'    a': jump a(x)    b': jump b
//! a: use x                          a(y): use y
//! ```

use crate::edit::{arguments, jump, relink, split};
use crate::function::Function;
use rustc_hash::FxHashMap;
use seaglass_ir::analysis::DominatorTree;
use seaglass_ir::{Block, Graph, Node, Op, Value};
use smallvec::SmallVec;

/// Blocks that are entered only through the first, each after its dominators. Every edge out of them
/// starts at a `Branch`, `Switch` or `Invoke`.
pub(crate) type Region = SmallVec<[Block; 4]>;

const OUTSIDE: u32 = u32::MAX;
/// How many arguments may be added for each operand that the graph has, and besides.
const GROWTH: usize = 4;
const FREE_ARGUMENTS: usize = 4000;
/// The bound for any graph. Beyond it, even finding out that they are too many is slow.
const MOST_ARGUMENTS: usize = 400_000;
/// How many gates may be passed, in all, for each argument that may be added.
const GATES_PER_ARGUMENT: usize = 4;

/// Isolates disjoint regions and adds their exits to them, unless that takes too many parameters.
pub(crate) fn isolate(function: &mut Function, regions: &mut [Region]) -> bool {
    let graph = &mut *function.graph;
    let mut owners = vec![OUTSIDE; graph.block_count()];
    for (owner, region) in (0..).zip(regions.iter_mut()) {
        region.iter().for_each(|block| owners[block.index()] = owner);
        let successors = region.iter().flat_map(|&block| &graph[block].successors);
        let exits: Region = successors.copied().filter(|next| owners[next.index()] != owner).collect();
        for &exit in &exits {
            let rest = split(graph, exit, 0);
            jump(graph, exit, rest, &[]);
            owners[exit.index()] = owner;
        }
        region.extend(exits);
    }
    owners.resize(graph.block_count(), OUTSIDE);
    relink(graph);
    function.edited();
    function.find_flow();

    let mut plan = Plan {
        graph: function.graph,
        dominators: function.flow.dominators(),
        regions,
        added: vec![0; owners.len()],
        owners,
        stand_ins: FxHashMap::default(),
        params: Vec::new(),
        arguments: Vec::new(),
        uses: Vec::new(),
        spent: 0,
        gates_passed: 0,
    };
    let fits = plan.make(function.flow.order());
    if fits {
        plan.apply();
    }
    fits
}

/// The changes are gathered first, as they are only of use if all are made.
struct Plan<'a> {
    graph: &'a mut Graph,
    dominators: &'a DominatorTree,
    regions: &'a [Region],
    /// The region of each block.
    owners: Vec<u32>,
    /// How many parameters each block gains.
    added: Vec<u32>,
    /// The parameter that a gate has for a value.
    stand_ins: FxHashMap<(Block, Value), Value>,
    /// Each new parameter, and the value that it stands for.
    params: Vec<(Value, Value)>,
    /// A block, and one more argument for its jump.
    arguments: Vec<(Block, Value)>,
    /// A node, the index of an operand, and its replacement.
    uses: Vec<(Value, usize, Value)>,
    /// The new parameters, and the arguments that they have or will need.
    spent: usize,
    /// A use passes every gate between it and its value, even those that have their parameter already.
    gates_passed: usize,
}

impl Plan<'_> {
    fn make(&mut self, order: &[Block]) -> bool {
        let nodes = order.iter().flat_map(|&block| &self.graph[block].nodes);
        let operands: usize = nodes.map(|&node| self.graph.operands(node).len()).sum();
        let budget = MOST_ARGUMENTS.min(FREE_ARGUMENTS + GROWTH * operands);
        for &block in order {
            for position in 0..self.graph[block].nodes.len() {
                let node = self.graph[block].nodes[position];
                for index in 0..self.graph.operands(node).len() {
                    let value = self.graph.operands(node)[index];
                    let Some(stand_in) = self.stand_in(value, block, budget) else { return false };
                    if stand_in != value {
                        self.uses.push((node, index, stand_in));
                    }
                }
            }
        }
        let mut next = 0;
        while let Some(&(param, value)) = self.params.get(next) {
            let gate = self.graph.home(param);
            for index in 0..self.graph[gate].predecessors.len() {
                let from = self.graph[gate].predecessors[index];
                let Some(argument) = self.stand_in(value, from, budget) else { return false };
                self.arguments.push((from, argument));
            }
            next += 1;
        }
        true
    }

    /// What a block must name in place of a value, or `None` if the budget is spent.
    #[inline]
    fn stand_in(&mut self, mut value: Value, user: Block, budget: usize) -> Option<Value> {
        // A gate may itself start another region.
        loop {
            let owner = self.owners[self.graph.home(value).index()];
            if self.spent > budget || self.gates_passed > GATES_PER_ARGUMENT * budget {
                return None;
            } else if owner == OUTSIDE || owner == self.owners[user.index()] {
                return Some(value);
            }
            self.gates_passed += 1;
            let top = self.dominators.depth(self.regions[owner as usize][0]);
            let gate = self.dominators.climb(user, |block| {
                self.dominators.depth(block) > top + 1
                    && self.owners[self.dominators.parent(block).index()] != owner
            });
            value = *self.stand_ins.entry((gate, value)).or_insert_with(|| {
                let op = Op::Param(self.graph[gate].params.len() as u32 + self.added[gate.index()]);
                let param =
                    self.graph.add_node(gate, Node { op, args: [Value::NONE; 3], ..self.graph[value] });
                self.added[gate.index()] += 1;
                self.params.push((param, value));
                self.spent += 1 + self.graph[gate].predecessors.len();
                param
            });
        }
    }

    fn apply(mut self) {
        let graph = self.graph;
        self.uses.into_iter().for_each(|(node, index, value)| graph.operands_mut(node)[index] = value);
        for (param, _) in self.params {
            let gate = graph.home(param);
            graph[gate].params.push(param);
        }
        self.arguments.sort_by_key(|&(from, _)| from);
        for added in self.arguments.chunk_by(|a, b| a.0 == b.0) {
            let from = added[0].0;
            let mut all: SmallVec<[Value; 16]> = arguments(graph, from).into();
            all.extend(added.iter().map(|&(_, value)| value));
            let exit = graph.terminator(from);
            graph[exit].args = graph.add_list(all);
        }
    }
}
