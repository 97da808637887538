//! The builder: the one way in which graphs are made, by front ends and by passes that copy.
//!
//! [`Builder::emit`] folds a node, then looks for an equal one in a dominating block, and only then makes
//! it. Loads take part, for as long as nothing may have written to them. A branch on what is known becomes
//! no branch, and the block that it skips is unreachable: there every call is accepted and does nothing, so
//! a producer need not care.

mod control;
mod memory;
mod numbering;
mod shorthand;
mod variables;

pub use control::Odds;
pub use variables::Variable;

use crate::analysis::DominatorTree;
use crate::{Bits, Block, Effect, FunctionId, Graph, Inlined, Node, Op, Position, Rule, Type, Value, fold};
use smallvec::SmallVec;

pub type Values = SmallVec<[Value; 4]>;

#[derive(Default)]
pub struct Builder {
    graph: Graph,
    /// Where nodes go, or [`Block::NONE`] in unreachable code.
    current: Block,
    position: Position,
    /// How many folding rules are running.
    fold_depth: u8,
    dominators: DominatorTree,
    numbering: numbering::Numbering,
    memory: memory::Memory,
    variables: variables::Variables,
    control: control::Control,
}

impl Builder {
    /// Starts a function in its entry block, and gives its parameters.
    pub fn start(&mut self, function: FunctionId, params: &[Type], results: &[Type]) -> Values {
        self.graph.clear();
        self.graph.function = function;
        self.graph.result_types.extend(results);
        self.position = Position::default();
        self.dominators.clear();
        self.numbering.clear();
        self.memory.clear();
        self.variables.clear();
        self.control.clear();
        let entry = self.new_block(&[]);
        self.enter(entry, Block::NONE);
        params.iter().map(|&ty| self.graph.add_param(entry, ty)).collect()
    }

    /// Takes a copy of a whole graph, as if it had just been built.
    pub fn adopt(&mut self, graph: &Graph) {
        self.start(graph.function, &[], &[]);
        self.graph.clone_from(graph);
        self.current = Block::NONE;
    }

    /// Moves the finished graph into `graph`, whose storage serves for the next one.
    pub fn finish(&mut self, graph: &mut Graph) {
        debug_assert!(!self.is_reachable(), "the last block has no terminator");
        if self.control.has_irreducible {
            self.graph.prune();
        }
        std::mem::swap(&mut self.graph, graph);
    }

    #[inline]
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// For the graph's public fields. Blocks and nodes are the builder's to change.
    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    /// Sets the position of the nodes that follow.
    #[inline]
    pub fn set_position(&mut self, position: Position) {
        self.position = position;
    }

    /// Declares a call whose callee the producer inlines, and gives the [`Position::inlined`] of its code.
    pub fn inlined(&mut self, callee: FunctionId, call: Position) -> Option<u16> {
        let number = u16::try_from(self.graph.inlined.len() + 1).ok()?;
        self.graph.inlined.push(Inlined { callee, call });
        Some(number)
    }

    /// Adds to [`Graph::call_notes`]. The call must be the very next node.
    pub fn note_next_call(&mut self, note: u32) {
        if self.is_reachable() {
            self.graph.call_notes.push((Value(self.graph.value_count() as u32), note));
        }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    #[inline]
    pub fn is_reachable(&self) -> bool {
        self.current != Block::NONE
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.graph.ty(value)
    }

    /// Emits an operation whose operands settle its type.
    #[inline]
    pub fn emit(&mut self, op: Op, operands: &[Value]) -> Value {
        let ty = match op.result() {
            Rule::First => self.ty(operands[0]),
            Rule::Second => self.ty(operands[1]),
            rule => rule.exact().expect("this operation needs `emit_as`"),
        };
        self.emit_as(op, ty, operands)
    }

    /// Emits any operation but a call or a terminator, with a result of type `ty`.
    #[inline]
    pub fn emit_as(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.emit_node(
            op,
            ty,
            std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Value::NONE)),
        )
    }

    fn emit_node(&mut self, op: Op, ty: Type, mut args: [Value; 3]) -> Value {
        let effect = op.effect();
        if effect == Effect::Floating {
            return self.floating(op, ty);
        }
        if effect == Effect::Commutative
            && self.graph.is_floating(args[0])
            && (!self.graph.is_floating(args[1]) || matches!(self.graph.op(args[1]), Op::Base | Op::Context))
        {
            args.swap(0, 1);
        }
        if self.is_reachable() && self.fold_depth < fold::MOST_DEPTH {
            self.fold_depth += 1;
            let folded = fold::fold(self, op, ty, args);
            self.fold_depth -= 1;
            if let Some(value) = folded {
                return value;
            }
        }
        if !self.is_reachable() {
            return self.zero(ty);
        }
        self.variables.earn();
        match (effect, op) {
            (_, Op::Load(access)) => self.load_or_reuse(access, ty, args),
            (_, Op::Store(access)) => self.store_and_remember(access, args),
            (_, Op::TrapIf(trap)) => self.trap_unless_known(trap, args[0]),
            (Effect::Pure | Effect::Commutative | Effect::Guarded | Effect::Checks, _) => {
                self.number(op, ty, args)
            }
            _ => {
                debug_assert!(!op.is_variadic() && !matches!(effect, Effect::Terminates | Effect::Defined));
                self.memory.clobber(op.writes());
                self.append(op, ty, args)
            }
        }
    }

    /// Makes a node at the end of the current block, with no questions asked.
    #[inline]
    fn append(&mut self, op: Op, ty: Type, args: [Value; 3]) -> Value {
        self.graph.append(self.current, Node { op, args, ty, position: self.position })
    }

    /// A scalar constant. Bits beyond the type's width are dropped.
    #[inline]
    pub fn constant(&mut self, ty: Type, bits: u64) -> Value {
        self.floating(Op::Const(Bits(bits & ty.mask())), ty)
    }

    pub fn vector(&mut self, bits: u128) -> Value {
        self.vector_of(Type::V128, bits)
    }

    /// A vector of either width, with these bits in every 128.
    pub fn vector_of(&mut self, ty: Type, bits: u128) -> Value {
        let index = self.intern_vector(bits);
        self.floating(Op::VConst(index), ty)
    }

    /// Zero, or null, of any type.
    pub fn zero(&mut self, ty: Type) -> Value {
        if ty.is_vector() { self.vector_of(ty, 0) } else { self.constant(ty, 0) }
    }
}
