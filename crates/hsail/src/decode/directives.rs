//! Walks the code section: first for what its directives declare, and then, as any of that may be named
//! before its definition, for the instructions.

use super::container::{Entry, Sections};
use super::operands::{self, Operands, Symbols};
use super::{
    Control, DataType, Error, Function, FunctionKind, Module, Operand, Place, Round, Segment, Statement,
    StatementKind, Variable, VariableId, instruction,
};
use rustc_hash::FxHashMap;
use seaglass_ir::{FunctionId, Rounding};

const NONE: u16 = 0;
const BLOCK_END: u16 = 0x1000;
const BLOCK_START: u16 = 0x1001;
const COMMENT: u16 = 0x1002;
const CONTROL: u16 = 0x1003;
const EXTENSION: u16 = 0x1004;
const BARRIER: u16 = 0x1005;
const FUNCTION: u16 = 0x1006;
const INDIRECT_FUNCTION: u16 = 0x1007;
const KERNEL: u16 = 0x1008;
const LABEL: u16 = 0x1009;
const LOCATION: u16 = 0x100a;
const MODULE: u16 = 0x100b;
const PRAGMA: u16 = 0x100c;
const SIGNATURE: u16 = 0x100d;
const VARIABLE: u16 = 0x100e;

const MOST_VARIABLE_BYTES: u64 = 1 << 32;
const MOST_ARGUMENTS: u16 = 1024;

pub(super) fn read(sections: &Sections) -> Result<Module, Error> {
    let mut entries = Entries { sections, next: sections.code.start };
    let header = match entries.before(sections.code.end())? {
        Some(entry) if entry.kind() == MODULE => entry.with_size(20)?,
        _ => {
            return Err(Place::code(sections.code.start).error("the code must start with a module directive"));
        }
    };
    let module = read_header(sections, header)?;
    let mut reader = Reader {
        entries,
        module,
        symbols: Symbols::default(),
        names: FxHashMap::default(),
        bodies: Vec::new(),
    };
    while let Some(entry) = reader.entries.before(sections.code.end())? {
        match entry.kind() {
            EXTENSION => {}
            VARIABLE | BARRIER => drop(reader.variable(entry, None)?),
            KERNEL => reader.function(entry, FunctionKind::Kernel)?,
            FUNCTION => reader.function(entry, FunctionKind::Function)?,
            INDIRECT_FUNCTION => reader.function(entry, FunctionKind::Indirect)?,
            SIGNATURE => reader.function(entry, FunctionKind::Signature)?,
            kind => {
                return Err(
                    entry.error(format!("an entry of kind {kind:#x} cannot stand outside a function"))
                );
            }
        }
    }
    for (id, body) in std::mem::take(&mut reader.bodies) {
        reader.body(id, &body)?;
    }
    Ok(reader.module)
}

fn read_header(sections: &Sections, entry: Entry) -> Result<Module, Error> {
    let (major, minor) = (entry.u32(8), entry.u32(12));
    if (major, minor) != (1, 0) {
        return Err(entry.error(format!("HSAIL {major}.{minor} is not supported, only 1.0")));
    }
    let choice = |at, what| match entry.u8(at) {
        code @ 0..=1 => Ok(code == 1),
        code => Err(entry.error(format!("{code} is no {what}"))),
    };
    Ok(Module {
        name: sections.name(entry)?,
        is_full_profile: choice(16, "profile")?,
        is_large: choice(17, "machine model")?,
        rounding: match Round::read(entry, 18)? {
            Round::Default => Rounding::Nearest,
            Round::Float(rounding) => rounding,
            Round::Integer { .. } => {
                return Err(entry.error("the default rounding mode must be one for floats"));
            }
        },
        variables: Vec::new(),
        functions: Vec::new(),
        global_bytes: 0,
        private_bytes: 0,
    })
}

struct Entries<'a> {
    sections: &'a Sections<'a>,
    next: u32,
}

impl<'a> Entries<'a> {
    /// The next entry that is no annotation, if it starts before `end`.
    fn before(&mut self, end: u32) -> Result<Option<Entry<'a>>, Error> {
        while self.next < end {
            let entry = self.sections.code.entry(self.next, Place::code(self.next))?;
            self.next = entry.end();
            if !matches!(entry.kind(), NONE | COMMENT | LOCATION | PRAGMA) {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }
}

struct Reader<'a> {
    entries: Entries<'a>,
    module: Module,
    symbols: Symbols,
    /// What the module's own names stand for. Declarations and their definition share one.
    names: FxHashMap<String, Operand>,
    bodies: Vec<(FunctionId, Vec<Entry<'a>>)>,
}

impl<'a> Reader<'a> {
    fn variable(&mut self, entry: Entry, owner: Option<FunctionId>) -> Result<VariableId, Error> {
        let variable = read_variable(self.entries.sections, entry, owner)?;
        let is_local = matches!(variable.segment, Segment::Kernarg | Segment::Spill | Segment::Arg);
        if is_local && owner.is_none() {
            return Err(entry.error(format!("{} must be declared in a function", variable.name)));
        }
        let mut id = VariableId(self.module.variables.len() as u32);
        if owner.is_none() {
            match self.names.entry(variable.name.clone()).or_insert(Operand::Variable(id)) {
                Operand::Variable(known) => id = *known,
                _ => return Err(entry.error(format!("{} already names a function", variable.name))),
            }
        }
        match self.module.variables.get_mut(id.0 as usize) {
            None => self.module.variables.push(variable),
            Some(known) if known.is_defined && variable.is_defined => {
                return Err(entry.error(format!("{} is defined twice", variable.name)));
            }
            Some(known) if variable.is_defined => *known = variable,
            Some(_) => {}
        }
        self.symbols.insert(entry.offset(), (Operand::Variable(id), owner));
        Ok(id)
    }

    fn function(&mut self, entry: Entry, kind: FunctionKind) -> Result<(), Error> {
        let sections = self.entries.sections;
        let name = sections.name(entry.with_size(28)?)?;
        let end = entry.u32(20);
        if end < entry.end() || end > sections.code.end() {
            return Err(entry.error(format!("{name} cannot end at {end:#x}")));
        }
        let fresh = Operand::Function(FunctionId(self.module.functions.len() as u32));
        let Operand::Function(id) = *self.names.entry(name.clone()).or_insert(fresh) else {
            return Err(entry.error(format!("{name} already names a variable")));
        };
        self.symbols.insert(entry.offset(), (Operand::Function(id), None));
        let segment = if kind == FunctionKind::Kernel { Segment::Kernarg } else { Segment::Arg };
        let most_outputs = u16::from(kind != FunctionKind::Kernel);
        if entry.u16(8) > most_outputs || entry.u16(10) > MOST_ARGUMENTS {
            return Err(entry.error(format!(
                "{name} may have {most_outputs} outputs and {MOST_ARGUMENTS} inputs at most"
            )));
        }
        let mut arguments =
            |count| -> Result<Vec<_>, _> { (0..count).map(|_| self.argument(entry, id, segment)).collect() };
        let function = Function {
            name,
            kind,
            outputs: arguments(entry.u16(8))?,
            inputs: arguments(entry.u16(10))?,
            is_defined: entry.u8(24) & 1 != 0 && kind != FunctionKind::Signature,
            body: Vec::new(),
            controls: Vec::new(),
            kernarg_bytes: 0,
            group_bytes: 0,
            position: entry.offset(),
        };
        let body = self.declare_body(id, end)?;
        if self.entries.next != end || !function.is_defined && !body.is_empty() {
            return Err(entry.error(format!("{} cannot end at {end:#x}", function.name)));
        }
        if function.is_defined {
            self.bodies.push((id, body));
        }
        match self.module.functions.get_mut(id.0 as usize) {
            None => self.module.functions.push(function),
            Some(known) if known.kind != kind || known.is_defined && function.is_defined => {
                return Err(entry.error(format!("{} is defined twice", function.name)));
            }
            Some(known) if function.is_defined => *known = function,
            Some(_) => {}
        }
        Ok(())
    }

    fn argument(
        &mut self,
        function: Entry,
        owner: FunctionId,
        segment: Segment,
    ) -> Result<VariableId, Error> {
        let Some(entry) = self.entries.before(function.u32(20))?.filter(|entry| entry.kind() == VARIABLE)
        else {
            return Err(function.error("the function has fewer arguments than it says"));
        };
        let id = self.variable(entry, Some(owner))?;
        if self.module.variable(id).segment != segment {
            return Err(entry.error(format!("this argument must be in the {} segment", segment.name())));
        }
        // The body may only name the definition's arguments.
        if function.u8(24) & 1 == 0 {
            self.symbols.remove(&entry.offset());
        }
        Ok(id)
    }

    /// Declares the labels and variables of a body, and gives its entries.
    fn declare_body(&mut self, id: FunctionId, end: u32) -> Result<Vec<Entry<'a>>, Error> {
        let (mut body, mut statements) = (Vec::new(), 0);
        while let Some(entry) = self.entries.before(end)? {
            match entry.kind() {
                LABEL => drop(self.symbols.insert(entry.offset(), (Operand::Label(statements), Some(id)))),
                VARIABLE | BARRIER => {
                    let variable = self.variable(entry, Some(id))?;
                    if self.module.variable(variable).segment == Segment::Kernarg {
                        return Err(entry.error("only a kernel's arguments are in the kernarg segment"));
                    }
                }
                _ => {}
            }
            statements += u32::from(entry.kind() != CONTROL);
            body.push(entry);
        }
        Ok(body)
    }

    fn body(&mut self, id: FunctionId, entries: &[Entry]) -> Result<(), Error> {
        let sections = self.entries.sections;
        let operands = Operands { sections, symbols: &self.symbols, function: id };
        let (mut body, mut controls) = (Vec::with_capacity(entries.len()), Vec::new());
        let mut open_block = None;
        for &entry in entries {
            let kind = match entry.kind() {
                CONTROL => {
                    controls.extend(read_control(entry, &operands)?);
                    continue;
                }
                LABEL => StatementKind::Label(sections.name(entry.with_size(8)?)?),
                BLOCK_START if open_block.replace(entry).is_none() => StatementKind::BlockStart,
                BLOCK_END if open_block.take().is_some() => StatementKind::BlockEnd,
                kind if instruction::KINDS.contains(&kind) => {
                    StatementKind::Instruction(instruction::read(entry, &operands, &self.module)?)
                }
                kind => match self.symbols.get(&entry.offset()) {
                    Some(&(Operand::Variable(variable), _)) => StatementKind::Variable(variable),
                    _ => return Err(entry.error(format!("an entry of kind {kind:#x} cannot stand here"))),
                },
            };
            body.push(Statement { position: entry.offset(), kind });
        }
        if let Some(start) = open_block {
            return Err(start.error("this argument block has no end"));
        }
        let function = &mut self.module.functions[id.0 as usize];
        (function.body, function.controls) = (body, controls);
        Ok(())
    }
}

fn read_control(entry: Entry, operands: &Operands) -> Result<Option<(Control, Vec<u64>)>, Error> {
    let (control, operands) = (Control::read(entry.with_size(12)?, 4)?, operands.list(entry, 8)?);
    let is_number = |operand: &Operand| matches!(operand, Operand::Constant(..) | Operand::WaveSize);
    if operands.len() != control.operand_count() || !operands.iter().all(is_number) {
        return Err(entry.error(format!("`{}` takes {} constants", control.name(), control.operand_count())));
    }
    let numbers: Option<_> = operands.iter().map(|operand| Some(operand.constant()? as u64)).collect();
    Ok(numbers.map(|numbers| (control, numbers)))
}

fn read_variable(sections: &Sections, entry: Entry, owner: Option<FunctionId>) -> Result<Variable, Error> {
    let barrier = Variable {
        name: sections.name(entry.with_size(12)?)?,
        ty: DataType::NONE,
        count: None,
        segment: Segment::Group,
        bytes: Variable::BARRIER_BYTES,
        align: Variable::BARRIER_BYTES as u32,
        offset: 0,
        initializer: Vec::new(),
        is_defined: owner.is_some() || entry.u8(8) & 1 != 0,
        owner,
        position: entry.offset(),
    };
    if entry.kind() == BARRIER {
        return Ok(barrier);
    }
    let name = &barrier.name;
    let (ty, is_array) = DataType::read_array(entry.with_size(28)?, 12)?;
    let segment = Segment::read(entry, 14)?;
    if ty.bits() < 8 || matches!(segment, Segment::None | Segment::Flat) {
        return Err(entry.error(format!("{name} needs a segment, and a type that memory can hold")));
    }
    let count = is_array.then(|| entry.u64(16));
    let bytes = count.unwrap_or(1).saturating_mul(ty.bytes().into());
    if bytes > MOST_VARIABLE_BYTES {
        return Err(entry.error(format!("{name} is larger than the limit of 4 GiB")));
    }
    let is_defined = owner.is_some() || entry.u8(24) & 1 != 0;
    let initializer = operands::initializer(sections, entry)?;
    let room = if is_defined && matches!(segment, Segment::Global | Segment::Readonly) { bytes } else { 0 };
    if initializer.len() as u64 > room {
        return Err(entry.error(format!("{name} cannot be initialized with {} bytes", initializer.len())));
    }
    let align = entry.alignment(15)?.max(ty.bytes());
    Ok(Variable { ty, count, segment, bytes, align, initializer, is_defined, ..barrier })
}
