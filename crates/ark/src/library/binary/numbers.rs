//! Whole typed arrays as slices of their own type, for the methods that run no guest code.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::operations::number::to_int32;
use crate::prelude::*;

/// An element that is a number of the language.
trait Number: Pod + Into<f64> {
    fn convert(number: f64) -> Self;
}

macro_rules! numbers {
    ($($type:ty = $convert:expr;)*) => {$(
        impl Number for $type {
            #[inline]
            fn convert(number: f64) -> Self {
                $convert(number) as $type
            }
        }
    )*};
}

numbers! {
    i8 = to_int32;
    u8 = to_int32;
    i16 = to_int32;
    u16 = to_int32;
    i32 = to_int32;
    u32 = to_int32;
    f32 = f64::from;
    f64 = f64::from;
}

/// Evaluates `$work` with `$type` for the elements of a scalar, or else `$big`.
macro_rules! with_type {
    ($scalar:expr, $type:ident => $work:expr, $big:expr) => {
        with_type!($scalar, $type, $work, $big; Int8 i8 Uint8 u8 Uint8Clamped u8 Int16 i16 Uint16 u16
            Int32 i32 Uint32 u32 Float32 f32 Float64 f64)
    };
    ($scalar:expr, $type:ident, $work:expr, $big:expr; $($variant:ident $native:ident)*) => {
        match $scalar {
            $(Scalar::$variant => {
                type $type = $native;
                $work
            })*
            Scalar::BigInt64 | Scalar::BigUint64 => $big,
        }
    };
}

fn position_in<T: Number>(bytes: &[u8], mut indices: impl Iterator<Item = u64>, wanted: f64) -> Option<u64> {
    let elements: &[T] = cast_slice(bytes);
    indices.find(|&index| elements[index as usize].into() == wanted)
}

/// The first of `indices` at which a typed array has a number.
pub fn position(vm: &Machine, array: Object, indices: impl Iterator<Item = u64>, wanted: f64) -> Option<u64> {
    with_type!(vm.view(array).scalar, T => position_in::<T>(vm.view_bytes(array), indices, wanted), None)
}

/// The elements in `bytes`, unless they are big integers.
pub fn read(scalar: Scalar, bytes: &[u8]) -> Option<Vec<f64>> {
    fn read<T: Number>(bytes: &[u8]) -> Vec<f64> {
        cast_slice::<_, T>(bytes).iter().map(|&element| element.into()).collect()
    }
    with_type!(scalar, T => Some(read::<T>(bytes)), None)
}

/// Stores numbers at the start of `bytes`. Says whether the elements are numbers.
pub fn write(scalar: Scalar, bytes: &mut [u8], numbers: &[f64]) -> bool {
    fn write<T: Pod>(bytes: &mut [u8], numbers: &[f64], convert: impl Fn(f64) -> T) -> bool {
        cast_slice_mut(bytes).iter_mut().zip(numbers).for_each(|(place, &number)| *place = convert(number));
        true
    }
    if scalar == Scalar::Uint8Clamped {
        return write(bytes, numbers, |number| number.round_ties_even() as u8);
    }
    with_type!(scalar, T => write(bytes, numbers, T::convert), false)
}

/// Sorts with −0 before 0, and NaN last.
pub fn sort(scalar: Scalar, bytes: &mut [u8]) {
    fn sort<T: Pod + Ord>(bytes: &mut [u8]) {
        cast_slice_mut::<_, T>(bytes).sort_unstable();
    }
    // Elements are sorted as unsigned integers, once the bits of each are flipped to have its order.
    macro_rules! flipped {
        ($bits:ty, $flip:expr, $restore:expr) => {{
            let elements: &mut [$bits] = cast_slice_mut(bytes);
            elements.iter_mut().for_each(|bits| *bits = $flip(*bits));
            sort::<$bits>(cast_slice_mut(elements));
            elements.iter_mut().for_each(|bits| *bits = $restore(*bits));
        }};
    }
    macro_rules! signed {
        ($bits:ty) => {{
            let flip = |bits: $bits| bits ^ !(<$bits>::MAX >> 1);
            flipped!($bits, flip, flip)
        }};
    }
    macro_rules! float {
        ($bits:ty, $float:ty) => {{
            const SIGN: $bits = !(<$bits>::MAX >> 1);
            let flip = |bits| {
                if bits & SIGN == 0 || <$float>::from_bits(bits).is_nan() { bits | SIGN } else { !bits }
            };
            flipped!($bits, flip, |bits: $bits| if bits & SIGN == 0 { !bits } else { bits ^ SIGN })
        }};
    }
    match scalar {
        Scalar::Uint8 | Scalar::Uint8Clamped => sort::<u8>(bytes),
        Scalar::Uint16 => sort::<u16>(bytes),
        Scalar::Uint32 => sort::<u32>(bytes),
        Scalar::BigUint64 => sort::<u64>(bytes),
        Scalar::Int8 => signed!(u8),
        Scalar::Int16 => signed!(u16),
        Scalar::Int32 => signed!(u32),
        Scalar::BigInt64 => signed!(u64),
        Scalar::Float32 => float!(u32, f32),
        Scalar::Float64 => float!(u64, f64),
    }
}
