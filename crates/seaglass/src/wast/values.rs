//! A script's arguments as values, and its expected results as patterns.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use wast::core::{AbstractHeapType, HeapType, NanPattern, V128Pattern, WastArgCore, WastRetCore};
use wast::token::{F32, F64};
use wast::{WastArg, WastRet};

use crate::{AnyRef, ExternRef, FuncType, Rooted, Store, Val};

pub(super) fn arguments(store: &mut Store<()>, arguments: &[WastArg], ty: &FuncType) -> Result<Vec<Val>> {
    let expected = ty.params().len();
    ensure!(arguments.len() == expected, "expected {expected} arguments, got {}", arguments.len());
    let mut values = Vec::new();
    for (argument, parameter) in arguments.iter().zip(ty.params()) {
        let WastArg::Core(argument) = argument else { bail!("seaglass does not run components") };
        values.push(match argument {
            WastArgCore::I32(value) => Val::I32(*value),
            WastArgCore::I64(value) => Val::I64(*value),
            WastArgCore::F32(value) => Val::F32(value.bits),
            WastArgCore::F64(value) => Val::F64(value.bits),
            WastArgCore::V128(value) => Val::V128(u128::from_le_bytes(value.to_le_bytes()).into()),
            WastArgCore::RefNull(heap_type) => {
                let null = null(heap_type).or_else(|| Val::default_for_ty(&parameter).filter(is_null));
                null.with_context(|| format!("null is not a value of type {parameter}"))?
            }
            WastArgCore::RefExtern(number) => Val::ExternRef(Some(ExternRef::new(&mut *store, *number)?)),
            WastArgCore::RefHost(number) => {
                let external = ExternRef::new(&mut *store, *number)?;
                Val::AnyRef(Some(AnyRef::convert_extern(&mut *store, external)?))
            }
        });
    }
    Ok(values)
}

/// The null of the hierarchy that `heap_type` is in, if that shows without the module's types.
fn null(heap_type: &HeapType) -> Option<Val> {
    use AbstractHeapType as Type;
    let HeapType::Abstract { ty, .. } = heap_type else { return None };
    match ty {
        Type::Func | Type::NoFunc => Some(Val::FuncRef(None)),
        Type::Extern | Type::NoExtern => Some(Val::ExternRef(None)),
        Type::Exn | Type::NoExn => Some(Val::ExnRef(None)),
        Type::Any | Type::Eq | Type::Struct | Type::Array | Type::I31 | Type::None => Some(Val::AnyRef(None)),
        Type::Cont | Type::NoCont => None,
    }
}

fn is_null(value: &Val) -> bool {
    matches!(value, Val::FuncRef(None) | Val::ExternRef(None) | Val::AnyRef(None) | Val::ExnRef(None))
}

pub(super) fn check(store: &mut Store<()>, actual: &[Val], expected: &[WastRet]) -> Result<()> {
    let mut patterns = Vec::new();
    for result in expected {
        let WastRet::Core(pattern) = result else { bail!("seaglass does not run components") };
        patterns.push(pattern);
    }
    let mut all_match = actual.len() == patterns.len();
    for (value, pattern) in actual.iter().zip(&patterns) {
        all_match &= matches(store, value, pattern)?;
    }
    if all_match {
        return Ok(());
    }
    let expected: Vec<_> = patterns.iter().map(|pattern| describe_pattern(pattern)).collect();
    let actual =
        actual.iter().enumerate().map(|(index, value)| describe(store, value, patterns.get(index).copied()));
    bail!("expected [{}], got [{}]", expected.join(", "), actual.collect::<Result<Vec<_>>>()?.join(", "))
}

fn matches(store: &mut Store<()>, value: &Val, pattern: &WastRetCore) -> Result<bool> {
    use WastRetCore as Pattern;
    Ok(match (value, pattern) {
        (_, Pattern::Either(patterns)) => patterns
            .iter()
            .try_fold(false, |any, pattern| anyhow::Ok(any | matches(store, value, pattern)?))?,
        (Val::I32(value), Pattern::I32(expected)) => value == expected,
        (Val::I64(value), Pattern::I64(expected)) => value == expected,
        (Val::F32(bits), Pattern::F32(pattern)) => Lane::f32(pattern).matches((*bits).into()),
        (Val::F64(bits), Pattern::F64(pattern)) => Lane::f64(pattern).matches(*bits),
        (Val::V128(vector), Pattern::V128(pattern)) => {
            let lanes = Lane::all(pattern);
            lanes.iter().zip(split(vector.as_u128(), lanes.len())).all(|(lane, bits)| lane.matches(bits))
        }
        (_, Pattern::RefNull(heap_type)) => {
            let same_hierarchy = |null| std::mem::discriminant(&null) == std::mem::discriminant(value);
            is_null(value) && heap_type.as_ref().and_then(null).is_none_or(same_hierarchy)
        }
        (Val::FuncRef(Some(_)), Pattern::RefFunc(index)) => {
            ensure!(index.is_none(), "`ref.func` with an index is not supported as an expected result");
            true
        }
        (Val::ExternRef(Some(_)), Pattern::RefExtern(None)) | (Val::AnyRef(Some(_)), Pattern::RefAny) => true,
        (Val::ExternRef(Some(external)), Pattern::RefExtern(number)) => {
            host_number(store, external)? == *number
        }
        (Val::AnyRef(Some(any)), Pattern::RefHost(number)) => {
            let external = ExternRef::convert_any(&mut *store, *any)?;
            host_number(store, &external)? == Some(*number)
        }
        (Val::AnyRef(Some(any)), Pattern::RefEq) => any.is_eqref(&*store)?,
        (Val::AnyRef(Some(any)), Pattern::RefStruct) => any.is_struct(&*store)?,
        (Val::AnyRef(Some(any)), Pattern::RefArray) => any.is_array(&*store)?,
        (Val::AnyRef(Some(any)), Pattern::RefI31) => any.is_i31(&*store)?,
        _ => false,
    })
}

fn host_number(store: &Store<()>, external: &Rooted<ExternRef>) -> Result<Option<u32>> {
    Ok(external.data(store)?.and_then(|data| data.downcast_ref()).copied())
}

/// What a float, or one lane of a vector, must be: the bits under `mask` are `bits`.
struct Lane {
    mask: u64,
    bits: u64,
    /// The script's word for a class of NaNs.
    class: Option<&'static str>,
}

impl Lane {
    fn exactly(bits: impl Into<u64>) -> Self {
        Self { mask: u64::MAX, bits: bits.into(), class: None }
    }

    fn float<T>(pattern: &NanPattern<T>, sign: u64, quiet_nan: u64, bits: fn(&T) -> u64) -> Self {
        match pattern {
            NanPattern::CanonicalNan => Self { mask: !sign, bits: quiet_nan, class: Some("nan:canonical") },
            NanPattern::ArithmeticNan => {
                Self { mask: quiet_nan, bits: quiet_nan, class: Some("nan:arithmetic") }
            }
            NanPattern::Value(value) => Self::exactly(bits(value)),
        }
    }

    fn f32(pattern: &NanPattern<F32>) -> Self {
        Self::float(pattern, 1 << 31, 0x7fc0_0000, |value| value.bits.into())
    }

    fn f64(pattern: &NanPattern<F64>) -> Self {
        Self::float(pattern, 1 << 63, 0x7ff8 << 48, |value| value.bits)
    }

    fn all(pattern: &V128Pattern) -> Vec<Self> {
        match pattern {
            V128Pattern::I8x16(lanes) => lanes.map(|lane| Self::exactly(lane as u8)).into(),
            V128Pattern::I16x8(lanes) => lanes.map(|lane| Self::exactly(lane as u16)).into(),
            V128Pattern::I32x4(lanes) => lanes.map(|lane| Self::exactly(lane as u32)).into(),
            V128Pattern::I64x2(lanes) => lanes.map(|lane| Self::exactly(lane as u64)).into(),
            V128Pattern::F32x4(lanes) => lanes.iter().map(Self::f32).collect(),
            V128Pattern::F64x2(lanes) => lanes.iter().map(Self::f64).collect(),
        }
    }

    fn matches(&self, bits: u64) -> bool {
        bits & self.mask == self.bits
    }
}

fn split(vector: u128, lanes: usize) -> impl Iterator<Item = u64> {
    let width = 128 / lanes;
    (0..lanes).map(move |lane| (vector >> (lane * width)) as u64 & u64::MAX >> (64 - width))
}

/// Floats are shown as bits, since a sign or a payload may be all that differs.
fn describe_lanes(name: &str, lanes: impl IntoIterator<Item = Lane>) -> String {
    let mut text = name.to_owned();
    for lane in lanes {
        let _ = match lane.class {
            Some(class) => write!(text, " {class}"),
            None => write!(text, " {:#x}", lane.bits),
        };
    }
    text
}

fn describe_pattern(pattern: &WastRetCore) -> String {
    use WastRetCore as Pattern;
    match pattern {
        Pattern::I32(value) => format!("i32 {value}"),
        Pattern::I64(value) => format!("i64 {value}"),
        Pattern::F32(pattern) => describe_lanes("f32", [Lane::f32(pattern)]),
        Pattern::F64(pattern) => describe_lanes("f64", [Lane::f64(pattern)]),
        Pattern::V128(pattern) => describe_lanes("v128", Lane::all(pattern)),
        Pattern::Either(patterns) => patterns.iter().map(describe_pattern).collect::<Vec<_>>().join(" or "),
        Pattern::RefExtern(Some(number)) => format!("ref.extern {number}"),
        Pattern::RefHost(number) => format!("ref.host {number}"),
        Pattern::RefExtern(None) => "ref.extern".into(),
        Pattern::RefNull(_) => "ref.null".into(),
        Pattern::RefFunc(_) => "ref.func".into(),
        Pattern::RefAny => "ref.any".into(),
        Pattern::RefEq => "ref.eq".into(),
        Pattern::RefArray => "ref.array".into(),
        Pattern::RefStruct => "ref.struct".into(),
        Pattern::RefI31 => "ref.i31".into(),
        Pattern::RefI31Shared => "ref.i31_shared".into(),
    }
}

/// A vector is shown in the lanes of the `pattern` that it was held against.
fn describe(store: &Store<()>, value: &Val, pattern: Option<&WastRetCore>) -> Result<String> {
    Ok(match value {
        Val::I32(value) => format!("i32 {value}"),
        Val::I64(value) => format!("i64 {value}"),
        Val::F32(bits) => format!("f32 {bits:#x}"),
        Val::F64(bits) => format!("f64 {bits:#x}"),
        Val::V128(vector) => {
            let lanes =
                if let Some(WastRetCore::V128(pattern)) = pattern { Lane::all(pattern).len() } else { 4 };
            describe_lanes("v128", split(vector.as_u128(), lanes).map(Lane::exactly))
        }
        Val::FuncRef(None) => "ref.null func".into(),
        Val::ExternRef(None) => "ref.null extern".into(),
        Val::AnyRef(None) => "ref.null any".into(),
        Val::ExnRef(None) => "ref.null exn".into(),
        Val::FuncRef(Some(_)) => "ref.func".into(),
        Val::ExternRef(Some(external)) => {
            describe_pattern(&WastRetCore::RefExtern(host_number(store, external)?))
        }
        Val::AnyRef(Some(_)) => "ref.any".into(),
        Val::ExnRef(Some(_)) => "ref.exn".into(),
    })
}
