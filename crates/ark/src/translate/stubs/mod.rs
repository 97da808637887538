//! Stubs: small functions that all code shares. Each does the common cases of an instruction, notes in the site what
//! it saw, and leaves the rest to the slow path. Most take a site and the instruction's operands.

mod calls;
mod collections;
mod dictionaries;
mod elements;
mod operators;
mod properties;
mod shortcuts;

pub use operators::{TypeName, as_binary, bitwise};
pub use shortcuts::Shortcut;

use super::emit::{Call, Emitter, Operands, PARAMETERS, alias};
use super::slow_path;
use crate::decode::Opcode;
use crate::feedback::{Entry, Site, seen};
use crate::layout::{Kind, Tagged, environment};
use seaglass_ir::{Block, Callee, ClassSet, FunctionId, Odds, Op, Type, Value};
use seaglass_runtime::Probes;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stub {
    /// For this instruction, and those that [`Stub::of`] finds alike.
    For(Opcode),
    /// These take what a function does, with the site in the count: see [`Emitter::counted_site`].
    Call,
    Construct,
    /// Takes what a constructor returned, and `this`.
    FinishConstruction,
    /// Takes a count and the arguments in registers, and gives the list of all.
    Gather,
    /// As those for `GetByName` and `SetByName`, but they look only in the megamorphic cache.
    GetAmongMany,
    SetAmongMany,
    /// Takes the place of a method that has no code yet.
    Interpret,
    /// These have no site.
    ToBoolean,
    FarLexical,
    /// It is called as a function is.
    Shortcut(Shortcut),
}

const OTHERS: [Stub; 9] = [
    Stub::Interpret,
    Stub::GetAmongMany,
    Stub::SetAmongMany,
    Stub::Call,
    Stub::Construct,
    Stub::FinishConstruction,
    Stub::Gather,
    Stub::ToBoolean,
    Stub::FarLexical,
];

#[rustfmt::skip]
const FOR_INSTRUCTIONS: &[Opcode] = {
    use Opcode::*;
    &[
        GetByName, SetByName, GetByValue, SetByValue, SetOwnByIndex, TryGetGlobal, TrySetGlobal, InstanceOf,
        IsTrue, IsFalse, StrictEqual, StrictNotEqual, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual,
        Add, Subtract, Multiply, Divide, Remainder, Power, ShiftLeft, ShiftRight, ShiftRightUnsigned, And, Or, Xor,
        TypeOf, ToNumeric, Negate, Not, Increment, Decrement,
        NewEnvironment, SetLexical, ThrowIfHoleWithName, ThrowIfNotObject, ThrowIfBadSuperCall,
        In, SetOwnByValue, CallSpread, GetNextPropertyName, GetResumeValue, GetResumeMode, CreateIteratorResult,
    ]
};

/// By opcode: its place in [`FOR_INSTRUCTIONS`].
const PLACES: [Option<u8>; 256] = {
    let (mut places, mut place) = ([None; 256], 0);
    while place < FOR_INSTRUCTIONS.len() {
        places[FOR_INSTRUCTIONS[place] as usize] = Some(place as u8);
        place += 1;
    }
    places
};

impl Stub {
    pub const COUNT: u32 = (OTHERS.len() + FOR_INSTRUCTIONS.len() + Shortcut::COUNT) as u32;

    fn all() -> impl Iterator<Item = Self> {
        FOR_INSTRUCTIONS
            .iter()
            .copied()
            .map(Self::For)
            .chain(OTHERS)
            .chain(Shortcut::all().map(Self::Shortcut))
    }

    pub fn number(self) -> u32 {
        let place = match self {
            Self::For(opcode) => PLACES[opcode as usize].map(usize::from),
            _ => OTHERS
                .into_iter()
                .chain(Shortcut::all().map(Self::Shortcut))
                .position(|stub| stub == self)
                .map(|place| FOR_INSTRUCTIONS.len() + place),
        };
        place.expect("every stub is listed") as u32
    }

    pub fn numbered(number: u32) -> Self {
        Self::all().nth(number as usize).expect("the number is in the program's range")
    }

    pub fn of(opcode: Opcode) -> Option<Self> {
        use Opcode::*;
        let alike = match opcode {
            SetOwnByName | DefineFieldByName => SetByName,
            GetGlobal => TryGetGlobal,
            SetGlobal => TrySetGlobal,
            ToNumber => ToNumeric,
            JumpIfEqual => Equal,
            JumpIfNotEqual => NotEqual,
            JumpIfStrictEqual => StrictEqual,
            JumpIfNotStrictEqual => StrictNotEqual,
            other => other,
        };
        PLACES[alike as usize].map(|_| Self::For(alike))
    }

    fn signature(self) -> (Vec<Type>, Type) {
        use Opcode::*;
        use Type::{I32, I64, Tagged};
        let operands = match self {
            // The arguments only pass through, and those beyond the count are garbage.
            Self::Call | Self::Construct => return (vec![Tagged, Tagged, I64, I64, I64, I64, I64], Tagged),
            Self::Interpret => return ([I64, I64, I32, I64, I64, I64, I64].into(), Tagged),
            Self::FinishConstruction => return (vec![Tagged; 2], Tagged),
            Self::Gather => return (vec![I32, Tagged, Tagged, Tagged, Tagged], Type::Ref),
            Self::ToBoolean => return (vec![Tagged], Tagged),
            Self::FarLexical => return (vec![Tagged, I32, I32], Tagged),
            Self::Shortcut(shortcut) => {
                return (PARAMETERS.into_iter().chain(vec![Tagged; shortcut.arguments()]).collect(), Tagged);
            }
            Self::For(TryGetGlobal) => 0,
            Self::GetAmongMany => 1,
            Self::SetAmongMany => 2,
            Self::For(GetNextPropertyName | GetResumeValue | GetResumeMode) => 1,
            Self::For(GetByName | TrySetGlobal | IsTrue | IsFalse | TypeOf | ToNumeric | Negate | Not) => 1,
            Self::For(Increment | Decrement | NewEnvironment) => 1,
            Self::For(ThrowIfHoleWithName | ThrowIfNotObject | ThrowIfBadSuperCall) => 1,
            Self::For(SetByValue | SetOwnByValue | CallSpread) => 3,
            Self::For(_) => 2,
        };
        ([I64].into_iter().chain(vec![Tagged; operands]).collect(), Tagged)
    }
}

impl Emitter<'_> {
    /// The call that carries out an instruction whatever its operands are.
    pub fn general(&self, site: &Site, operands: Operands) -> Call {
        let mut operands = self.packed(operands);
        operands.insert(0, self.i64(site.address()));
        let stub = match site.instruction.opcode {
            Opcode::GetByName if site.saw(seen::MANY) => Some(Stub::GetAmongMany),
            Opcode::SetByName if site.saw(seen::MANY) => Some(Stub::SetAmongMany),
            opcode => Stub::of(opcode),
        };
        match stub {
            Some(stub) => self.stub(stub, &operands),
            None => self.host(slow_path::run as *const (), &operands),
        }
    }
}

/// A stub in the making.
struct Writer<'a, 'b> {
    e: &'a Emitter<'b>,
    /// A shortcut has none.
    site: Value,
    /// Where the cases go that the stub does not handle.
    slow: Block,
}

pub fn translate(e: &Emitter, id: FunctionId, stub: Stub, probes: Option<&mut Probes>) {
    let (parameters, result) = stub.signature();
    let parameters = e.b().start(id, &parameters, &[result]);
    // Stack traces know the interpreter's stub by its one return address.
    if let Some(probes) = probes.filter(|_| stub != Stub::Interpret) {
        probes.function_entry(&mut e.b());
    }
    match stub {
        Stub::Call | Stub::Construct => calls::call(e, &parameters, stub == Stub::Construct),
        Stub::FinishConstruction => calls::finish_construction(e, parameters[0], parameters[1]),
        Stub::Interpret => {
            let operands = [e.i64(e.facts.native_record)].into_iter().chain(parameters).collect();
            e.ret(e.call(Call { callee: Callee::Record, operands }, Type::Tagged));
        }
        Stub::Gather => calls::gather(e, &parameters),
        Stub::ToBoolean => e.ret(e.box_boolean(e.to_boolean(parameters[0]))),
        Stub::FarLexical => {
            let environment = environment_at(e, parameters[0], parameters[1]);
            e.ret(e.element(environment, e.variable_index(environment, parameters[2])));
        }
        Stub::Shortcut(shortcut) => shortcuts::translate(e, shortcut, &parameters),
        Stub::For(_) | Stub::GetAmongMany | Stub::SetAmongMany => {
            let writer = Writer { e, site: parameters[0], slow: e.block(&[]) };
            match stub {
                Stub::For(opcode) => writer.instruction(opcode, &parameters[1..]),
                _ => writer.among_many(parameters[1], parameters.get(2).copied()),
            }
            e.jump(writer.slow, &[]);
            e.bind(writer.slow);
            e.ret(e.call(e.host(slow_path::run as *const (), &parameters), Type::Tagged));
        }
    }
}

fn environment_at(e: &Emitter, innermost: Value, level: Value) -> Value {
    let (innermost, found) = (e.untag(innermost), e.block(&[Type::Ref]));
    let (header, state) = e.b().start_loop(&[innermost, level], [], ClassSet::NONE);
    e.jump_if(e.not(state[1]), found, &state[..1]);
    e.jump(header, &[e.outer_environment(state[0]), e.with(Op::Sub, state[1], 1u32)]);
    e.bind(found)[0]
}

impl Writer<'_, '_> {
    /// What has not returned by its end takes the slow path.
    fn instruction(&self, opcode: Opcode, operands: &[Value]) {
        use Opcode::*;
        let e = self.e;
        match (opcode, operands) {
            (TryGetGlobal, _) => self.get_global(),
            (TrySetGlobal, &[value]) => self.set_global(value),
            (GetByName, &[object]) => self.get_by_name(object),
            (SetByName, &[object, value]) => self.set_by_name(object, value),
            (GetByValue, &[object, key]) => self.get_by_value(object, key),
            (SetByValue, &[object, key, value]) => self.set_by_value(object, key, value),
            (SetOwnByIndex, &[object, value]) => self.set_own_element(object, self.immediate(0), value),
            (SetOwnByValue, &[object, key, value]) => {
                self.require(e.is_int(key));
                self.set_own_element(object, e.unbox_int(key), value);
            }
            (In, &[key, object]) => self.has_property(object, key),
            (CallSpread, &[this, list, callee]) => {
                self.note_constant(seen::RAN);
                self.spread(callee, this, list);
            }
            (GetNextPropertyName, &[state]) => self.next_property_name(state),
            (GetResumeValue | GetResumeMode, &[coroutine]) => {
                self.note_constant(seen::RAN);
                e.ret(e.resumption(self.cell(coroutine), opcode, &mut |condition| self.require(condition)));
            }
            (CreateIteratorResult, &[value, is_done]) => {
                self.note_constant(seen::RAN);
                self.require(e.is_boolean(is_done));
                e.ret(e.tag(e.iterator_result(value, is_done)));
            }
            (InstanceOf, &[value, constructor]) => self.instance_of(value, constructor),
            (NewEnvironment, &[parent]) => {
                self.require(e.has(self.field(self.site, Site::SEEN), seen::SETTLED));
                let length = e.with(Op::Add, self.immediate(0), environment::VARIABLES);
                let scope = e.with(Op::Sub, self.field(self.site, Entry::HOW), 1u32);
                e.ret(e.tag(e.new_environment(e.untag(parent), scope, length)));
            }
            (SetLexical, &[value, innermost]) => {
                let environment = environment_at(e, innermost, self.immediate(0));
                let index = e.variable_index(environment, self.immediate(1));
                self.require(e.has(self.field(self.site, Site::SEEN), seen::SETTLED));
                e.write_element(environment, index, value);
                e.ret(value);
            }
            (ThrowIfHoleWithName, &[value]) => self.give_if(e.not(e.is_exactly(value, Tagged::HOLE)), value),
            (ThrowIfNotObject, &[value]) => self.give_if(e.is_object(self.cell(value)), value),
            (ThrowIfBadSuperCall, &[this]) => {
                self.give_if(e.equal(e.is_unbound(this), self.immediate(0)), this)
            }
            (_, &[operand]) => self.unary(opcode, operand),
            (_, &[left, right]) => self.binary(opcode, left, right),
            _ => unreachable!("{opcode:?} has no such stub"),
        }
    }

    fn require(&self, condition: Value) {
        self.e.require(condition, self.slow);
    }

    fn give_if(&self, condition: Value, result: Value) {
        self.e.when(condition, Odds::UNKNOWN, || self.e.ret(result));
    }

    fn cell(&self, value: Value) -> Value {
        self.require(self.e.is_cell(value));
        self.e.untag(value)
    }

    fn object_of(&self, value: Value, kind: Kind) -> Value {
        let cell = self.cell(value);
        self.require(self.e.is_kind(self.e.class_of(cell), kind));
        self.e.refine(cell)
    }

    fn function(&self, value: Value) -> Value {
        let cell = self.cell(value);
        self.require(self.e.is_callable(cell));
        self.e.refine(cell)
    }

    /// A word of a site or of an entry.
    fn field(&self, record: Value, offset: u32) -> Value {
        self.e.load(Type::I32, alias::VOLATILE, record, offset)
    }

    fn immediate(&self, index: u32) -> Value {
        self.field(self.site, Site::IMMEDIATES + 4 * index)
    }

    fn note(&self, flags: Value) {
        self.e.store(
            alias::VOLATILE,
            self.site,
            Site::SEEN,
            self.e.or(self.field(self.site, Site::SEEN), flags),
        );
    }

    fn note_constant(&self, flags: u32) {
        self.note(self.e.i32(flags));
    }
}
