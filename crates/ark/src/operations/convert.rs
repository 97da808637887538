//! Conversions between types, and tests of them.

use super::number::to_int32;
use crate::layout::call::MAX_ARGUMENTS;
use crate::layout::class::CONSTRUCTOR;
use crate::prelude::*;
use crate::value::MAX_BIGINT_BITS;

const MAX_SAFE_INTEGER: f64 = ((1u64 << 53) - 1) as f64;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Hint {
    Default,
    Number,
    String,
}

/// The big integer that a string spells, with white space around it.
pub(super) fn parse_bigint(text: Text) -> Option<num_bigint::BigInt> {
    let text = text.to_string();
    let text = text.trim_matches(|c: char| c.is_whitespace() && c != '\u{85}' || c == '\u{feff}');
    let (radix, digits) = match text.as_bytes() {
        [] => return Some(0.into()),
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'o' | b'O', digits @ ..] => (8, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'+' | b'-', digits @ ..] | digits => (10, digits),
    };
    digits.iter().all(|&digit| char::from(digit).is_digit(radix)).then_some(())?;
    // A number of more digits is beyond every big integer, whichever they are, and would take long to read.
    let zeros = digits.iter().take_while(|&&digit| digit == b'0').count().min(digits.len().checked_sub(1)?);
    let length = (MAX_BIGINT_BITS / u64::from(radix.ilog2()) + 2) as usize;
    let magnitude = num_bigint::BigInt::parse_bytes(&digits[zeros..digits.len().min(zeros + length)], radix)?;
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

impl Machine {
    #[inline]
    pub fn to_boolean(&self, value: Value) -> bool {
        match value.unpack() {
            Unpacked::Undefined | Unpacked::Null => false,
            Unpacked::Boolean(boolean) => boolean,
            Unpacked::Number(number) => number != 0.0 && !number.is_nan(),
            Unpacked::String(string) => self.string_length(string) != 0,
            Unpacked::BigInt(bigint) => self.digits(self.cell(bigint)) != [0],
            Unpacked::Symbol(_) | Unpacked::Object(_) => true,
        }
    }

    #[inline]
    pub fn to_primitive(&mut self, value: Value, hint: Hint) -> Result<Value> {
        value.as_object().map_or(Ok(value), |object| self.object_to_primitive(object, hint))
    }

    fn object_to_primitive(&mut self, object: Object, hint: Hint) -> Result<Value> {
        let Some(method) = self.get_method(object.into(), self.symbols.to_primitive)? else {
            return self.ordinary_to_primitive(object, hint);
        };
        let name = match hint {
            Hint::Default => self.names.default,
            Hint::Number => self.names.number,
            Hint::String => self.names.string,
        };
        match self.call(method, object.into(), &[self.key_value(name)])? {
            result if result.is_object() => Err(self.type_error("Cannot convert object to primitive value")),
            result => Ok(result),
        }
    }

    pub fn ordinary_to_primitive(&mut self, object: Object, hint: Hint) -> Result<Value> {
        let (value_of, to_string) = (self.names.value_of, self.names.to_string);
        for key in if hint == Hint::String { [to_string, value_of] } else { [value_of, to_string] } {
            let method = self.get(object, key)?;
            if self.is_callable(method) {
                let result = self.call(method, object.into(), &[])?;
                if !result.is_object() {
                    return Ok(result);
                }
            }
        }
        Err(self.type_error("Cannot convert object to primitive value"))
    }

    #[inline]
    pub fn to_number(&mut self, value: Value) -> Result<f64> {
        value.as_number().map_or_else(|| self.convert_to_number(value), Ok)
    }

    fn convert_to_number(&mut self, value: Value) -> Result<f64> {
        match self.to_primitive(value, Hint::Number)?.unpack() {
            Unpacked::Null => Ok(0.0),
            Unpacked::Boolean(boolean) => Ok(boolean.into()),
            Unpacked::Number(number) => Ok(number),
            Unpacked::String(string) => Ok(crate::library::number::from_text(self.text(string))),
            Unpacked::Symbol(_) => Err(self.type_error("Cannot convert a Symbol value to a number")),
            Unpacked::BigInt(_) => Err(self.type_error("Cannot convert a BigInt value to a number")),
            Unpacked::Undefined | Unpacked::Object(_) => Ok(f64::NAN),
        }
    }

    /// A number or a big integer.
    #[inline]
    pub fn to_numeric(&mut self, value: Value) -> Result<Value> {
        match self.to_primitive(value, Hint::Number)? {
            primitive if primitive.is_number() || primitive.as_bigint().is_some() => Ok(primitive),
            primitive => self.convert_to_number(primitive).map(Value::from),
        }
    }

    /// The whole part, or an infinity. It is never a NaN or −0.
    #[inline]
    pub fn to_integer(&mut self, value: Value) -> Result<f64> {
        if let Some(int) = value.as_int() {
            return Ok(int.into());
        }
        self.to_number(value).map(|number| if number.is_nan() { 0.0 } else { number.trunc() + 0.0 })
    }

    #[inline]
    pub fn to_int32(&mut self, value: Value) -> Result<i32> {
        value.as_int().map_or_else(|| self.to_number(value).map(to_int32), Ok)
    }

    #[inline]
    pub fn to_uint32(&mut self, value: Value) -> Result<u32> {
        self.to_int32(value).map(i32::cast_unsigned)
    }

    #[inline]
    pub fn to_length(&mut self, value: Value) -> Result<u64> {
        self.to_integer(value).map(|length| length.min(MAX_SAFE_INTEGER) as u64)
    }

    pub fn to_index(&mut self, value: Value) -> Result<u64> {
        match self.to_integer(value)? {
            index @ 0.0..=MAX_SAFE_INTEGER => Ok(index as u64),
            index => {
                Err(self
                    .range_error(format_args!("Invalid length or index: {}", self.describe(index.into()))))
            }
        }
    }

    #[inline]
    pub fn to_string(&mut self, value: Value) -> Result<Str> {
        value.as_string().map_or_else(|| self.convert_to_string(value), Ok)
    }

    fn convert_to_string(&mut self, value: Value) -> Result<Str> {
        let name = match self.to_primitive(value, Hint::String)?.unpack() {
            Unpacked::String(string) => return Ok(string),
            Unpacked::Number(number) => return Ok(self.number_string(number)),
            Unpacked::BigInt(bigint) => return Ok(self.string(&self.bigint(bigint).to_string())),
            Unpacked::Symbol(_) => return Err(self.type_error("Cannot convert a Symbol value to a string")),
            Unpacked::Null => self.names.null,
            Unpacked::Boolean(true) => self.names.true_,
            Unpacked::Boolean(false) => self.names.false_,
            Unpacked::Undefined | Unpacked::Object(_) => self.names.undefined,
        };
        Ok(self.hold(name.name()))
    }

    #[inline]
    pub fn to_object(&self, value: Value) -> Result<Object> {
        let (kind, prototype) = match value.unpack() {
            Unpacked::Object(object) => return Ok(object),
            Unpacked::Boolean(_) => (Kind::BooleanObject, Intrinsic::BooleanPrototype),
            Unpacked::Number(_) => (Kind::NumberObject, Intrinsic::NumberPrototype),
            Unpacked::String(_) => (Kind::StringObject, Intrinsic::StringPrototype),
            Unpacked::Symbol(_) => (Kind::SymbolObject, Intrinsic::SymbolPrototype),
            Unpacked::BigInt(_) => (Kind::BigIntObject, Intrinsic::BigIntPrototype),
            _ => return Err(self.type_error("Cannot convert undefined or null to object")),
        };
        let wrapper = self.new_instance(kind, prototype.object());
        self.set_field(wrapper, 0, value);
        Ok(wrapper)
    }

    pub fn to_bigint(&mut self, value: Value) -> Result<BigInt> {
        let primitive = self.to_primitive(value, Hint::Number)?;
        let fault = || format!("Cannot convert {} to a BigInt", self.describe(primitive));
        match primitive.unpack() {
            Unpacked::BigInt(bigint) => Ok(bigint),
            Unpacked::Boolean(boolean) => Ok(self.small_bigint(boolean.into())),
            Unpacked::String(string) => parse_bigint(self.text(string))
                .map_or_else(|| Err(self.syntax_error(fault())), |value| self.new_bigint(&value)),
            _ => Err(self.type_error(fault())),
        }
    }

    /// An interned string.
    pub fn type_of(&self, value: Value) -> Str {
        let name = match value.unpack() {
            Unpacked::Undefined => self.names.undefined,
            Unpacked::Boolean(_) => self.names.boolean,
            Unpacked::Number(_) => self.names.number,
            Unpacked::String(_) => self.names.string,
            Unpacked::Symbol(_) => self.names.symbol,
            Unpacked::BigInt(_) => self.names.bigint,
            _ if self.is_callable(value) => self.names.function,
            Unpacked::Null | Unpacked::Object(_) => self.names.object,
        };
        self.hold(name.name())
    }

    #[inline]
    pub fn is_callable(&self, value: Value) -> bool {
        self.space.as_function(self.raw(value)).is_some()
    }

    #[inline]
    pub fn is_constructor(&self, value: Value) -> bool {
        value.as_object().is_some_and(|object| self.space.has_flag(self.class_of(object), CONSTRUCTOR))
    }

    /// The function, or a `TypeError`.
    #[inline]
    pub fn callable(&self, value: Value) -> Result<Object> {
        value.as_object().filter(|_| self.is_callable(value)).ok_or_else(|| self.not_a(value, "function"))
    }

    #[cold]
    pub fn not_a(&self, value: Value, what: &str) -> Thrown {
        self.type_error(format_args!("{} is not a {what}", self.describe(value)))
    }

    /// It looks through proxies.
    pub fn is_array(&self, value: Value) -> Result<bool> {
        let Some(mut object) = value.as_object() else { return Ok(false) };
        while self.kind(object).is_proxy() {
            let revoked = || self.type_error("Cannot perform 'IsArray' on a proxy that has been revoked");
            object = self.proxy_parts(object).ok_or_else(revoked)?.0;
        }
        Ok(self.kind(object) == Kind::Array)
    }

    #[inline]
    pub fn length_of(&mut self, object: Object) -> Result<u64> {
        if self.kind(object) == Kind::Array {
            return Ok(self.array_length(object).into());
        }
        let length = self.get(object, self.names.length)?;
        self.to_length(length)
    }

    pub fn list_from_array_like(&mut self, value: Value) -> Result<Vec<Value>> {
        let object = value
            .as_object()
            .ok_or_else(|| self.type_error("CreateListFromArrayLike called on non-object"))?;
        let length = self.length_of(object)?;
        if length > MAX_ARGUMENTS.into() {
            return Err(self.stack_overflow());
        }
        if self.dense_length(object).is_some() {
            return Ok(self
                .dense_elements(object)
                .iter()
                .map(|&item| self.handle(item).or_undefined())
                .collect());
        }
        (0..length).map(|index| self.get_index(object, index)).collect()
    }

    /// The elements of the array that the compiler gathers for a call with spread arguments.
    pub fn spread_arguments(&mut self, array: Value) -> Result<Vec<Value>> {
        self.list_from_array_like(array)
    }

    pub fn species_constructor(&mut self, object: Object, default: Object) -> Result<Object> {
        let constructor = self.get(object, self.names.constructor)?;
        let species = match constructor.as_object() {
            Some(constructor) => self.get(constructor, self.symbols.species)?,
            None if constructor.is_undefined() => constructor,
            None => return Err(self.type_error("The .constructor property is not an object")),
        };
        match species.as_object() {
            Some(found) if self.is_constructor(species) => Ok(found),
            _ if species.is_nullish() => Ok(default),
            _ => Err(self.not_a(species, "constructor")),
        }
    }
}
