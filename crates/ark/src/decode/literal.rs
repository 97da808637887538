//! Literal arrays: the constant parts of objects, arrays and classes.

use super::{File, MethodId, Mutf8, Result};

/// The offset of a literal array.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct LiteralsId(pub u32);

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Literal<'a> {
    Null,
    Boolean(bool),
    Integer(i32),
    /// It may be any NaN.
    Double(f64),
    String(Mutf8<'a>),
    /// Of any kind: the method itself says which.
    Method(MethodId),
    Getter(MethodId),
    Setter(MethodId),
    /// The `length` of the method before it.
    MethodLength(u16),
    /// Holds the place of an accessor that an instruction defines later.
    Accessor,
    /// Another array. A file may make a cycle of these.
    Array(LiteralsId),
    /// The interfaces that a class implements, for the static dialect of ArkTS.
    Implements(Mutf8<'a>),
}

impl File {
    pub fn literals(&self, id: LiteralsId) -> Result<Vec<Literal<'_>>> {
        let mut reader = self.reader(id.0);
        // The count takes a tag and its value as two.
        let count = reader.u32()?.div_ceil(2);
        let mut literals = Vec::with_capacity(reader.count(count, 2, "literals")?);
        for _ in 0..count {
            literals.push(match reader.u8()? {
                0x01 => Literal::Boolean(reader.u8()? != 0),
                0x02 | 0x17 => Literal::Integer(reader.u32()? as i32),
                0x03 => Literal::Double(f32::from_bits(reader.u32()?).into()),
                0x04 => Literal::Double(f64::from_bits(reader.u64()?)),
                0x05 => Literal::String(self.string(reader.u32()?)?),
                0x06 | 0x07 | 0x16 => Literal::Method(self.method_at(reader.u32()?)?),
                0x08 => reader.u8().and(Ok(Literal::Accessor))?,
                0x09 => Literal::MethodLength(reader.u16()?),
                0x18 => Literal::Array(LiteralsId(reader.u32()?)),
                0x19 => Literal::Integer(reader.u8()?.into()),
                0x1a => Literal::Getter(self.method_at(reader.u32()?)?),
                0x1b => Literal::Setter(self.method_at(reader.u32()?)?),
                0x1c => Literal::Implements(self.string(reader.u32()?)?),
                0xff => reader.u8().and(Ok(Literal::Null))?,
                tag => {
                    return Err(reader.error(format_args!("{tag:#x} is not a tag of a JavaScript literal")));
                }
            });
        }
        Ok(literals)
    }
}
