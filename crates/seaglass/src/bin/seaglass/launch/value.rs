//! The values of a kernel's arguments, as the command line spells them.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use npyz::TypeChar;
use seaglass::hsail::{Argument, Device, Parameter, Type};

use super::npy::{self, Array};
use crate::complain;

pub enum Value {
    Integer(i128),
    Float(f64),
    Array(Array),
    GroupMemory(u32),
}

impl Value {
    pub fn parse(text: &str, parameter: &Parameter, device: &mut Device) -> Result<Self> {
        // An integer would lose the sign of `-0`.
        let float = text.parse().ok().map(Self::Float);
        let integer = integer(text).filter(|_| !(parameter.ty().is_float() && float.is_some()));
        let value = if let Some(number) = integer.map(Self::Integer).or(float) {
            number
        } else if let Some(bytes) = text.strip_prefix("group:") {
            Self::GroupMemory(super::group_bytes(bytes).map_err(|problem| anyhow!(problem))?)
        } else if let Some(description) = text.strip_prefix("zeros:") {
            Self::Array(zeros(description, device)?)
        } else if text.ends_with(".npy") || Path::new(text).exists() {
            Self::Array(Array::read(device, text.as_ref()).with_context(|| format!("cannot read {text}"))?)
        } else {
            bail!("`{text}` is not a number, a .npy file, zeros:DTYPE:SHAPE or group:BYTES");
        };
        match &value {
            Self::Array(array) => check_elements(array, parameter)?,
            Self::Integer(0) => {}
            _ => ensure!(
                parameter.pointees().len() == 0,
                "the kernel uses it as an address, so it takes an array"
            ),
        }
        Ok(value)
    }
}

impl<'a> From<&'a Value> for Argument<'a> {
    fn from(value: &'a Value) -> Self {
        match *value {
            Value::Integer(number) => number.into(),
            Value::Float(number) => number.into(),
            Value::Array(ref array) => (&array.buffer).into(),
            Value::GroupMemory(bytes) => Argument::group_memory(bytes),
        }
    }
}

/// Decimal, or hexadecimal after `0x`.
fn integer(text: &str) -> Option<i128> {
    let Some((sign, digits)) = text.split_once("0x") else { return text.parse().ok() };
    let is_plain = matches!(sign, "" | "-") && !digits.starts_with(['+', '-']);
    i128::from_str_radix(&format!("{sign}{digits}"), 16).ok().filter(|_| is_plain)
}

fn zeros(description: &str, device: &mut Device) -> Result<Array> {
    let parts = description.split_once(':').and_then(|(name, shape)| {
        Some((name, shape.split('x').map(|extent| extent.parse().ok()).collect::<Option<_>>()?))
    });
    let (name, shape) = parts.context("expected zeros:DTYPE:SHAPE, such as zeros:float32:512x512")?;
    Array::zeros(device, npy::named(name)?, shape)
}

/// Compares an array's elements with what the kernel does with them, if that is known and of one type.
///
/// NumPy's default types are the usual mistake, and an error. Other mismatches get a note, since a kernel may
/// well look at the bits of a float. Structures fit anything.
fn check_elements(array: &Array, parameter: &Parameter) -> Result<()> {
    let kind = |ty: Type| (ty.is_float(), ty.bytes());
    let (Some(used), Some((class, bytes))) = (parameter.pointees().next(), array.element()) else {
        return Ok(());
    };
    if parameter.pointees().any(|other| kind(other) != kind(used)) {
        return Ok(());
    }
    let is_float = matches!(class, TypeChar::Float | TypeChar::Complex);
    let mismatch =
        format!("the array has {} elements, but the kernel uses them as {used}", array.type_name());
    let is_wrong = bytes == 8 && used.bytes() < 8 || is_float && used.is_float() && bytes != used.bytes();
    ensure!(!is_wrong, "{mismatch}; convert it with `astype`, or with `view` if the bits are meant");
    if used.is_float() && !is_float || used.bytes() <= bytes && kind(used) != (is_float, bytes) {
        complain(format_args!("note: argument `{}`: {mismatch}", parameter.name()));
    }
    Ok(())
}
