//! Elements of arrays, typed arrays and strings.

use super::Hot;
use super::control::Edge;
use super::typed::{Form, Typed, UNSIGNED_BITS};
use crate::feedback::{Site, kinds, plan, seen};
use crate::layout::{Elements, Kind, Scalar, Tagged, object, view};
use crate::space::Class;
use crate::translate::emit::alias;
use crate::translate::{glue, heap_view};
use seaglass_ir::Condition::{Below, BelowOrEqual, GreaterOrEqual};
use seaglass_ir::{Odds, Op, Type, Value};

/// The most kinds of elements that one access tells apart.
const MAX_KINDS: usize = 3;

/// What an indexed object is checked to be.
#[derive(Clone, Copy)]
struct Indexed {
    /// For lists, the most restricted kind that passes.
    elements: Elements,
    class: Option<Class>,
}

impl Hot<'_, '_> {
    /// Checks the object and the index, and emits `access` for each sort of object that the site has seen.
    fn for_indexed(
        &mut self,
        site: &Site,
        (object, key): (Typed, Typed),
        last_list: Elements,
        access: impl Fn(&mut Self, Value, Value, Indexed) -> Typed,
    ) -> Option<Typed> {
        let e = self.e;
        let is_index = key.form().is_number() || matches!(key, Typed::Computed(Form::Any, _));
        if site.saw(seen::NAMED) || !is_index || !site.has_run() {
            return None;
        }
        let cell = self.cell(object);
        let only =
            Some(site.first.get().class).filter(|class| !class.is_null() && !site.saw(seen::MANY)).map(Class);
        let constant = object.constant_cell().map(|constant| self.vm.space.class_of(constant));
        let is_view = constant.is_some_and(|class| self.vm.space.kind_of_class(class) == Kind::TypedArray);
        let class =
            constant.filter(|_| is_view).or(only.and(constant)).or_else(|| self.known_class(cell)).or(only);
        let mut cases: Vec<Indexed> = match class {
            Some(class) => {
                vec![Indexed { elements: self.vm.space.elements_of_class(class), class: Some(class) }]
            }
            None => {
                let seen = Elements::ALL.iter().filter(|&&elements| site.saw(1 << elements as u32));
                let case = |&elements: &Elements| Indexed { elements: elements.max(last_list), class: None };
                seen.map(case).collect()
            }
        };
        cases.dedup_by_key(|case| case.elements);
        let is_plain = |case: &Indexed| {
            case.elements <= last_list || case.elements.scalar().is_some_and(|it| !it.is_big())
        };
        // What is missing from a list depends on the prototypes, which only a class tells.
        let needs_class = site.saw(seen::ABSENT) && class.is_none() && !site.saw(seen::GENERAL);
        if cases.is_empty() || cases.len() > MAX_KINDS || !cases.iter().all(is_plain) || needs_class {
            return None;
        }
        let index = self.index(site, key);
        let is_case = |hot: &mut Self, case: &Indexed| match case.class {
            // The type of a typed array never changes.
            Some(_) if is_view => e.i32(1),
            Some(class) => hot.has_class(cell, class),
            None if case.elements.is_list() => {
                e.test(e.kind_of_elements(e.class_of(cell)), BelowOrEqual, last_list as u32)
            }
            None => e.is(e.kind_of_elements(e.class_of(cell)), case.elements as u32),
        };
        self.choose(&cases, is_case, |hot, &case| access(hot, e.refine(cell), index, case))
    }

    fn index(&mut self, site: &Site, key: Typed) -> Value {
        if key.form() == Form::Any && site.saw(seen::DOUBLE_INDEX) {
            let number = self.double(key, kinds::NUMBER);
            return self.int(Typed::double(number));
        }
        self.int(key)
    }

    /// Whether an index is within a typed array, and where its element then is.
    fn in_view(&mut self, object: Typed, view: Value, index: Value) -> (Value, (Value, Value)) {
        let (e, space) = (self.e, &self.vm.space);
        let Some(constant) = object.constant_cell().filter(|&cell| space.kind_of(cell) == Kind::TypedArray)
        else {
            return (e.compare(Below, index, e.view_length(view)), e.view_place(view, index));
        };
        let [length, start] = [view::LENGTH, view::START].map(|offset| space.word(constant, offset));
        let data = self.reference(space.reference(constant, view::DATA));
        (e.test(index, Below, length), (data, e.with(Op::Add, index, start)))
    }

    /// Checks a condition, or if the site has seen it fail, ends that path with undefined.
    fn present_if(&mut self, condition: Value, may_be_absent: bool, ends: &mut Vec<Edge>) {
        if may_be_absent {
            ends.extend(self.fork(self.e.not(condition), Odds::UNKNOWN))
        } else {
            self.require(condition)
        }
    }

    /// Checks that nothing is inherited where a list lacks an element, if the site has met such a place.
    fn allows_holes(&mut self, site: &Site, case: Indexed, is_store: bool) -> bool {
        let class = case.class.filter(|_| site.saw(seen::ABSENT));
        let validity = class.and_then(|class| plan::holes(self.vm, class, is_store));
        self.require_validity(validity);
        validity.is_some()
    }

    pub(super) fn get_element(&mut self, site: &Site, object: Typed, key: Typed) -> Option<Typed> {
        let e = self.e;
        if let Some(name) = key.constant_cell().filter(|&name| heap_view::is_name(self.vm, name)) {
            return (!site.saw(0xffff | seen::MANY)).then(|| self.get_named(site, object, name))?;
        } else if site.saw(seen::CHARACTER) && !site.saw(seen::MANY | seen::NAMED) {
            let (string, index) = (self.string(object), self.index(site, key));
            let unit = self.code_unit(string, index);
            return Some(self.unit_string(unit));
        }
        self.for_indexed(site, (object, key), Elements::Frozen, |hot, cell, index, case| {
            let mut ends = Vec::new();
            let value = if let Some(scalar) = case.elements.scalar() {
                let (is_within, (data, place)) = hot.in_view(object, cell, index);
                hot.present_if(is_within, site.saw(seen::ABSENT), &mut ends);
                hot.typed_scalar(scalar, e.load_scalar(scalar, (data, e.refine(place))))
            } else {
                hot.list_element(site, cell, index, case, &mut ends)
            };
            hot.finish(ends, value)
        })
    }

    pub(super) fn typed_scalar(&mut self, scalar: Scalar, number: Value) -> Typed {
        match scalar {
            Scalar::Float32 | Scalar::Float64 => {
                self.guesses.have_changed |= !std::mem::replace(&mut self.guesses.has_raw_doubles, true);
                Typed::double(number)
            }
            Scalar::Uint32 => Typed::Computed(Form::Wide(UNSIGNED_BITS), self.e.unsigned(number)),
            _ => Typed::int(number),
        }
    }

    pub(super) fn set_element(
        &mut self,
        site: &Site,
        object: Typed,
        key: Typed,
        value: Typed,
    ) -> Option<Typed> {
        let e = self.e;
        self.for_indexed(site, (object, key), Elements::Sealed, |hot, cell, index, case| {
            let mut ends = Vec::new();
            if let Some(scalar) = case.elements.scalar() {
                let expected = if site.saw(seen::DOUBLE_VALUE) { kinds::NUMBER } else { kinds::INT };
                let wraps = !matches!(scalar, Scalar::Float32 | Scalar::Float64 | Scalar::Uint8Clamped);
                let number = match value.form() {
                    form if wraps || form == Form::Int => hot.truncated(value, expected),
                    _ => hot.double(value, expected),
                };
                let (is_within, (data, place)) = hot.in_view(object, cell, index);
                hot.present_if(is_within, site.saw(seen::ABSENT), &mut ends);
                e.store_scalar(scalar, (data, e.refine(place)), number);
                hot.effect();
            } else if hot.allows_holes(site, case, true) {
                let is_array =
                    case.class.is_some_and(|class| hot.vm.space.kind_of_class(class) == Kind::Array);
                hot.put_element(cell, index, value, is_array);
            } else {
                let list = e.elements(cell);
                hot.require(e.compare(Below, index, e.capacity(list)));
                let list = e.refine(list);
                hot.require(e.not(e.is_exactly(e.element(list, index), Tagged::HOLE)));
                e.write_element(list, index, hot.boxed(value));
                hot.effect_on(list);
            }
            hot.finish(ends, Typed::UNDEFINED)
        })
    }

    /// Writes or adds an element of a dense object.
    pub(super) fn put_element(&mut self, object: Value, index: Value, value: Typed, is_array: bool) {
        let (e, list) = (self.e, self.room_for(object, index, index));
        e.write_element(list, index, self.boxed(value));
        if is_array {
            e.extend_array(object, index);
        }
        self.effect_on(object);
    }

    /// The list of a dense object, grown if need be to have the indices from `first` to `last`.
    pub(super) fn room_for(&mut self, object: Value, last: Value, first: Value) -> Value {
        let (e, list) = (self.e, self.e.elements(object));
        if first != last {
            self.require(e.test(first, GreaterOrEqual, 0u32));
        }
        e.refine(e.unless(e.not(e.compare(Below, last, e.capacity(list))), list, || {
            let done = e.block(&[Type::Ref]);
            e.when(e.not(e.or(e.capacity(list), last)), Odds::UNKNOWN, || {
                e.jump(done, &[e.new_list(e.i32(glue::FIRST_CAPACITY))])
            });
            let grown = e.call_aside(glue::grow_elements as *const (), &[list, last], Type::Ref);
            self.require(e.not(e.not(grown)));
            e.jump(done, &[grown]);
            let grown = e.bind(done)[0];
            e.write(alias::STORAGE, object, object::ELEMENTS, grown);
            grown
        }))
    }

    pub(super) fn set_own_element(
        &mut self,
        site: &Site,
        array: Typed,
        key: Typed,
        value: Typed,
    ) -> Option<Typed> {
        (site.first.get().class == self.e.facts.array.class && !site.saw(seen::MANY)).then(|| {
            let (array, index) = (self.with_class(array, self.vm.classes.array), self.int(key));
            self.put_element(array, index, value, true);
            value
        })
    }

    /// `index in object`.
    pub(super) fn has_element(&mut self, site: &Site, object: Typed, key: Typed) -> Option<Typed> {
        let (e, class) = (self.e, Some(site.first.get().class).filter(|class| !class.is_null())?);
        self.vm.space.elements_of_class(Class(class)).is_list().then_some(())?;
        (!site.saw(seen::MANY | seen::CHARACTER)).then_some(())?;
        self.for_indexed(site, (object, key), Elements::Frozen, |hot, cell, index, case| {
            let mut ends = Vec::new();
            if case.elements.is_list() {
                hot.list_element(site, cell, index, case, &mut ends);
            } else {
                hot.give_up();
            }
            let result = hot.finish(ends, Typed::Constant(Tagged::TRUE));
            let tagged = hot.boxed(result);
            hot.truth_value(e.is_exactly(tagged, Tagged::TRUE))
        })
    }

    /// Adds the paths on which the element is missing to `ends`.
    fn list_element(
        &mut self,
        site: &Site,
        cell: Value,
        index: Value,
        case: Indexed,
        ends: &mut Vec<Edge>,
    ) -> Typed {
        let e = self.e;
        let (allows_holes, list) = (self.allows_holes(site, case, false), e.elements(cell));
        if allows_holes {
            self.require(e.test(index, GreaterOrEqual, 0u32));
        }
        self.present_if(e.compare(Below, index, e.capacity(list)), allows_holes, ends);
        let value = self.typed(e.element(e.refine(list), index));
        if value.form() == Form::Any {
            let is_hole = e.is_exactly(self.boxed(value), Tagged::HOLE);
            self.present_if(e.not(is_hole), allows_holes, ends);
        }
        value
    }
}
