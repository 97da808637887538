//! References, and how a front end shows the collector those that it holds.

/// Null, a 31-bit integer (with the low bit set), or the offset of an object from its heap's base.
///
/// A collection moves objects. It updates the references in objects, handles and [`Roots`], and no others.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
#[repr(transparent)]
pub struct Ref(pub u32);

impl Ref {
    pub const NULL: Ref = Ref(0);

    /// The reference that stands for the low 31 bits of `value`.
    pub const fn from_i31(value: u32) -> Ref {
        Ref(value << 1 | 1)
    }

    pub const fn i31_signed(self) -> i32 {
        self.0 as i32 >> 1
    }

    pub const fn i31_unsigned(self) -> u32 {
        self.0 >> 1
    }

    #[inline]
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    pub const fn is_i31(self) -> bool {
        self.0 & 1 == 1
    }

    pub const fn is_object(self) -> bool {
        !self.is_null() && !self.is_i31()
    }

    /// Whether this is an object between two even addresses. Rotation makes an integer's tag the top bit,
    /// so one comparison decides.
    #[inline]
    pub(crate) const fn is_within(self, start: u32, end: u32) -> bool {
        self.0.wrapping_sub(start).rotate_right(1) < (end - start) / 2
    }
}

/// The references outside the heap that keep objects alive.
pub trait Roots {
    /// Shows `visitor` each root exactly once. One collection may call this several times.
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref));

    /// A collection is about to touch objects.
    fn begin_collection(&mut self) {}

    /// A full collection has found what lives, and moved nothing yet. Tables that hold pinned objects
    /// without keeping them alive drop the dead ones here.
    fn forget_dead(&mut self, _is_live: &dyn Fn(Ref) -> bool) {}
}

/// Shows `visitor` a tagged value, if it is a reference.
#[inline]
pub fn visit_tagged(value: &mut u64, visitor: &mut dyn FnMut(&mut Ref)) {
    if let Ok(bits) = u32::try_from(*value) {
        let mut reference = Ref(bits);
        visitor(&mut reference);
        *value = reference.0.into();
    }
}

impl Roots for Vec<Ref> {
    fn visit(&mut self, visitor: &mut dyn FnMut(&mut Ref)) {
        self.iter_mut().for_each(visitor);
    }
}
