//! The functions of the runtime that generated code calls.
//!
//! Each takes the context and the arguments listed here. A class is given by its descriptor. Unless its
//! comment says otherwise, a builtin may collect, run Java code and throw.

macro_rules! builtins {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Builtin { $($(#[$doc])* $name,)* }

        impl Builtin {
            pub const COUNT: usize = [$(Self::$name),*].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$name),*];
        }
    };
}

builtins! {
    /// `(size) -> Ref`: the slow path of inline allocation.
    Allocate,
    /// `(class, length) -> Ref`. A negative length throws. With a length of zero, the class need not be an array.
    AllocateArray,
    /// `(size)`: makes room for that many bytes in the buffer, or throws `OutOfMemoryError`.
    Refill,
    /// `()`: lets a collection happen, when the buffer's poll word is set. It never throws.
    Safepoint,
    /// `(class)`: returns when the class is initialized, or this thread is initializing it.
    Initialize,
    /// `(class) -> Ref`: fills the class's mirror slot.
    Mirror,
    /// `(file, string index) -> Ref`: fills the slot of a string constant.
    String,
    /// `(object, class) -> i32`: any type test. Null fails it. It neither collects nor throws.
    IsInstance,
    /// `(object, class)`: any cast. Null passes it.
    CheckCast,
    /// `(array, value)`: throws `ArrayStoreException` unless the value fits.
    CheckStore,
    /// `(array, file, offset of the payload in the file)`: `fill-array-data`, with its null and length checks.
    FillArray,
    /// `(object)`: all of `monitor-enter` but the null check.
    MonitorEnter,
    /// `(object)`: all of `monitor-exit` but the null check.
    MonitorExit,
    /// `()`: see [`crate::layout::lock`]. It neither collects nor throws.
    WakeContenders,
    /// `(bits of a double, bits of a double) -> i64`: their remainder. It neither collects nor throws.
    Remainder,
    /// `()`: throws `StackOverflowError`; or polls, if the buffer's stack limit was raised for that.
    CheckStack,

    /// `(site) -> Ref`: fills the slot of the `seaglass.Site` that does what a [`crate::link::Site`] says.
    Site,
    /// `(site) -> i64`: the bits of a stub's primitive value.
    Stub,
    /// `(site) -> Ref`: a stub's value that is a reference, which is of the declared type.
    ReferenceStub,

    // These never return.
    /// `(exception)`: null throws `NullPointerException`.
    Throw,
    /// `(site)`: throws a [`crate::link::Site::Failure`].
    Fail,
    /// `()`
    ThrowNullPointer,
    /// `(index, length)`
    ThrowOutOfBounds,
    /// `()`
    ThrowDivisionByZero,
    /// `(object, class of the interface)`: the receiver of `invoke-interface` does not implement it.
    ThrowNotImplemented,
}
