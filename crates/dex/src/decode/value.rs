//! Encoded values, and what is made of them: the initial values of static fields, call sites and method handles.

use seaglass_bytecode::Reader;

use super::{
    Annotation, CallSiteId, Class, FieldId, File, MethodHandleId, MethodId, ProtoId, Result, StringId, TypeId,
};

/// How deeply arrays and annotations may nest.
const MAXIMUM_DEPTH: u32 = 64;

#[derive(Clone, PartialEq, Debug)]
pub enum Value {
    Null,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(StringId),
    Type(TypeId),
    MethodType(ProtoId),
    MethodHandle(MethodHandleId),
    Field(FieldId),
    Method(MethodId),
    Enum(FieldId),
    Array(Vec<Value>),
    Annotation(Annotation),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MethodHandle {
    StaticPut(FieldId),
    StaticGet(FieldId),
    InstancePut(FieldId),
    InstanceGet(FieldId),
    InvokeStatic(MethodId),
    InvokeInstance(MethodId),
    InvokeConstructor(MethodId),
    InvokeDirect(MethodId),
    InvokeInterface(MethodId),
}

/// What an `invoke-custom` passes to its bootstrap method.
#[derive(Clone, Debug)]
pub struct CallSite {
    pub bootstrap: MethodHandleId,
    pub name: StringId,
    pub proto: ProtoId,
    pub arguments: Vec<Value>,
}

impl File {
    /// The values of the class's first static fields. Their number and their types are not checked.
    pub fn static_values(&self, class: &Class<'_>) -> Result<Vec<Value>> {
        match class.static_values {
            0 => Ok(Vec::new()),
            offset => self.read_array(&mut self.reader(offset), 0),
        }
    }

    pub fn call_site(&self, id: CallSiteId) -> Result<CallSite> {
        let offset = self.row(self.call_sites, id.0).word(0);
        match self.read_array(&mut self.reader(offset), 0)?[..] {
            [
                Value::MethodHandle(bootstrap),
                Value::String(name),
                Value::MethodType(proto),
                ref rest @ ..,
            ] => Ok(CallSite { bootstrap, name, proto, arguments: rest.to_vec() }),
            _ => Err(self.error(offset as usize, "a call site lacks its method handle, name or type")),
        }
    }

    pub fn method_handle(&self, id: MethodHandleId) -> Result<MethodHandle> {
        let (row, offset) = (self.row(self.method_handles, id.0), self.method_handles.offset_of(id.0));
        let field = || FieldId::checked(row.half(4), self, offset);
        let method = || MethodId::checked(row.half(4), self, offset);
        Ok(match row.half(0) {
            0 => MethodHandle::StaticPut(field()?),
            1 => MethodHandle::StaticGet(field()?),
            2 => MethodHandle::InstancePut(field()?),
            3 => MethodHandle::InstanceGet(field()?),
            4 => MethodHandle::InvokeStatic(method()?),
            5 => MethodHandle::InvokeInstance(method()?),
            6 => MethodHandle::InvokeConstructor(method()?),
            7 => MethodHandle::InvokeDirect(method()?),
            8 => MethodHandle::InvokeInterface(method()?),
            kind => return Err(self.error(offset, format_args!("{kind} is not a kind of method handle"))),
        })
    }

    fn read_array(&self, reader: &mut Reader<'_>, depth: u32) -> Result<Vec<Value>> {
        (0..reader.unsigned()?).map(|_| self.read_value(reader, depth)).collect()
    }

    pub(super) fn read_value(&self, reader: &mut Reader<'_>, depth: u32) -> Result<Value> {
        let offset = reader.offset();
        if depth > MAXIMUM_DEPTH {
            return Err(reader.error(format_args!("values nest more than {MAXIMUM_DEPTH} deep")));
        }
        let tag = reader.u8()?;
        let size = u32::from(tag >> 5) + 1;
        // The value's bytes, at the top of a word: a float leaves out its low bytes, and an integer its high ones.
        let mut top = |limit| {
            if size > limit {
                return Err(self.error(offset, "a value has too many bytes for its type"));
            }
            Ok(reader
                .bytes(size as usize)?
                .iter()
                .fold(0u64, |word, &byte| word >> 8 | u64::from(byte) << 56))
        };
        let signed = |top: u64| top as i64 >> (64 - 8 * size);
        let unsigned = |top: u64| (top >> (64 - 8 * size)) as u32;
        Ok(match tag & 0x1f {
            0x00 => Value::Byte(signed(top(1)?) as i8),
            0x02 => Value::Short(signed(top(2)?) as i16),
            0x03 => Value::Char(unsigned(top(2)?) as u16),
            0x04 => Value::Int(signed(top(4)?) as i32),
            0x06 => Value::Long(signed(top(8)?)),
            0x10 => Value::Float(f32::from_bits((top(4)? >> 32) as u32)),
            0x11 => Value::Double(f64::from_bits(top(8)?)),
            0x15 => Value::MethodType(ProtoId::checked(unsigned(top(4)?), self, offset)?),
            0x16 => Value::MethodHandle(MethodHandleId::checked(unsigned(top(4)?), self, offset)?),
            0x17 => Value::String(StringId::checked(unsigned(top(4)?), self, offset)?),
            0x18 => Value::Type(TypeId::checked(unsigned(top(4)?), self, offset)?),
            0x19 => Value::Field(FieldId::checked(unsigned(top(4)?), self, offset)?),
            0x1a => Value::Method(MethodId::checked(unsigned(top(4)?), self, offset)?),
            0x1b => Value::Enum(FieldId::checked(unsigned(top(4)?), self, offset)?),
            0x1c => Value::Array(self.read_array(reader, depth + 1)?),
            0x1d => Value::Annotation(self.read_annotation(reader, depth + 1)?),
            0x1e => Value::Null,
            0x1f => Value::Boolean(size > 1),
            kind => return Err(self.error(offset, format_args!("{kind:#x} is not a kind of value"))),
        })
    }
}
