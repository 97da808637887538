//! One random function: its signature, its variables, and the choice of statements.
//!
//! Every value shows in the outcome: one that loses its variable unused is stored first, and so is every
//! variable at the end.

use super::Options;
use super::control::Path;
use crate::testing::Rng;
use crate::{Bits, Block, FunctionId, Graph, Lanes, Node, Op, Position, Rule, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Function {
    pub graph: Graph,
    /// A bound on the nodes that one call runs.
    pub cost: usize,
}

pub(super) struct Generator<'a> {
    pub rng: &'a mut Rng,
    pub options: &'a Options,
    pub callees: &'a [Function],
    pub graph: Graph,
    pub current: Block,
    /// The value of each variable. Their types never change.
    pub variables: Vec<Value>,
    /// The values that may hold a NaN of any bits, and in what lanes.
    pub loose: FxHashMap<Value, Lanes>,
    /// For each construct around this point, the paths that break out of it.
    pub breaks: Vec<Vec<Path>>,
    /// How often this point may run in one call.
    pub repeats: usize,
    pub cost: usize,
    pub statements_left: usize,
    /// Recent accesses, whose addresses are worth touching again: see the `memory` module.
    pub places: Vec<super::memory::Place>,
    used: FxHashSet<Value>,
    floating: FxHashMap<(Op, Type), Value>,
}

pub(super) fn generate(rng: &mut Rng, options: &Options, index: u32, callees: &[Function]) -> Function {
    let mut graph = Graph::default();
    (graph.function, graph.has_record) = (FunctionId(index), options.records);
    let mut generator = Generator {
        current: graph.add_block(),
        statements_left: options.statements,
        rng,
        options,
        callees,
        graph,
        variables: Vec::new(),
        loose: FxHashMap::default(),
        breaks: Vec::new(),
        repeats: 1,
        cost: 0,
        places: Vec::new(),
        used: FxHashSet::default(),
        floating: FxHashMap::default(),
    };
    generator.start();
    while generator.statements_left > 0 {
        generator.statements();
    }
    for value in generator.variables.clone() {
        generator.observe(value);
    }
    generator.leave();
    Function { graph: generator.graph, cost: generator.cost }
}

impl Generator<'_> {
    pub fn any_type(&mut self) -> Type {
        if self.rng.one_in(2) { self.integer_type() } else { self.rng.pick(self.options.types()) }
    }

    pub fn integer_type(&mut self) -> Type {
        self.rng.pick(&[Type::I32, Type::I64])
    }

    /// Mostly a few, and sometimes more than any target has registers for.
    fn signature(&mut self) -> Vec<Type> {
        let most = self.rng.pick(&[3, 5, 40]);
        (0..self.rng.below(most)).map(|_| self.any_type()).collect()
    }

    fn start(&mut self) {
        self.graph.result_types = match self.callees.last() {
            Some(next) if self.rng.one_in(2) => next.graph.result_types.clone(),
            _ => self.signature(),
        };
        let params: Vec<Value> =
            self.signature().into_iter().map(|ty| self.graph.add_param(Block::ENTRY, ty)).collect();
        let most = self.options.variables / self.rng.pick(&[1, 4, 10]);
        let mut types = self.options.types().to_vec();
        types.extend((0..self.rng.below(most + 1)).map(|_| self.any_type()));
        for ty in types {
            let value = self.unknown(ty);
            self.variables.push(value);
        }
        params.into_iter().for_each(|param| self.assign(param));
        for variable in 0..self.rng.pick(&[0, 0, 3]) {
            let ty = self.any_type();
            self.graph.frame_variables.push(ty);
            self.store_frame(variable);
        }
    }

    fn store_frame(&mut self, variable: usize) {
        let value = self.settled(self.graph.frame_variables[variable], 1);
        self.emit(Op::StoreFrame(variable as u32), &[value]);
    }

    pub fn statements(&mut self) {
        for _ in 0..self.rng.below(7).min(self.statements_left) {
            self.statements_left = self.statements_left.saturating_sub(1);
            let frame_variables = self.graph.frame_variables.len();
            match self.rng.below(32) {
                0..7 => self.control(),
                7..10 => self.call(),
                10..14 => self.store(),
                14 if self.options.atomics => self.atomic(),
                15 => self.check(),
                16 if frame_variables > 0 => {
                    let variable = self.rng.below(frame_variables);
                    let old = self.emit_as(
                        Op::LoadFrame(variable as u32),
                        self.graph.frame_variables[variable],
                        &[],
                    );
                    self.store_frame(variable);
                    self.assign(old);
                }
                _ => {
                    let (ty, depth) = (self.any_type(), self.rng.below(4));
                    let value = self.expression(ty, depth);
                    self.assign(value);
                }
            }
        }
    }

    /// The index of some variable of this type.
    pub fn variable(&mut self, ty: Type) -> usize {
        let fitting = (0..self.variables.len()).filter(|&index| self.graph.ty(self.variables[index]) == ty);
        self.rng.pick(&fitting.collect::<Vec<_>>())
    }

    pub fn assign(&mut self, value: Value) {
        let ty = self.graph.ty(value);
        let (value, variable) =
            (if ty == Type::V128 { self.settle(value) } else { value }, self.variable(ty));
        let old = std::mem::replace(&mut self.variables[variable], value);
        if !self.used.contains(&old) && !self.graph.is_floating(old) {
            self.observe(old);
        }
    }

    pub fn emit_as(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.cost += self.repeats;
        self.used.extend(operands);
        let args = if op.is_variadic() {
            self.graph.add_list(operands.iter().copied())
        } else {
            std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Value::NONE))
        };
        let position = Position::at(self.graph.value_count() as u32);
        self.graph.append(self.current, Node { op, args, ty, position })
    }

    pub fn emit(&mut self, op: Op, operands: &[Value]) -> Value {
        let ty = match op.info().result {
            Rule::Second => self.graph.ty(operands[1]),
            rule => rule.exact().unwrap_or_else(|| self.graph.ty(operands[0])),
        };
        self.emit_as(op, ty, operands)
    }

    pub fn floating(&mut self, op: Op, ty: Type) -> Value {
        let node = Node { op, args: [Value::NONE; 3], ty, position: Position::default() };
        *self.floating.entry((op, ty)).or_insert_with(|| self.graph.add_node(Block::ENTRY, node))
    }

    pub fn vector_index(&mut self, bits: u128) -> u32 {
        let vectors = &mut self.graph.vectors;
        vectors.iter().position(|&known| known == bits).unwrap_or_else(|| {
            vectors.push(bits);
            vectors.len() - 1
        }) as u32
    }

    pub fn constant(&mut self, ty: Type, bits: u128) -> Value {
        let op = match ty {
            Type::V128 => Op::VConst(self.vector_index(bits)),
            _ => Op::Const(Bits(bits as u64 & ty.mask())),
        };
        self.floating(op, ty)
    }

    pub fn with_constant(&mut self, op: Op, left: Value, right: u128) -> Value {
        let right = self.constant(self.graph.ty(left), right);
        self.emit(op, &[left, right])
    }
}
