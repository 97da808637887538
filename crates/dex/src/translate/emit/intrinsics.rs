//! Methods of the library whose calls become a few instructions. Each still has a body, which reflection
//! calls, and which an intrinsic falls back on for its rare cases.

use super::Emitter;
use super::arrays::element;
use super::memory::{element_class, format, integer_type, volatile};
use crate::context;
use crate::layout::lock::HASHED;
use crate::layout::{Kind, LOCK};
use crate::link::Method;
use crate::translate::machine_type;
use seaglass_ir::{Access, Condition, Op, Rounding, Sign, Type, Update, Value};

impl Emitter<'_> {
    /// Does what a call would, and gives its result if it has one; or emits nothing, and gives `None`.
    pub(super) fn intrinsic(&mut self, method: &Method, arguments: &[Value]) -> Option<Option<Value>> {
        let class = Some(self.linker.numbered(method.class)).filter(|class| class.is_library())?;
        let name = method.selector.name();
        let value = match (&*class.name, name) {
            ("Ljava/lang/Object;", "<init>") => return Some(None),
            ("Ljava/lang/Object;", "getClass") => self.mirror_of(arguments[0]),
            ("Ljava/lang/Object;", "hashCode") => self.identity_hash(method, arguments),
            ("Ljava/lang/Thread;", "currentThread") => {
                let thread = self.context_word(Type::Ref, volatile(context::THREAD));
                let is_unset = self.b.is_zero(thread);
                self.unless(thread, is_unset, method, arguments)
            }
            ("Ljava/lang/Math;" | "Ljava/lang/StrictMath;", _) => self.mathematics(name, arguments)?,
            ("Ljava/lang/Integer;" | "Ljava/lang/Long;", _) => self.bits(name, arguments, method.result())?,
            ("Ljava/lang/Float;", "floatToRawIntBits") | ("Ljava/lang/Double;", "doubleToRawLongBits") => {
                self.bits_of(arguments[0])
            }
            ("Ljava/lang/Float;", "intBitsToFloat") | ("Ljava/lang/Double;", "longBitsToDouble") => {
                self.with_bits(method.result(), arguments[0])
            }
            ("Lseaglass/Classes;", "initialize") => {
                self.initialize_mirrored(arguments[0]);
                return Some(None);
            }
            ("Lseaglass/Bytes;", _) => return self.bytes(name, arguments),
            ("Lseaglass/Memory;", _) => return self.atomic(name, arguments),
            _ => return None,
        };
        Some(Some(value))
    }

    /// `value`, unless the condition is true and the method's body must give the result.
    fn unless(&mut self, value: Value, condition: Value, method: &Method, arguments: &[Value]) -> Value {
        let call = |this: &mut Self| {
            this.call_body(method, arguments, method.result()).expect("the method has a result")
        };
        self.usually(|_| value, condition, call)
    }

    fn identity_hash(&mut self, method: &Method, arguments: &[Value]) -> Value {
        let word = self.b.load(Type::I32, volatile(LOCK as i32), arguments[0]);
        let is_unhashed = self.b.with_constant(Op::Compare(Condition::Below), word, HASHED.into());
        let hash = self.b.with_constant(Op::And, word, (!HASHED).into());
        self.unless(hash, is_unhashed, method, arguments)
    }

    fn mathematics(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        let is_float = self.b.ty(*arguments.first()?).is_float();
        let op = match (name, is_float, arguments) {
            ("sqrt", ..) => Op::FSqrt,
            ("floor", ..) => Op::FRound(Rounding::Down),
            ("ceil", ..) => Op::FRound(Rounding::Up),
            ("rint", ..) => Op::FRound(Rounding::Nearest),
            ("copySign", ..) => Op::FCopySign,
            ("abs", true, _) => Op::FAbs,
            ("min", true, _) => Op::FMin,
            ("max", true, _) => Op::FMax,
            ("multiplyHigh", ..) => Op::MulHigh(Sign::Signed),
            ("abs", false, &[value]) => {
                let (negated, is_negative) =
                    (self.negate(value), self.b.with_constant(Op::Compare(Condition::Less), value, 0));
                return Some(self.b.select(is_negative, negated, value));
            }
            ("min" | "max", false, &[left, right]) => {
                let is_left = self.b.compare(
                    if name == "min" { Condition::Less } else { Condition::Greater },
                    left,
                    right,
                );
                return Some(self.b.select(is_left, left, right));
            }
            _ => return None,
        };
        Some(self.b.emit(op, arguments))
    }

    fn bits(&mut self, name: &str, arguments: &[Value], result: Kind) -> Option<Value> {
        let op = match name {
            "bitCount" => Op::Popcnt,
            "numberOfLeadingZeros" => Op::Clz,
            "numberOfTrailingZeros" => Op::Ctz,
            "reverseBytes" => Op::ByteSwap,
            "rotateLeft" => Op::Rotl,
            "rotateRight" => Op::Rotr,
            _ => return None,
        };
        let value = self.b.emit(op, arguments);
        Some(if self.b.ty(value) == machine_type(result) { value } else { self.b.emit(Op::Wrap, &[value]) })
    }

    /// Reads or writes a little-endian number anywhere in an array of bytes.
    fn bytes(&mut self, name: &str, arguments: &[Value]) -> Option<Option<Value>> {
        let kind = kind_named(name.strip_prefix("get").or(name.strip_prefix("put"))?)?;
        let array = self.check_not_null(arguments[0]);
        let length = self.length(array);
        let first = self.check_bounds(arguments[1], length);
        let last = self.b.with_constant(Op::Add, first, (kind.size() - 1).into());
        let last = self.check_bounds(last, length);
        // The access goes by its last byte, so that it depends on both checks.
        let offset = element(Kind::Byte).offset - (kind.size() as i32 - 1);
        let access = Access::new(element_class(Kind::Byte), offset).with_format(format(kind));
        Some(match arguments.get(2) {
            Some(&value) => {
                self.b.store_indexed(access, array, last, value);
                None
            }
            None => Some(self.b.load_indexed(machine_type(kind), access, array, last)),
        })
    }

    /// An atomic access at an offset in an object, which the library has checked.
    fn atomic(&mut self, name: &str, arguments: &[Value]) -> Option<Option<Value>> {
        if name == "fence" {
            self.b.emit(Op::Fence, &[]);
            return Some(None);
        }
        let verbs = ["getAndAdd", "compareAndSet", "get", "set"];
        let (verb, kind) =
            verbs.into_iter().find_map(|verb| Some((verb, kind_named(name.strip_prefix(verb)?)?)))?;
        let &[object, offset, ref values @ ..] = arguments else { return None };
        if let (Kind::Reference, Some(&stored)) = (kind, values.last()) {
            self.b.emit(Op::WriteBarrier(volatile(0)), &[object, stored, offset]);
        }
        let start = self.bits_of(object);
        let place = self.b.emit(Op::Add, &[start, offset]);
        let (base, place) = (self.b.base(), self.widen(place));
        let address = self.b.emit(Op::Add, &[base, place]);
        Some(match (verb, values) {
            ("getAndAdd", &[amount]) => {
                Some(self.b.emit(Op::AtomicUpdate(volatile(0), Update::Add), &[address, amount]))
            }
            (_, &[expected, value]) => {
                let (expected, value) = (self.bits_of(expected), self.bits_of(value));
                let old = self.b.emit_as(
                    Op::AtomicCompareExchange(volatile(0)),
                    integer_type(kind),
                    &[address, expected, value],
                );
                Some(self.b.compare(Condition::Equal, old, expected))
            }
            (_, &[value]) => {
                self.store_atomically(kind, address, 0, value);
                None
            }
            _ => Some(self.load_atomically(kind, address, 0)),
        })
    }
}

fn kind_named(name: &str) -> Option<Kind> {
    Some(match name {
        "Short" => Kind::Short,
        "Char" => Kind::Char,
        "Int" => Kind::Int,
        "Long" => Kind::Long,
        "Reference" => Kind::Reference,
        _ => return None,
    })
}
