//! Where the value in a register came from, found by walking a method's blocks backwards.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_bytecode::flow::{BlockId, Kind};

use super::program::Method;
use crate::decode::instruction::{Dispatch, Instruction, Listing, Operation, Register};
use crate::decode::{FieldId, File, Flags};

/// How many steps the walks of one method may take in all.
const BUDGET: u32 = 20_000_000;
const MOST_REMEMBERED: usize = 1 << 20;

/// An instruction, by its place in the order of the blocks. So it comes after all that dominate it.
pub type Node = u32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Origin {
    /// A call stands for its result, and a constructor's call for its object.
    Node(Node),
    /// What a variable held when the method was entered.
    Entry(Variable),
    /// The budget ran out.
    Lost,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Variable {
    Register(Register),
    /// A static field that no other method writes.
    Field(FieldId),
    /// The contents of some objects; see [`super::history`].
    Group(Node),
}

/// The writes that may be the last of a variable.
type Writes = Rc<[Origin]>;

/// A register that a call passes, and its type.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub register: Register,
    /// Its place among the call's registers, in which a wide value takes two.
    pub word: usize,
    pub ty: &'a str,
}

pub struct Origins<'a> {
    pub file: &'a File,
    /// The register of the first parameter.
    pub first_parameter: Register,
    listing: Listing<'a>,
    /// For each node, its block and the number of its instruction.
    nodes: Vec<(BlockId, u32)>,
    predecessors: Vec<Vec<BlockId>>,
    /// The nodes that write each variable, in order.
    writes: FxHashMap<Variable, Vec<Node>>,
    /// The call that initializes each `new-instance`.
    constructors: FxHashMap<Node, Node>,
    at_entry: RefCell<FxHashMap<(Variable, BlockId), Writes>>,
    budget: Cell<u32>,
}

impl<'a> Origins<'a> {
    /// `is_own` says of a static field that the method stores to whether no other method does.
    pub fn new(method: Method<'a>, is_own: &dyn Fn(FieldId) -> bool) -> Result<Self, String> {
        let (file, code) = (method.file, method.code().ok_or("the caller has no code that can be read")?);
        let listing =
            Listing::read(file, &code).map_err(|cause| format!("the caller is malformed: {cause}"))?;
        let (mut nodes, mut predecessors) = (Vec::new(), vec![Vec::new(); listing.flow.blocks().len()]);
        for block in listing.flow.blocks() {
            nodes.extend(listing.flow[block].instructions.clone().map(|number| (block, number)));
            for successor in listing.flow.successors(block).iter().chain(&listing.flow[block].landing) {
                predecessors[successor.index()].push(block);
            }
        }
        let mut writes: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (&(_, number), node) in nodes.iter().zip(0..) {
            let operation = listing.instructions[number as usize].operation;
            let mut write = |variable| writes.entry(variable).or_default().push(node);
            match (operation, operation.destination()) {
                (Operation::FieldPut { object: None, field, .. }, _) if is_own(field) => {
                    write(Variable::Field(field))
                }
                (_, Some((to, is_wide))) => {
                    (to..=to + u32::from(is_wide)).map(Variable::Register).for_each(write)
                }
                _ => {}
            }
        }
        let first_parameter = (code.registers - code.ins).into();
        let (constructors, at_entry) = Default::default();
        let budget = Cell::new(BUDGET);
        let mut origins = Self {
            file,
            first_parameter,
            listing,
            nodes,
            predecessors,
            writes,
            constructors,
            at_entry,
            budget,
        };
        origins.constructors = origins.find_constructors();
        Ok(origins)
    }

    fn find_constructors(&self) -> FxHashMap<Node, Node> {
        let mut calls: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        for (node, instruction) in self.in_order().filter(|&(node, _)| self.is_constructor(node)) {
            if let Operation::Invoke { arguments, .. } = instruction.operation
                && let Some(receiver) = arguments.iter().next()
                && let [Origin::Node(allocation)] = self.of(receiver, node)[..]
            {
                calls.entry(allocation).or_default().push(node);
            }
        }
        calls
            .into_iter()
            .filter(|(_, calls)| calls.len() == 1)
            .map(|(object, calls)| (object, calls[0]))
            .collect()
    }

    pub fn instruction(&self, node: Node) -> &Instruction<'a> {
        &self.listing.instructions[self.nodes[node as usize].1 as usize]
    }

    pub fn in_order(&self) -> impl Iterator<Item = (Node, &Instruction<'a>)> {
        (0..self.nodes.len() as Node).map(|node| (node, self.instruction(node)))
    }

    /// The header of the innermost loop around a node.
    pub fn loop_of(&self, node: Node) -> Option<BlockId> {
        self.listing.flow.loop_of(self.nodes[node as usize].0)
    }

    pub fn is_constructor(&self, node: Node) -> bool {
        matches!(self.instruction(node).operation, Operation::Invoke { dispatch: Dispatch::Direct, method, .. }
            if self.file.identifier(self.file.method(method).name) == "<init>")
    }

    /// What an `invoke` of a method passes. A constructor's receiver does not count, unless it was passed in.
    pub fn arguments(&self, node: Node) -> Vec<Argument<'a>> {
        let Operation::Invoke { dispatch, method, arguments } = self.instruction(node).operation else {
            return Vec::new();
        };
        let (file, method) = (self.file, self.file.method(method));
        let receiver = (dispatch != Dispatch::Static).then_some(method.class);
        let mut words = arguments.iter().enumerate();
        let arguments =
            receiver.into_iter().chain(file.proto(method.proto).parameters.iter()).map_while(|ty| {
                let ((word, register), ty) = (words.next()?, file.descriptor(ty));
                if matches!(ty, "J" | "D") {
                    words.next();
                }
                Some(Argument { register, word, ty })
            });
        let mut arguments: Vec<_> = arguments.collect();
        let is_new =
            |receiver: &Argument<'_>| !matches!(self.of(receiver.register, node)[..], [Origin::Entry(_)]);
        if self.is_constructor(node) && arguments.first().is_some_and(is_new) {
            arguments.remove(0);
        }
        arguments
    }

    /// Says which nodes change a group, in order.
    pub fn define_group(&mut self, group: Node, writes: Vec<Node>) {
        self.writes.insert(Variable::Group(group), writes);
    }

    /// Where the value that `register` has just before `user` may come from. Copies are seen through.
    pub fn of(&self, register: Register, user: Node) -> Vec<Origin> {
        self.of_variable(Variable::Register(register), user)
    }

    pub fn of_variable(&self, variable: Variable, user: Node) -> Vec<Origin> {
        let (mut origins, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![(variable, user)]);
        while let Some((variable, user)) = pending.pop() {
            for &origin in self.last_writes(variable, user).iter() {
                match origin {
                    _ if !self.spend() => return vec![Origin::Lost],
                    Origin::Node(node) if !seen.insert(node) => {}
                    Origin::Node(node) => match self.copied_by(node) {
                        Some(source) => pending.push((source, node)),
                        None => origins.push(self.maker(node)),
                    },
                    _ => origins.push(origin),
                }
            }
        }
        origins.sort_unstable();
        origins.dedup();
        origins
    }

    fn copied_by(&self, node: Node) -> Option<Variable> {
        match self.instruction(node).operation {
            Operation::Move { from, .. } | Operation::FieldPut { value: from, .. } => {
                Some(Variable::Register(from))
            }
            Operation::FieldGet { object: None, field, .. } => {
                Some(Variable::Field(field)).filter(|variable| self.writes.contains_key(variable))
            }
            _ => None,
        }
    }

    fn maker(&self, node: Node) -> Origin {
        let Operation::MoveResult { .. } = self.instruction(node).operation else {
            return Origin::Node(self.constructors.get(&node).copied().unwrap_or(node));
        };
        // A call that may throw to a handler ends its block.
        let call = match self.first_node(self.nodes[node as usize].0) == node {
            true => self.predecessors[self.nodes[node as usize].0.index()]
                .first()
                .and_then(|&block| self.last_node(block)),
            false => Some(node - 1),
        };
        call.filter(|&call| call < node && self.instruction(call).operation.has_result())
            .map_or(Origin::Lost, Origin::Node)
    }

    fn first_node(&self, block: BlockId) -> Node {
        self.nodes.partition_point(|&(other, _)| other < block) as Node
    }

    fn last_node(&self, block: BlockId) -> Option<Node> {
        let count = self.listing.flow[block].instructions.len() as Node;
        count.checked_sub(1).map(|last| self.first_node(block) + last)
    }

    fn spend(&self) -> bool {
        self.budget.replace(self.budget.get().saturating_sub(1)) > 0
    }

    /// The last node of `block` before `end` that writes `variable`.
    fn write_within(&self, variable: Variable, block: BlockId, end: Node) -> Option<Node> {
        let writes = self.writes.get(&variable)?;
        let &last = writes[..writes.partition_point(|&write| write < end)].last()?;
        (self.nodes[last as usize].0 == block).then_some(last)
    }

    /// The writes of `variable` that may be the last before `user`.
    pub fn last_writes(&self, variable: Variable, user: Node) -> Rc<[Origin]> {
        let start = self.nodes[user as usize].0;
        if let Some(write) = self.write_within(variable, start, user) {
            return Rc::new([Origin::Node(write)]);
        }
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::from_iter([start]), vec![start]);
        let mut known = self.at_entry.borrow_mut();
        while let Some(block) = pending.pop() {
            if let Some(origins) = known.get(&(variable, block)) {
                found.extend(origins.iter().take_while(|_| self.spend()));
                continue;
            } else if block == BlockId::ENTRY {
                found.push(Origin::Entry(variable));
            }
            for &predecessor in self.predecessors[block.index()].iter().take_while(|_| self.spend()) {
                let write = self.last_node(predecessor).and_then(|last| {
                    // An instruction that throws writes no register, but may have changed an object.
                    let throws = matches!(self.listing.flow[block].kind, Kind::Landing(_));
                    if throws && matches!(variable, Variable::Group(_)) {
                        found.extend(self.write_within(variable, predecessor, last + 1).map(Origin::Node));
                    }
                    self.write_within(variable, predecessor, last + Node::from(!throws))
                });
                match write {
                    Some(write) => found.push(Origin::Node(write)),
                    None if seen.insert(predecessor) => pending.push(predecessor),
                    None => {}
                }
            }
        }
        if self.budget.get() == 0 {
            return Rc::new([Origin::Lost]);
        }
        found.sort_unstable();
        found.dedup();
        let found: Rc<[Origin]> = found.into();
        // A single answer holds for every block on the way, which spares later walks from passing through them.
        let is_shared = found.len() == 1 && known.len() < MOST_REMEMBERED;
        let blocks = seen.into_iter().filter(|&block| is_shared || block == start);
        known.extend(blocks.map(|block| ((variable, block), found.clone())));
        found
    }
}

/// The types of a method's parameter registers, with nothing for the upper half of a wide value.
pub fn parameter_types(method: Method<'_>) -> Vec<&str> {
    let (file, reference) = (method.file, method.file.method(method.member.id));
    let receiver = (!method.member.flags.has(Flags::STATIC)).then_some(reference.class);
    let types = receiver
        .into_iter()
        .chain(file.proto(reference.proto).parameters.iter())
        .map(|ty| file.descriptor(ty));
    types.flat_map(|ty| [ty].into_iter().chain(matches!(ty, "J" | "D").then_some(""))).collect()
}
