//! Sites: what generated code leaves to the runtime, and names by a number.

use super::class::java_name;
use crate::decode::{CallSiteId, MethodHandleId, MethodId, ProtoId};

/// `caller` is the number of the class whose code has the instruction, and ids are of that class's file.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Site {
    Failure(Failure),
    /// Gives the value of the stub with this place in the linker's list, and ignores its arguments.
    Stub(u32),
    /// `invoke-polymorphic`. The arguments are the handle and those of `proto`.
    Polymorphic {
        caller: u32,
        method: MethodId,
        proto: ProtoId,
    },
    /// `invoke-custom` at `pc` of `function`. Each instruction is linked by itself.
    Custom {
        caller: u32,
        site: CallSiteId,
        function: u32,
        pc: u32,
    },
    /// `const-method-handle`
    MethodHandle {
        caller: u32,
        handle: MethodHandleId,
    },
    /// `const-method-type`
    MethodType {
        caller: u32,
        proto: ProtoId,
    },
    /// The method with this place among those of a proxy class.
    Proxy {
        class: u32,
        method: u32,
    },
}

/// A Java error that is thrown when the instruction or method that it is about is reached.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum FailureKind {
    NoClass,
    NoField,
    NoMethod,
    IllegalAccess,
    IncompatibleChange,
    Instantiation,
    AbstractMethod,
    UnsatisfiedLink,
    Circularity,
    Format,
    Verify,
    Linkage,
}

impl FailureKind {
    pub(super) const ALL: [(Self, &str); 12] = [
        (Self::NoClass, "Ljava/lang/NoClassDefFoundError;"),
        (Self::NoField, "Ljava/lang/NoSuchFieldError;"),
        (Self::NoMethod, "Ljava/lang/NoSuchMethodError;"),
        (Self::IllegalAccess, "Ljava/lang/IllegalAccessError;"),
        (Self::IncompatibleChange, "Ljava/lang/IncompatibleClassChangeError;"),
        (Self::Instantiation, "Ljava/lang/InstantiationError;"),
        (Self::AbstractMethod, "Ljava/lang/AbstractMethodError;"),
        (Self::UnsatisfiedLink, "Ljava/lang/UnsatisfiedLinkError;"),
        (Self::Circularity, "Ljava/lang/ClassCircularityError;"),
        (Self::Format, "Ljava/lang/ClassFormatError;"),
        (Self::Verify, "Ljava/lang/VerifyError;"),
        (Self::Linkage, "Ljava/lang/LinkageError;"),
    ];

    /// The class of the error.
    pub fn class(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    #[cold]
    pub fn because(self, message: impl ToString) -> Failure {
        Failure { kind: self, message: message.to_string() }
    }
}

impl Failure {
    pub(super) fn no_class(descriptor: &str) -> Self {
        FailureKind::NoClass.because(format_args!("the class {} is missing", java_name(descriptor)))
    }

    /// Adds how to get past a call of `method`, which is written as in smali.
    pub(crate) fn with_stub_for(mut self, method: &str) -> Self {
        let value = match method.rsplit_once(')').map_or("V", |(_, result)| result) {
            "V" => "void",
            "Z" => "false",
            "Ljava/lang/String;" => "TEXT",
            result if result.len() == 1 => "0",
            _ => "null",
        };
        self.message += &format!("; to get past this call, pass --stub '{method}={value}'");
        self
    }
}

impl From<crate::decode::Error> for Failure {
    fn from(error: crate::decode::Error) -> Self {
        FailureKind::Format.because(error)
    }
}

impl From<seaglass_heap::Error> for Failure {
    fn from(error: seaglass_heap::Error) -> Self {
        FailureKind::Linkage.because(error)
    }
}
