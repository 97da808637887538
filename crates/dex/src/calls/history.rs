//! What each instruction needs before it can be replayed: its operands, and the state of the objects among them.
//!
//! Objects that may be the same, or may hold one another, form a *group*. A group is a variable like a
//! register: every instruction that may change one of its objects writes it. So an object's contents are known
//! where exactly one such instruction can be the last.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::changes::is_immutable;
use super::origins::{Node, Origin, Origins, Variable};
use super::program::{Method, Program};
use crate::decode::FieldId;
use crate::decode::instruction::{Category, Constant, Operand, Operation, Register};
use crate::link::OBJECT;

/// What a value depends on that is not known, as in "a parameter of the caller".
pub type Unknown = Rc<str>;

pub struct History<'a> {
    pub origins: Origins<'a>,
    program: &'a Program<'a>,
    /// For each node that makes an object that can change, its type.
    mutable: FxHashMap<Node, &'a str>,
    /// A forest, each of whose trees is a group. A root is its group's first node.
    parents: Vec<Node>,
    /// The objects that each node may change.
    changed: FxHashMap<Node, Vec<Node>>,
    /// The first load of each static array, which stands for the others.
    first_loads: FxHashMap<FieldId, Node>,
    /// Where each group is first stored in a field, through which other code may change it.
    escapes: FxHashMap<Node, Node>,
    /// The nodes that may change what has escaped.
    hazards: Vec<Node>,
}

#[derive(Default)]
pub struct Step {
    pub operands: Vec<Node>,
    /// Each group that it reads, and the node that must be the last to have changed it.
    pub after: Vec<(Node, Option<Node>)>,
}

impl<'a> History<'a> {
    pub fn new(program: &'a Program<'a>, method: Method<'a>) -> Result<Self, String> {
        let is_own = |field| {
            let writers = program.field(method.file, field).map(|field| program.writers(field));
            matches!(writers, Some([writer]) if writer.key() == method.key())
        };
        let origins = Origins::new(method, &is_own)?;
        let parents = origins.in_order().map(|(node, _)| node).collect();
        let (mutable, changed, first_loads, escapes, hazards) = Default::default();
        let mut history = Self { origins, program, mutable, parents, changed, first_loads, escapes, hazards };
        let nodes = 0..history.parents.len() as Node;
        nodes.clone().for_each(|node| history.note_object(node));
        let stores: Vec<_> = nodes.clone().flat_map(|node| history.note_changes(node, &is_own)).collect();
        // A parent comes before its child, so one pass makes every path a single step.
        for node in nodes.clone() {
            history.parents[node as usize] = history.parents[history.parents[node as usize] as usize];
        }
        for (store, object) in stores.into_iter().rev() {
            history.escapes.insert(history.group(object), store);
        }
        let mut writes: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
        for node in nodes {
            history
                .group_changed_by(node)
                .into_iter()
                .for_each(|group| writes.entry(group).or_default().push(node));
        }
        writes.into_iter().for_each(|(group, writes)| history.origins.define_group(group, writes));
        Ok(history)
    }

    fn note_object(&mut self, node: Node) {
        let file = self.origins.file;
        let ty = match self.origins.instruction(node).operation {
            Operation::NewArray { ty, .. } | Operation::FilledNewArray { ty, .. } => file.descriptor(ty),
            Operation::Invoke { method, .. } if self.origins.is_constructor(node) => {
                file.descriptor(file.method(method).class)
            }
            Operation::Invoke { method, .. } => file.descriptor(file.proto(file.method(method).proto).result),
            // Any other object in a static field is part of the machine's state, like the field itself.
            Operation::FieldGet { object: None, field, .. }
                if file.descriptor(file.field(field).ty).starts_with('[') =>
            {
                if *self.first_loads.entry(field).or_insert(node) != node {
                    return;
                }
                file.descriptor(file.field(field).ty)
            }
            Operation::ArrayGet { category: Category::Object, array, .. } => {
                match self.objects(array, node)[..] {
                    [array] => self.mutable[&array].strip_prefix('[').unwrap_or(OBJECT),
                    _ => OBJECT,
                }
            }
            _ => return,
        };
        if !is_immutable(ty) {
            self.mutable.insert(node, ty);
        }
    }

    /// Gives the objects that the node stores in a field, after the node itself.
    fn note_changes(&mut self, node: Node, is_own: &dyn Fn(FieldId) -> bool) -> Vec<(Node, Node)> {
        let (file, operation) = (self.origins.file, self.origins.instruction(node).operation);
        let (mut changed, mut stored) = (Vec::new(), Vec::new());
        match operation {
            Operation::Invoke { method, .. } => {
                for argument in
                    self.origins.arguments(node).into_iter().filter(|argument| !is_immutable(argument.ty))
                {
                    let objects = self.objects(argument.register, node);
                    if !objects.is_empty() && self.program.may_change(&self.origins, node, argument, 0) {
                        changed.extend(objects);
                    }
                }
                if !self.program.is_target(file, method) && self.program.method(file, method).is_some() {
                    self.hazards.push(node);
                }
            }
            Operation::ArrayGet { array, .. } if self.is_mutable(node) => {
                self.objects(array, node).into_iter().for_each(|array| self.unite(array, node));
                return stored;
            }
            Operation::FieldGet { .. } => return stored,
            Operation::FieldPut { category, value, object, field } => {
                changed.extend(object.iter().flat_map(|&object| self.objects(object, node)));
                if category == Category::Object && (object.is_some() || !is_own(field)) {
                    stored.extend(self.objects(value, node).into_iter().map(|object| (node, object)));
                }
            }
            Operation::ArrayPut { .. }
            | Operation::FillArrayData { .. }
            | Operation::FilledNewArray { .. }
            | Operation::InvokePolymorphic { .. }
            | Operation::InvokeCustom { .. } => {
                operation.for_each_source(|register| changed.extend(self.objects(register, node)));
                if changed.is_empty() && !self.is_mutable(node) {
                    self.hazards.push(node);
                }
            }
            _ => {}
        }
        changed.extend(self.is_mutable(node).then_some(node));
        changed.iter().for_each(|&object| self.unite(object, changed[0]));
        if !changed.is_empty() {
            self.changed.insert(node, changed);
        }
        stored
    }

    fn unite(&mut self, a: Node, b: Node) {
        let [a, b] = [a, b].map(|mut node| {
            while self.parents[node as usize] != node {
                self.parents[node as usize] = self.parents[self.parents[node as usize] as usize];
                node = self.parents[node as usize];
            }
            node
        });
        self.parents[a.max(b) as usize] = a.min(b);
    }

    fn group(&self, object: Node) -> Node {
        self.parents[object as usize]
    }

    pub fn group_changed_by(&self, node: Node) -> Option<Node> {
        self.changed.get(&node).map(|objects| self.group(objects[0]))
    }

    pub fn changes(&self, node: Node, object: Node) -> bool {
        self.changed.get(&node).is_some_and(|objects| objects.contains(&object))
    }

    pub fn is_mutable(&self, node: Node) -> bool {
        self.mutable.contains_key(&node)
    }

    fn canonical(&self, node: Node) -> Node {
        match self.origins.instruction(node).operation {
            Operation::FieldGet { object: None, field, .. } => {
                self.first_loads.get(&field).copied().unwrap_or(node)
            }
            _ => node,
        }
    }

    /// The objects that can change, of those that a register may hold.
    fn objects(&self, register: Register, user: Node) -> Vec<Node> {
        let nodes = self.origins.of(register, user).into_iter().filter_map(|origin| match origin {
            Origin::Node(node) => Some(self.canonical(node)),
            _ => None,
        });
        nodes.filter(|&node| self.is_mutable(node)).collect()
    }

    /// The one node that gives a variable its value. Equal constants count as one.
    pub fn value(&self, variable: Variable, user: Node) -> Result<Node, Unknown> {
        let identity = |node| match self.origins.instruction(node).operation {
            Operation::Const { bits, .. } => (0, i64::from(bits)),
            Operation::ConstWide { bits, .. } => (1, bits),
            Operation::ConstObject { constant: Constant::String(id), .. } => (2, id.0.into()),
            Operation::FieldGet { object: None, field, .. } => (3, field.0.into()),
            _ => (4, node.into()),
        };
        let origins = self.origins.of_variable(variable, user);
        let agree = |first| {
            origins
                .iter()
                .all(|&other| matches!(other, Origin::Node(other) if identity(other) == identity(first)))
        };
        match origins[..] {
            [Origin::Node(first), ..] if first < user && agree(first) => Ok(self.canonical(first)),
            [Origin::Entry(Variable::Register(_))] => Err("a parameter of the caller".into()),
            [Origin::Entry(Variable::Field(field))] => Err(self.variable_field(field)),
            [.., Origin::Lost] => Err("code that is too tangled to follow".into()),
            _ => Err("the path by which the call is reached".into()),
        }
    }

    pub fn variable_field(&self, field: FieldId) -> Unknown {
        format!("the field {}, which is not constant", self.origins.file.field_text(field)).into()
    }

    /// The last change to an object's group before `user`.
    pub fn state(&self, object: Node, user: Node) -> Result<(Node, Option<Node>), Unknown> {
        let group = self.group(object);
        if let Some(&escape) = self.escapes.get(&group).filter(|&&escape| escape < user) {
            let repeats =
                self.origins.loop_of(user).is_some_and(|header| Some(header) != self.origins.loop_of(group));
            let hazard = self.hazards.get(self.hazards.partition_point(|&hazard| hazard < escape));
            if hazard.is_some_and(|&hazard| hazard < user || repeats) {
                return Err("an object that is stored in a field, through which it may have changed".into());
            }
        }
        match *self.origins.last_writes(Variable::Group(group), user) {
            [Origin::Node(change)] if change < user => Ok((group, Some(change))),
            [Origin::Entry(_)] => Ok((group, None)),
            _ => Err("an object that is changed in a loop, or on only some paths".into()),
        }
    }

    /// The registers whose values replaying a node takes.
    pub fn operands(&self, node: Node) -> Result<Vec<Register>, Unknown> {
        let (file, instruction) = (self.origins.file, self.origins.instruction(node));
        Ok(match instruction.operation {
            Operation::Const { .. }
            | Operation::ConstWide { .. }
            | Operation::FieldGet { object: None, .. } => vec![],
            Operation::ConstObject { constant: Constant::String(_) | Constant::Class(_), .. } => vec![],
            Operation::Negate { from, .. }
            | Operation::Not { from, .. }
            | Operation::Convert { from, .. } => vec![from],
            Operation::Binary { left, right: Operand::Literal(_), .. } => vec![left],
            Operation::Binary { left, right: Operand::Register(right), .. }
            | Operation::Compare { left, right, .. } => vec![left, right],
            Operation::NewArray { length, .. } => vec![length],
            Operation::FilledNewArray { elements, .. } => elements.iter().collect(),
            Operation::ArrayLength { array, .. } | Operation::FillArrayData { array, .. } => vec![array],
            Operation::ArrayGet { array, index, .. } => vec![array, index],
            Operation::ArrayPut { array, index, value, .. } => vec![array, index, value],
            Operation::Invoke { method, .. }
                if !self.program.is_target(file, method) && self.program.is_stubbed(file, method) =>
            {
                vec![]
            }
            Operation::Invoke { method, .. }
                if !self.program.is_target(file, method) && self.program.varies(file, method, 0) =>
            {
                return Err(format!("{}, whose result is not constant", file.method_text(method)).into());
            }
            Operation::Invoke { .. } => {
                self.origins.arguments(node).iter().map(|argument| argument.register).collect()
            }
            Operation::FieldGet { field, .. } | Operation::FieldPut { field, .. } => {
                return Err(format!("the instance field {}", file.field_text(field)).into());
            }
            _ => return Err(format!("the `{}` at {:#06x}", instruction.name(), instruction.pc).into()),
        })
    }

    pub fn step(&self, node: Node) -> Result<Step, Unknown> {
        let mut step = Step::default();
        for register in self.operands(node)? {
            step.operands.push(self.value(Variable::Register(register), node)?);
        }
        // The group's first object starts its history anew, as it must in a loop.
        let made = self.is_mutable(node).then_some(node).filter(|&node| self.group(node) != node);
        let reads_contents =
            !matches!(self.origins.instruction(node).operation, Operation::ArrayLength { .. });
        let read =
            step.operands.iter().copied().filter(|&operand| reads_contents && self.is_mutable(operand));
        step.after = read.chain(made).map(|object| self.state(object, node)).collect::<Result<_, _>>()?;
        Ok(step)
    }
}
