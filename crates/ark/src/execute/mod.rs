//! What each instruction means, in full. Generated code does the common cases itself, and calls this for the rest.
//!
//! Moves, jumps, lexical variables, calls and suspension are left out, as they belong to the running frame.

mod callee;
mod class;
mod definitions;
mod global;
mod literal;
mod private;
mod property;

pub(crate) use definitions::Definitions;

use crate::decode::{Instruction, MethodId, Opcode};
use crate::module::ModuleSlot;
use crate::prelude::*;

/// What an instruction may need of the call that runs it.
#[derive(Clone, Copy, Debug)]
pub struct Activation {
    pub method: MethodId,
    pub function: Value,
    pub new_target: Value,
    pub this: Value,
    /// A list, or a hole if there is none.
    pub environment: Value,
}

fn binary_operator(opcode: Opcode) -> Option<Binary> {
    Some(match opcode {
        Opcode::Add => Binary::Add,
        Opcode::Subtract => Binary::Subtract,
        Opcode::Multiply => Binary::Multiply,
        Opcode::Divide => Binary::Divide,
        Opcode::Remainder => Binary::Remainder,
        Opcode::Power => Binary::Power,
        Opcode::ShiftLeft => Binary::ShiftLeft,
        Opcode::ShiftRight => Binary::ShiftRight,
        Opcode::ShiftRightUnsigned => Binary::ShiftRightUnsigned,
        Opcode::And => Binary::And,
        Opcode::Or => Binary::Or,
        Opcode::Xor => Binary::Xor,
        _ => return None,
    })
}

impl Machine {
    /// Runs an instruction on the values of the registers that it reads, and gives the accumulator after it.
    pub fn execute(
        &mut self,
        frame: &Activation,
        instruction: &Instruction,
        registers: &[Value],
        accumulator: Value,
    ) -> Result<Value> {
        use Opcode::*;
        let register = |index: usize| registers.get(index).copied().unwrap_or(Value::UNDEFINED);
        let (first, second) = (register(0), register(1));
        let (method, [immediate, other_immediate]) = (frame.method, instruction.immediates);
        let name = |vm: &Machine| vm.constant_key(method, instruction.ids[0]);
        let unchanged = |()| accumulator;
        if let Some(operator) = binary_operator(instruction.opcode) {
            return self.binary(operator, first, accumulator);
        }
        match instruction.opcode {
            LoadString => Ok(self.handle(self.constant(method, instruction.ids[0])?)),
            LoadBigInt => self.bigint_literal(method, instruction.ids[0]),
            LoadSymbol => Ok(Intrinsic::Symbol.object().into()),
            LoadGlobalObject => Ok(Intrinsic::Global.object().into()),

            Equal | JumpIfEqual | JumpIfNotEqual => self.loose_equals(first, accumulator).map(Value::from),
            NotEqual => self.loose_equals(first, accumulator).map(|equal| (!equal).into()),
            StrictEqual => Ok(self.strict_equals(first, accumulator).into()),
            StrictNotEqual => Ok((!self.strict_equals(first, accumulator)).into()),
            Less => self.compare(Comparison::Less, first, accumulator).map(Value::from),
            LessOrEqual => self.compare(Comparison::LessOrEqual, first, accumulator).map(Value::from),
            Greater => self.compare(Comparison::Greater, first, accumulator).map(Value::from),
            GreaterOrEqual => self.compare(Comparison::GreaterOrEqual, first, accumulator).map(Value::from),
            In => self.is_in(first, accumulator).map(Value::from),
            InstanceOf => self.instance_of(first, accumulator).map(Value::from),

            TypeOf => Ok(self.type_of(accumulator).into()),
            ToNumber => self.to_number(accumulator).map(Value::from),
            ToNumeric => self.to_numeric(accumulator),
            Negate => self.unary(Unary::Negate, accumulator),
            Not => self.unary(Unary::Not, accumulator),
            Increment => self.unary(Unary::Increment, accumulator),
            Decrement => self.unary(Unary::Decrement, accumulator),
            IsTrue => Ok(self.to_boolean(accumulator).into()),
            IsFalse => Ok((!self.to_boolean(accumulator)).into()),
            ToPropertyKey => self.to_key(accumulator).map(|key| self.key_value(key)),

            CreateEmptyObject => Ok(self.new_object().into()),
            CreateEmptyArray => Ok(self.new_array(&[]).into()),
            CreateObjectWithBuffer => self.object_literal(frame, instruction.ids[0]).map(Value::from),
            CreateArrayWithBuffer => self.array_literal(method, instruction.ids[0]).map(Value::from),
            CreateObjectWithExcludedKeys => self.rest_object(first, &registers[1..]),
            CreateRegExp => self.regexp_literal(method, instruction.ids[0], immediate),
            CreateIteratorResult => Ok(self.iterator_result(first, self.to_boolean(second))),
            GetTemplateObject => self.template_object((method, instruction.offset), accumulator),
            CopyDataProperties => {
                self.copy_data_properties(self.operand(first)?, accumulator, &[]).map(|()| first)
            }
            SpreadIntoArray => self.spread_into(first, second, accumulator),
            SetPrototype => self.set_literal_prototype(accumulator, first).map(unchanged),

            GetByName => self.get_value(accumulator, name(self)?),
            GetByValue => self.get_by_value(first, accumulator),
            GetByIndex => self.get_by_value(accumulator, immediate.into()),
            SetByName => self.set_value(first, name(self)?, accumulator).map(unchanged),
            SetByValue => self.set_by_value(first, second, accumulator).map(unchanged),
            SetByIndex => self.set_by_value(first, immediate.into(), accumulator).map(unchanged),
            GetThisByName => self.get_value(frame.this, name(self)?),
            GetThisByValue => self.get_by_value(frame.this, accumulator),
            SetThisByName => self.set_value(frame.this, name(self)?, accumulator).map(unchanged),
            SetThisByValue => self.set_by_value(frame.this, first, accumulator).map(unchanged),
            GetSuperByName => self.get_super(frame, self.key_value(name(self)?), accumulator),
            GetSuperByValue => self.get_super(frame, accumulator, first),
            SetSuperByName => {
                self.set_super(frame, self.key_value(name(self)?), accumulator, first).map(unchanged)
            }
            SetSuperByValue => self.set_super(frame, second, accumulator, first).map(unchanged),
            SetOwnByName => {
                self.set_own(first, self.key_value(name(self)?), accumulator, false).map(unchanged)
            }
            SetOwnByValue => self.set_own(first, second, accumulator, false).map(unchanged),
            SetOwnByIndex => self.set_own(first, immediate.into(), accumulator, false).map(unchanged),
            SetOwnByNameAndName => {
                self.set_own(first, self.key_value(name(self)?), accumulator, true).map(unchanged)
            }
            SetOwnByValueAndName => self.set_own(first, second, accumulator, true).map(unchanged),
            DefineFieldByName => {
                self.define_field(first, self.key_value(name(self)?), accumulator).map(unchanged)
            }
            DefineFieldByValue => self.define_field(second, first, accumulator).map(unchanged),
            DefineFieldByIndex => self.define_field(first, immediate.into(), accumulator).map(unchanged),
            DefineAccessor => self
                .define_literal_accessor(first, second, [register(2), register(3)], accumulator)
                .map(|()| first),
            Delete => self.delete_by_value(first, accumulator).map(|()| Value::TRUE),

            CreatePrivateNames => {
                self.create_private_names(frame, immediate, instruction.ids[0]).map(unchanged)
            }
            DefinePrivate | GetPrivate | SetPrivate | HasPrivate => {
                let name = self.lexical(frame.environment, immediate, other_immediate)?;
                match instruction.opcode {
                    DefinePrivate => self.define_private(first, name, accumulator).map(unchanged),
                    GetPrivate => self.get_private(accumulator, name),
                    SetPrivate => self.set_private(first, name, accumulator).map(unchanged),
                    _ => self.has_private(accumulator, name).map(Value::from),
                }
            }

            TryGetGlobal => self.get_global(name(self)?),
            TrySetGlobal => self.set_global(name(self)?, accumulator).map(unchanged),
            GetGlobal => self.get(Intrinsic::Global.object(), name(self)?),
            SetGlobal => self.set(Intrinsic::Global.object(), name(self)?, accumulator).map(unchanged),
            DeclareGlobal => self.declare_global(name(self)?, accumulator, false).map(unchanged),
            DeclareGlobalConstant => self.declare_global(name(self)?, accumulator, true).map(unchanged),

            GetLocalModuleVariable => self.module_variable(method, ModuleSlot::Local(immediate)),
            GetExternalModuleVariable | GetLazyModuleVariable => {
                self.module_variable(method, ModuleSlot::External(immediate))
            }
            SetModuleVariable => self.set_module_variable(method, immediate, accumulator).map(unchanged),
            GetModuleNamespace => self.requested_namespace(method, immediate),
            DynamicImport => self.import_dynamically(method, accumulator),

            DefineFunction => self.define_function(frame, instruction.ids[0], immediate).map(Value::from),
            DefineMethod => {
                self.define_method(frame, instruction.ids[0], immediate, accumulator).map(Value::from)
            }
            DefineClass | DefineSendableClass => {
                self.define_class(frame, instruction, first).map(Value::from)
            }
            GetSendableClass => self.sendable_class(frame),
            NewSendableEnvironment => self.push_sendable_environment(method, immediate).map(unchanged),
            GetSendableVariable => {
                self.lexical(self.sendable_environment(method), immediate, other_immediate)
            }
            SetSendableVariable => self
                .set_lexical(self.sendable_environment(method), immediate, other_immediate, accumulator)
                .map(unchanged),

            GetIterator => self.iterator_object(accumulator).map(Value::from),
            CloseIterator => self
                .close(Iteration { iterator: self.operand(first)?, next: Value::UNDEFINED })
                .map(|()| Value::UNDEFINED),
            GetPropertyIterator => self.enumerate(accumulator).map(Value::from),
            GetNextPropertyName => self.next_enumerated(first),

            CreateGenerator | CreateAsyncGenerator | GetResumeValue | GetResumeMode | SetGeneratorState
            | AsyncFunctionEnter | Await | AsyncFunctionResolve | AsyncFunctionReject
            | AsyncGeneratorReject | GetAsyncIterator => {
                self.execute_coroutine(instruction.opcode, registers, accumulator)
            }

            Throw => Err(self.throw(accumulator)),
            ThrowNotExists => Err(self.type_error("The iterator does not provide a 'throw' method")),
            ThrowNotCoercible => Err(self.type_error("Cannot destructure undefined or null")),
            ThrowDeleteSuper => Err(self.reference_error("Unsupported reference to 'super'")),
            ThrowConstantAssignment => Err(self.type_error("Assignment to constant variable.")),
            ThrowIfNotObject => self.result_object(first).map(|_| accumulator),
            ThrowIfHole if first.is_hole() => {
                Err(self.to_key(second).map_or_else(|thrown| thrown, |key| self.uninitialized(key)))
            }
            ThrowIfHoleWithName if accumulator.is_hole() => Err(self.uninitialized(name(self)?)),
            ThrowIfHole | ThrowIfHoleWithName => Ok(accumulator),
            ThrowIfBadSuperCall => self.check_super_call(immediate != 0, accumulator).map(unchanged),
            _ => unreachable!("generated code runs `{}` itself", instruction.mnemonic()),
        }
    }

    /// An operand that a compiler would only ever give an object for.
    fn operand(&self, value: Value) -> Result<Object> {
        value.as_object().ok_or_else(|| self.malformed("an operand is not an object"))
    }

    #[cold]
    pub(crate) fn uninitialized(&self, name: Key) -> Thrown {
        self.reference_error(format_args!("Cannot access '{}' before initialization", self.key_text(name)))
    }
}
