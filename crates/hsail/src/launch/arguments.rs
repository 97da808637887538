//! Checks the arguments of a launch against the kernel's parameters, and lays them out.

use super::kernel::is_same_name;
use super::{Block, Error, Kernel};
use crate::decode::{Class, DataType, Segment, Variable};

/// Group memory that a launch adds is aligned for any type.
const GROUP_ALIGNMENT: u64 = 16;
const MOST_GROUP_BYTES: u64 = 1 << 24;

/// An array is passed by its address, unless the parameter is itself an array, packed or 128 bits wide.
pub enum Argument<'a> {
    Integer(i128),
    Float(f64),
    /// An array that is copied into the arena.
    Input(&'a [u8]),
    /// An array that is copied into the arena, and back after the launch.
    Output(&'a mut [u8]),
    /// An array that is in the arena already.
    Buffer(&'a Block),
    /// So many more bytes of group memory, passed by their address in the group segment.
    Group(u32),
}

/// What to write for one parameter.
pub(super) enum Field {
    /// The low bytes of a number.
    Bits(u128),
    /// The array's address.
    Address,
    /// The array itself.
    Contents,
}

pub(super) struct Layout<'k> {
    /// For each argument, in their order.
    pub fields: Vec<(&'k Variable, Field)>,
    /// The size of the group segment with all that the launch adds.
    pub group_bytes: u32,
}

/// `extra_group_bytes` follow the kernel's group variables directly.
pub(super) fn lay_out<'k>(
    kernel: &'k Kernel,
    arguments: &[(&str, Argument)],
    extra_group_bytes: u32,
) -> Result<Layout<'k>, Error> {
    let mut group_bytes = u64::from(kernel.function().group_bytes) + u64::from(extra_group_bytes);
    let parameters: Vec<_> = kernel.parameters().collect();
    let mut is_given = vec![false; parameters.len()];
    let (mut fields, mut problems) = (Vec::new(), Vec::new());
    for (name, argument) in arguments {
        let found = parameters.iter().position(|parameter| is_same_name(&parameter.name, name));
        let field = match found {
            None => Err("is not a parameter of the kernel".into()),
            Some(index) if std::mem::replace(&mut is_given[index], true) => Err("is given twice".into()),
            Some(index) => field(kernel, parameters[index], argument, &mut group_bytes)
                .map(|field| (parameters[index], field)),
        };
        match field {
            Ok(field) => fields.push(field),
            Err(problem) => problems.push(format!("argument `{}` {problem}", name.escape_debug())),
        }
    }
    for (parameter, _) in parameters.iter().zip(is_given).filter(|&(_, is_given)| !is_given) {
        problems.push(format!("argument `{}` is missing", parameter.name.trim_start_matches('%')));
    }
    if group_bytes > MOST_GROUP_BYTES {
        problems.push(format!("a work-group has at most {MOST_GROUP_BYTES} bytes of group memory"));
    }
    if !problems.is_empty() {
        return Err(Error::Refused(format!("{}\n  {}", problems.join("; "), kernel.signature())));
    }
    Ok(Layout { fields, group_bytes: group_bytes as u32 })
}

fn field(
    kernel: &Kernel,
    parameter: &Variable,
    argument: &Argument,
    group_bytes: &mut u64,
) -> Result<Field, String> {
    let (ty, bytes) = (parameter.ty, parameter.bytes);
    let is_aggregate = parameter.count.is_some() || ty.is_packed() || ty.bits() == 128;
    let is_integer = !is_aggregate && !ty.is_float();
    let length = match *argument {
        _ if ty.class() == Class::Opaque => {
            return Err(format!("is of type {ty}, and images, samplers and signals are not supported"));
        }
        Argument::Input(data) => data.len(),
        Argument::Output(ref data) => data.len(),
        Argument::Buffer(block) => block.bytes(),
        Argument::Group(added) if is_integer && ty.bits() >= 32 => {
            let address = group_bytes.next_multiple_of(GROUP_ALIGNMENT);
            *group_bytes = address + u64::from(added);
            return Ok(Field::Bits(address.into()));
        }
        Argument::Group(_) if !is_aggregate => {
            return Err(format!("takes a number of type {ty}, not group memory"));
        }
        Argument::Integer(value) if parameter.count.is_none() && !ty.is_packed() => {
            return if ty.is_float() { float(ty, value as f64) } else { integer(ty, value) }.map(Field::Bits);
        }
        Argument::Float(value) if is_integer => {
            return Err(format!("takes an integer of type {ty}, not {value:?}"));
        }
        Argument::Float(value) if !is_aggregate => return float(ty, value).map(Field::Bits),
        _ => return Err(format!("takes an array of {bytes} bytes")),
    };
    match is_aggregate {
        true if length as u64 == bytes => Ok(Field::Contents),
        true => Err(format!("takes an array of {bytes} bytes, not one of {length}")),
        false if is_integer && ty.bits() == kernel.module.address_bits(Segment::Global) => Ok(Field::Address),
        false => Err(format!("takes a number of type {ty}, not an array")),
    }
}

fn integer(ty: DataType, value: i128) -> Result<u128, String> {
    let unused = 128 - ty.bits();
    let (least, most) = (i128::MIN >> unused, i128::MAX >> unused);
    let most_unsigned = most.saturating_mul(2).saturating_add(1);
    let range = match ty.class() {
        Class::Signed => least..=most,
        Class::Unsigned => 0..=most_unsigned,
        _ => least..=most_unsigned,
    };
    if !range.contains(&value) {
        return Err(format!(
            "takes an integer of type {ty}, from {} to {}, not {value}",
            range.start(),
            range.end()
        ));
    }
    Ok(value as u128)
}

fn float(ty: DataType, value: f64) -> Result<u128, String> {
    let bits = |value: f64| match ty {
        DataType::F16 => half(value).into(),
        DataType::F32 => (value as f32).to_bits().into(),
        _ => u128::from(value.to_bits()),
    };
    if value.is_finite() && bits(value.abs()) == bits(f64::INFINITY) {
        return Err(format!("takes a number of type {ty}, which cannot hold {value:?}"));
    }
    Ok(bits(value))
}

/// The nearest 16-bit float.
fn half(value: f64) -> u16 {
    let sign = u16::from(value.is_sign_negative()) << 15;
    if value.is_nan() {
        return sign | 0x7e00;
    }
    let magnitude = value.abs().min(65536.0);
    let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).max(-14);
    // With its leading bit, which adds one to the exponent, as does a carry from rounding.
    let significand = (magnitude * 2_f64.powi(10 - exponent)).round_ties_even() as u16;
    sign | ((((exponent + 14) as u16) << 10) + significand)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_is_the_nearest_with_ties_to_even() {
        let values = [0.0, -1.0, 0.1, 2049.0, 2051.0, 65519.0, 65520.0, 6e-8, 2e-8, 6.1e-5, f64::NAN];
        let bits = [0, 0xbc00, 0x2e66, 0x6800, 0x6802, 0x7bff, 0x7c00, 1, 0, 0x03ff, 0x7e00];
        assert_eq!(values.map(half), bits);
    }
}
