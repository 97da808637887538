//! What the collector is told of each layout.

use crate::layout::{
    CLASS, array, bigint, cell, class, ephemeron, function, list, object, string, symbol, validity, view,
};
use seaglass_heap::{Descriptor, Element, Error, Heap, Layout, Shape};

/// The largest pinned cell. A string of up to this size holds its own code units.
pub(super) const MAX_STRING_SIZE: u32 = 64;
const STRING_SIZES: usize = ((MAX_STRING_SIZE - string::SIZE) / 8 + 1) as usize;

/// Descriptors rise in the order of these fields, so a comparison of a header tells strings and objects from
/// other cells.
pub struct Descriptors {
    pub bytes: Descriptor,
    pub references: Descriptor,
    pub list: Descriptor,
    pub class: Descriptor,
    pub validity: Descriptor,
    pub cell: Descriptor,
    pub ephemeron: Descriptor,
    pub bigint: Descriptor,
    pub symbol: Descriptor,
    /// That of a string with no code units of its own, which is the first.
    pub string: Descriptor,
    pub(super) strings: [Descriptor; STRING_SIZES],
    pub first_object: Descriptor,
    objects: [Descriptor; object::MAX_SLOTS as usize + 1],
    pub array: Descriptor,
    pub view: Descriptor,
    pub function: Descriptor,
}

impl Descriptors {
    pub(super) fn define(heap: &mut Heap) -> Result<Descriptors, Error> {
        let mut define = |shape: Shape| heap.define(&Layout { shape, parent: None, label: 0 });
        let array_of = |element| Shape::Array { start: list::ELEMENTS, element };
        let plain = |size, references| Shape::Struct { size, references, tagged: &[] };
        const OBJECT: [u32; 3] = [CLASS, object::SLOTS, object::ELEMENTS];

        let bytes = define(array_of(Element::Plain(1)))?;
        let references = define(array_of(Element::Reference))?;
        let list = define(array_of(Element::Tagged))?;
        let class = define(plain(
            class::SIZE,
            &[
                class::PROTOTYPE,
                class::PARENT,
                class::ROOT,
                class::TABLE,
                class::VALIDITY,
                class::ENUMERATION,
                class::ENUMERATION_VALIDITY,
            ],
        ))?;
        let validity = define(plain(validity::SIZE, &[validity::PARENT]))?;
        let cell = define(Shape::Struct { size: cell::SIZE, references: &[], tagged: &[cell::VALUE] })?;
        let ephemeron = define(Shape::Ephemeron {
            size: ephemeron::SIZE,
            references: &[ephemeron::KEY],
            tagged: &[ephemeron::VALUE],
        })?;
        // The classes of primitives live for ever, so the collector need not look at them.
        let bigint = define(plain(bigint::SIZE, &[bigint::DIGITS]))?;
        let symbol = define(plain(symbol::SIZE, &[symbol::DESCRIPTION]))?;
        let mut strings = [symbol; STRING_SIZES];
        for (descriptor, size) in strings.iter_mut().zip((string::SIZE..).step_by(8)) {
            *descriptor = define(plain(size, &[string::KEY, string::DATA, string::RIGHT]))?;
        }
        let slots: Vec<u32> = (0..object::MAX_SLOTS).map(object::field).collect();
        let mut objects = [symbol; object::MAX_SLOTS as usize + 1];
        for (count, descriptor) in objects.iter_mut().enumerate() {
            let size = object::field(count as u32);
            *descriptor = define(Shape::Struct { size, references: &OBJECT, tagged: &slots[..count] })?;
        }
        let array = define(plain(array::SIZE, &OBJECT))?;
        let view =
            define(plain(view::SIZE, &[CLASS, object::SLOTS, object::ELEMENTS, view::DATA, view::BUFFER]))?;
        let function = define(plain(
            function::SIZE,
            &[
                CLASS,
                object::SLOTS,
                object::ELEMENTS,
                function::ENVIRONMENT,
                function::HOME,
                function::NEW_TARGET,
                function::INSTANCE_CLASS,
                function::INSTANCE_PROTOTYPE,
            ],
        ))?;
        Ok(Descriptors {
            bytes,
            references,
            list,
            class,
            validity,
            cell,
            ephemeron,
            bigint,
            symbol,
            string: strings[0],
            strings,
            first_object: objects[0],
            objects,
            array,
            view,
            function,
        })
    }

    /// That of an object with this many fields and inline slots in all.
    #[inline]
    pub fn object(&self, slots: u32) -> Descriptor {
        self.objects[slots as usize]
    }
}
