//! What a hidden class says of its cells, apart from their properties.

/// Declares an enumeration that a class holds in one byte.
macro_rules! byte_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
        #[repr(u8)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            #[inline]
            pub fn from_byte(byte: u8) -> $name {
                assert!(usize::from(byte) < Self::ALL.len());
                // SAFETY: the variants are numbered from zero.
                unsafe { std::mem::transmute::<u8, $name>(byte) }
            }
        }
    };
}

byte_enum! {
    /// The primitives come first, then the objects that are [exotic](Kind::is_exotic), then the others.
    Kind {
        String,
        Symbol,
        BigInt,

        /// Its fields are its target and its handler, which are null once it is revoked.
        Proxy,
        /// A proxy with the layout of a function. It has captured its target and its handler.
        CallableProxy,
        /// Its field is the number of its module.
        Namespace,
        StringObject,
        TypedArray,
        Array,

        Function,
        Ordinary,
        Arguments,
        Error,
        BooleanObject,
        NumberObject,
        SymbolObject,
        BigIntObject,
        Date,
        RegExp,
        Map,
        Set,
        WeakMap,
        WeakSet,
        WeakRef,
        FinalizationRegistry,
        ArrayBuffer,
        SharedArrayBuffer,
        DataView,
        Promise,
        Generator,
        AsyncGenerator,
        AsyncCall,
        AsyncFromSyncIterator,
        /// The state of a `for … in` loop.
        Enumeration,
        ArrayIterator,
        MapIterator,
        SetIterator,
        StringIterator,
        RegExpStringIterator,
    }
}

impl Kind {
    /// How many tagged internal fields an object has. Arrays, functions and views have layouts of their own.
    pub const fn fields(self) -> u32 {
        use Kind::*;
        match self {
            Namespace | Error | Date | WeakRef | FinalizationRegistry => 1,
            StringObject | BooleanObject | NumberObject | SymbolObject | BigIntObject => 1,
            Proxy | AsyncFromSyncIterator | StringIterator => 2,
            Map | Set | WeakMap | WeakSet | RegExp | ArrayIterator | MapIterator | SetIterator => 3,
            Promise | Enumeration => 4,
            RegExpStringIterator => 5,
            Generator | AsyncGenerator | AsyncCall => 6,
            _ => 0,
        }
    }

    #[inline]
    pub const fn is_object(self) -> bool {
        self as u8 >= Kind::Proxy as u8
    }

    /// Of an object: whether it has properties that are neither in its class nor in its elements.
    #[inline]
    pub const fn is_exotic(self) -> bool {
        self as u8 <= Kind::Array as u8
    }

    /// Of an object: whether it answers for every key itself, so that its class says nothing.
    #[inline]
    pub const fn intercepts(self) -> bool {
        self as u8 <= Kind::Namespace as u8
    }

    #[inline]
    pub const fn is_proxy(self) -> bool {
        matches!(self, Kind::Proxy | Kind::CallableProxy)
    }

    pub const fn is_view(self) -> bool {
        matches!(self, Kind::TypedArray | Kind::DataView | Kind::ArrayBuffer | Kind::SharedArrayBuffer)
    }
}

byte_enum! {
    /// How an object holds its indexed properties. The first four are lists, and are read alike.
    Elements {
        /// All are writable, enumerable and configurable, and more may be added.
        Dense,
        /// None may be added.
        Closed,
        Sealed,
        Frozen,
        /// A hash table, with attributes for each. Watched and exotic objects have no other kind.
        Sparse,
        /// Those of typed arrays, in the order of [`Scalar`].
        Int8,
        Uint8,
        Uint8Clamped,
        Int16,
        Uint16,
        Int32,
        Uint32,
        Float32,
        Float64,
        BigInt64,
        BigUint64,
    }
}

impl Elements {
    #[inline]
    pub const fn is_list(self) -> bool {
        self as u8 <= Elements::Frozen as u8
    }

    #[inline]
    pub fn scalar(self) -> Option<Scalar> {
        Scalar::ALL.get((self as usize).wrapping_sub(Elements::Int8 as usize)).copied()
    }
}

byte_enum! {
    /// The type of the elements of a typed array.
    Scalar {
        Int8,
        Uint8,
        Uint8Clamped,
        Int16,
        Uint16,
        Int32,
        Uint32,
        Float32,
        Float64,
        BigInt64,
        BigUint64,
    }
}

impl Scalar {
    pub const fn elements(self) -> Elements {
        Elements::ALL[Elements::Int8 as usize + self as usize]
    }

    /// In bytes.
    pub const fn size(self) -> usize {
        use Scalar::*;
        match self {
            Int8 | Uint8 | Uint8Clamped => 1,
            Int16 | Uint16 => 2,
            Int32 | Uint32 | Float32 => 4,
            Float64 | BigInt64 | BigUint64 => 8,
        }
    }

    pub const fn is_big(self) -> bool {
        matches!(self, Scalar::BigInt64 | Scalar::BigUint64)
    }

    /// That of the typed array's constructor.
    pub const fn name(self) -> &'static str {
        match self {
            Scalar::Int8 => "Int8Array",
            Scalar::Uint8 => "Uint8Array",
            Scalar::Uint8Clamped => "Uint8ClampedArray",
            Scalar::Int16 => "Int16Array",
            Scalar::Uint16 => "Uint16Array",
            Scalar::Int32 => "Int32Array",
            Scalar::Uint32 => "Uint32Array",
            Scalar::Float32 => "Float32Array",
            Scalar::Float64 => "Float64Array",
            Scalar::BigInt64 => "BigInt64Array",
            Scalar::BigUint64 => "BigUint64Array",
        }
    }
}
