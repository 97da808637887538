//! The verifier: it finds the type of every live register, and checks each instruction against them.
//!
//! What it proves is what translated code relies on:
//!
//! - A register is read only as what it was written as, so no number becomes a reference.
//! - A reference whose type is a class, or an array of one, is null or an instance of it. An interface promises
//!   nothing, and is checked by each call.
//! - No object is used before a constructor has run on it.
//! - A reference whose class cannot be linked is null, since such a class has no instances. So it may be used
//!   as any type. Where another reference is passed as such a class, code checks for null: see [`Doubt`].
//!
//! Blocks are taken in order, again and again, until the types at their starts no longer change. Only live
//! registers are kept for a block, so most methods take one pass and few take more than two.

mod calls;
mod step;
mod types;

pub use types::Type;

use crate::decode::instruction::{Listing, Malformed, Operation, Register, Test};
use crate::decode::{Code, File, Flags, MethodId, TypeId};
use crate::link::{Class, Failure, FailureKind, Linker, Method, OBJECT, THROWABLE};
use rustc_hash::FxHashMap;
use seaglass_bytecode::flow::{BlockId, Kind};
use std::ops::Range;
use types::Classes;

/// The steps that any method may take, and the further ones for each of its code units.
const FREE_STEPS: usize = 1 << 23;
const STEPS_PER_UNIT: usize = 256;
/// The most live registers that the blocks of a method may have together.
const MAX_LIVE: usize = 1 << 22;

/// Why an instruction is refused.
type Refusal = String;

/// A method that has passed, and what was learnt of it.
pub struct Verified<'a> {
    pub listing: Listing<'a>,
    /// Where the code units are in their file.
    pub offset: usize,
    /// Whether any register is used as a `float` or a `double`.
    pub has_floats: bool,
    classes: Classes<'a>,
    starts: Vec<Option<Start>>,
    live: Vec<(Register, Type)>,
    notes: Vec<Note>,
    arguments: Vec<Type>,
    doubts: FxHashMap<u32, Vec<Doubt>>,
}

/// What holds at the start of a block.
#[derive(Clone)]
struct Start {
    /// In [`Verified::live`], by ascending register.
    live: Range<usize>,
    /// A constructor has yet to call another on its own object.
    owes_constructor: bool,
    is_pending: bool,
}

/// The types of an instruction's operands, where it does not spell them out.
#[derive(Clone, Copy, Default)]
pub struct Note {
    /// What is moved, compared or tested; or the array.
    pub subject: Type,
    /// What `aput-object` stores.
    pub stored: Type,
    /// For a branch on `instance-of`: the register whose type is narrower where the test held.
    pub narrows: Option<Register>,
    /// For a call: where the types of its registers start among those of all calls.
    arguments: Option<u32>,
}

/// An operand that must be null when its instruction runs, since it is passed as a class that is missing.
#[derive(Clone, Copy)]
pub struct Doubt {
    pub register: Register,
    pub ty: TypeId,
}

impl<'a> Verified<'a> {
    /// The registers that are live at the start of a block, in order, with their types.
    pub fn live_at(&self, block: BlockId) -> &[(Register, Type)] {
        self.starts[block.index()].as_ref().map_or(&[], |start| &self.live[start.live.clone()])
    }

    /// By the number of the instruction, like the doubts.
    pub fn note(&self, instruction: u32) -> Note {
        self.notes[instruction as usize]
    }

    /// The types of a call's registers, and then some of other calls.
    pub fn arguments(&self, instruction: u32) -> &[Type] {
        self.note(instruction).arguments.map_or(&[], |first| &self.arguments[first as usize..])
    }

    pub fn doubts(&self, instruction: u32) -> &[Doubt] {
        self.doubts.get(&instruction).map_or(&[], Vec::as_slice)
    }

    /// The class of a reference, unless it can only be null.
    pub fn class_of(&self, ty: Type) -> Option<&'a Class> {
        self.classes.of(ty)
    }
}

/// Whether references are checked against the classes that they are used as. That links those classes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    None,
    /// For the library, which its tests verify in full.
    Classes,
}

/// Verifies the code at `offset`, which is `method`'s.
pub fn verify<'a>(
    linker: &'a Linker,
    method: &Method,
    offset: u32,
    trust: Trust,
) -> Result<Verified<'a>, Failure> {
    let class = linker.numbered(method.class);
    let file = linker.file(class.file);
    let code = file.code(offset)?;
    let id = method.id.expect("a method with code is in a file");
    let attempt = |narrows| {
        let listing = Listing::read(file, &code).map_err(|Malformed { pc, cause }| (pc, cause.to_owned()))?;
        let mut verifier = Verifier::new(linker, class, id, &listing, &code, trust, narrows);
        verifier.run(method, &code).map_err(|refusal| (verifier.pc, refusal))?;
        let Verifier { has_floats, classes, starts, live, notes, arguments, doubts, .. } = verifier;
        Ok(Verified {
            listing,
            offset: code.offset,
            has_floats,
            classes,
            starts,
            live,
            notes,
            arguments,
            doubts,
        })
    };
    // Android lets `instance-of` stand for a cast. Compilers do not rely on that, and it makes code slower.
    attempt(false).or_else(|_| attempt(true)).map_err(|(pc, refusal): (u32, Refusal)| {
        FailureKind::Verify.because(format_args!("{} at pc {pc:#x}: {refusal}", file.method_text(id)))
    })
}

struct Verifier<'a, 'b> {
    classes: Classes<'a>,
    file: &'a File,
    class: &'a Class,
    method: MethodId,
    listing: &'b Listing<'a>,
    trust: Trust,
    /// Whether a branch on `instance-of` narrows the type of what was tested.
    narrows: bool,
    budget: usize,

    /// The instruction being checked, and its number.
    pc: u32,
    number: u32,
    /// Before that instruction. A register that is not live may hold anything.
    registers: Vec<Type>,
    owes_constructor: bool,
    /// For the pc of each handler, the type of what it catches.
    caught: FxHashMap<u32, Type>,

    has_floats: bool,
    starts: Vec<Option<Start>>,
    live: Vec<(Register, Type)>,
    notes: Vec<Note>,
    arguments: Vec<Type>,
    doubts: FxHashMap<u32, Vec<Doubt>>,
}

impl<'a, 'b> Verifier<'a, 'b> {
    fn new(
        linker: &'a Linker,
        class: &'a Class,
        method: MethodId,
        listing: &'b Listing<'a>,
        code: &Code,
        trust: Trust,
        narrows: bool,
    ) -> Self {
        Self {
            classes: Classes { linker, file: class.file },
            file: linker.file(class.file),
            class,
            method,
            listing,
            trust,
            narrows,
            budget: FREE_STEPS + STEPS_PER_UNIT * code.units.len(),
            pc: 0,
            number: 0,
            registers: vec![Type::Unusable; listing.result as usize + 2],
            owes_constructor: false,
            caught: FxHashMap::default(),
            has_floats: false,
            starts: vec![None; listing.flow.blocks().len()],
            live: Vec::new(),
            notes: vec![Note::default(); listing.instructions.len()],
            arguments: Vec::new(),
            doubts: FxHashMap::default(),
        }
    }

    fn run(&mut self, method: &Method, code: &Code) -> Result<(), Refusal> {
        self.receive_arguments(method, code)?;
        self.find_caught_types();
        self.flow_to(BlockId::ENTRY)?;
        let mut is_settled = false;
        while !std::mem::replace(&mut is_settled, true) {
            self.spend(self.starts.len())?;
            for block in self.listing.flow.blocks() {
                let Some(start) = self.starts[block.index()].as_mut().filter(|start| start.is_pending) else {
                    continue;
                };
                start.is_pending = false;
                self.owes_constructor = start.owes_constructor;
                for &(register, ty) in &self.live[start.live.clone()] {
                    self.registers[register as usize] = ty;
                }
                self.check_block(block)?;
            }
            is_settled = !self.starts.iter().flatten().any(|start| start.is_pending);
        }
        Ok(())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Refusal> {
        self.budget = self.budget.checked_sub(steps).ok_or("the method is too complex to verify")?;
        Ok(())
    }

    fn receive_arguments(&mut self, method: &Method, code: &Code) -> Result<(), Refusal> {
        let reference = self.file.method(self.method);
        self.owes_constructor =
            method.flags.has(Flags::CONSTRUCTOR) && !method.is_static() && &*self.class.name != OBJECT;
        let receiver =
            if self.owes_constructor { Type::UninitializedThis } else { Type::Named(reference.class) };
        let parameters =
            self.file.proto(reference.proto).parameters.iter().map(|ty| self.classes.declared(ty));
        let types: Vec<Type> =
            (!method.is_static()).then_some(receiver).into_iter().chain(parameters).collect();
        if types.iter().map(|ty| ty.width()).sum::<u32>() != code.ins.into() {
            return Err("the code's number of argument registers does not fit its prototype".into());
        }
        let mut register = Register::from(code.registers - code.ins);
        for ty in types {
            self.write(register, ty);
            register += ty.width();
        }
        Ok(())
    }

    fn find_caught_types(&mut self) {
        let listing = self.listing;
        for block in listing.flow.blocks() {
            let Kind::Landing(landing) = listing.flow[block].kind else { continue };
            let throwable = self.classes.linker.library_class(THROWABLE);
            for handler in listing.handlers(landing) {
                let ty = match handler.ty.map(|ty| self.classes.of(Type::Named(ty))) {
                    Some(None) => Type::Null,
                    Some(Some(class)) if class.is_subtype_of(throwable) => Type::Linked(class.number),
                    _ => Type::Linked(throwable.number),
                };
                let known = self.caught.entry(handler.pc).or_insert(ty);
                *known = self.classes.join(*known, ty);
            }
        }
    }

    fn check_block(&mut self, id: BlockId) -> Result<(), Refusal> {
        let listing = self.listing;
        let (block, successors) = (&listing.flow[id], listing.flow.successors(id));
        self.spend(block.instructions.len())?;
        for (number, instruction) in block.instructions.clone().zip(listing.of(block)) {
            (self.pc, self.number) = (instruction.pc, number);
            if let Some(landing) = block.landing.filter(|_| number + 1 == block.instructions.end) {
                self.flow_to(landing)?;
            }
            if !self.doubts.is_empty() {
                self.doubts.remove(&number);
            }
            if matches!(instruction.operation, Operation::MoveException { .. })
                && number != block.instructions.start
            {
                return Err("`move-exception` is not the first instruction of a handler".into());
            }
            self.step(instruction.operation)?;
        }

        let narrowing = self.narrowing(id);
        if block.kind == Kind::Instructions {
            self.notes[self.number as usize].narrows = narrowing.map(|(_, register, _)| register);
        }
        for (side, &next) in successors.iter().enumerate() {
            if !matches!(block.kind, Kind::Landing(_)) && listing.takes_exception(&listing.flow[next]) {
                return Err("`move-exception` is reached without an exception".into());
            }
            match narrowing.filter(|&(passed, ..)| passed == side) {
                Some((_, register, ty)) => {
                    let wider = std::mem::replace(&mut self.registers[register as usize], ty);
                    self.flow_to(next)?;
                    self.registers[register as usize] = wider;
                }
                None => self.flow_to(next)?,
            }
        }
        Ok(())
    }

    /// For a block that ends with a branch on `instance-of`: the successor where the test held, the register,
    /// and its type there.
    fn narrowing(&self, id: BlockId) -> Option<(usize, Register, Type)> {
        let flow = &self.listing.flow;
        let block = Some(&flow[id]).filter(|block| self.narrows && block.kind == Kind::Instructions)?;
        let [.., tested, branch] = self.listing.instructions[..block.instructions.end as usize] else {
            return None;
        };
        let (Operation::InstanceOf { to, object, ty }, Operation::If { test, left, right: None, .. }) =
            (tested.operation, branch.operation)
        else {
            return None;
        };
        // Within a `try` the test ends a block of its own, and nothing else may lead to the branch.
        let follows = block.instructions.len() > 1
            || block.predecessors == 1
                && id.0.checked_sub(1).is_some_and(|before| {
                    let before = BlockId(before);
                    flow[before].instructions.end == block.instructions.start
                        && flow.successors(before) == [id]
                });
        let side = [Test::NotEqual, Test::Equal].iter().position(|&other| other == test)?;
        let (known, class) =
            (self.classes.of(self.registers[object as usize])?, self.classes.of(Type::Named(ty))?);
        let is_narrower = !class.is_interface() && !known.is_subtype_of(class);
        (follows && to == left && to != object && is_narrower).then_some((side, object, Type::Named(ty)))
    }

    /// Merges the current types into those at the start of a block.
    fn flow_to(&mut self, block: BlockId) -> Result<(), Refusal> {
        let Some(start) = &mut self.starts[block.index()] else {
            let first = self.live.len();
            let live = self.listing.flow.live_in(block).iter();
            self.live.extend(live.map(|register| (register, self.registers[register as usize])));
            let live = first..self.live.len();
            self.starts[block.index()] =
                Some(Start { live, owes_constructor: self.owes_constructor, is_pending: true });
            return self.spend(if self.live.len() > MAX_LIVE { usize::MAX } else { self.live.len() - first });
        };
        start.is_pending |= self.owes_constructor && !start.owes_constructor;
        start.owes_constructor |= self.owes_constructor;
        for (register, known) in &mut self.live[start.live.clone()] {
            let joined = self.classes.join(*known, self.registers[*register as usize]);
            start.is_pending |= std::mem::replace(known, joined) != joined;
        }
        let steps = start.live.len() + 1;
        self.spend(steps)
    }
}
