//! What is kept of a method once it has been translated: its sites, and what both tiers need to know of it.

use super::operands::{self, CallShape, Hidden, Receiver};
use super::routines::{self, Routine};
use crate::decode::{self, File, Instruction, MethodId, Opcode, Try};
use crate::feedback::Site;
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_bytecode::flow::{Flow, Outline};
use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

pub struct Body {
    file: Arc<File>,
    pub method: MethodId,
    /// In bytes.
    pub size: u32,
    /// The register of the first of the three hidden arguments, which the declared ones follow.
    pub first_argument: u32,
    first_hidden: u32,
    /// The registers that something reads, in order. They are what passes from one form of the method to another.
    pub used: Box<[u32]>,
    is_used: Box<[bool]>,
    /// Offsets at which the handler changes, and to what.
    handlers: Box<[(u32, Option<u32>)]>,
    pub sites: Box<[Site]>,
    pub suspends: bool,
    /// How many of its instructions have been interpreted, and whether it has since been compiled.
    pub interpreted: Cell<u32>,
    pub has_code: Cell<bool>,
    /// Its instructions, while the interpreter is likely to need them again.
    pub decoded: Cell<Option<Rc<Vec<Instruction>>>>,
    pub is_arrow: bool,
    /// The sizes of the environments that it makes within loops.
    pub repeated_scopes: FxHashSet<u32>,
    analysis: OnceCell<Option<Rc<Analysis>>>,
}

/// What only hot code needs.
pub struct Analysis {
    pub instructions: Vec<Instruction>,
    pub flow: Rc<Flow>,
}

impl Body {
    /// Checks a method.
    pub fn new(file: &Arc<File>, method: MethodId) -> decode::Result<Self> {
        let routine = Routine::of(file, method);
        let (instructions, locals, arguments, handlers) = match routine {
            Some(routine) => (routine.instructions(), routines::LOCALS, routines::ARGUMENTS, Box::default()),
            None => {
                let code = file.code(method)?;
                (file.instructions(&code)?, code.locals, code.arguments, changes_of_handler(&code.tries))
            }
        };
        let first_hidden = locals + arguments;
        let mut is_used = vec![false; (first_hidden + Hidden::COUNT) as usize];
        // The environment tells hot code which scopes are around it.
        is_used[first_hidden as usize..][..=Hidden::Environment as usize].fill(true);
        let with_site = instructions.iter().filter(|instruction| operands::has_site(instruction.opcode));
        let (mut sites, mut all_hidden) = (Vec::with_capacity(with_site.count()), 0);
        for instruction in &instructions {
            let hidden = operands::hidden_operands(file, method, instruction);
            instruction.read_registers().for_each(|register| is_used[register as usize] = true);
            all_hidden |= hidden;
            if operands::has_site(instruction.opcode) {
                sites.push(Site::new(method, *instruction, hidden));
            }
        }
        Hidden::numbers(all_hidden).for_each(|hidden| is_used[(first_hidden + hidden) as usize] = true);
        let body = Self {
            repeated_scopes: repeated_scopes(&instructions),
            is_arrow: routine.is_none() && operands::is_arrow(file, method),
            file: file.clone(),
            method,
            size: instructions.last().map_or(0, Instruction::end),
            first_argument: locals,
            first_hidden,
            used: (0..)
                .zip(&is_used)
                .filter_map(|(register, &is_used)| is_used.then_some(register))
                .collect(),
            is_used: is_used.into(),
            handlers,
            suspends: sites.iter().any(|site| operands::suspends(site.instruction.opcode)),
            sites: sites.into(),
            interpreted: Cell::new(0),
            has_code: Cell::new(false),
            decoded: Cell::new(Some(Rc::new(instructions))),
            analysis: OnceCell::new(),
        };
        Ok(body)
    }

    /// Takes those that are kept, if any are.
    pub fn take_instructions(&self) -> Rc<Vec<Instruction>> {
        self.decoded.take().unwrap_or_else(|| Rc::new(self.instructions()))
    }

    fn instructions(&self) -> Vec<Instruction> {
        if let Some(routine) = Routine::of(&self.file, self.method) {
            return routine.instructions();
        }
        let code = self.file.code(self.method).expect("the method was checked");
        let mut instructions = Vec::with_capacity(code.bytes.len() / 2);
        instructions.extend(decode::instruction::instructions(code.bytes).flatten());
        instructions
    }

    /// With the hidden ones.
    pub fn register_count(&self) -> u32 {
        self.first_hidden + Hidden::COUNT
    }

    pub fn parameter_count(&self) -> u32 {
        self.first_hidden - self.first_argument - 3
    }

    #[inline]
    pub fn hidden(&self, hidden: Hidden) -> u32 {
        self.first_hidden + hidden as u32
    }

    #[inline]
    pub fn uses(&self, register: u32) -> bool {
        self.is_used[register as usize]
    }

    /// Whether it or an arrow function within it may use `super`.
    pub fn needs_home(&self) -> bool {
        use Opcode::*;
        let mut opcodes = self.sites.iter().map(|site| site.instruction.opcode);
        opcodes.any(|it| {
            matches!(it, GetSuperByName | GetSuperByValue | SetSuperByName | SetSuperByValue | DefineFunction)
        })
    }

    /// All that an instruction reads, in the order in which its stub and its slow path take it.
    pub fn operands(&self, instruction: &Instruction) -> impl Iterator<Item = u32> + use<> {
        let first = self.first_hidden;
        let hidden = operands::hidden_operands(&self.file, self.method, instruction);
        instruction.read_registers().chain(Hidden::numbers(hidden).map(move |hidden| first + hidden))
    }

    /// The same, for an instruction that has a site.
    pub fn operands_at(&self, site: &Site) -> impl Iterator<Item = u32> + use<> {
        let first = self.first_hidden;
        site.instruction
            .read_registers()
            .chain(Hidden::numbers(site.hidden).map(move |hidden| first + hidden))
    }

    pub fn call_shape(&self, instruction: &Instruction) -> Option<CallShape> {
        use Opcode::*;
        let (mut registers, accumulator) = (instruction.read_registers(), self.hidden(Hidden::Accumulator));
        let (callee, receiver) = match instruction.opcode {
            Call | CallRange => (accumulator, Receiver::Undefined),
            CallThis | CallThisRange => (accumulator, Receiver::Register(registers.next()?)),
            CallInitializer => (accumulator, Receiver::Register(registers.next()?)),
            New => (registers.next()?, Receiver::New),
            SuperCall => (self.hidden(Hidden::Function), Receiver::Super),
            SuperCallInArrow => (accumulator, Receiver::Super),
            _ => return None,
        };
        let arguments: Vec<u32> = registers.collect();
        (arguments.len() <= crate::layout::call::MAX_PASSED as usize).then_some(CallShape {
            callee,
            receiver,
            arguments,
        })
    }

    pub fn site(&self, offset: u32) -> &Site {
        &self.sites[self.sites.partition_point(|site| site.instruction.offset < offset)]
    }

    /// Where an exception from the instruction at `offset` goes.
    pub fn handler(&self, offset: u32) -> Option<u32> {
        self.handlers[..self.handlers.partition_point(|&(start, _)| start <= offset)].last()?.1
    }

    /// Each handler, with the end of some code that it covers.
    pub fn handlers(&self) -> impl Iterator<Item = (u32, u32)> {
        self.handlers.windows(2).filter_map(|pair| Some((pair[0].1?, pair[1].0)))
    }

    pub fn analysis(&self) -> Option<Rc<Analysis>> {
        self.analysis.get_or_init(|| self.analyse().map(Rc::new)).clone()
    }

    fn analyse(&self) -> Option<Analysis> {
        let instructions = self.instructions();
        let mut outline = Outline::new(self.register_count());
        let mut landings = FxHashMap::default();
        for instruction in &instructions {
            let opcode = instruction.opcode;
            outline.instruction(instruction.offset);
            self.operands(instruction).for_each(|register| outline.reads(register));
            let accumulator = operands::writes_accumulator(opcode).then(|| self.hidden(Hidden::Accumulator));
            let environment = matches!(opcode, Opcode::NewEnvironment | Opcode::PopEnvironment)
                .then(|| self.hidden(Hidden::Environment));
            for register in [instruction.written(), accumulator, environment].into_iter().flatten() {
                outline.writes(register);
            }
            if let Some(target) = instruction.target() {
                outline.jumps_to(target);
            } else if operands::suspends(opcode) {
                // It goes on in a later call, which must be able to start at a block.
                outline.jumps_to(instruction.end());
            }
            if !instruction.goes_on() || operands::suspends(opcode) {
                outline.stops();
            }
            if let Some(handler) = self.handler(instruction.offset).filter(|_| operands::has_site(opcode)) {
                let landing = *landings.entry(handler).or_insert_with(|| outline.landing([handler]));
                outline.throws_to(landing);
            }
        }
        Some(Analysis { flow: Rc::new(outline.finish().ok()?), instructions })
    }
}

fn repeated_scopes(instructions: &[Instruction]) -> FxHashSet<u32> {
    // Going backwards, the lowest offset that a later instruction jumps to.
    let (mut lowest, mut sizes) = (u32::MAX, FxHashSet::default());
    for instruction in instructions.iter().rev() {
        lowest = lowest.min(instruction.target().unwrap_or(u32::MAX));
        if instruction.opcode == Opcode::NewEnvironment && lowest <= instruction.offset {
            sizes.insert(instruction.immediates[0]);
        }
    }
    sizes
}

/// Sweeps over the ends of the blocks. Of those that cover an offset, the first in the list counts.
fn changes_of_handler(tries: &[Try]) -> Box<[(u32, Option<u32>)]> {
    let covering = tries.iter().enumerate().filter(|(_, block)| block.start < block.end);
    let mut ends: Vec<_> =
        covering.flat_map(|(index, block)| [(block.start, index), (block.end, index)]).collect();
    ends.sort_unstable();
    let mut open = BTreeSet::new();
    let changes = ends.chunk_by(|one, other| one.0 == other.0).map(|ends| {
        for (_, index) in ends {
            if !open.remove(index) {
                open.insert(*index);
            }
        }
        (ends[0].0, open.first().map(|&index| tries[index].handler))
    });
    changes.collect()
}
