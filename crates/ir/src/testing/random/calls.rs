//! Random calls, invokes, and the ways to leave a function.

use super::function::{Function, Generator};
use crate::testing::sandbox::{MIX, RECORD_BYTES, RECORDS, THROW};
use crate::{Access, AliasClass, Block, Call, Callee, Node, Op, Position, Trap, Type, Value, Weight};

/// The most nodes that one call site may run, in all its repeats.
const MOST_COST: usize = 8000;

impl<'a> Generator<'a> {
    fn callee(&mut self) -> Option<&'a Function> {
        let callee = self.callees.get(self.rng.below(self.callees.len().max(1)))?;
        (callee.cost * self.repeats <= MOST_COST).then_some(callee)
    }

    fn values(&mut self, types: impl IntoIterator<Item = Type>) -> Vec<Value> {
        let value = |ty| {
            let depth = self.rng.pick(&[0, 0, 0, 1]);
            self.settled(ty, depth)
        };
        types.into_iter().map(value).collect()
    }

    fn guest_operands(&mut self, callee: &Function) -> (Callee, Vec<Value>) {
        let graph = &callee.graph;
        self.cost += callee.cost * self.repeats;
        let mut operands = self.values(graph[Block::ENTRY].params.iter().map(|&param| graph.ty(param)));
        if !self.options.records || self.rng.one_in(2) {
            return (Callee::Direct(graph.function), operands);
        }
        let (context, offset) =
            (self.floating(Op::Context, Type::POINTER), graph.function.0 as usize * RECORD_BYTES);
        operands.insert(0, self.with_constant(Op::Add, context, (RECORDS + offset) as u128));
        (Callee::Record, operands)
    }

    fn runtime_operands(&mut self, function: usize, types: &[Type]) -> Vec<Value> {
        let context = self.floating(Op::Context, Type::POINTER);
        let load = Op::Load(Access::new(AliasClass::IMMUTABLE, function as i32));
        [vec![self.emit_as(load, Type::POINTER, &[context])], self.values(types.iter().copied())].concat()
    }

    pub fn call(&mut self) {
        if let Some(function) = self.callee().filter(|_| !self.rng.one_in(4)) {
            let (callee, operands) = self.guest_operands(function);
            self.call_or_invoke(callee, &operands, &function.graph.result_types);
        } else if self.options.exceptions && self.rng.one_in(3) {
            let operands = self.runtime_operands(THROW, &[Type::Ref]);
            self.invoke(Callee::Runtime, &operands, &[]);
        } else if self.options.runtime {
            let types = [(); 6].map(|()| self.integer_type());
            let (operands, results) = (self.runtime_operands(MIX, &types[..5]), &types[5..]);
            let callee = self.rng.pick(&[Callee::Runtime, Callee::Preserving]);
            self.call_or_invoke(callee, &operands, results);
        }
    }

    fn results(&mut self, home: Block, types: &[Type]) -> Vec<Value> {
        let node = |index, ty| Node {
            op: Op::Result(index),
            args: [Value::NONE; 3],
            ty,
            position: Position::default(),
        };
        (0..).zip(types).map(|(index, &ty)| self.graph.add_node(home, node(index, ty))).collect()
    }

    /// Leaves some of them unused.
    fn take_results(&mut self, results: Vec<Value>) {
        for result in results {
            if !self.rng.one_in(6) {
                self.assign(result);
            }
        }
    }

    fn call_or_invoke(&mut self, callee: Callee, operands: &[Value], results: &[Type]) {
        if self.options.exceptions && callee != Callee::Preserving && self.rng.one_in(2) {
            return self.invoke(callee, operands, results);
        }
        self.emit(Op::Call(Call { callee, results: results.len() as u16 }), operands);
        let results = self.results(self.current, results);
        self.take_results(results);
    }

    fn invoke(&mut self, callee: Callee, operands: &[Value], results: &[Type]) {
        let paths = self.fork(Op::Invoke(Call { callee, results: results.len() as u16 }), operands, 2);
        let (returned, threw) = (paths[0].block, paths[1].block);
        (self.graph[returned].weight, self.graph[threw].weight) = (Weight(1), Weight::COLD);
        let mut defined = [self.results(returned, results), vec![self.graph.add_param(threw, Type::Ref)]];
        self.arms(paths, |generator, arm| generator.take_results(std::mem::take(&mut defined[arm])));
    }

    /// Ends the block with a return or a tail call.
    pub fn leave(&mut self) {
        let results = self.graph.result_types.clone();
        if let Some(function) = self.callee().filter(|callee| callee.graph.result_types == results) {
            let (callee, operands) = self.guest_operands(function);
            self.emit(Op::TailCall(callee), &operands);
        } else {
            let values = self.values(results);
            self.emit(Op::Return, &values);
        }
    }

    /// Ends the block in any way that leaves the function.
    pub fn leave_early(&mut self) {
        if self.options.traps && self.rng.one_in(4) {
            self.emit(Op::Trap(Trap::Unreachable), &[]);
            return;
        }
        if self.options.exceptions && self.graph.function.0 > 0 && self.rng.one_in(2) {
            let operands = self.runtime_operands(THROW, &[Type::Ref]);
            self.emit(Op::Call(Call { callee: Callee::Runtime, results: 0 }), &operands);
        }
        self.leave();
    }
}
