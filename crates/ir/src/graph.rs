//! The graph of one function.
//!
//! Edges are always split: a block that `Branch`, `Switch` or `Invoke` leads to has no other predecessor.
//! So every edge has a block that runs on it alone, and only `Jump` passes arguments.

use crate::{Effect, FunctionId, Inlined, Op, Position, Type};
use smallvec::SmallVec;
use std::ops::{Index, IndexMut};

/// A node, and the value that it defines.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Value(pub u32);

impl Value {
    /// An absent operand.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn present(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Block(pub u32);

impl Block {
    /// Where the function starts. Its parameters are the function's, and nothing jumps to it.
    pub const ENTRY: Self = Self(0);
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub op: Op,
    /// The operands, padded with [`Value::NONE`]. A variadic node has the start and length of its list
    /// here, so code that takes any node uses [`Graph::operands`].
    pub args: [Value; 3],
    pub ty: Type,
    pub position: Position,
}

const _: () = assert!(size_of::<Node>() == 32);

/// How often a successor of a branch, switch or invoke is taken, relative to its siblings.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Weight(pub u32);

impl Weight {
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// As good as never.
    pub const COLD: Self = Self(0);
}

impl Default for Weight {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

#[derive(Clone, Default, Debug)]
pub struct BlockData {
    pub params: Vec<Value>,
    /// In order, ending with the terminator.
    pub nodes: Vec<Value>,
    pub predecessors: SmallVec<[Block; 4]>,
    pub successors: SmallVec<[Block; 4]>,
    pub weight: Weight,
}

/// A function. Blocks that the entry does not reach, and nodes in no block, mean nothing; but every
/// predecessor of a reachable block is reachable.
#[derive(Clone, Default, Debug)]
pub struct Graph {
    pub function: FunctionId,
    pub result_types: Vec<Type>,
    /// Calls may come through a record, so the code needs a checked entry.
    pub has_record: bool,
    /// The weights are counts from a run, not guesses.
    pub is_profiled: bool,
    /// The payloads of `VConst` and `VShuffle`, lowest lane in the lowest bits.
    pub vectors: Vec<u128>,
    /// The payloads of `Switch`: indices into the block's successors, with the default last.
    pub tables: Vec<Vec<u32>>,
    /// The types of the variables that `LoadFrame` and `StoreFrame` name.
    pub frame_variables: Vec<Type>,
    pub inlined: Vec<Inlined>,
    /// Calls in order, each with a number that the front end gets back if the call is inlined. A copy has none.
    pub call_notes: Vec<(Value, u32)>,
    nodes: Vec<Node>,
    homes: Vec<Block>,
    lists: Vec<Value>,
    /// Entries from `block_count` on are kept only for their storage.
    blocks: Vec<BlockData>,
    block_count: usize,
}

impl Graph {
    /// Empties the graph, and keeps its storage.
    pub fn clear(&mut self) {
        (self.has_record, self.is_profiled, self.block_count) = (false, false, 0);
        self.result_types.clear();
        self.vectors.clear();
        self.tables.clear();
        self.frame_variables.clear();
        self.inlined.clear();
        self.call_notes.clear();
        self.nodes.clear();
        self.homes.clear();
        self.lists.clear();
    }

    /// One more than the highest number of a value.
    #[inline]
    pub fn value_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn block_count(&self) -> usize {
        self.block_count
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self[value].ty
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op {
        self[value].op
    }

    /// The block where a value is defined: the entry, for a floating one.
    #[inline]
    pub fn home(&self, value: Value) -> Block {
        self.homes[value.index()]
    }

    #[inline]
    pub fn operands(&self, value: Value) -> &[Value] {
        let Node { op, args, .. } = &self[value];
        if op.is_variadic() {
            &self.lists[args[0].index()..][..args[1].index()]
        } else {
            &args[..args.iter().filter(|&&arg| arg != Value::NONE).count()]
        }
    }

    pub fn operands_mut(&mut self, value: Value) -> &mut [Value] {
        let count = self.operands(value).len();
        let Node { op, args, .. } = &mut self.nodes[value.index()];
        if op.is_variadic() { &mut self.lists[args[0].index()..][..count] } else { &mut args[..count] }
    }

    /// The results of a `Call` or `Invoke`; none for any other node.
    pub fn results(&self, call: Value) -> impl ExactSizeIterator<Item = Value> + Clone + use<> {
        let count = match self.op(call) {
            Op::Call(call) | Op::Invoke(call) => call.results,
            _ => 0,
        };
        (call.0 + 1..call.0 + 1 + u32::from(count)).map(Value)
    }

    /// The bits of a scalar constant, zero-extended.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<u64> {
        match self[value].op {
            Op::Const(bits) => Some(bits.0),
            _ => None,
        }
    }

    /// The value of an integer constant, sign-extended.
    #[inline]
    pub fn signed_constant(&self, value: Value) -> Option<i64> {
        let narrow = self.ty(value).bytes() == 4;
        self.constant(value).map(|bits| if narrow { i64::from(bits as i32) } else { bits as i64 })
    }

    pub fn vector_constant(&self, value: Value) -> Option<u128> {
        match self[value].op {
            Op::VConst(index) => Some(self.vectors[index as usize]),
            _ => None,
        }
    }

    #[inline]
    pub fn is_floating(&self, value: Value) -> bool {
        self.op(value).effect() == Effect::Floating
    }

    /// The value under the checks that hand it on. Gives up on a long chain of them.
    #[inline]
    pub fn unchecked(&self, mut value: Value) -> Value {
        for _ in 0..16 {
            if !self.op(value).passes_through() {
                break;
            }
            value = self[value].args[0];
        }
        value
    }

    #[inline]
    pub fn terminator(&self, block: Block) -> Value {
        *self[block].nodes.last().expect("a finished block has a terminator")
    }
}

/// Raw construction, for the builder, the parser and passes that edit in place.
impl Graph {
    pub fn add_block(&mut self) -> Block {
        match self.blocks.get_mut(self.block_count) {
            Some(data) => {
                data.params.clear();
                data.nodes.clear();
                data.predecessors.clear();
                data.successors.clear();
                data.weight = Weight::UNKNOWN;
            }
            None => self.blocks.push(BlockData::default()),
        }
        self.block_count += 1;
        Block(self.block_count as u32 - 1)
    }

    /// Makes a node that belongs to `home`, without putting it in that block's list.
    #[inline]
    pub fn add_node(&mut self, home: Block, node: Node) -> Value {
        self.nodes.push(node);
        self.homes.push(home);
        Value(self.nodes.len() as u32 - 1)
    }

    /// Makes a node at the end of a block.
    #[inline]
    pub fn append(&mut self, block: Block, node: Node) -> Value {
        let value = self.add_node(block, node);
        self[block].nodes.push(value);
        value
    }

    pub fn add_param(&mut self, block: Block, ty: Type) -> Value {
        let op = Op::Param(self[block].params.len() as u32);
        let param =
            self.add_node(block, Node { op, args: [Value::NONE; 3], ty, position: Position::default() });
        self[block].params.push(param);
        param
    }

    /// Stores a list of operands, and gives the `args` of a variadic node that has them.
    pub fn add_list(&mut self, values: impl IntoIterator<Item = Value>) -> [Value; 3] {
        let start = self.lists.len();
        self.lists.extend(values);
        [Value(start as u32), Value((self.lists.len() - start) as u32), Value::NONE]
    }

    pub fn add_edge(&mut self, from: Block, to: Block) {
        self[from].successors.push(to);
        self[to].predecessors.push(from);
    }

    /// Drops the edges that come from unreachable blocks.
    pub fn prune(&mut self) {
        let mut is_reached = vec![false; self.block_count];
        let mut pending = vec![Block::ENTRY];
        while let Some(block) = pending.pop() {
            if !std::mem::replace(&mut is_reached[block.index()], true) {
                pending.extend(&self[block].successors);
            }
        }
        for data in &mut self.blocks[..self.block_count] {
            data.predecessors.retain(|from| is_reached[from.index()]);
        }
    }

    /// Records that a node was moved to another block's list.
    pub fn set_home(&mut self, value: Value, home: Block) {
        self.homes[value.index()] = home;
    }
}

macro_rules! index_by {
    ($key:ty => $field:ident: $output:ty) => {
        impl Index<$key> for Graph {
            type Output = $output;

            #[inline]
            fn index(&self, key: $key) -> &$output {
                &self.$field[key.index()]
            }
        }

        impl IndexMut<$key> for Graph {
            #[inline]
            fn index_mut(&mut self, key: $key) -> &mut $output {
                &mut self.$field[key.index()]
            }
        }
    };
}
index_by!(Value => nodes: Node);
index_by!(Block => blocks: BlockData);
