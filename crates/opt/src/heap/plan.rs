//! Decides, for each node that is about to be expanded, how much of its work can be left out.
//!
//! Most of that follows from *stretches*: runs of code in which nothing can collect. An object that was
//! allocated in the current stretch is young, or has all its cards marked. A stretch goes on into
//! a block whose predecessors all end in it.

use super::HeapDescription;
use seaglass_ir::analysis::{Flow, Uses};
use seaglass_ir::{Access, AliasClass, Block, Effect, Graph, Op, Trap, Type, Value};

/// The most bytes that one bump of the allocation pointer takes for several objects, or for an array.
const MAX_GROUP: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Step {
    Whole,
    /// A barrier or a store that would change nothing, or a null check that an access makes.
    Omit,
    /// An access that faults in place of this null check.
    CheckNull(Value, Trap),

    /// An allocation that takes the bytes of itself and of those that follow it.
    Lead {
        group_size: u32,
    },
    /// An allocation at an offset in the bytes of the latest leader.
    Follow {
        offset: u32,
    },
}

type Stretch = u32;
const NO_STRETCH: Stretch = 0;

pub(super) struct Plan {
    steps: Vec<Step>,
    /// For an object, the stretch that allocated it.
    born: Vec<Stretch>,
    /// For a block, the stretch that it ends in.
    ends: Vec<Stretch>,
    stretches: Stretch,
}

impl Plan {
    pub fn step(&self, node: Value) -> Step {
        self.steps[node.index()]
    }

    pub fn new(graph: &Graph, flow: &Flow, uses: &Uses, heap: &HeapDescription) -> Plan {
        let mut plan = Plan {
            steps: vec![Step::Whole; graph.value_count()],
            born: vec![NO_STRETCH; graph.value_count()],
            ends: vec![NO_STRETCH; graph.block_count()],
            stretches: NO_STRETCH,
        };
        let mut nodes = Vec::new();
        for &block in flow.order() {
            nodes.clear();
            nodes.extend(graph[block].nodes.iter().filter(|&&node| uses.is_needed(graph, node)));
            plan.group_allocations(graph, &nodes, heap);
            plan.omit_barriers(graph, block, &nodes);
            plan.omit_zero_stores(graph, &nodes);
            plan.fuse_null_checks(graph, &nodes, heap);
        }
        plan
    }

    fn group_allocations(&mut self, graph: &Graph, nodes: &[Value], heap: &HeapDescription) {
        // The leader, and how many bytes it takes so far.
        let mut group: Option<(Value, u64)> = None;
        for &node in nodes {
            let is_struct = matches!(graph.op(node), Op::Allocate(_));
            let Some(size) = heap.constant_size(graph, node).filter(|&size| is_struct || size <= MAX_GROUP)
            else {
                group = group.filter(|_| !may_collect(graph.op(node)));
                continue;
            };
            let (leader, offset) = group.filter(|(_, taken)| taken + size <= MAX_GROUP).unwrap_or((node, 0));
            self.steps[node.index()] = Step::Follow { offset: offset as u32 };
            self.steps[leader.index()] = Step::Lead { group_size: (offset + size) as u32 };
            group = Some((leader, offset + size));
        }
    }

    fn new_stretch(&mut self) -> Stretch {
        self.stretches += 1;
        self.stretches
    }

    fn omit_barriers(&mut self, graph: &Graph, block: Block, nodes: &[Value]) {
        let mut ends = graph[block].predecessors.iter().map(|from| self.ends[from.index()]);
        let shared = ends.next().filter(|&first| first != NO_STRETCH && ends.all(|end| end == first));
        let mut stretch = shared.unwrap_or_else(|| self.new_stretch());
        for &node in nodes {
            let op = graph.op(node);
            if may_collect(op) && !matches!(self.step(node), Step::Follow { .. }) {
                stretch = self.new_stretch();
            }
            match (op, graph[node].args) {
                (Op::Allocate(_) | Op::AllocateArray(_), _) => self.born[node.index()] = stretch,
                (Op::WriteBarrier(_), [object, value, _])
                    if self.born[graph.unchecked(object).index()] == stretch
                        || matches!(graph.op(graph.unchecked(value)), Op::Const(_) | Op::Bitcast) =>
                {
                    self.steps[node.index()] = Step::Omit;
                }
                _ => {}
            }
        }
        self.ends[block.index()] = stretch;
    }

    /// A new object is zero until something else is stored. This follows the stores that come straight
    /// after an allocation, as long as no byte is written twice.
    fn omit_zero_stores(&mut self, graph: &Graph, nodes: &[Value]) {
        // The latest object, and which of its first 128 bytes have been written.
        let (mut object, mut written) = (Value::NONE, 0u128);
        for &node in nodes {
            let [base, value, index] = graph[node].args;
            match graph.op(node) {
                Op::Allocate(_) => (object, written) = (node, 0),
                Op::Store(access) if base == object && index == Value::NONE => {
                    let width = access.bytes(graph.ty(value));
                    let bytes = ((1u128 << width) - 1).checked_shl(access.offset as u32).unwrap_or(0);
                    let is_zero = graph.constant(value) == Some(0) || graph.vector_constant(value) == Some(0);
                    if !is_zero {
                        written |= bytes;
                    } else if bytes.count_ones() == width && written & bytes == 0 {
                        self.steps[node.index()] = Step::Omit;
                    }
                }
                Op::Store(_) => object = Value::NONE,
                op if op.effect() == Effect::Writes => object = Value::NONE,
                _ => {}
            }
        }
    }

    /// A null check costs nothing if the next thing that anyone could notice is an access to the object.
    fn fuse_null_checks(&mut self, graph: &Graph, nodes: &[Value], heap: &HeapDescription) {
        let (mut check, mut trap) = (Value::NONE, Trap::NullReference);
        for &node in nodes {
            let [base, ..] = graph[node].args;
            let faults = |access: Access, operands: usize| {
                check != Value::NONE
                    && base == check
                    && graph.operands(node).len() == operands
                    && access.trap.is_none()
                    && { access.class } != AliasClass::VOLATILE
                    && (access.offset as u32) < heap.null_guard
            };
            let fuses = match graph.op(node) {
                Op::CheckNotNull(cause) if graph.ty(node) == Type::Ref => {
                    (check, trap) = (node, cause);
                    continue;
                }
                Op::Load(access) => faults(access, 1),
                Op::Store(access) => faults(access, 2) && self.step(node) == Step::Whole,
                // Marking the card of null does no harm.
                op if op.is_pure() || matches!(op, Op::WriteBarrier(_)) && base == check => continue,
                _ => false,
            };
            if fuses {
                self.steps[check.index()] = Step::Omit;
                self.steps[node.index()] = Step::CheckNull(check, trap);
            }
            check = Value::NONE;
        }
    }
}

fn may_collect(op: Op) -> bool {
    matches!(
        op,
        Op::Call(_)
            | Op::Invoke(_)
            | Op::Allocate(_)
            | Op::AllocateArray(_)
            | Op::Poll(..)
            | Op::CheckStack(..)
    )
}
