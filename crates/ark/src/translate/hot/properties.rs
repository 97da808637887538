//! Named properties: a check of the class, and then what the machine's plan for that class says.

use super::Hot;
use super::typed::{Form, Typed};
use crate::feedback::plan::{self, Load, Planned, Store};
use crate::feedback::{Site, seen};
use crate::layout::{self, Tagged, accessor};
use crate::space::{Class, Place};
use crate::translate::emit::alias;

use crate::translate::resume::{Blame, Continuation};
use seaglass_heap::Ref;
use seaglass_ir::Condition::GreaterOrEqual;
use seaglass_ir::{Type, Value};

/// Classes that have the same plan.
pub(super) struct Group<T> {
    classes: Vec<Class>,
    planned: Planned<T>,
}

/// Gives nothing if a class has no plan.
pub(super) fn group<T: PartialEq>(
    classes: Vec<Class>,
    mut plan: impl FnMut(Class) -> Option<Planned<T>>,
) -> Option<Vec<Group<T>>> {
    let mut groups: Vec<Group<T>> = Vec::new();
    for class in classes {
        let planned = plan(class)?;
        match groups.iter_mut().find(|group| group.planned == planned) {
            Some(group) => group.classes.push(class),
            None => groups.push(Group { classes: vec![class], planned }),
        }
    }
    Some(groups)
}

impl Hot<'_, '_> {
    pub(super) fn has_class(&mut self, cell: Value, class: Class) -> Value {
        let actual = self.e.class_of(cell);
        let has_it = self.e.is(actual, self.pinned(class.0).0);
        self.notes.classes.entry(actual).or_default().push((class.0, has_it));
        has_it
    }

    /// Checks that a value is a cell with a class.
    pub(super) fn with_class(&mut self, value: Typed, class: Class) -> Value {
        let cell = self.cell(value);
        let has_it = self.has_class(cell, class);
        self.require(has_it);
        self.e.refine(cell)
    }

    /// The class of a cell, if a store or a check has settled it.
    pub(super) fn known_class(&self, cell: Value) -> Option<Class> {
        let actual = self.e.class_of(cell);
        let stored =
            self.e.constant_of(actual).filter(|_| self.e.is_reachable()).map(|class| Ref(class as u32));
        let checked = || {
            let tests = self.notes.classes.get(&actual)?;
            tests
                .iter()
                .rev()
                .take(16)
                .find(|&&(_, test)| self.e.b().known(test) == Some(true))
                .map(|test| test.0)
        };
        stored.or_else(checked).map(Class)
    }

    /// Checks that a value is a cell, and gives the classes to expect of it, unless there are none or too many.
    pub(super) fn classes_at(&mut self, site: &Site, value: Typed) -> Option<(Value, Vec<Class>)> {
        let is_regular = !site.saw(seen::MANY);
        let seen: Vec<Class> =
            site.entries().map(|entry| Class(entry.class)).filter(|_| is_regular).collect();
        if !matches!(value.form(), Form::Any | Form::Cell) {
            return None;
        } else if let Some(constant) =
            value.constant_cell().filter(|_| is_regular || self.job.generation == 0)
        {
            return Some((self.cell(value), vec![self.vm.space.class_of(constant)]));
        } else if seen.is_empty() && value.form() == Form::Any {
            // It may be no cell, but an earlier check may also have settled its class.
            let is_cell = self.e.is_cell(self.boxed(value));
            self.e.b().known(is_cell).filter(|&is_cell| is_cell)?;
        }
        let cell = self.cell(value);
        let classes = self.known_class(cell).map_or(seen, |class| vec![class]);
        (!classes.is_empty()).then_some((cell, classes))
    }

    pub(super) fn for_groups<T>(
        &mut self,
        cell: Value,
        groups: &[Group<T>],
        then: impl Fn(&mut Self, Value, &T) -> Typed,
    ) -> Option<Typed> {
        let e = self.e;
        let is_member = |hot: &mut Self, group: &Group<T>| {
            group.classes.iter().fold(e.i32(0), |so_far, &class| e.or(hot.has_class(cell, class), so_far))
        };
        self.choose(groups, is_member, |hot, group| {
            hot.require_validity(group.planned.validity);
            then(hot, e.refine(cell), &group.planned.action)
        })
    }

    /// The cell that has a property, and its offset there.
    fn place(&self, holder: Value, place: Place) -> (Value, u32) {
        match place {
            Place::Inline(offset) => (holder, offset),
            Place::Outside(offset) => (self.e.refine(self.e.slots(holder)), offset),
        }
    }

    pub(super) fn get_named(&mut self, site: &Site, object: Typed, key: Ref) -> Option<Typed> {
        if key.is_null() {
            return None;
        } else if let Some(constant) = object.constant_cell()
            && let Some(planned) = plan::watched_load(self.vm, constant, key)
        {
            self.require_validity(planned.validity);
            let cell = self.cell(object);
            return Some(self.load(site, object, cell, key, planned.action));
        }
        let (cell, classes) = self.classes_at(site, object)?;
        if let Some(constant) = object.constant_cell()
            && let Some(place) = plan::own_accessor(self.vm, classes[0], key)
        {
            return self.call_own_getter(site, constant, key, place);
        }
        let groups = group(classes, |class| plan::load(self.vm, class, key))?;
        self.for_groups(cell, &groups, |hot, checked, &load| hot.load(site, object, checked, key, load))
    }

    /// That is how modules that were compiled to CommonJS pass on what they import.
    fn call_own_getter(&mut self, site: &Site, object: Ref, key: Ref, place: Place) -> Option<Typed> {
        let (e, space, this) = (self.e, &self.vm.space, Typed::Constant(Tagged::cell(object)));
        let class = space.class_of(object);
        let getter =
            space.element(space.slot(object, space.find(class, key)?.index).reference(), accessor::GETTER);
        space.as_function(getter)?;
        let cell = self.with_class(this, class);
        let (storage, offset) = self.place(cell, place);
        let pair = e.untag(e.load(Type::Tagged, alias::property(key), storage, offset));
        let is_same = e.equal(e.element(pair, e.i32(accessor::GETTER)), self.boxed(Typed::Constant(getter)));
        self.blaming(Blame::Site(site.address()), |hot| hot.require(is_same));
        Some(self.call_accessor(site, getter, this, &[], Continuation::Result))
    }

    pub(super) fn load(&mut self, site: &Site, object: Typed, cell: Value, key: Ref, load: Load) -> Typed {
        let e = self.e;
        let (holder, place) = match load {
            Load::Own(place) => (cell, place),
            Load::Inherited(holder, place) => (self.reference(holder), place),
            Load::Constant(value) => return Typed::Constant(value),
            Load::Getter(getter) => {
                return self.call_accessor(site, getter, object, &[], Continuation::Result);
            }
            Load::ArrayLength => {
                let length = e.array_length(cell);
                self.require(e.test(length, GreaterOrEqual, 0u32));
                return Typed::int(length);
            }
            Load::FixedLength(offset) => {
                return match object.constant_cell() {
                    Some(constant) => {
                        Typed::Constant(Tagged::int(self.vm.space.word(constant, offset) as i32))
                    }
                    None => Typed::int(e.load(Type::I32, alias::FIXED, cell, offset)),
                };
            }
        };
        let (storage, offset) = self.place(holder, place);
        self.typed(e.load(Type::Tagged, alias::property(key), storage, offset))
    }

    pub(super) fn set_named(&mut self, site: &Site, object: Typed, value: Typed) -> Option<Typed> {
        let (e, key) = (self.e, Some(site.first.get().key).filter(|key| !key.is_null())?);
        let (cell, classes) = self.classes_at(site, object)?;
        let groups = group(classes, |class| plan::store(self.vm, class, key, site.instruction.opcode))?;
        self.for_groups(cell, &groups, |hot, cell, &store| {
            let (place, class) = match store {
                Store::Setter(setter) => {
                    hot.call_accessor(site, setter, object, &[value], Continuation::Nothing);
                    return value;
                }
                Store::Own(place) => (place, None),
                Store::Add { to, place, grows } => {
                    let class = e.i32(hot.pinned(to.0).0);
                    if grows {
                        e.grow_slots(cell, class);
                    }
                    (place, Some(class))
                }
            };
            let ((storage, offset), tagged) = (hot.place(cell, place), hot.boxed(value));
            e.write(alias::property(key), storage, offset, tagged);
            if let Some(class) = class {
                e.store(alias::CLASS, cell, layout::CLASS, class);
            }
            hot.effect_on(cell);
            value
        })
    }
}
