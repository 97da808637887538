//! Operations as text: the name from the table, then each payload in turn.
//!
//! A keyword or number follows a dot, as in `vextract.i8.3.s`. A record is in brackets, with its fields in
//! a fixed order and those at their default left out.

use super::cursor::{Cursor, Parsed};
use crate::op::operations;
use crate::{
    Access, AliasClass, Allocation, Atomic, Bits, Call, Callee, Condition, FloatCondition, Format,
    FunctionId, Half, Lanes, Op, Query, Rounding, Scope, Segment, Sign, Trap, TypeTest, Update, Width,
};
use std::fmt::{self, Display, Formatter};

trait Payload: Sized {
    fn print(self, f: &mut Formatter) -> fmt::Result;
    fn parse(cursor: &mut Cursor) -> Parsed<Self>;
}

macro_rules! derive_text {
    ($($(#[$doc:meta])* $variant:ident $(($($field:ident: $type:ty),*))? = $name:literal
        ($($operand:ident),*) -> $result:ident, $effect:ident;)*) => {
        impl Display for Op {
            fn fmt(&self, f: &mut Formatter) -> fmt::Result {
                f.write_str(self.info().name)?;
                match *self { $(Self::$variant $(($($field),*))? => { $($($field.print(f)?;)*)? })* }
                Ok(())
            }
        }

        /// Reads the payloads of the operation called `name`.
        pub(super) fn parse_op(name: &str, cursor: &mut Cursor) -> Parsed<Op> {
            Ok(match name {
                $($name => Op::$variant $(($(<$type as Payload>::parse(cursor)?),*))?,)*
                _ => return Err(format!("there is no operation `{name}`")),
            })
        }
    };
}
operations!(derive_text);

macro_rules! dotted {
    ($($type:ty),* => $read:expr, $what:expr) => { $(
        impl Payload for $type {
            fn print(self, f: &mut Formatter) -> fmt::Result {
                write!(f, ".{self}")
            }

            fn parse(cursor: &mut Cursor) -> Parsed<Self> {
                let payload = cursor.eat(".").then(|| cursor.token("", $read)).flatten();
                payload.map_or_else(|| cursor.expected(&format!("a dot and {}", $what)), Ok)
            }
        }
    )* };
}
dotted!(u8, u16, u32, u64 => |word| word.parse().ok(), "a number");
dotted!(
    Sign, Width, Condition, FloatCondition, Rounding, Lanes, Half, Update, Trap, Format, Query, Segment,
    Scope, Atomic => Self::from_name,
    format!("one of {}", Self::ALL.iter().map(|member| member.name()).collect::<Vec<_>>().join(", "))
);

impl Payload for Bits {
    fn print(self, f: &mut Formatter) -> fmt::Result {
        self.0.print(f)
    }

    fn parse(cursor: &mut Cursor) -> Parsed<Self> {
        u64::parse(cursor).map(Self)
    }
}

const NAMED_CLASSES: [(AliasClass, &str); 2] =
    [(AliasClass::IMMUTABLE, "immutable"), (AliasClass::VOLATILE, "volatile")];

impl Payload for Access {
    fn print(self, f: &mut Formatter) -> fmt::Result {
        let Self { offset, class, format, scale, trap } = self;
        match NAMED_CLASSES.iter().find(|named| named.0 == class) {
            Some((_, name)) => write!(f, "[{name}")?,
            None => write!(f, "[class={}", class.0)?,
        }
        if offset != 0 {
            write!(f, " offset={offset}")?;
        }
        if scale != 0 {
            write!(f, " scale={scale}")?;
        }
        if format != Format::Whole {
            write!(f, " {format}")?;
        }
        if let Some(trap) = trap {
            write!(f, " {trap}")?;
        }
        f.write_str("]")
    }

    fn parse(cursor: &mut Cursor) -> Parsed<Self> {
        cursor.expect("[")?;
        let class = match cursor.setting("class")? {
            Some(number) => AliasClass(number),
            None => cursor.word("`class=`, `immutable` or `volatile`", |word| {
                NAMED_CLASSES.iter().find(|named| named.1 == word).map(|named| named.0)
            })?,
        };
        let access = Self {
            class,
            offset: cursor.setting("offset")?.unwrap_or(0),
            scale: cursor.setting("scale")?.unwrap_or(0),
            format: cursor.token("", Format::from_name).unwrap_or(Format::Whole),
            trap: cursor.token("", Trap::from_name),
        };
        if cursor.eat("]") {
            Ok(access)
        } else {
            cursor.expected("offset, scale, format, trap and `]` in order")
        }
    }
}

fn required<T: std::str::FromStr>(cursor: &mut Cursor, key: &str) -> Parsed<T> {
    cursor.setting(key)?.map_or_else(|| cursor.expected(&format!("`{key}=`")), Ok)
}

impl Payload for Allocation {
    fn print(self, f: &mut Formatter) -> fmt::Result {
        write!(f, "[class={} bytes={}]", self.class, self.bytes)
    }

    fn parse(cursor: &mut Cursor) -> Parsed<Self> {
        cursor.expect("[")?;
        let allocation = Self { class: required(cursor, "class")?, bytes: required(cursor, "bytes")? };
        cursor.expect("]").map(|()| allocation)
    }
}

impl Payload for TypeTest {
    fn print(self, f: &mut Formatter) -> fmt::Result {
        write!(f, "[class={} depth={}", { self.class }, self.depth)?;
        let flags = [
            (self.exact, "exact"),
            (self.accepts_null, "accepts_null"),
            (self.maybe_small, "maybe_small"),
            (self.not_null, "not_null"),
        ];
        flags.iter().filter(|flag| flag.0).try_for_each(|(_, name)| write!(f, " {name}"))?;
        f.write_str("]")
    }

    fn parse(cursor: &mut Cursor) -> Parsed<Self> {
        cursor.expect("[")?;
        let test = Self {
            class: required(cursor, "class")?,
            depth: required(cursor, "depth")?,
            exact: cursor.eat_word("exact"),
            accepts_null: cursor.eat_word("accepts_null"),
            maybe_small: cursor.eat_word("maybe_small"),
            not_null: cursor.eat_word("not_null"),
        };
        cursor.expect("]").map(|()| test)
    }
}

pub(super) fn function_named(name: &str) -> Option<FunctionId> {
    name.strip_prefix('f')?.parse().ok().map(FunctionId)
}

impl Payload for Callee {
    fn print(self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Direct(function) => write!(f, " f{}", function.0),
            Self::Record => f.write_str(" record"),
            Self::Runtime => f.write_str(" runtime"),
            Self::Preserving => f.write_str(" preserving"),
        }
    }

    fn parse(cursor: &mut Cursor) -> Parsed<Self> {
        cursor.word("a function such as `f1`, or `record`, `runtime` or `preserving`", |word| match word {
            "record" => Some(Self::Record),
            "runtime" => Some(Self::Runtime),
            "preserving" => Some(Self::Preserving),
            _ => function_named(word).map(Self::Direct),
        })
    }
}

/// The number of results shows in the names before the `=`, so the parser fills it in.
impl Payload for Call {
    fn print(self, f: &mut Formatter) -> fmt::Result {
        self.callee.print(f)
    }

    fn parse(cursor: &mut Cursor) -> Parsed<Self> {
        Callee::parse(cursor).map(|callee| Self { callee, results: 0 })
    }
}
