//! Objects that hot code makes in line, where escape analysis can see them. The machine makes a sample of each while
//! translating, and the code copies that.

use super::Hot;
use super::typed::{Form, Typed};
use crate::decode::{MethodId, Opcode};
use crate::feedback::Site;
use crate::feedback::plan::{self, Load};
use crate::layout::{Elements, Kind, Tagged, array, array_iterator, class, function, object};
use crate::space::{Class, Place, Slot};
use crate::translate::emit::{Template, alias};
use crate::translate::operands::{Hidden, is_arrow};
use crate::translate::resume::Blame;
use crate::translate::{glue, heap_view};
use seaglass_heap::Ref;
use seaglass_ir::{Type, Value};

/// A literal with more elements is left to the machine.
const MAX_ELEMENTS: u32 = 32;
/// How many instructions are searched for the rest of an array literal.
const LITERAL_SPAN: usize = 400;

impl Hot<'_, '_> {
    /// An object whose slots are holes.
    pub(super) fn new_object(&mut self, class: Class, elements: Option<Value>) -> Value {
        self.pinned(class.0);
        self.e.new_object(Template::of(&self.vm.space, class), elements)
    }

    /// A copy of the sample's named properties, except those that `replace` gives.
    fn copy_of(
        &mut self,
        sample: Ref,
        elements: impl FnOnce(&mut Self) -> Option<Value>,
        replace: impl Fn(Ref) -> Option<Typed>,
    ) -> Option<Value> {
        let (space, class) = (&self.vm.space, self.vm.space.class_of(sample));
        if space.has_flag(class, class::DICTIONARY) || space.elements_of_class(class) != Elements::Dense {
            return None;
        }
        let property = |(key, slot): (Ref, Slot)| {
            let Place::Inline(offset) = space.place(class, slot.index) else { return None };
            Some((key, offset, replace(key).or_else(|| self.shareable(space.slot(sample, slot.index)))?))
        };
        let properties: Vec<_> = space.properties(class).map(property).collect::<Option<_>>()?;
        let values: Vec<Value> = properties.iter().map(|&(_, _, value)| self.boxed(value)).collect();
        let elements = elements(self);
        let object = self.new_object(class, elements);
        for ((key, offset, _), value) in properties.into_iter().zip(values) {
            self.e.write(alias::property(key), object, offset, value);
        }
        Some(object)
    }

    /// A value of a sample that every copy may have too.
    fn shareable(&self, value: Tagged) -> Option<Typed> {
        self.vm.space.as_object(value).is_none().then_some(Typed::Constant(value))
    }

    pub(super) fn literal(&mut self, site: &Site) -> Option<Typed> {
        let (e, sample) = (self.e, heap_view::sample(self.vm, site)?);
        let (space, is_array) = (&self.vm.space, self.vm.space.kind_of(sample) == Kind::Array);
        let list = space.reference(sample, object::ELEMENTS);
        let length = if is_array { space.word(sample, array::LENGTH) } else { space.length(list) };
        if length > MAX_ELEMENTS.min(space.length(list))
            || space.elements_of_class(space.class_of(sample)) != Elements::Dense
        {
            return None;
        }
        let values: Vec<Typed> =
            (0..length).map(|index| self.shareable(space.element(list, index))).collect::<Option<_>>()?;
        let capacity = length.max(if is_array { self.literal_length() } else { 0 });
        let elements = |hot: &mut Self| {
            let list = (capacity > 0).then(|| e.new_list(e.i32(capacity)))?;
            (0..)
                .zip(values)
                .for_each(|(index, value)| e.write_element(list, e.i32(index), hot.boxed(value)));
            Some(list)
        };
        let (space, class) = (&self.vm.space, self.vm.space.class_of(sample));
        let method = |(key, slot): (Ref, Slot)| {
            Some((key, space.place(class, slot.index), space.as_function(space.slot(sample, slot.index))?))
        };
        let methods: Vec<_> = space.properties(class).filter_map(method).collect();
        let is_method = |key| methods.iter().any(|method| method.0 == key);
        let object =
            self.copy_of(sample, elements, |key| is_method(key).then_some(Typed::Constant(Tagged::HOLE)))?;
        for &(key, place, method) in &methods {
            let Place::Inline(offset) = place else { unreachable!("it has been copied") };
            // An object that none of its methods refers to may never be allocated.
            let body = self.vm.feedback.body(MethodId(self.vm.space.word(method, function::METHOD)));
            let home = body.is_none_or(|body| body.needs_home()).then_some((function::HOME, object));
            e.write(alias::property(key), object, offset, e.tag(self.closure_like(method, home.as_slice())));
        }
        if is_array {
            e.store(alias::STORAGE, object, array::LENGTH, e.i32(length));
        }
        Some(Typed::cell(object))
    }

    /// How many elements the instructions that follow give to the array that is being made.
    fn literal_length(&self) -> u32 {
        let Some((store, rest)) = self.frame().following().split_first() else { return 0 };
        let register = store.written().filter(|_| store.opcode == Opcode::Store);
        let own = rest.iter().take(LITERAL_SPAN).take_while(|next| next.written() != register);
        let stores = own.filter(|next| {
            next.opcode == Opcode::SetOwnByIndex && Some(next.registers[0].into()) == register
        });
        stores.map(|next| next.immediates[0].saturating_add(1)).max().unwrap_or(0).min(MAX_ELEMENTS)
    }

    pub(super) fn closure(&mut self, site: &Site) -> Option<Typed> {
        let (e, sample) = (self.e, heap_view::sample(self.vm, site)?);
        let method = MethodId(self.vm.space.word(sample, function::METHOD));
        let mut references = Vec::new();
        if site.instruction.opcode == Opcode::DefineMethod {
            let home = self.cell(self.hidden(Hidden::Accumulator));
            self.blaming(Blame::Site(site.address()), |hot| hot.require(e.is_object(home)));
            references.push((function::HOME, home));
        } else if is_arrow(&self.vm.file, method) {
            let maker = self.unchecked_cell(self.hidden(Hidden::Function));
            references.push((function::HOME, e.load(Type::Ref, alias::MACHINE, maker, function::HOME)));
            let new_target = self.boxed(self.hidden(Hidden::NewTarget));
            let or_null = e.select(e.is_cell(new_target), new_target, e.tagged(Tagged::HOLE));
            references.push((function::NEW_TARGET, e.untag(or_null)));
        }
        Some(Typed::cell(self.closure_like(sample, &references)))
    }

    /// A function like a new one of the machine's, in the present environment and with these fields.
    fn closure_like(&mut self, sample: Ref, references: &[(u32, Value)]) -> Value {
        let (e, space) = (self.e, &self.vm.space);
        let (code, method) =
            (space.double_word(sample, function::CODE), space.word(sample, function::METHOD));
        let (class, environment) =
            (space.class_of(sample), self.unchecked_cell(self.hidden(Hidden::Environment)));
        let closure = self.new_object(class, None);
        e.store(alias::FIXED, closure, function::CODE, e.i64(code));
        e.store(alias::FIXED, closure, function::METHOD, e.i32(method));
        for &(offset, reference) in references.iter().chain(&[(function::ENVIRONMENT, environment)]) {
            e.write(
                if offset == function::HOME { alias::MACHINE } else { alias::FIXED },
                closure,
                offset,
                reference,
            );
        }
        self.notes.scopes.insert(closure, self.state.scope);
        closure
    }

    /// `arguments`, or the array of a rest parameter.
    pub(super) fn arguments(&mut self, site: &Site) -> Option<Typed> {
        let (e, is_rest) = (self.e, site.instruction.opcode == Opcode::CopyRestArguments);
        let all = self.unchecked_cell(self.hidden(Hidden::Arguments));
        let skipped = if is_rest { site.instruction.immediates[0] } else { 0 };
        let (list, length) = match self.frame().arguments.clone() {
            Some(known) => {
                let values: Vec<Value> =
                    known.iter().skip(skipped as usize).map(|&value| self.boxed(value)).collect();
                (e.list_of(&values), e.i32(values.len() as u32))
            }
            // Nothing else will read the list, so the object can have it.
            None if skipped == 0
                && !self.frame().live(1).contains(self.frame().body.hidden(Hidden::Arguments)) =>
            {
                (all, e.capacity(all))
            }
            None => {
                let list = e.call_aside(glue::copy_from as *const (), &[all, e.i32(skipped)], Type::Ref);
                (list, e.capacity(list))
            }
        };
        let object = if is_rest {
            e.new_array(Some(list), length)
        } else {
            let (sample, length_key) = heap_view::sample_arguments(self.vm);
            let space = &self.vm.space;
            let class = space.class_of(sample);
            // Its other properties are functions of the library, which all share.
            let values: Vec<_> =
                space.properties(class).map(|(key, slot)| (key, space.slot(sample, slot.index))).collect();
            let value = |key| values.iter().find(|it| it.0 == key).map(|it| Typed::Constant(it.1));
            self.copy_of(
                sample,
                |_| Some(list),
                |key| if key == length_key { Some(Typed::int(length)) } else { value(key) },
            )?
        };
        if self.frame().arguments.is_none() {
            self.effect();
        }
        Some(Typed::cell(object))
    }

    /// `[...iterable]`, if the elements of both arrays are known.
    pub(super) fn spread(
        &mut self,
        site: &Site,
        array: Typed,
        start: Typed,
        iterable: Typed,
    ) -> Option<Typed> {
        let (e, iteration) = (self.e, heap_view::array_iteration(self.vm));
        for value in [array, iterable] {
            let Typed::Computed(Form::Cell, cell) = value else { return None };
            (self.known_class(cell)? == self.vm.classes.array).then_some(())?;
        }
        let values = plan::load(self.vm, self.vm.classes.array, iteration.key)?;
        let next = plan::load(self.vm, iteration.iterator_class, self.vm.names.next.name())?;
        let expected = [iteration.values, iteration.next].map(Load::Constant);
        let elements = self.blaming(Blame::Site(site.address()), |hot| {
            ([values.action, next.action] == expected).then_some(())?;
            let own = hot
                .known_elements(array)
                .filter(|own| start.constant() == Some(Tagged::int(own.len() as i32)))?;
            Some([own, hot.known_elements(iterable)?].concat())
        })?;
        self.require_validity(values.validity);
        self.require_validity(next.validity);
        let elements: Vec<Value> = elements.into_iter().map(|element| self.boxed(element)).collect();
        let (cell, length) = (self.unchecked_cell(array), elements.len() as u32);
        e.write(alias::STORAGE, cell, object::ELEMENTS, e.list_of(&elements));
        e.store(alias::STORAGE, cell, array::LENGTH, e.i32(length));
        self.effect_on(cell);
        Some(Typed::Constant(Tagged::int(length as i32)))
    }

    /// The iterator of an array whose `Symbol.iterator` is the library's.
    pub(super) fn array_iterator(&mut self, site: &Site, iterable: Typed) -> Option<Typed> {
        let (e, class) = (self.e, self.vm.classes.array);
        let iteration = heap_view::array_iteration(self.vm);
        let planned = plan::load(self.vm, class, iteration.key)?;
        if planned.action != Load::Constant(iteration.values) || site.first.get().class != class.0 {
            return None;
        }
        let array = self.with_class(iterable, class);
        self.require_validity(planned.validity);
        let iterator = self.new_object(iteration.iterator_class, None);
        let fields =
            [(array_iterator::TARGET, e.tag(array)), (array_iterator::INDEX, e.tagged(Tagged::int(0)))];
        for (field, value) in fields.into_iter().chain([(array_iterator::MODE, e.tagged(Tagged::int(1)))]) {
            e.write(alias::FIELD, iterator, object::field(field), value);
        }
        Some(Typed::cell(iterator))
    }
}
