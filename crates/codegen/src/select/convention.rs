//! Passing and receiving values as [`crate::abi`] says: parameters, arguments, results and exceptions.

use super::Selector;
use crate::abi;
use crate::isa::Isa;
use crate::machine::{Operation, Virtual};
use crate::register::{Class, Register};
use seaglass_ir::{Block, Callee, Graph, Op, Type, Value};
use smallvec::SmallVec;

/// Where a list of values travels.
#[derive(Default)]
struct Placement {
    registers: SmallVec<[(Value, Register); 8]>,
    cells: Vec<Value>,
}

impl Placement {
    fn new<I: Isa>(graph: &Graph, values: impl IntoIterator<Item = Value>, skipped_integers: usize) -> Self {
        let mut free = [I::ARGUMENTS[0][skipped_integers..].iter(), I::ARGUMENTS[1].iter()];
        let mut placement = Self::default();
        for value in values {
            match free[Class::of(graph.ty(value)) as usize].next() {
                Some(&register) => placement.registers.push((value, register)),
                None => placement.cells.push(value),
            }
        }
        placement
    }
}

impl<I: Isa> Selector<'_, I> {
    /// Defines what comes into a block.
    pub(super) fn select_entry(&mut self, block: Block) {
        let graph = self.graph;
        let params = graph[block].params.iter().copied();
        match graph[block].predecessors.first().map(|&from| (from, graph.terminator(from))) {
            None => self.receive(params, None),
            Some((from, exit)) => match graph.op(exit) {
                Op::Invoke(call) if graph[from].successors[0] == block => {
                    self.receive(graph.results(exit), Some(call.callee));
                }
                Op::Invoke(_) => self.receive(params, None),
                _ => {
                    let start = self.function.params.len() as u32;
                    let needed = params.filter(|&param| self.scratch.uses.count(param) > 0);
                    self.function.params.extend(needed.map(|param| Virtual(param.0)));
                    self.function.blocks[block.index()].params = start..self.function.params.len() as u32;
                }
            },
        }
    }

    /// Selects a call, a tail call or a return.
    pub(super) fn select_transfer(&mut self, node: Value) {
        let graph = self.graph;
        let (operation, callee) = match graph.op(node) {
            Op::Call(call) => (Operation::Call(call.callee), Some(call.callee)),
            Op::Invoke(call) => (Operation::Invoke(call.callee), Some(call.callee)),
            Op::TailCall(callee) => (Operation::TailCall(callee), Some(callee)),
            _ => (Operation::Return, None),
        };
        let has_target = !matches!(callee, None | Some(Callee::Direct(_)));
        let (target, values) = graph.operands(node).split_at(usize::from(has_target));
        let placement = Placement::new::<I>(graph, values.iter().copied(), usize::from(is_host(callee)));
        if !placement.cells.is_empty() {
            let area = self.transfer_area();
            for (cell, &value) in (0..).zip(&placement.cells) {
                self.read(value);
                self.read(area);
                self.push_shared(Operation::Store(cell * abi::TRANSFER_CELL));
            }
        }
        for (value, register) in
            placement.registers.into_iter().chain(target.iter().map(|&to| (to, I::RECORD)))
        {
            self.read_fixed(value, register);
        }
        self.push_shared(operation);
        if let Operation::Call(_) = operation {
            self.receive(graph.results(node), callee);
        }
    }

    fn receive(&mut self, values: impl Iterator<Item = Value>, from: Option<Callee>) {
        let mut placement = Placement::new::<I>(self.graph, values, 0);
        placement.registers.retain(|(value, _)| self.scratch.is_wanted[value.index()]);
        match placement.registers[..] {
            [] => {}
            // C leaves anything in the upper half of a 32-bit result.
            [(value, register)] if is_host(from) && self.graph.ty(value).bytes() == 4 => {
                let raw = self.fresh(Type::I64);
                self.define_fixed(raw, register);
                self.push_shared(Operation::Receive);
                self.copy(value, raw);
            }
            _ => {
                for (value, register) in placement.registers {
                    self.define_fixed(value, register);
                }
                self.push_shared(Operation::Receive);
            }
        }
        let mut area = None;
        for (cell, &value) in (0..).zip(&placement.cells) {
            if self.scratch.is_wanted[value.index()] {
                let area = *area.get_or_insert_with(|| self.transfer_area());
                self.define(value);
                self.read(area);
                self.push_shared(Operation::Load(cell * abi::TRANSFER_CELL));
            }
        }
    }

    fn transfer_area(&mut self) -> Virtual {
        let (area, context) = (self.fresh(Type::POINTER), self.pinned(I::CONTEXT));
        self.define(area);
        self.read(context);
        self.push_shared(Operation::Load(abi::context::THREAD));
        area
    }
}

fn is_host(callee: Option<Callee>) -> bool {
    matches!(callee, Some(Callee::Runtime | Callee::Preserving))
}
