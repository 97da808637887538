//! A proof that an allocation is right, by symbolic execution.
//!
//! Each location holds a set of virtual registers that its content is equal to. Edits copy these sets,
//! instructions and calls overwrite them, and a merge keeps what all paths agree on. At the fixed point,
//! every operand must find its value where it looks, and every stack map must name just references.

use super::Allocation;
use super::liveness::{Kind, Liveness};
use crate::abi::TAGGED_SLOT;
use crate::isa::Isa;
use crate::machine::{Edit, Function, Operand, Operation, Origin, Role, Virtual, span};
use crate::register::{Class, Location};
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_ir::analysis::Flow;
use seaglass_ir::{Block, Graph};
use smallvec::{SmallVec, smallvec};

type Names = SmallVec<[Virtual; 4]>;
type Contents = FxHashMap<Location, Names>;

pub(super) struct Checker<'a, I: Isa> {
    pub graph: &'a Graph,
    pub flow: &'a Flow,
    pub function: &'a Function<I>,
    pub allocation: &'a Allocation,
    /// Only used to forget what no longer matters, which can hide no fault.
    pub liveness: &'a Liveness,
    /// Where each parameter arrives, unless it is dead.
    pub arrivals: &'a dyn Fn(Virtual) -> Option<Location>,
}

impl<I: Isa> Checker<'_, I> {
    pub fn check(&self) -> Result<(), String> {
        let mut constants = vec![Virtual::NONE; self.function.constants.len()];
        for (value, origin) in (0..).map(Virtual).zip(&self.function.origins) {
            if let Origin::Constant(index) = *origin {
                constants[index as usize] = value;
            }
        }
        let mut starts: Vec<Option<Contents>> = vec![None; self.graph.block_count()];
        let mut is_stale = vec![false; self.graph.block_count()];
        (starts[0], is_stale[0]) = (Some(Contents::default()), true);
        // Facts only ever go away, so what fails on the way would also fail at the fixed point.
        while is_stale.contains(&true) {
            for &block in self.flow.order() {
                if !std::mem::take(&mut is_stale[block.index()]) {
                    continue;
                }
                let mut contents = starts[block.index()].clone().expect("a stale block was reached");
                for index in self.function.span(block) {
                    self.run(&mut contents, index, &constants).map_err(|fault| {
                        let (operation, operands) =
                            (self.function.operation(index), self.function.operands(index));
                        format!("{fault}, in {block:?} at instruction {index}: {operation:?} {operands:?}")
                    })?;
                }
                for &next in &self.graph[block].successors {
                    let arriving = self.follow_edge(&contents, block, next)?;
                    is_stale[next.index()] |= meet(&mut starts[next.index()], arriving);
                }
            }
        }
        Ok(())
    }

    fn location(&self, operand: &Operand) -> Location {
        operand
            .register
            .map_or_else(|| Location::Slot(self.allocation.slots[operand.value.index()]), Location::Register)
    }

    fn holds(&self, contents: &Contents, location: Location, value: Virtual) -> bool {
        matches!((self.function.origin(value), location), (Origin::Pinned(a), Location::Register(b)) if a == b)
            || contents.get(&location).is_some_and(|names| names.contains(&value))
    }

    fn apply(&self, contents: &mut Contents, edit: Edit, constants: &[Virtual]) {
        match edit {
            Edit::Move { ty, from, to } => {
                let mut names = contents.get(&from).cloned().unwrap_or_default();
                if let Location::Register(register) = from
                    && [I::CONTEXT, I::BASE].contains(&register)
                {
                    let all = (0..self.function.origins.len() as u32).map(Virtual);
                    names
                        .extend(all.filter(|&value| self.function.origin(value) == Origin::Pinned(register)));
                }
                // A narrow move keeps a wide value only if that is a narrow one, extended.
                if names.iter().all(|&value| self.function.ty(value).bytes() > ty.bytes()) {
                    names.clear();
                }
                contents.insert(to, names);
            }
            Edit::Constant { index, to, .. } => {
                // The null that clears a permanent slot belongs to no virtual register.
                let value = Some(constants[index as usize]).filter(|&value| value != Virtual::NONE);
                contents.insert(to, value.into_iter().collect());
            }
            Edit::Swap(a, b) => {
                let (a, b) = (Location::Register(a), Location::Register(b));
                let (in_a, in_b) = (contents.remove(&a), contents.remove(&b));
                contents.extend([(a, in_b.unwrap_or_default()), (b, in_a.unwrap_or_default())]);
            }
        }
    }

    fn run(&self, contents: &mut Contents, index: usize, constants: &[Virtual]) -> Result<(), String> {
        self.allocation.edits(index).iter().for_each(|&edit| self.apply(contents, edit, constants));
        let operands =
            || self.function.operands(index).iter().filter(|operand| operand.role != Role::Argument);
        for operand in operands() {
            let class = I::ALLOCATABLE[Class::of(self.function.ty(operand.value)) as usize];
            let is_pinned = matches!(self.function.origin(operand.value), Origin::Pinned(_));
            if !operand
                .register
                .map_or(operand.role.accepts_slot(), |register| class.contains(register) || is_pinned)
            {
                return Err(format!("{:?} is in the wrong kind of place", operand.value));
            }
        }
        let define = |contents: &mut Contents, roles: &[Role]| {
            for operand in operands().filter(|operand| roles.contains(&operand.role)) {
                contents.insert(self.location(operand), smallvec![operand.value]);
            }
        };
        let expect = |contents: &Contents, is_due: &dyn Fn(Role) -> bool| {
            let lost = operands()
                .find(|each| is_due(each.role) && !self.holds(contents, self.location(each), each.value));
            lost.map_or(Ok(()), |lost| Err(format!("{:?} is not in {:?}", lost.value, self.location(lost))))
        };
        define(contents, &[Role::DefineEarly]);
        expect(contents, &|role| role == Role::UseFixed)?;
        define(contents, &[Role::DefineFixed]);
        expect(contents, &|role| !role.defines() && role != Role::UseFixed)?;
        define(contents, &[Role::Define]);
        expect(contents, &|role| role.defines() || role.is_late())?;
        if let Some(callee) = self.function.operation(index).callee() {
            for register in Function::<I>::clobbers(callee).iter() {
                contents.remove(&Location::Register(register));
            }
            self.collect(contents, index)?;
        }
        Ok(())
    }

    /// Does what the collector would: a reference that the stack map does not name is worthless afterwards.
    fn collect(&self, contents: &mut Contents, call: usize) -> Result<(), String> {
        let slots = |range| {
            self.allocation.reference_slots[span(&range)]
                .iter()
                .map(|&entry| Location::Slot(entry & !TAGGED_SLOT))
        };
        let is_reference = |value: &Virtual| self.function.ty(*value).is_traced();
        let mut named = FxHashSet::default();
        for slot in slots(self.allocation.references(call)) {
            if !named.insert(slot) || !contents.get(&slot).is_some_and(|names| names.iter().any(is_reference))
            {
                return Err(format!("the stack map names {slot:?} twice, or it holds no reference"));
            }
        }
        named.extend(slots(self.allocation.permanent_references.clone()));
        for (_, names) in contents.iter_mut().filter(|(location, _)| !named.contains(location)) {
            names.retain(|value| !is_reference(value) || self.function.origin(*value) != Origin::Computed);
        }
        Ok(())
    }

    fn follow_edge(&self, contents: &Contents, from: Block, to: Block) -> Result<Contents, String> {
        let (exit, params) = (self.function.exit(from), self.function.params(to));
        let live: FxHashSet<Virtual> = self.liveness.live_in(to).iter().map(|live| live.value).collect();
        let mut arriving = contents.clone();
        let is_handler = matches!(self.function.operation(exit), Operation::Invoke(_))
            && self.graph[from].successors[1] == to;
        arriving.retain(|location, names| {
            names.retain(|&mut value| {
                let matters = live.contains(&value) || self.liveness.kind(value) == Kind::Resident;
                matters && self.liveness.definer(value) != to
            });
            !(names.is_empty() || is_handler && matches!(location, Location::Register(_)))
        });
        for (&param, argument) in params.iter().zip(self.function.operands(exit)) {
            if let Some(location) = (self.arrivals)(param) {
                if !self.holds(contents, location, argument.value) {
                    return Err(format!(
                        "{:?} is not in {location:?} for {param:?}, from {from:?} to {to:?}",
                        argument.value
                    ));
                }
                arriving.entry(location).or_default().push(param);
            }
        }
        Ok(arriving)
    }
}

/// Keeps in `known` only what `arriving` also has, and says whether that changed it.
fn meet(known: &mut Option<Contents>, arriving: Contents) -> bool {
    let Some(known) = known else {
        *known = Some(arriving);
        return true;
    };
    let mut has_changed = false;
    for (location, names) in known {
        let before = names.len();
        names.retain(|value| arriving.get(location).is_some_and(|others| others.contains(value)));
        has_changed |= names.len() != before;
    }
    has_changed
}
