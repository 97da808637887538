//! Values as hot code holds them, and the conversions between their forms.

use super::Hot;
use crate::feedback::{Roots, kinds};
use crate::layout::{Tagged, cell};
use crate::translate::emit::alias;
use crate::translate::heap_view;
use seaglass_heap::Ref;
use seaglass_ir::{Odds, Op, Type, Value, Weight};

/// The bits of a 32-bit integer of either sign, and the most that a double holds exactly.
pub const UNSIGNED_BITS: u8 = 33;
pub const EXACT_BITS: u8 = 53;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    Int,
    /// A whole number in 64 bits, of which this many matter. Sums stay exact in it, so `(a + b) | 0` needs no check.
    Wide(u8),
    Double,
    /// Zero or one.
    Boolean,
    Cell,
    Any,
}

impl Form {
    pub fn ty(self) -> Type {
        match self {
            Self::Int | Self::Boolean => Type::I32,
            Self::Wide(_) => Type::I64,
            Self::Double => Type::F64,
            Self::Cell => Type::Ref,
            Self::Any => Type::Tagged,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Int | Self::Wide(_) | Self::Double)
    }

    /// The narrowest form that holds the values of both.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Wide(one), Self::Wide(other)) => Self::Wide(one.max(other)),
            (Self::Int, wide @ Self::Wide(_)) | (wide @ Self::Wide(_), Self::Int) => wide,
            _ if self.is_number() && other.is_number() => Self::Double,
            _ => Self::Any,
        }
    }

    pub fn of(value: Tagged) -> Self {
        match value {
            _ if value.as_int().is_some() => Self::Int,
            _ if value.is_number() => Self::Double,
            Tagged::TRUE | Tagged::FALSE => Self::Boolean,
            _ if value.as_cell().is_some() => Self::Cell,
            _ => Self::Any,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Typed {
    /// Nothing collects during a translation, so it may name any cell.
    Constant(Tagged),
    Computed(Form, Value),
}

impl Typed {
    pub const UNDEFINED: Self = Self::Constant(Tagged::UNDEFINED);

    pub fn int(value: Value) -> Self {
        Self::Computed(Form::Int, value)
    }

    pub fn double(value: Value) -> Self {
        Self::Computed(Form::Double, value)
    }

    pub fn boolean(value: Value) -> Self {
        Self::Computed(Form::Boolean, value)
    }

    pub fn cell(value: Value) -> Self {
        Self::Computed(Form::Cell, value)
    }

    pub fn form(self) -> Form {
        match self {
            Self::Constant(value) => {
                match value.as_number() {
                    Some(number)
                        if value.as_int().is_none()
                            && f64::from(number as u32).to_bits() == number.to_bits() =>
                    {
                        if number as u32 > i32::MAX as u32 { Form::Wide(UNSIGNED_BITS) } else { Form::Double }
                    }
                    _ => Form::of(value),
                }
            }
            Self::Computed(form, _) => form,
        }
    }

    pub fn constant(self) -> Option<Tagged> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }

    pub fn constant_cell(self) -> Option<Ref> {
        self.constant()?.as_cell()
    }
}

impl Hot<'_, '_> {
    /// A tagged value, seen through if it was made from something known, as a load that was forwarded is.
    pub(super) fn typed(&self, value: Value) -> Typed {
        let node = {
            let b = self.e.b();
            b.graph()[b.graph().unchecked(value)]
        };
        match node.op {
            Op::Const(bits) => Typed::Constant(Tagged(bits.0)),
            _ if self.notes.boxed.contains_key(&value) => self.notes.boxed[&value],
            Op::Tag => Typed::cell(node.args[0]),
            _ => Typed::Computed(Form::Any, value),
        }
    }

    pub(super) fn boxed(&mut self, value: Typed) -> Value {
        let (e, first_new) = (self.e, self.e.b().graph().value_count());
        let tagged = match value {
            Typed::Constant(constant) => match constant.as_cell() {
                Some(cell) if !heap_view::is_pinned(self.vm, cell) => e.tag(self.reference(cell)),
                Some(cell) => e.tagged(Tagged::cell(self.pinned(cell))),
                None => e.tagged(constant),
            },
            Typed::Computed(Form::Any, tagged) => return tagged,
            Typed::Computed(Form::Cell, cell) => e.tag(cell),
            Typed::Computed(Form::Int, int) => e.box_int(int),
            Typed::Computed(Form::Wide(_), wide) => e.box_wide(wide),
            Typed::Computed(Form::Double, double) if self.guesses.has_raw_doubles => e.box_any_double(double),
            Typed::Computed(Form::Double, double) => e.box_double(double),
            Typed::Computed(Form::Boolean, truth) => e.box_boolean(truth),
        };
        // A box that folds to an older value says nothing of that value above the check that unboxed it.
        if tagged.index() >= first_new {
            self.notes.boxed.insert(tagged, value);
        }
        tagged
    }

    /// Keeps a pinned cell alive, as code is about to hold its address.
    pub(super) fn pinned(&mut self, cell: Ref) -> Ref {
        Roots::keep(self.vm, cell);
        cell
    }

    /// Loads a cell that is known now, but may move.
    pub(super) fn reference(&mut self, cell: Ref) -> Value {
        if heap_view::is_pinned(self.vm, cell) {
            return self.e.pinned(self.pinned(cell));
        }
        let root = heap_view::root(self.vm, cell);
        self.e.load_pinned(Type::Ref, alias::MACHINE, self.e.i32(root.0), cell::VALUE)
    }

    /// The reference in what is known to be a cell or null, such as an environment.
    pub(super) fn unchecked_cell(&mut self, value: Typed) -> Value {
        match value {
            Typed::Computed(Form::Cell, cell) => cell,
            _ => match value.constant_cell() {
                Some(cell) => self.reference(cell),
                None => self.e.untag(self.boxed(value)),
            },
        }
    }

    pub(super) fn cell(&mut self, value: Typed) -> Value {
        if value.form() != Form::Cell {
            let tagged = self.boxed(value);
            self.require(self.e.is_cell(tagged));
        }
        self.unchecked_cell(value)
    }

    /// The kinds that a value can be: by its form if that tells, or else by what its site has seen.
    pub(super) fn kinds(&self, value: Typed, seen: u32) -> u32 {
        let cells = kinds::STRING | kinds::SYMBOL | kinds::BIGINT | kinds::OBJECT;
        match (value, value.form()) {
            (_, Form::Int | Form::Wide(_)) => kinds::INT,
            (Typed::Constant(constant), _) => heap_view::kinds(self.vm, constant),
            (_, Form::Double) => kinds::DOUBLE,
            (_, Form::Boolean) => kinds::BOOLEAN,
            (_, Form::Cell) if seen & cells == 0 => cells,
            (_, Form::Cell) => seen & cells,
            (_, Form::Any) => seen & kinds::ANY,
        }
    }

    /// Converts to a form that holds every value of the present one, or from a box to a number.
    pub(super) fn in_form(&mut self, value: Typed, form: Form) -> Value {
        match (form, value) {
            (_, Typed::Computed(present, value)) if present.ty() == form.ty() => value,
            (Form::Int, _) => self.int(value),
            (Form::Wide(_), _) if value.form() == Form::Any => {
                let (wide, is_exact) = self.e.exact_integer(self.double(value, kinds::NUMBER), Type::I64);
                let is_small = self.e.fits_int(self.e.with(Op::Shr(seaglass_ir::Sign::Signed), wide, 1u32));
                self.require(self.e.and(is_exact, is_small));
                wide
            }
            (Form::Wide(_), _) => self.wide(value).0,
            (Form::Double, _) => self.double(value, kinds::NUMBER),
            (Form::Boolean, _) => self.e.i32((value == Typed::Constant(Tagged::TRUE)).into()),
            (Form::Cell, _) => self.unchecked_cell(value),
            (Form::Any, _) => self.boxed(value),
        }
    }

    /// Checks that a value is a 32-bit integer.
    pub(super) fn int(&mut self, value: Typed) -> Value {
        let e = self.e;
        let (int, is_exact) = match value {
            Typed::Computed(Form::Int, int) => return int,
            Typed::Computed(Form::Wide(_), wide) => (e.op(Op::Wrap, &[wide]), e.fits_int(wide)),
            _ if value.form() == Form::Double => {
                e.exact_integer(self.double(value, kinds::DOUBLE), Type::I32)
            }
            _ => {
                let tagged = self.unboxing(value, Form::Int);
                (e.unbox_int(tagged), e.is_int(tagged))
            }
        };
        self.require(is_exact);
        int
    }

    /// For a value whose kind is [`kinds::INT`]: 64 bits, and how many of them matter.
    pub(super) fn wide(&mut self, value: Typed) -> (Value, u8) {
        match (value, value.form()) {
            (Typed::Computed(_, wide), Form::Wide(bits)) => (wide, bits),
            (Typed::Constant(constant), Form::Wide(bits)) => {
                (self.e.i64(constant.as_number().unwrap_or_default() as u64), bits)
            }
            _ => (self.e.widen(self.int(value)), 32),
        }
    }

    /// Converts a value to a number, and checks that it is of these kinds, none of which is a cell.
    pub(super) fn double(&mut self, value: Typed, expected: u32) -> Value {
        let e = self.e;
        match value {
            Typed::Computed(Form::Double, double) => return double,
            Typed::Computed(Form::Int | Form::Wide(_) | Form::Boolean, integer) => {
                return e.to_double(integer);
            }
            Typed::Constant(constant) if constant.is_number() => {
                return e.f64(constant.as_number().unwrap_or_default());
            }
            _ if expected == kinds::INT => return e.to_double(self.int(value)),
            _ => {}
        }
        let is_number = expected & !kinds::NUMBER == 0;
        let tagged = self.unboxing(value, if is_number { Form::Double } else { Form::Any });
        if expected == kinds::DOUBLE {
            self.require(e.is_double(tagged));
            e.unbox_double(tagged)
        } else if is_number {
            self.require(e.is_number(tagged));
            self.number(tagged)
        } else {
            self.require(e.not(e.is_cell(tagged)));
            e.select(e.is_number(tagged), e.unbox_number(tagged), e.number_of_constant(tagged))
        }
    }

    /// Unboxes a number in either form. What has just been loaded is on the way to the result, and a branch is
    /// quicker. What comes from further away may be the same in every turn of a loop, and a selection can leave that.
    fn number(&mut self, tagged: Value) -> Value {
        let e = self.e;
        let is_loaded = matches!(e.b().graph().op(tagged), Op::Load(_));
        let earlier = self.notes.numbers.get(&tagged).copied().filter(|&double| e.b().is_available(double));
        earlier.unwrap_or_else(|| {
            if !is_loaded {
                return e.unbox_number(tagged);
            }
            let done = e.block(&[Type::F64]);
            e.when(e.is_int(tagged), Odds(Weight(1), Weight(4)), || {
                e.jump(done, &[e.to_double(e.unbox_int(tagged))])
            });
            e.jump(done, &[e.unbox_double(tagged)]);
            let double = e.bind(done)[0];
            self.notes.numbers.insert(tagged, double);
            double
        })
    }

    /// As [`Self::double`], and then the specification's `ToInt32`.
    pub(super) fn truncated(&mut self, value: Typed, expected: u32) -> Value {
        let e = self.e;
        match value {
            Typed::Computed(Form::Int | Form::Boolean, int) => int,
            Typed::Computed(Form::Wide(_), wide) => e.op(Op::Wrap, &[wide]),
            Typed::Computed(Form::Any, _) if expected == kinds::INT => self.int(value),
            Typed::Computed(Form::Double, double) if self.notes.origins.contains_key(&double) => {
                let (opcode, left, right) = self.notes.origins[&double];
                self.truncated_result(opcode, left, right)
            }
            Typed::Computed(Form::Any, tagged) if expected == kinds::NUMBER => {
                // It has no branch, as the two forms of an unsigned integer come in any order.
                let tagged = self.unboxing(Typed::Computed(Form::Any, tagged), Form::Double);
                self.require(e.is_number(tagged));
                let bits = e.select(e.is_int(tagged), e.i64(0), e.bits(e.unbox_double(tagged)));
                let of_double = e.truncate(e.convert(Op::Bitcast, Type::F64, bits));
                e.select(e.is_int(tagged), e.unbox_int(tagged), of_double)
            }
            Typed::Computed(Form::Any, tagged) if expected & kinds::INT != 0 => {
                let done = e.block(&[Type::I32]);
                e.jump_if(e.is_int(tagged), done, &[e.unbox_int(tagged)]);
                let double = self.double(value, expected & !kinds::INT);
                e.jump(done, &[e.truncate(double)]);
                e.bind(done)[0]
            }
            _ => e.truncate(self.double(value, expected)),
        }
    }

    /// The box of a value that is about to be unboxed. If a loop carries it, the next translation carries the number.
    fn unboxing(&mut self, value: Typed, form: Form) -> Value {
        let tagged = self.boxed(value);
        if form.is_number()
            && let Some(register) = self.notes.candidates.remove(&tagged)
        {
            self.guess(register, form);
        }
        tagged
    }

    /// Boxes the result of a comparison that has folded, so that it stays a constant.
    pub(super) fn truth_value(&self, truth: Value) -> Typed {
        let known = self.e.b().known(truth);
        known.map_or(Typed::boolean(truth), |truth| Typed::Constant(Tagged::boolean(truth)))
    }
}
