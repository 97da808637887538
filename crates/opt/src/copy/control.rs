//! Copying the ends of blocks: their parameters and their terminators.

use super::{Copying, Rewrite};
use seaglass_ir::{Block, Odds, Op, Type, Value, Weight};
use smallvec::SmallVec;

impl Copying<'_> {
    fn is_kept(&self, param: Value) -> bool {
        self.uses.count(param) > 0 && self.tables.parameters.resolve(param) == param
    }

    fn kept_params(&self, block: Block) -> impl Iterator<Item = Value> {
        self.source[block].params.iter().copied().filter(|&param| self.is_kept(param))
    }

    /// Where a jump to a block of the source goes.
    fn target(&mut self, block: Block) -> Block {
        if self.tables.targets[block.index()] == Block::NONE {
            let types: SmallVec<[Type; 16]> =
                self.kept_params(block).map(|param| self.source.ty(param)).collect();
            self.tables.targets[block.index()] = self.b.new_block(&types);
        }
        self.tables.targets[block.index()]
    }

    /// Enters the copy of a block, and says whether that is reachable.
    pub(super) fn bind(&mut self, block: Block, rewrite: &impl Rewrite) -> bool {
        let (source, flow) = (self.source, self.flow);
        let headed = flow.headed_by(block).filter(|&id| flow[id].is_reducible);
        let comes_later = |&from: &Block| {
            flow.rank(from) >= flow.rank(block) && !headed.is_some_and(|id| flow.contains(id, from))
        };
        let mut values = if !flow.is_reducible() && source[block].predecessors.iter().any(comes_later) {
            if !self.tables.is_passed[flow.dominators().parent(block).index()] || self.b.is_over_budget() {
                return false;
            }
            let target = self.target(block);
            self.b.bind_irreducible(target)
        } else if self.tables.targets[block.index()] == Block::NONE {
            return false;
        } else {
            self.b.bind(self.tables.targets[block.index()])
        };
        if !self.b.is_reachable() {
            return false;
        }
        if let Some(id) = headed {
            let writes = self.tables.loop_writes[id.index()];
            (self.tables.headers[id.index()], values) =
                self.b.start_loop(&values, rewrite.assigned_in(id), writes);
        }
        let exit = source.terminator(source[block].predecessors[0]);
        match source.op(exit) {
            Op::Invoke(_) if source[block].params.is_empty() => self.define_all(source.results(exit), values),
            _ if values.is_empty() => {}
            _ => {
                let params: SmallVec<[Value; 16]> = self.kept_params(block).collect();
                self.define_all(params.into_iter(), values);
            }
        }
        true
    }

    pub(super) fn terminator(&mut self, block: Block, exit: Value) {
        let source = self.source;
        let successors = &source[block].successors[..];
        let arms: SmallVec<[Block; 4]> = match source.op(exit) {
            Op::Jump => return self.jump(block, successors[0], source.operands(exit)),
            Op::Branch if self.are_alike(successors[0], successors[1]) => {
                let target = self.target(successors[0]);
                return self.b.jump(target, &[]);
            }
            Op::Branch => {
                let condition = self.value(source[exit].args[0]);
                let odds = Odds(source[successors[0]].weight, source[successors[1]].weight);
                <[Block; 2]>::from(self.b.branch(condition, odds))[..].into()
            }
            Op::Switch(table) => {
                let index = self.value(source[exit].args[0]);
                let weights: Vec<Weight> = successors.iter().map(|&arm| source[arm].weight).collect();
                self.b.switch(index, source.tables[table as usize].clone(), &weights).into()
            }
            Op::Invoke(call) => {
                let (args, types) = (self.operands(exit), self.result_types(exit));
                <[Block; 2]>::from(self.b.invoke(call.callee, &args, &types))[..].into()
            }
            Op::TailCall(callee) => {
                let args = self.operands(exit);
                return self.b.tail_call(callee, &args);
            }
            Op::Return => {
                let values = self.operands(exit);
                return self.b.ret(&values);
            }
            Op::Trap(trap) => return self.b.trap(trap),
            op => unreachable!("{op:?} ends no block"),
        };
        successors.iter().zip(arms).for_each(|(next, arm)| self.tables.targets[next.index()] = arm);
    }

    fn jump(&mut self, from: Block, to: Block, args: &[Value]) {
        let mut kept = SmallVec::<[Value; 16]>::new();
        for (&param, &arg) in self.source[to].params.iter().zip(args) {
            if self.is_kept(param) {
                kept.push(self.value(arg));
            }
        }
        let target = match self.flow.headed_by(to) {
            Some(id) if self.flow[id].is_reducible && self.flow.contains(id, from) => {
                self.tables.headers[id.index()]
            }
            _ => self.target(to),
        };
        self.b.jump(target, &kept);
    }

    /// Whether both sides of a branch do nothing but pass the same values to the same block.
    fn are_alike(&self, left: Block, right: Block) -> bool {
        let source = self.source;
        let [next] = source[left].successors[..] else { return false };
        let is_idle = |block: Block| {
            source[block].nodes.iter().rev().skip(1).all(|&node| !self.uses.is_needed(source, node))
        };
        let arguments = |block: Block| source.operands(source.terminator(block));
        source[right].successors[..] == [next]
            && [left, right]
                .into_iter()
                .all(|side| source.op(source.terminator(side)) == Op::Jump && is_idle(side))
            && (source[next].params.iter().zip(arguments(left)).zip(arguments(right)))
                .all(|((&param, left), right)| left == right || !self.is_kept(param))
    }
}
