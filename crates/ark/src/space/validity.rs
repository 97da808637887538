//! Validities: how code learns, with one comparison, that a chain of prototypes is as it was.

use super::{Class, Space};
use crate::layout::class::{VALIDITY, WATCHED};
use crate::layout::validity::{HOLDS, PARENT};
use seaglass_heap::Ref;
use smallvec::SmallVec;

/// A pinned cell of the layout [`crate::layout::validity`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(transparent)]
pub struct Validity(pub Ref);

impl Space {
    #[inline]
    pub fn holds(&self, validity: Validity) -> bool {
        self.word(validity.0, HOLDS) != 0
    }

    pub fn new_validity(&self) -> Validity {
        let validity = Validity(self.allocate_pinned(self.descriptors.validity));
        self.set_word(validity.0, HOLDS, 1);
        validity
    }

    fn current_validity(&self, class: Class) -> Option<Validity> {
        Some(Validity(self.reference(class.0, VALIDITY)))
            .filter(|&cell| !cell.0.is_null() && self.holds(cell))
    }

    /// The validity of a watched object and of all its prototypes. Null has none, as it cannot change.
    pub fn validity(&self, watched: Ref) -> Option<Validity> {
        let mut lacking = SmallVec::<[Class; 4]>::new();
        let (mut object, mut parent) = (watched, None);
        while !object.is_null() && parent.is_none() {
            let class = self.class_of(object);
            debug_assert!(self.has_flag(class, WATCHED));
            parent = self.current_validity(class);
            lacking.extend(parent.is_none().then_some(class));
            object = self.prototype_of_class(class);
        }
        for class in lacking.into_iter().rev() {
            let validity = self.new_validity();
            self.initialize_reference(class.0, VALIDITY, validity.0);
            if let Some(parent) = parent.replace(validity) {
                self.initialize_reference(validity.0, PARENT, parent.0);
                self.weak.dependents.borrow_mut().entry(parent).or_default().push(validity);
            }
        }
        parent
    }

    /// Says that the dictionary with this class is about to change.
    #[inline]
    pub fn break_validity(&self, class: Class) {
        if let Some(validity) = self.current_validity(class) {
            self.break_with_dependents(validity);
        }
    }

    #[cold]
    pub fn break_with_dependents(&self, validity: Validity) {
        let mut pending = vec![validity];
        while let Some(validity) = pending.pop() {
            self.set_word(validity.0, HOLDS, 0);
            pending.extend(self.weak.dependents.borrow_mut().remove(&validity).unwrap_or_default());
        }
    }
}
