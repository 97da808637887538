//! The objects of the realm that the machine knows by name. Their handles are the first, and are never dropped.

use super::Machine;
use crate::value::Object;

macro_rules! intrinsics {
    (made { $($made:ident: $parent:ident,)* } set { $($set:ident,)* }) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Intrinsic { ObjectPrototype, $($made,)* $($set,)* }

        impl Intrinsic {
            pub(super) const ALL: &[Self] = &[Self::ObjectPrototype, $(Self::$made,)* $(Self::$set,)*];
            /// Those that exist before the library is installed, with their prototypes, which come earlier.
            pub(super) const MADE: &[(Self, Self)] = &[$((Self::$made, Self::$parent),)*];
        }
    };
}

intrinsics! {
    made {
        Global: ObjectPrototype,
        FunctionPrototype: ObjectPrototype,
        ArrayPrototype: ObjectPrototype,
        StringPrototype: ObjectPrototype,
        NumberPrototype: ObjectPrototype,
        BooleanPrototype: ObjectPrototype,
        SymbolPrototype: ObjectPrototype,
        BigIntPrototype: ObjectPrototype,
        DatePrototype: ObjectPrototype,
        RegExpPrototype: ObjectPrototype,
        MapPrototype: ObjectPrototype,
        SetPrototype: ObjectPrototype,
        WeakMapPrototype: ObjectPrototype,
        WeakSetPrototype: ObjectPrototype,
        WeakRefPrototype: ObjectPrototype,
        FinalizationRegistryPrototype: ObjectPrototype,
        ArrayBufferPrototype: ObjectPrototype,
        SharedArrayBufferPrototype: ObjectPrototype,
        DataViewPrototype: ObjectPrototype,
        TypedArrayPrototype: ObjectPrototype,
        PromisePrototype: ObjectPrototype,
        ErrorPrototype: ObjectPrototype,
        IteratorPrototype: ObjectPrototype,
        AsyncIteratorPrototype: ObjectPrototype,
        AggregateErrorPrototype: ErrorPrototype,
        EvalErrorPrototype: ErrorPrototype,
        RangeErrorPrototype: ErrorPrototype,
        ReferenceErrorPrototype: ErrorPrototype,
        SyntaxErrorPrototype: ErrorPrototype,
        TypeErrorPrototype: ErrorPrototype,
        UriErrorPrototype: ErrorPrototype,
        ArrayIteratorPrototype: IteratorPrototype,
        MapIteratorPrototype: IteratorPrototype,
        SetIteratorPrototype: IteratorPrototype,
        StringIteratorPrototype: IteratorPrototype,
        RegExpStringIteratorPrototype: IteratorPrototype,
        GeneratorPrototype: IteratorPrototype,
        AsyncGeneratorPrototype: AsyncIteratorPrototype,
        AsyncFromSyncIteratorPrototype: AsyncIteratorPrototype,
        GeneratorFunctionPrototype: FunctionPrototype,
        AsyncFunctionPrototype: FunctionPrototype,
        AsyncGeneratorFunctionPrototype: FunctionPrototype,
    }
    set {
        AdoptionJob,
        Array,
        ArrayBuffer,
        ArrayIteratorNext,
        ArrayValues,
        Error,
        Function,
        HasInstance,
        PlainRegExp,
        Promise,
        ReactionJob,
        RegExp,
        RegExpExec,
        Rejections,
        ResumptionJob,
        SharedArrayBuffer,
        StackGetter,
        StackSetter,
        Symbol,
    }
}

impl Intrinsic {
    #[inline]
    pub const fn object(self) -> Object {
        Object::permanent(self as u32)
    }
}

impl Machine {
    pub fn set_intrinsic(&self, intrinsic: Intrinsic, object: Object) {
        self.handles.set(intrinsic as usize, self.raw(object.into()));
    }
}
