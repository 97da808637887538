//! Escape analysis: an object that never leaves the function is not allocated, and its fields become
//! variables.
//!
//! An object goes by *names*: its allocation, and the block parameters that it is passed to. Names that meet
//! in a parameter form a *family*, which stays or goes as one. Each name has its own variables, and a jump
//! copies them from argument to parameter. That treats objects as values, so in a family with parameters they
//! must not be compared, nor written outside the block that allocates them. A tagged object is the same name.
//!
//! A frame state, or a cold block that leaves the function, may use an object freely: it is rebuilt there.
//!
//! ```text
//! loop(sum):                           loop(sum_x):
//!   next = allocate                      jump loop(sum_x + 1)
//!   next.x = sum.x + 1          =>
//!   jump loop(next)
//! ```

use super::exits::Exits;
use super::{HeapDescription, contains, is_subclass};
use crate::Callees;
use crate::copy::{Copying, Rewrite};
use crate::function::Function;
use rustc_hash::FxHashMap;
use seaglass_ir::analysis::{Flow, LoopId, Uses};
use seaglass_ir::{
    Access, AliasClass, Block, BlockData, Builder, Callee, ClassSet, Condition, Format, Graph, Node, Op,
    Type, Value, Variable, Weight, Width,
};
use std::ops::Range;

/// An object that is stored in one that goes may go in the next round.
const ROUNDS: usize = 3;
const MAX_OBJECT_SIZE: u64 = 256;
/// The most fields of a family with parameters, whose fields all stay live together.
const MAX_PASSED_FIELDS: usize = 8;
const MAX_VARIABLES: u32 = 2048;

pub(crate) fn run(function: &mut Function) -> bool {
    let Some(heap) = function.callees.heap() else { return false };
    let round = |function: &mut Function| {
        if !contains(function.graph, |op| matches!(op, Op::Allocate(_) | Op::AllocateArray(_))) {
            return false;
        }
        function.find_uses();
        // The builder has no variables in a cycle with several entries.
        let is_reducible = function.flow.is_reducible();
        let analysis = is_reducible.then(|| Analysis::new(function, heap));
        analysis.and_then(Analysis::finish).is_some_and(|mut replacement| function.copy(&mut replacement))
    };
    (0..ROUNDS).take_while(|_| round(function)).count() > 0
}

#[derive(Clone, Copy, PartialEq)]
struct Field {
    offset: i64,
    bytes: u32,
    ty: Type,
    class: AliasClass,
}

impl Field {
    /// The field that a load or store touches, if its place is constant.
    fn of(graph: &Graph, node: Value) -> Option<Field> {
        let (access, ty, index) = match graph[node] {
            Node { op: Op::Load(access), ty, args: [_, index, _], .. } => (access, ty, index),
            Node { op: Op::Store(access), args: [_, value, index], .. } => (access, graph.ty(value), index),
            _ => return None,
        };
        let index = index.present().map_or(Some(0), |index| graph.constant(graph.unchecked(index)))?;
        let offset = i64::from(access.offset) + (i64::from(u32::try_from(index).ok()?) << access.scale);
        let is_plain = !matches!(access.format, Format::S32 | Format::U32);
        is_plain.then_some(Field { offset, bytes: access.bytes(ty), ty, class: access.class })
    }

    /// A store of the whole field.
    fn access(self) -> Access {
        let format = match self.bytes {
            bytes if bytes == self.ty.bytes() => Format::Whole,
            1 => Format::U8,
            _ => Format::U16,
        };
        Access::new(self.class, self.offset as i32).with_format(format)
    }

    fn is_same(self, other: Field) -> bool {
        (self.offset, self.bytes, self.ty) == (other.offset, other.bytes, other.ty)
    }

    fn overlaps(self, other: Field) -> bool {
        self.offset < other.offset + i64::from(other.bytes)
            && other.offset < self.offset + i64::from(self.bytes)
    }
}

#[derive(Clone, Default)]
struct Family {
    escapes: bool,
    has_parameters: bool,
    /// Something can tell an object from a copy of it.
    has_identity: bool,
    class: Option<u32>,
    /// One of its allocations, which serves to rebuild any of its objects if they are all alike.
    model: Option<Value>,
    is_mixed: bool,
    is_rebuilt: bool,
    fields: Vec<Field>,
}

struct Name {
    value: Value,
    /// An earlier name of the same family, or itself for the first, which holds the family's facts.
    relative: usize,
    family: Family,
}

struct Analysis<'a> {
    graph: &'a Graph,
    flow: &'a Flow,
    uses: &'a Uses,
    front_end: &'a dyn Callees,
    heap: HeapDescription,
    names: Vec<Name>,
    /// For each value, the name that it is, perhaps after checks.
    name_of: Vec<Option<u32>>,
    /// The nodes whose outcome is known if their operand's family goes.
    truths: Vec<(Value, bool)>,
    /// The rank of a block, and a name whose fields it assigns; in order.
    assignments: Vec<(u32, usize)>,
}

impl<'a> Analysis<'a> {
    fn new(function: &'a Function, heap: HeapDescription) -> Analysis<'a> {
        let (graph, flow, uses) = (&*function.graph, &*function.flow, &*function.uses);
        let (names, truths, assignments) = Default::default();
        let (front_end, name_of) = (&*function.callees, vec![None; graph.value_count()]);
        let mut analysis =
            Analysis { graph, flow, uses, front_end, heap, names, name_of, truths, assignments };
        flow.order()
            .iter()
            .filter(|&&block| !is_cold_exit(graph, block))
            .for_each(|&block| analysis.find_names(block));
        flow.order().iter().for_each(|&block| analysis.join_families(block));
        for &block in flow.order() {
            let needed = graph[block].nodes.iter().filter(|&&node| uses.is_needed(graph, node));
            if is_cold_exit(graph, block) {
                analysis.rebuild(needed.flat_map(|&node| graph.operands(node)));
            } else {
                needed.for_each(|&node| analysis.examine(block, node));
            }
        }
        analysis
    }

    fn name(&self, value: Value) -> Option<usize> {
        self.name_of[value.index()].map(|name| name as usize)
    }

    fn head(&mut self, mut name: usize) -> usize {
        while self.names[name].relative != name {
            self.names[name].relative = self.names[self.names[name].relative].relative;
            name = self.names[name].relative;
        }
        name
    }

    fn family(&mut self, name: usize) -> &mut Family {
        let head = self.head(name);
        &mut self.names[head].family
    }

    fn add_name(&mut self, value: Value) {
        self.name_of[value.index()] = Some(self.names.len() as u32);
        self.names.push(Name { value, relative: self.names.len(), family: Family::default() });
    }

    fn find_names(&mut self, block: Block) {
        let graph = self.graph;
        let is_jumped_to = graph[block]
            .predecessors
            .first()
            .is_some_and(|&from| graph.op(graph.terminator(from)) == Op::Jump);
        for &param in graph[block].params.iter().filter(|_| is_jumped_to) {
            if graph.ty(param).is_traced() && self.uses.count(param) > 0 {
                self.add_name(param);
            }
        }
        for &node in graph[block].nodes.iter().filter(|&&node| self.uses.is_needed(graph, node)) {
            if self.heap.constant_size(graph, node).is_some_and(|size| size <= MAX_OBJECT_SIZE) {
                self.add_name(node);
            } else if graph.op(node).passes_through() || matches!(graph.op(node), Op::Tag | Op::Untag) {
                self.name_of[node.index()] = self.name_of[graph[node].args[0].index()];
            }
        }
    }

    fn join_families(&mut self, block: Block) {
        for (param, argument) in passed(self.graph, block) {
            if let (Some(param), Some(argument)) = (self.name(param), self.name(argument)) {
                let (first, second) = (self.head(param), self.head(argument));
                self.names[first.max(second)].relative = first.min(second);
            }
        }
    }

    /// Notes that the objects among `values` have to exist at one place.
    fn rebuild<'v>(&mut self, values: impl Iterator<Item = &'v Value>) {
        let mut names: Vec<usize> = values.filter_map(|&value| self.name(value)).collect();
        names.sort_unstable();
        names.dedup();
        let mut heads: Vec<usize> = names.into_iter().map(|name| self.head(name)).collect();
        heads.sort_unstable();
        for same in heads.chunk_by(|a, b| a == b) {
            let family = self.family(same[0]);
            // Two names might be one object.
            (family.is_rebuilt, family.has_identity) = (true, family.has_identity || same.len() > 1);
        }
    }

    fn examine(&mut self, block: Block, node: Value) {
        let graph = self.graph;
        match graph.op(node) {
            Op::Allocate(allocation) | Op::AllocateArray(allocation) => {
                let Some(name) = self.name(node) else { return };
                let family = self.family(name);
                family.escapes |= *family.class.get_or_insert(allocation.class) != allocation.class;
                let model = *family.model.get_or_insert(node);
                family.is_mixed |= graph.op(model) != graph.op(node) || graph[model].args != graph[node].args;
                self.assignments.push((self.flow.rank(block), name));
            }
            Op::DeoptimizeIf => self.rebuild(graph.operands(node).iter()),
            Op::Jump => {
                for (param, argument) in passed(graph, block) {
                    let Some(name) = self.name(param) else { continue };
                    let is_foreign = self.name(argument).is_none();
                    let family = self.family(name);
                    (family.has_parameters, family.escapes) = (true, family.escapes || is_foreign);
                    self.assignments.push((self.flow.rank(block), name));
                }
            }
            _ => {
                for (place, &operand) in graph.operands(node).iter().enumerate() {
                    if let Some(name) = self.name(operand)
                        && !self.is_harmless(block, node, place, name)
                    {
                        self.family(name).escapes = true;
                    }
                }
            }
        }
    }

    /// Whether a node can do without the object that is its operand at `place`.
    fn is_harmless(&mut self, block: Block, node: Value, place: usize, name: usize) -> bool {
        let (graph, front_end) = (self.graph, self.front_end);
        let Node { op, args, .. } = graph[node];
        match op {
            Op::Load(_) | Op::Store(_) if place == 0 => {
                if let Op::Store(_) = op {
                    let named = self.names[name].value;
                    let initializes = graph.home(named) == block && !matches!(graph.op(named), Op::Param(_));
                    self.family(name).has_identity |= !initializes;
                    self.assignments.push((self.flow.rank(block), name));
                }
                Field::of(graph, node).is_some_and(|field| self.family(name).add_field(field))
            }
            Op::WriteBarrier(_) => place == 0,
            Op::CheckNotNull(_) | Op::Refine | Op::Tag | Op::Untag | Op::Bitcast => true,
            Op::Compare(condition) => {
                let other = args[1 - place];
                self.family(name).has_identity |= graph.constant(other).is_none();
                self.truths.push((node, (self.name(other) == Some(name)) == (condition == Condition::Equal)));
                true
            }
            Op::IsInstance(test) | Op::CheckCast(test) => {
                let Some(class) = self.family(name).class else { return false };
                let passes = is_subclass(front_end, class, test.class);
                self.truths.push((node, passes));
                passes || matches!(op, Op::IsInstance(_))
            }
            _ => false,
        }
    }

    /// What to replace, if anything.
    fn finish(mut self) -> Option<Replacement> {
        let mut totals = vec![0; self.names.len()];
        for name in 0..self.names.len() {
            totals[self.head(name)] += self.family(name).fields.len() as u32;
        }
        let (mut objects, mut reserved, mut variable_count) = (Vec::new(), 0, 0);
        for (name, total) in totals.into_iter().enumerate() {
            // A head comes before the rest of its family, and decides for it.
            let graph = self.graph;
            let family = self.family(name);
            let is_anywhere = |model: Value| graph.operands(model).iter().all(|&arg| graph.is_floating(arg));
            family.escapes |=
                family.is_rebuilt && (family.is_mixed || !family.model.is_some_and(is_anywhere));
            family.escapes |= !family.can_go() || reserved + total > MAX_VARIABLES;
            objects.push((!family.escapes).then(|| {
                let first_variable = variable_count;
                (reserved, variable_count) = (reserved + total, variable_count + family.fields.len() as u32);
                Object {
                    first_variable,
                    fields: family.fields.clone(),
                    model: family.model.unwrap_or(Value::NONE),
                }
            }));
        }
        self.truths.sort_unstable();
        self.assignments.retain(|&(_, name)| objects[name].is_some());
        self.assignments.dedup();
        let Analysis { flow, heap, name_of, truths, assignments, .. } = self;
        let loops = flow.loops().map(|id| flow[id].ranks.clone()).collect();
        (!assignments.is_empty()).then_some(Replacement {
            heap,
            objects,
            name_of,
            truths,
            assignments,
            loops,
            variable_count,
            hidden: Vec::new(),
            exits: Exits::default(),
        })
    }
}

impl Family {
    /// Fails if the field disagrees with another about some bytes.
    fn add_field(&mut self, field: Field) -> bool {
        match self.fields.iter().find(|known| known.overlaps(field)) {
            Some(&known) => known.is_same(field),
            None if (0..MAX_OBJECT_SIZE as i64).contains(&field.offset) => {
                self.fields.push(field);
                true
            }
            None => false,
        }
    }

    fn can_go(&self) -> bool {
        self.class.is_some()
            && !(self.has_parameters && (self.has_identity || self.fields.len() > MAX_PASSED_FIELDS))
    }
}

fn is_cold_exit(graph: &Graph, block: Block) -> bool {
    let is_cold = |block: &Block| graph[*block].weight == Weight::COLD;
    let BlockData { predecessors, successors, params, .. } = &graph[block];
    successors.is_empty()
        && params.is_empty()
        && (is_cold(&block) || predecessors.len() > 1 && predecessors.iter().all(is_cold))
}

/// If a block ends in a jump, each parameter of its target with the argument for it.
fn passed(graph: &Graph, block: Block) -> impl Iterator<Item = (Value, Value)> {
    let exit = graph.terminator(block);
    let params = if graph.op(exit) == Op::Jump { &graph[graph[block].successors[0]].params[..] } else { &[] };
    params.iter().copied().zip(graph.operands(exit).iter().copied())
}

/// The variables that stand for the fields of a name.
struct Object {
    first_variable: u32,
    fields: Vec<Field>,
    model: Value,
}

impl Object {
    fn variables(&self) -> impl Iterator<Item = (Variable, Field)> {
        (self.first_variable..).map(Variable).zip(self.fields.iter().copied())
    }

    fn variable(&self, graph: &Graph, access: Value) -> Variable {
        let wanted = Field::of(graph, access);
        self.variables()
            .find(|&(_, field)| wanted.is_some_and(|wanted| field.is_same(wanted)))
            .expect("the analysis saw this access")
            .0
    }
}

struct Replacement {
    heap: HeapDescription,
    /// For each name, unless it escapes.
    objects: Vec<Option<Object>>,
    name_of: Vec<Option<u32>>,
    truths: Vec<(Value, bool)>,
    assignments: Vec<(u32, usize)>,
    /// The ranks of the blocks of each loop.
    loops: Vec<Range<u32>>,
    variable_count: u32,
    /// What stood for the names that a cold exit has rebuilt, and will again after it.
    hidden: Vec<(Value, Value)>,
    exits: Exits,
}

impl Replacement {
    fn object(&self, value: Value) -> Option<&Object> {
        self.objects[self.name_of[value.present()?.index()]? as usize].as_ref()
    }

    fn allocate(&self, copy: &mut Copying, object: &Object, [descriptor, length, _]: [Value; 3]) {
        for (variable, field) in object.variables() {
            let value = match length.present() {
                _ if field.offset == self.heap.header.into() => copy.value(descriptor),
                Some(length) if field.offset == self.heap.array_length.into() => copy.value(length),
                _ => copy.b.zero(field.ty),
            };
            copy.b.set(variable, value);
        }
    }

    /// Allocates the objects among `values`, and lets them stand for those until [`Self::hide`].
    fn rebuild<'v>(&mut self, copy: &mut Copying, values: impl Iterator<Item = &'v Value>) {
        let mut rebuilt = FxHashMap::default();
        for &value in values {
            let Some(object) = self.object(value) else { continue };
            let reference =
                *rebuilt.entry(self.name_of[value.index()]).or_insert_with(|| self.build(copy, object));
            let real = match copy.source.ty(value) {
                Type::Tagged => copy.b.emit(Op::Tag, &[reference]),
                _ => reference,
            };
            self.hidden.push((value, copy.substitute(value, real)));
        }
    }

    fn build(&self, copy: &mut Copying, object: &Object) -> Value {
        let reference = copy.node(object.model);
        let is_array = matches!(copy.source.op(object.model), Op::AllocateArray(_));
        for (variable, field) in object.variables() {
            let offset = field.offset as i32;
            if offset != self.heap.header && !(is_array && offset == self.heap.array_length) {
                let value = copy.b.get(variable, field.ty);
                copy.b.store(field.access(), reference, value);
            }
        }
        // A fence that followed the object's first stores is no longer after these.
        if self.heap.shared_buffer.is_some() {
            copy.b.emit(Op::StoreFence, &[]);
        }
        reference
    }

    fn hide(&mut self, copy: &mut Copying) {
        for (value, stand_in) in self.hidden.drain(..).rev() {
            copy.substitute(value, stand_in);
        }
    }

    /// A check whose frame state has objects becomes a branch to a cold exit.
    fn deoptimize(&mut self, copy: &mut Copying, node: Value) -> Option<Value> {
        let operands = copy.source.operands(node);
        operands.iter().find_map(|&value| self.object(value))?;
        // Checks share an exit only if the objects have the same contents, so that it needs no parameters.
        let mut state = Vec::new();
        for &value in &operands[1..] {
            match self.object(value) {
                Some(object) => {
                    state.extend([Value::NONE, value]);
                    state.extend(object.variables().map(|(variable, field)| copy.b.get(variable, field.ty)));
                }
                None => state.push(copy.value(value)),
            }
        }
        self.exits.branch(copy, node, state);
        Some(Value::NONE)
    }

    /// Reads every argument before it assigns any parameter, as one may be the other.
    fn pass_arguments(&self, copy: &mut Copying, block: Block) {
        let mut moves = Vec::new();
        for (param, argument) in passed(copy.source, block) {
            let (Some(to), Some(from)) = (self.object(param), self.object(argument)) else { continue };
            let pairs = to.variables().zip(from.variables());
            moves.extend(pairs.map(|((to, field), (from, _))| (to, copy.b.get(from, field.ty))));
        }
        moves.into_iter().for_each(|(variable, value)| copy.b.set(variable, value));
    }
}

/// What a load of a narrow field makes of the value that was stored.
fn extend(b: &mut Builder, access: Access, stored: Value) -> Value {
    match access.format {
        Format::U8 => b.with_constant(Op::And, stored, 0xff),
        Format::U16 => b.with_constant(Op::And, stored, 0xffff),
        Format::S8 => b.emit(Op::ExtendLow(Width::W8), &[stored]),
        Format::S16 => b.emit(Op::ExtendLow(Width::W16), &[stored]),
        Format::Whole | Format::S32 | Format::U32 => stored,
    }
}

impl Rewrite for Replacement {
    fn enter(&mut self, copy: &mut Copying, block: Block) {
        if block == Block::ENTRY {
            copy.b.reserve_variables(self.variable_count);
        }
        self.hide(copy);
        let (source, uses) = (copy.source, copy.uses);
        if is_cold_exit(source, block) {
            let needed = source[block].nodes.iter().filter(|&&node| uses.is_needed(source, node));
            self.rebuild(copy, needed.flat_map(|&node| source.operands(node)));
        }
    }

    fn finish(&mut self, copy: &mut Copying) {
        self.hide(copy);
        std::mem::take(&mut self.exits).finish(copy, |copy, check| {
            self.rebuild(copy, copy.source.operands(check).iter());
            let call = copy.operands(check);
            copy.b.tail_call(Callee::Record, &call[1..]);
            self.hide(copy);
        });
    }

    /// Null stands in for the objects that go. Only parameters that nothing reads receive it.
    fn node(&mut self, copy: &mut Copying, node: Value) -> Option<Value> {
        let source = copy.source;
        let Node { op, ty, args, .. } = source[node];
        match op {
            _ if is_cold_exit(source, source.home(node)) => return None,
            Op::DeoptimizeIf => return self.deoptimize(copy, node),
            // Any aligned address will do, as only its lowest bit and its upper half mean something.
            Op::Bitcast => {
                return self.object(args[0]).map(|_| copy.b.constant(ty, self.heap.classless_object.into()));
            }
            Op::Jump => {
                self.pass_arguments(copy, source.home(node));
                return None;
            }
            Op::Allocate(_) | Op::AllocateArray(_) => self.allocate(copy, self.object(node)?, args),
            Op::Load(access) => {
                let stored = copy.b.get(self.object(args[0])?.variable(source, node), ty);
                return Some(extend(copy.b, access, stored));
            }
            Op::Store(_) => {
                let variable = self.object(args[0])?.variable(source, node);
                let value = copy.value(args[1]);
                copy.b.set(variable, value);
            }
            Op::IsInstance(_) | Op::Compare(_) => {
                self.object(args[0]).or(self.object(args[1]))?;
                let (_, truth) = self.truths[self.truths.partition_point(|&(known, _)| known < node)];
                return Some(copy.b.i32(truth.into()));
            }
            Op::WriteBarrier(_)
            | Op::CheckNotNull(_)
            | Op::CheckCast(_)
            | Op::Refine
            | Op::Tag
            | Op::Untag => _ = self.object(args[0])?,
            _ => return None,
        }
        Some(copy.b.zero(if ty == Type::Tagged { ty } else { Type::Ref }))
    }

    fn writes(&self, node: &Node) -> ClassSet {
        let is_replaced = matches!(node.op, Op::Store(_)) && self.object(node.args[0]).is_some();
        if is_replaced { ClassSet::NONE } else { node.op.writes() }
    }

    fn assigned_in(&self, id: LoopId) -> Vec<Variable> {
        let Range { start, end } = self.loops[id.index()];
        let first = self.assignments.partition_point(|&(rank, _)| rank < start);
        let inside = self.assignments[first..].iter().take_while(|&&(rank, _)| rank < end);
        let mut names: Vec<usize> = inside.map(|&(_, name)| name).collect();
        names.sort_unstable();
        names.dedup();
        let objects = names.into_iter().filter_map(|name| self.objects[name].as_ref());
        objects.flat_map(|object| object.variables().map(|(variable, _)| variable)).collect()
    }
}
