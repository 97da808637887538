//! Runs the instructions that a call depends on, in order, and then the call.
//!
//! Numbers and strings are worked out once. Objects live on from one site to the next, as long as the sites
//! follow one another; when a site needs an earlier state, as one in another branch does, all are made anew.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::arithmetic::{self, typed};
use super::history::{History, Step, Unknown};
use super::origins::{Node, Variable};
use super::program::{Field, Method, Program};
use super::runner::{Runner, detached};
use crate::decode::instruction::{Constant, Operand, Operation};
use crate::decode::{self, FieldId};
use crate::layout::Kind;
use crate::machine::Value;

const MAXIMUM_ARRAY_LENGTH: i64 = 1 << 20;
/// How many static initializers may be replayed for one another.
const MAXIMUM_DEPTH: u32 = 4;
/// How many instructions may be replayed for the sites of one method, in all.
const BUDGET: u32 = 4_000_000;

pub struct Replay<'a> {
    program: &'a Program<'a>,
    method: Method<'a>,
    history: History<'a>,
    /// By pc, the instructions that can be reached.
    nodes: FxHashMap<u32, Node>,
    depth: u32,
    budget: u32,
    /// A number may have any of the types that share its bits.
    values: FxHashMap<Node, Value>,
    failures: FxHashMap<Node, Unknown>,
    /// The nodes that have changed the objects that exist now, and the last for each group.
    applied: FxHashSet<Node>,
    latest: FxHashMap<Node, Node>,
    generation: u32,
    /// What each call of the target was first given, and what came of it.
    outcomes: FxHashMap<Node, (Vec<Value>, Result<Value, String>)>,
}

/// The objects that exist are not in the state that a step needs.
struct Stale;

impl<'a> Replay<'a> {
    pub fn new(program: &'a Program<'a>, method: Method<'a>, depth: u32) -> Result<Self, String> {
        let (history, budget) = (History::new(program, method)?, BUDGET);
        let nodes = history.origins.in_order().map(|(node, instruction)| (instruction.pc, node)).collect();
        let (values, failures, applied, latest, generation, outcomes) = Default::default();
        Ok(Self {
            program,
            method,
            history,
            nodes,
            depth,
            budget,
            values,
            failures,
            applied,
            latest,
            generation,
            outcomes,
        })
    }

    /// The arguments of the call at `pc`, and its result. It is asked for once.
    pub fn call_site(
        &mut self,
        pc: u32,
        runner: &mut Runner<'_>,
    ) -> (Vec<Option<Value>>, Result<Value, String>) {
        let Some(&node) = self.nodes.get(&pc) else {
            return (Vec::new(), Err("nothing reaches the call".into()));
        };
        let unknown = self.evaluate(node, &[], runner).err();
        // An argument may be a large table that every site passes, so it is not kept.
        if let Some((arguments, result)) = self.outcomes.get_mut(&node) {
            return (std::mem::take(arguments).into_iter().map(Some).collect(), result.clone());
        }
        let arguments = self.history.origins.arguments(node).into_iter().map(|argument| {
            let value = self.read(Variable::Register(argument.register), node, runner).ok()?;
            Some(retyped(argument.ty, value))
        });
        (arguments.collect(), Err(format!("an argument depends on {}", unknown.unwrap_or_default())))
    }

    /// The value that a variable has just before `user`.
    fn read(&mut self, variable: Variable, user: Node, runner: &mut Runner<'_>) -> Result<Value, Unknown> {
        let node = self.history.value(variable, user)?;
        let state = self.history.is_mutable(node).then(|| self.history.state(node, user)).transpose()?;
        self.evaluate(node, state.as_slice(), runner)?;
        Ok(detached(self.current(node, runner)?.clone()))
    }

    /// Gives `node` its value, and brings some groups to a state.
    fn evaluate(
        &mut self,
        node: Node,
        after: &[(Node, Option<Node>)],
        runner: &mut Runner<'_>,
    ) -> Result<(), Unknown> {
        let goal = Step { operands: vec![node], after: after.to_vec() };
        for attempt in 0..3 {
            if attempt > 0 || self.generation != runner.generation {
                self.forget_objects(runner);
            }
            if let Ok(result) = self.attempt(&goal, runner) {
                return result;
            }
        }
        Err("objects whose changes cannot be put in one order".into())
    }

    fn forget_objects(&mut self, runner: &Runner<'_>) {
        let is_new_machine = std::mem::replace(&mut self.generation, runner.generation) != runner.generation;
        let is_in_machine = |value: &Value| matches!(value, Value::Object { .. } | Value::Array { .. });
        self.values.retain(|&node, value| {
            !(self.history.is_mutable(node) || is_new_machine && is_in_machine(value))
        });
        self.applied.clear();
        self.latest.clear();
    }

    fn attempt(&mut self, goal: &Step, runner: &mut Runner<'_>) -> Result<Result<(), Unknown>, Stale> {
        let mut steps = BTreeMap::new();
        let mut pending: Vec<_> = self.missing(goal).collect();
        while let Some(node) = pending.pop() {
            if self.failures.contains_key(&node) || steps.contains_key(&node) {
                continue;
            } else if self.budget == 0 {
                return Ok(Err("more instructions than can be replayed".into()));
            }
            self.budget -= 1;
            match self.history.step(node) {
                Ok(step) => {
                    pending.extend(self.missing(&step));
                    steps.insert(node, step);
                }
                Err(unknown) => _ = self.failures.insert(node, unknown),
            }
        }
        for (node, step) in steps {
            match self.readiness(&step, runner)?.and_then(|()| self.execute(node, &step.operands, runner)) {
                Ok(value) => {
                    self.values.insert(node, value);
                    self.applied.insert(node);
                    self.latest.extend(self.history.group_changed_by(node).map(|group| (group, node)));
                }
                Err(unknown) => {
                    // It may have done part of its work, so no other step may take the objects as they are.
                    self.latest.extend(self.history.group_changed_by(node).map(|group| (group, node)));
                    self.failures.insert(node, unknown);
                }
            }
        }
        self.readiness(goal, runner)
    }

    fn missing(&self, step: &Step) -> impl Iterator<Item = Node> {
        let changes = step
            .after
            .iter()
            .filter_map(|&(_, change)| change.filter(|change| !self.applied.contains(change)));
        step.operands.iter().copied().filter(|operand| !self.values.contains_key(operand)).chain(changes)
    }

    fn readiness(&self, step: &Step, runner: &Runner<'_>) -> Result<Result<(), Unknown>, Stale> {
        if let Some(unknown) = self.missing(step).find_map(|node| self.failures.get(&node)) {
            return Ok(Err(unknown.clone()));
        }
        let is_current = step.after.iter().all(|(group, change)| self.latest.get(group) == change.as_ref());
        if is_current && self.generation == runner.generation { Ok(Ok(())) } else { Err(Stale) }
    }

    /// A node's value. If it is an array of the machine's, its elements are read again.
    fn current(&mut self, node: Node, runner: &mut Runner<'_>) -> Result<&mut Value, String> {
        let value = self.values.get_mut(&node).expect("operands are evaluated first");
        if let Value::Array { handle: Some(_), .. } = value {
            runner.synchronize(value)?;
        }
        Ok(value)
    }

    /// A node's value, for `user` to pass on as a `ty`. An array that others may change must be the machine's.
    fn pass(&mut self, node: Node, user: Node, ty: &str, runner: &mut Runner<'_>) -> Result<Value, String> {
        let is_shared = self.history.changes(user, node);
        let value = self.values.get_mut(&node).expect("operands are evaluated first");
        if is_shared || matches!(value, Value::Array { handle: Some(_), .. }) {
            runner.synchronize(value)?;
        }
        Ok(retyped(ty, value.clone()))
    }

    fn execute(&mut self, node: Node, operands: &[Node], runner: &mut Runner<'_>) -> Result<Value, Unknown> {
        let (file, instruction) = (self.method.file, *self.history.origins.instruction(node));
        let what = match instruction.operation {
            Operation::FieldGet { field, .. } => return self.static_field(field, runner),
            Operation::Invoke { method, .. } => {
                format_args!("the call of {}", file.method_text(method)).to_string()
            }
            _ => format!("the `{}`", instruction.name()),
        };
        let result = match instruction.operation {
            Operation::Invoke { method, .. } => self.call(node, method, operands, runner),
            operation => self.compute(node, operation, operands, runner),
        };
        result.map_err(|cause| format!("{what} at {:#06x}, and {cause}", instruction.pc).into())
    }

    fn call(
        &mut self,
        node: Node,
        method: decode::MethodId,
        operands: &[Node],
        runner: &mut Runner<'_>,
    ) -> Result<Value, String> {
        let (file, parameters) = (self.method.file, self.history.origins.arguments(node));
        let arguments = operands
            .iter()
            .zip(parameters)
            .map(|(&operand, parameter)| self.pass(operand, node, parameter.ty, runner));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        let caller = (self.method.text(), self.history.origins.instruction(node).pc);
        let result = match &arguments[..] {
            // An array's only method of its own.
            [array @ Value::Array { .. }]
                if file.method_text(method).ends_with("->clone()Ljava/lang/Object;") =>
            {
                let mut copy = array.clone();
                if let Value::Array { handle, .. } = &mut copy {
                    *handle = None;
                }
                Ok(copy)
            }
            _ => runner.invoke(&file.method_text(method), &arguments, Some(caller)),
        };
        if self.program.is_target(file, method) {
            self.outcomes.entry(node).or_insert_with(|| (arguments, result.clone()));
        }
        result
    }

    fn compute(
        &mut self,
        node: Node,
        operation: Operation<'_>,
        operands: &[Node],
        runner: &mut Runner<'_>,
    ) -> Result<Value, String> {
        let file = self.method.file;
        let bits = |index: usize| {
            arithmetic::bits(&self.values[&operands[index]]).ok_or("it takes an object for a number")
        };
        let array =
            |ty, elements| Value::Array { descriptor: file.descriptor(ty).into(), elements, handle: None };
        let component = |ty| file.descriptor(ty).get(1..).unwrap_or_default();
        Ok(Value::Long(match operation {
            Operation::Const { bits, .. } => bits.into(),
            Operation::ConstWide { bits, .. } => bits,
            Operation::ConstObject { constant: Constant::String(id), .. } => {
                return Ok(Value::String(file.string(id).units().collect()));
            }
            Operation::ConstObject { constant: Constant::Class(ty), .. } => {
                return Ok(Value::Class(file.descriptor(ty).into()));
            }
            Operation::Negate { kind, .. } => arithmetic::negate(kind, bits(0)?),
            Operation::Not { .. } => !bits(0)?,
            Operation::Convert { source, result, .. } => arithmetic::convert(source, result, bits(0)?),
            Operation::Compare { kind, unordered, .. } => {
                arithmetic::compare(kind, bits(0)?, bits(1)?, unordered)
            }
            Operation::Binary { operator, kind, right, .. } => {
                let right = if let Operand::Literal(literal) = right { literal.into() } else { bits(1)? };
                arithmetic::binary(operator, kind, bits(0)?, right).ok_or("it divides by zero")?
            }
            Operation::NewArray { ty, .. } => match bits(0)? {
                length @ 0..=MAXIMUM_ARRAY_LENGTH => {
                    return Ok(array(ty, vec![typed(component(ty), 0); length as usize]));
                }
                length => {
                    return Err(format!("its length of {length} is not from 0 to {MAXIMUM_ARRAY_LENGTH}"));
                }
            },
            Operation::FilledNewArray { ty, .. } => {
                let elements =
                    operands.iter().map(|&operand| self.pass(operand, node, component(ty), runner));
                return Ok(array(ty, elements.collect::<Result<_, _>>()?));
            }
            _ => {
                let index = if operands.len() > 1 { bits(1)? } else { 0 };
                return self.access(node, operation, operands, index, runner);
            }
        }))
    }

    fn access(
        &mut self,
        node: Node,
        operation: Operation<'_>,
        operands: &[Node],
        index: i64,
        runner: &mut Runner<'_>,
    ) -> Result<Value, String> {
        let is_shared = self.history.is_mutable(node);
        let Value::Array { descriptor, elements, .. } = self.current(operands[0], runner)? else {
            return Err("it has no array".into());
        };
        let component = descriptor.get(1..).unwrap_or_default().to_owned();
        let values = match operation {
            Operation::ArrayLength { .. } => return Ok(Value::Int(elements.len() as i32)),
            Operation::ArrayGet { .. } => {
                let element = elements.get_mut(index as usize).ok_or("its index is out of bounds")?;
                if is_shared {
                    runner.synchronize(element)?;
                }
                return Ok(element.clone());
            }
            Operation::FillArrayData { data, .. }
                if Kind::of(component.bytes().next().unwrap_or(b'V')) != Kind::Reference =>
            {
                let element =
                    |bytes: &[u8]| bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | i64::from(byte));
                data.bytes
                    .chunks(data.width as usize)
                    .map(|bytes| typed(&component, element(bytes)))
                    .collect()
            }
            Operation::ArrayPut { .. } => vec![self.pass(operands[2], node, &component, runner)?],
            _ => return Err("its array is not of numbers".into()),
        };
        runner
            .store(self.values.get_mut(&operands[0]).expect("it was just read"), index, values)
            .map(|()| Value::Void)
    }

    /// A field is constant if it is written only while its class is initialized.
    fn static_field(&mut self, id: FieldId, runner: &mut Runner<'_>) -> Result<Value, Unknown> {
        let (program, text) = (self.program, self.method.file.field_text(id));
        let failed = |cause| Unknown::from(format!("the field {text}, and {cause}"));
        let Some(field) = program.field(self.method.file, id) else {
            return runner.static_field(text.clone()).map_err(failed);
        };
        let writers = program.writers(field);
        // While it is being initialized, a field that several methods write may not have its last value.
        let is_settled = writers.len() <= 1 || !program.initializes(self.method, field.class());
        if !is_settled || !writers.iter().all(|&writer| program.initializes(writer, field.class())) {
            return Err(self.history.variable_field(id));
        } else if writers.is_empty()
            && let Some(value) = initial_value(program, field)
        {
            return Ok(value);
        }
        // A class that needs Android cannot be initialized, but the part that sets this field may still run.
        runner.static_field(text.clone()).or_else(|cause| match *writers {
            [writer] if self.depth < MAXIMUM_DEPTH => {
                self.last_value(writer, field, runner).ok_or_else(|| failed(cause))
            }
            _ => Err(failed(cause)),
        })
    }

    /// What `field` holds when `writer`, of the field's own class, returns.
    fn last_value(&self, writer: Method<'a>, field: Field<'a>, runner: &mut Runner<'_>) -> Option<Value> {
        let mut replay = Replay::new(self.program, writer, self.depth + 1).ok()?;
        let returns = replay
            .history
            .origins
            .in_order()
            .filter(|(_, last)| matches!(last.operation, Operation::ReturnVoid));
        let [end] = returns.map(|(node, _)| node).collect::<Vec<_>>()[..] else { return None };
        std::ptr::eq(writer.file, field.file)
            .then(|| replay.read(Variable::Field(field.member), end, runner).ok())?
    }
}

fn initial_value<'a>(program: &Program<'a>, field: Field<'a>) -> Option<Value> {
    use decode::Value as Encoded;
    Some(match program.initial_value(field).unwrap_or(Encoded::Null) {
        Encoded::Null => Value::Null,
        Encoded::Boolean(value) => Value::Boolean(value),
        Encoded::Byte(value) => Value::Byte(value),
        Encoded::Short(value) => Value::Short(value),
        Encoded::Char(value) => Value::Char(value),
        Encoded::Int(value) => Value::Int(value),
        Encoded::Long(value) => Value::Long(value),
        Encoded::Float(value) => Value::Float(value),
        Encoded::Double(value) => Value::Double(value),
        Encoded::String(id) => Value::String(field.file.string(id).units().collect()),
        _ => return None,
    })
}

/// A register's value as its use types it.
fn retyped(ty: &str, value: Value) -> Value {
    match arithmetic::bits(&value) {
        Some(bits) if ty.len() == 1 || matches!(value, Value::Long(0)) => typed(ty, bits),
        _ => value,
    }
}
