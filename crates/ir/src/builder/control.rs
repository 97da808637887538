//! Blocks, terminators and calls.
//!
//! A block is made, jumped to, and then bound; only a loop's header is jumped to after it is bound. Its
//! parameters are made when it is bound, and only for what differs between its predecessors.

use super::memory::Versions;
use super::variables::Environment;
use super::{Builder, Values, Variable};
use crate::{Block, Call, Callee, ClassSet, Node, Op, Trap, Type, Value, Weight};
use smallvec::SmallVec;
use std::ops::Range;

/// The weights of the true and the false side of a branch.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Odds(pub Weight, pub Weight);

impl Odds {
    pub const UNKNOWN: Self = Self(Weight::UNKNOWN, Weight::UNKNOWN);
    /// The false side is cold.
    pub const LIKELY: Self = Self(Weight(1), Weight::COLD);
    /// The true side is cold.
    pub const UNLIKELY: Self = Self(Weight::COLD, Weight(1));
}

#[derive(Default)]
pub(super) struct Control {
    blocks: Vec<Pending>,
    param_types: Vec<Type>,
    loop_variables: Vec<Variable>,
    /// The arguments of the block being bound: for each new parameter, one from each predecessor.
    columns: Vec<Value>,
    /// Some block was taken to be reachable before all jumps to it were known.
    pub has_irreducible: bool,
}

/// What the builder knows of a block beyond the graph.
#[derive(Default)]
struct Pending {
    param_types: Range<usize>,
    /// Present once the block is bound as a loop: the variables that follow its declared parameters.
    loop_variables: Option<Range<usize>>,
    environment_at_end: Environment,
    versions_at_end: Versions,
}

impl Control {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.param_types.clear();
        self.loop_variables.clear();
        self.has_irreducible = false;
    }
}

impl Builder {
    /// Makes a block that jumps pass these types to.
    pub fn new_block(&mut self, params: &[Type]) -> Block {
        let start = self.control.param_types.len();
        self.control.param_types.extend_from_slice(params);
        self.control.blocks.push(Pending { param_types: start..start + params.len(), ..Pending::default() });
        self.graph.add_block()
    }

    pub(super) fn enter(&mut self, block: Block, dominator: Block) {
        self.dominators.insert(block, dominator);
        self.current = block;
    }

    /// Ends the current block.
    fn terminate(&mut self, op: Op, args: [Value; 3]) -> Block {
        self.append(op, Type::Void, args);
        let pending = &mut self.control.blocks[self.current.index()];
        pending.environment_at_end = self.variables.freeze();
        pending.versions_at_end = self.memory.versions;
        std::mem::replace(&mut self.current, Block::NONE)
    }

    /// Takes up the variables and the memory of a block's predecessors, and gives their common dominator.
    fn merge_predecessors(&mut self, block: Block, is_live: &dyn Fn(Variable) -> bool) -> Block {
        let predecessors = std::mem::take(&mut self.graph[block].predecessors);
        let ends = predecessors.iter().map(|from| &self.control.blocks[from.index()]);
        self.memory.merge(ends.clone().map(|end| &end.versions_at_end));
        let environments: SmallVec<[Environment; 16]> = ends.map(|end| end.environment_at_end).collect();
        let (graph, columns) = (&mut self.graph, &mut self.control.columns);
        self.variables.merge(&environments, is_live, &mut |values| {
            columns.extend(values);
            graph.add_param(block, graph.ty(values[0]))
        });
        let dominator = predecessors.iter().copied().reduce(|a, b| self.dominators.common(a, b));
        self.graph[block].predecessors = predecessors;
        dominator.expect("a reachable block has a predecessor")
    }

    /// Takes up the variables and the memory from the end of one block.
    fn resume_after(&mut self, block: Block) {
        let end = &self.control.blocks[block.index()];
        (self.variables.current, self.memory.versions) = (end.environment_at_end, end.versions_at_end);
    }

    /// Continues in `block`, once every jump to it is made, and gives the values of its parameters.
    pub fn bind(&mut self, block: Block) -> Values {
        self.bind_keeping(block, &|_| true)
    }

    /// As [`Self::bind`], but a variable that is not live gets no parameter, and may lose its value.
    pub fn bind_keeping(&mut self, block: Block, is_live: &dyn Fn(Variable) -> bool) -> Values {
        debug_assert!(!self.is_reachable(), "the previous block has no terminator");
        let declared = self.control.blocks[block.index()].param_types.clone();
        match self.graph[block].predecessors[..] {
            _ if self.is_over_budget() => self.zeros(declared),
            [] => self.zeros(declared),
            [only] => self.bind_after(block, only),
            _ => self.bind_merge(block, declared.len(), is_live),
        }
    }

    fn zeros(&mut self, param_types: Range<usize>) -> Values {
        param_types.map(|index| self.zero(self.control.param_types[index])).collect()
    }

    fn bind_after(&mut self, block: Block, predecessor: Block) -> Values {
        self.resume_after(predecessor);
        let exit = self.graph.terminator(predecessor);
        if self.graph.op(exit) == Op::Jump {
            // Nothing else comes here, so the predecessor may as well go on.
            self.graph[predecessor].nodes.pop();
            self.graph[predecessor].successors.clear();
            self.graph[block].predecessors.clear();
            self.current = predecessor;
            return Values::from_slice(self.graph.operands(exit));
        }
        self.enter(block, predecessor);
        let is_first = self.graph[predecessor].successors[0] == block;
        match self.graph.op(exit) {
            Op::Branch => self.numbering.learn(self.graph[exit].args[0], is_first, block),
            Op::Invoke(_) if is_first => return self.graph.results(exit).collect(),
            _ => {}
        }
        Values::from_slice(&self.graph[block].params)
    }

    fn bind_merge(&mut self, block: Block, declared: usize, is_live: &dyn Fn(Variable) -> bool) -> Values {
        let count = self.graph[block].predecessors.len();
        self.control.columns.clear();
        let values = (0..declared).map(|index| {
            let (graph, columns) = (&mut self.graph, &mut self.control.columns);
            let start = columns.len();
            columns.extend(
                graph[block].predecessors.iter().map(|&from| graph.operands(graph.terminator(from))[index]),
            );
            let first = columns[start];
            if columns[start..].iter().any(|&value| value != first) {
                return graph.add_param(block, graph.ty(first));
            }
            columns.truncate(start);
            first
        });
        let values = values.collect();
        let dominator = self.merge_predecessors(block, is_live);
        for row in 0..count {
            let jump = self.graph.terminator(self.graph[block].predecessors[row]);
            self.graph[jump].args =
                self.graph.add_list(self.control.columns.iter().copied().skip(row).step_by(count));
        }
        self.enter(block, dominator);
        values
    }

    /// Enters a loop with these values for its parameters; gives its header, and the parameters.
    ///
    /// The body may assign the variables in `assigned`, and write the classes in `writes`.
    pub fn start_loop(
        &mut self,
        args: &[Value],
        assigned: impl IntoIterator<Item = Variable>,
        writes: ClassSet,
    ) -> (Block, Values) {
        let header = self.new_block(&[]);
        if !self.is_reachable() {
            return (header, args.into());
        }
        let (preheader, start) = (self.current, self.control.loop_variables.len());
        // A variable with no value yet is assigned in each iteration before it is read.
        self.control
            .loop_variables
            .extend(assigned.into_iter().filter(|&variable| self.variables.get(variable).is_some()));
        let variables = start..self.control.loop_variables.len();
        self.control.blocks[header.index()].loop_variables = Some(variables.clone());
        self.jump(header, args);
        let entering: Values = self.graph.operands(self.graph.terminator(preheader)).into();
        let mut params: Values =
            entering.iter().map(|&value| self.graph.add_param(header, self.ty(value))).collect();
        for (index, param) in variables.zip(params.drain(args.len()..)) {
            self.variables.set(self.control.loop_variables[index], param);
        }
        self.memory.clobber(writes);
        self.enter(header, preheader);
        (header, params)
    }

    /// Continues in a block of a cycle with several entries, which may be jumped to later, and from
    /// anywhere. Every declared parameter is made. No variable has a value there.
    pub fn bind_irreducible(&mut self, block: Block) -> Values {
        let declared = self.control.blocks[block.index()].param_types.clone();
        self.control.blocks[block.index()].loop_variables = Some(0..0);
        self.control.has_irreducible = true;
        self.variables.current = Environment::default();
        self.memory.clobber(ClassSet::ALL);
        self.enter(block, Block::ENTRY);
        declared.map(|index| self.graph.add_param(block, self.control.param_types[index])).collect()
    }

    pub fn jump(&mut self, target: Block, args: &[Value]) {
        if !self.is_reachable() {
            return;
        }
        let mut args = SmallVec::<[Value; 16]>::from_slice(args);
        for index in self.control.blocks[target.index()].loop_variables.clone().unwrap_or_default() {
            let value = self.variables.get(self.control.loop_variables[index]);
            // A forgotten variable is dead at the header, so any value will do.
            args.push(value.unwrap_or_else(|| self.graph[target].params[args.len()]));
            self.variables.spend(1);
        }
        let args = self.graph.add_list(args.iter().copied());
        let from = self.terminate(Op::Jump, args);
        self.graph.add_edge(from, target);
    }

    fn add_successor(&mut self, from: Block, to: Block, weight: Weight) {
        self.graph.add_edge(from, to);
        self.graph[to].weight = weight;
    }

    /// Ends the block with a branch, and gives the blocks to bind for the true and the false side.
    pub fn branch(&mut self, condition: Value, odds: Odds) -> (Block, Block) {
        let (yes, no) = (self.new_block(&[]), self.new_block(&[]));
        match self.known(condition) {
            _ if !self.is_reachable() => {}
            Some(truth) => self.jump(if truth { yes } else { no }, &[]),
            None => {
                let (condition, same) = self.bare_condition(condition);
                let from = self.terminate(Op::Branch, [condition, Value::NONE, Value::NONE]);
                let sides = [(yes, odds.0), (no, odds.1)];
                for (side, weight) in if same { sides } else { [sides[1], sides[0]] } {
                    self.add_successor(from, side, weight);
                }
            }
        }
        (yes, no)
    }

    /// Jumps if the condition is true, and otherwise goes on.
    pub fn jump_if(&mut self, condition: Value, odds: Odds, target: Block, args: &[Value]) {
        let (yes, no) = self.branch(condition, odds);
        self.bind(yes);
        self.jump(target, args);
        self.bind(no);
    }

    /// Ends the block with a switch, and gives a block to bind for each of `weights`. The table has indices
    /// into those, with the default last, and names each of them.
    pub fn switch(&mut self, index: Value, table: Vec<u32>, weights: &[Weight]) -> Vec<Block> {
        let arms: Vec<Block> = weights.iter().map(|_| self.new_block(&[])).collect();
        let last = table.len() - 1;
        match self.graph.constant(index).or((arms.len() == 1).then_some(0)) {
            _ if !self.is_reachable() => {}
            Some(entry) => self.jump(arms[table[last.min(entry as usize)] as usize], &[]),
            None => {
                self.graph.tables.push(table);
                let op = Op::Switch(self.graph.tables.len() as u32 - 1);
                let from = self.terminate(op, [index, Value::NONE, Value::NONE]);
                arms.iter().zip(weights).for_each(|(&arm, &weight)| self.add_successor(from, arm, weight));
            }
        }
        arms
    }

    fn leave(&mut self, op: Op, values: &[Value]) {
        if self.is_reachable() {
            let args = self.graph.add_list(values.iter().copied());
            self.terminate(op, args);
        }
    }

    pub fn ret(&mut self, values: &[Value]) {
        self.leave(Op::Return, values);
    }

    pub fn tail_call(&mut self, callee: Callee, args: &[Value]) {
        self.leave(Op::TailCall(callee), args);
    }

    pub fn trap(&mut self, trap: Trap) {
        if self.is_reachable() {
            self.terminate(Op::Trap(trap), [Value::NONE; 3]);
        }
    }

    fn add_results(&mut self, home: Block, types: &[Type]) -> Values {
        let node =
            |index, ty| Node { op: Op::Result(index), args: [Value::NONE; 3], ty, position: self.position };
        (0..).zip(types).map(|(index, &ty)| self.graph.add_node(home, node(index, ty))).collect()
    }

    /// Calls, and gives the results. An exception passes through.
    pub fn call(&mut self, callee: Callee, args: &[Value], results: &[Type]) -> Values {
        if !self.is_reachable() {
            return results.iter().map(|&ty| self.zero(ty)).collect();
        }
        let op = Op::Call(Call { callee, results: results.len() as u16 });
        let args = self.graph.add_list(args.iter().copied());
        self.memory.clobber(op.writes());
        self.append(op, Type::Void, args);
        self.add_results(self.current, results)
    }

    /// Ends the block with a call, and gives two blocks to bind: the first yields the results, and the
    /// second the exception.
    pub fn invoke(&mut self, callee: Callee, args: &[Value], results: &[Type]) -> (Block, Block) {
        let (returned, threw) = (self.new_block(results), self.new_block(&[Type::Ref]));
        if self.is_reachable() {
            let op = Op::Invoke(Call { callee, results: results.len() as u16 });
            let args = self.graph.add_list(args.iter().copied());
            self.memory.clobber(op.writes());
            let from = self.terminate(op, args);
            self.add_results(returned, results);
            self.graph.add_param(threw, Type::Ref);
            self.add_successor(from, returned, Weight(1));
            self.add_successor(from, threw, Weight::COLD);
        }
        (returned, threw)
    }
}
