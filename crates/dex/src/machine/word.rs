//! Values as the 64-bit words in which generated code passes them, and the macro that wraps a Rust function
//! for generated code to call.

use seaglass_heap::Ref;

/// A narrow value is extended to 32 bits as Java does it, and has zeros above.
pub trait Word {
    fn from_word(word: u64) -> Self;
    fn to_word(self) -> u64;
}

macro_rules! words {
    ($($ty:ty: |$word:ident| $from:expr, |$value:ident| $to:expr;)*) => {$(
        impl Word for $ty {
            #[inline]
            fn from_word($word: u64) -> Self {
                $from
            }

            #[inline]
            fn to_word(self) -> u64 {
                let $value = self;
                $to
            }
        }
    )*};
}

words! {
    (): |_word| (), |_value| 0;
    bool: |word| word as u32 != 0, |value| value.into();
    i8: |word| word as i8, |value| (value as u32).into();
    i16: |word| word as i16, |value| (value as u32).into();
    u16: |word| word as u16, |value| value.into();
    i32: |word| word as i32, |value| (value as u32).into();
    u32: |word| word as u32, |value| value.into();
    i64: |word| word as i64, |value| value as u64;
    u64: |word| word, |value| value;
    f32: |word| f32::from_bits(word as u32), |value| value.to_bits().into();
    f64: |word| f64::from_bits(word), |value| value.to_bits();
    Ref: |word| Ref(word as u32), |value| value.0.into();
}

/// The address of a C function that runs the body on the calling [`super::Thread`], and raises its error.
macro_rules! runtime_function {
    (($thread:pat $(, $argument:ident: $ty:ty)*) $(-> $result:ty)? $body:block) => {{
        use $crate::machine::word::Word;
        #[allow(unused_parens)]
        #[inline]
        fn body($thread: &mut $crate::machine::Thread $(, $argument: $ty)*) -> $crate::machine::Outcome<($($result)?)> $body
        extern "C" fn entry(thread: $crate::machine::Thread $(, $argument: u64)*) -> u64 {
            thread.serve(|thread| body(thread $(, Word::from_word($argument))*).map(Word::to_word))
        }
        entry as *const ()
    }};
}
pub(crate) use runtime_function;
