//! Removes the casts, type tests and null checks whose outcome is known, and reads of a new object's header.
//!
//! An allocation, a cast, a null check and each side of a branch on a test all teach something about a
//! reference. A fact holds in the blocks that its own block dominates, and has a *witness*: a name for the
//! reference that is defined only there. A check that goes is replaced by the witness, so whatever the check
//! protected still cannot rise above the place where it became safe.
//!
//! ```text
//! branch (is_instance Dog x)     =>    branch (is_instance Dog x)
//!   y = check_cast Animal x              y = refine x
//! ```

use super::{HeapDescription, contains, is_subclass};
use crate::Callees;
use crate::function::Function;
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Bits, Block, Condition, Graph, Node, Op, Type, TypeTest, Value};

/// How many of the latest facts about one reference are looked at.
const LOOK_BACK: usize = 8;

/// What is known of a reference.
#[derive(Clone, Copy, PartialEq, Default)]
struct Knowledge {
    not_null: bool,
    /// Unless it is null, it is an instance of this class, which has at least this depth.
    class: Option<(u32, u8)>,
    /// And not of a subclass.
    exact: bool,
}

impl Knowledge {
    fn has_class_of(self, other: Knowledge) -> bool {
        self.class.map(|(class, _)| class) == other.class.map(|(class, _)| class)
    }
}

#[derive(Clone, Copy)]
struct Fact {
    knowledge: Knowledge,
    witness: Value,
    block: Block,
    /// The fact about the same reference before this one.
    earlier: Option<u32>,
}

struct Pass<'a> {
    graph: &'a mut Graph,
    flow: &'a Flow,
    classes: &'a dyn Callees,
    heap: HeapDescription,
    block: Block,
    facts: Vec<Fact>,
    /// For each reference, the index of the latest fact about it.
    latest: Vec<Option<u32>>,
    /// For each check or refinement, the reference under it.
    subjects: Vec<Value>,
    replacements: Vec<Value>,
}

pub(crate) fn run(function: &mut Function) -> bool {
    let is_check =
        |op| matches!(op, Op::IsInstance(_) | Op::CheckCast(_) | Op::CheckNotNull(_) | Op::Allocate(_));
    let Some(heap) = function.callees.heap().filter(|_| contains(function.graph, is_check)) else {
        return false;
    };
    function.find_flow();
    let count = function.graph.value_count();
    let mut pass = Pass {
        graph: function.graph,
        flow: function.flow,
        classes: &*function.callees,
        heap,
        block: Block::ENTRY,
        facts: Vec::new(),
        latest: vec![None; count],
        subjects: vec![Value::NONE; count],
        replacements: vec![Value::NONE; count],
    };
    for &block in pass.flow.order() {
        pass.block = block;
        let nodes = std::mem::take(&mut pass.graph[block].nodes);
        if block != Block::ENTRY {
            pass.enter_block();
        }
        nodes.into_iter().for_each(|node| pass.visit(node));
    }
    // A copy folds the branches that are now settled, and drops the witnesses that nothing needed.
    function.moved_nodes();
    function.copy(&mut ())
}

impl Pass<'_> {
    fn subject(&self, value: Value) -> Value {
        self.subjects.get(value.index()).and_then(|subject| subject.present()).unwrap_or(value)
    }

    /// The latest fact that holds here. Each includes those that held where it was learnt.
    fn fact(&self, value: Value) -> Option<Fact> {
        let fact = |index: u32| self.facts[index as usize];
        let latest = self.latest.get(self.subject(value).index()).copied().flatten();
        std::iter::successors(latest.map(fact), |later| later.earlier.map(fact))
            .take(LOOK_BACK)
            .find(|fact| self.flow.dominators().dominates(fact.block, self.block))
    }

    fn knowledge(&self, value: Value) -> Knowledge {
        self.fact(value).map(|fact| fact.knowledge).unwrap_or_default()
    }

    fn learn(&mut self, witness: Value, subject: Value, news: Knowledge) {
        if self.graph.is_floating(subject) {
            return;
        }
        let known = self.knowledge(subject);
        let depth = |knowledge: Knowledge| knowledge.class.map(|(_, depth)| (knowledge.exact, depth));
        let closer = if depth(news) > depth(known) { news } else { known };
        let knowledge = Knowledge { not_null: known.not_null || news.not_null, ..closer };
        let Pass { facts, latest, subjects, .. } = self;
        subjects.resize(self.graph.value_count(), Value::NONE);
        subjects[witness.index()] = subject;
        let earlier = latest[subject.index()].replace(facts.len() as u32);
        facts.push(Fact { knowledge, witness, block: self.block, earlier });
    }

    /// Learns from the branch that leads here, or from what every predecessor passes.
    fn enter_block(&mut self) {
        let &[from] = &self.graph[self.block].predecessors[..] else { return self.learn_of_parameters() };
        let exit = self.graph[self.graph.terminator(from)];
        if exit.op != Op::Branch {
            return self.learn_of_parameters();
        }
        let (condition, holds) = (self.graph[exit.args[0]], self.graph[from].successors[0] == self.block);
        let [reference, other, _] = condition.args;
        let news = match condition.op {
            Op::IsInstance(test) if holds => passed(test),
            Op::IsInstance(test) if test.accepts_null => NOT_NULL,
            Op::Compare(comparison)
                if self.graph.ty(reference) == Type::Ref
                    && self.graph.constant(other) == Some(0)
                    && holds == (comparison == Condition::NotEqual) =>
            {
                NOT_NULL
            }
            _ => return,
        };
        self.learn_on_entry(reference, news);
    }

    fn learn_on_entry(&mut self, reference: Value, news: Knowledge) {
        let args = [reference, Value::NONE, Value::NONE];
        let refine = Node { op: Op::Refine, args, ..self.graph[reference] };
        let witness = self.graph.append(self.block, refine);
        self.learn(witness, self.subject(reference), news);
    }

    fn learn_of_parameters(&mut self) {
        let block = self.block;
        let is_forward_jump = |&from: &Block| {
            self.flow.rank(from) < self.flow.rank(block)
                && self.graph.op(self.graph.terminator(from)) == Op::Jump
        };
        let predecessors = self.graph[block].predecessors.clone();
        if !predecessors.iter().all(is_forward_jump) {
            return;
        }
        for index in 0..self.graph[block].params.len() {
            let param = self.graph[block].params[index];
            if self.graph.ty(param) != Type::Ref {
                continue;
            }
            let arriving = predecessors.iter().map(|&from| {
                self.block = from;
                self.knowledge(self.graph.operands(self.graph.terminator(from))[index])
            });
            let shared = arriving.reduce(|a, b| Knowledge {
                not_null: a.not_null && b.not_null,
                class: a.class.filter(|_| a.has_class_of(b)),
                exact: a.exact && b.exact && a.has_class_of(b),
            });
            self.block = block;
            if let Some(shared) = shared.filter(|&shared| shared != Knowledge::default()) {
                self.learn_on_entry(param, shared);
            }
        }
    }

    fn visit(&mut self, node: Value) {
        for operand in self.graph.operands_mut(node) {
            *operand = self.replacements[operand.index()].present().unwrap_or(*operand);
        }
        self.sharpen(node);
        let Node { op, args: [reference, ..], ty, .. } = self.graph[node];
        let replacement = match op {
            Op::Allocate(allocation) | Op::AllocateArray(allocation) => {
                let class = Some((allocation.class, 0));
                self.learn(node, node, Knowledge { not_null: true, class, exact: true });
                None
            }
            Op::Refine if ty == Type::Ref => {
                self.subjects[node.index()] = self.subject(reference);
                None
            }
            Op::CheckNotNull(_) if ty == Type::Ref => self.check(node, NOT_NULL, |_, known| known.not_null),
            Op::CheckCast(test) => {
                self.check(node, passed(test), |pass, known| pass.outcome(test, known) == Some(true))
            }
            Op::Load(access) if self.graph.operands(node).len() == 1 && ty == Type::I32 => {
                let made = self.graph[self.subject(reference)];
                match (made.op, access.offset) {
                    (Op::Allocate(_) | Op::AllocateArray(_), offset) if offset == self.heap.header => {
                        Some(made.args[0])
                    }
                    (Op::AllocateArray(_), offset) if offset == self.heap.array_length => Some(made.args[1]),
                    _ => None,
                }
            }
            Op::IsInstance(test) => {
                self.outcome(test, self.knowledge(reference)).map(|truth| self.truth(truth))
            }
            Op::Compare(comparison)
                if self.graph.constant(self.graph[node].args[1]) == Some(0)
                    && self.knowledge(reference).not_null =>
            {
                Some(self.truth(comparison == Condition::NotEqual))
            }
            _ => None,
        };
        match replacement {
            Some(value) => self.replacements[node.index()] = value,
            None => {
                self.graph[self.block].nodes.push(node);
            }
        }
    }

    /// The witness that makes a check needless; or else learns from the check.
    fn check(
        &mut self,
        node: Value,
        news: Knowledge,
        passes: impl Fn(&Self, Knowledge) -> bool,
    ) -> Option<Value> {
        let reference = self.graph[node].args[0];
        let fact = self.fact(reference);
        match fact.filter(|fact| passes(self, fact.knowledge)) {
            Some(fact) if self.is_no_earlier(fact.witness, reference) => Some(fact.witness),
            Some(_) => Some(reference),
            None => {
                self.learn(node, self.subject(reference), news);
                None
            }
        }
    }

    /// Of two values that are both defined here, whether the first is defined in the same block or below.
    fn is_no_earlier(&self, first: Value, second: Value) -> bool {
        self.flow.dominators().dominates(self.graph.home(second), self.graph.home(first))
    }

    /// Spares a test or a cast the cases that cannot arise.
    fn sharpen(&mut self, node: Value) {
        let Node { op: Op::IsInstance(test) | Op::CheckCast(test), args: [reference, ..], .. } =
            self.graph[node]
        else {
            return;
        };
        let Some(Fact { knowledge, witness, .. }) = self.fact(reference) else { return };
        if let Op::IsInstance(sharper) | Op::CheckCast(sharper) = &mut self.graph[node].op {
            sharper.maybe_small = test.maybe_small && knowledge.class.is_none();
            sharper.not_null = test.not_null || knowledge.not_null;
        }
        if self.is_no_earlier(witness, reference) {
            self.graph[node].args[0] = witness;
        }
    }

    fn truth(&mut self, truth: bool) -> Value {
        let (op, args) = (Op::Const(Bits(truth.into())), [Value::NONE; 3]);
        self.graph.add_node(Block::ENTRY, Node { op, args, ty: Type::I32, position: Default::default() })
    }

    fn outcome(&self, test: TypeTest, known: Knowledge) -> Option<bool> {
        let (class, _) = known.class?;
        let unless_null = if is_subclass(self.classes, class, test.class) {
            true
        } else if known.exact || !is_subclass(self.classes, test.class, class) {
            false
        } else {
            return None;
        };
        (known.not_null || test.not_null || unless_null == test.accepts_null).then_some(unless_null)
    }
}

const NOT_NULL: Knowledge = Knowledge { not_null: true, class: None, exact: false };

/// What passing a test shows.
fn passed(test: TypeTest) -> Knowledge {
    Knowledge {
        not_null: test.not_null || !test.accepts_null,
        class: Some((test.class, test.depth)),
        exact: test.exact,
    }
}
