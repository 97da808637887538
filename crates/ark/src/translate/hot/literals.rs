//! Objects that hot code makes in line, where escape analysis can see them. The machine makes a sample of each while
//! translating, and the code copies that.

use super::Hot;
use super::typed::Typed;
use crate::decode::Opcode;
use crate::feedback::Site;
use crate::feedback::plan::{self, Load};
use crate::layout::{self, Elements, Kind, Tagged, array, array_iterator, class, function, object};
use crate::space::{Class, Place};
use crate::translate::emit::alias;
use crate::translate::heap_view;
use crate::translate::operands::{Hidden, is_arrow};
use seaglass_heap::Ref;
use seaglass_ir::{Type, Value};

/// A literal with more elements is left to the machine.
const MAX_ELEMENTS: u32 = 32;
/// How many instructions are searched for the rest of an array literal.
const LITERAL_SPAN: usize = 400;

impl Hot<'_, '_> {
    /// An object whose slots are holes.
    pub(super) fn new_object(&mut self, class: Class, elements: Option<Value>) -> Value {
        let (e, (descriptor, size)) = (self.e, self.vm.space.instance_layout(class));
        let elements = elements.unwrap_or_else(|| self.no_elements());
        let object = e.allocate(descriptor.0, size);
        e.store(alias::FIXED, object, 0, e.i32(descriptor.0));
        e.store(alias::CLASS, object, layout::CLASS, e.i32(self.pinned(class.0).0));
        e.write(alias::STORAGE, object, object::ELEMENTS, elements);
        object
    }

    fn no_elements(&self) -> Value {
        self.e.untag(self.e.tagged(Tagged::cell(self.vm.space.empty_elements)))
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
        let property = |(key, slot): (Ref, crate::space::Slot)| {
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
        let object = self.copy_of(sample, elements, |_| None)?;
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
        let (space, class) = (&self.vm.space, self.vm.space.class_of(sample));
        let (code, method) =
            (space.double_word(sample, function::CODE), space.word(sample, function::METHOD));
        if space.slot_count(class) != 0 || space.has_flag(class, class::DICTIONARY) {
            return None;
        }
        let environment = self.unchecked_cell(self.hidden(Hidden::Environment));
        let mut references = vec![(function::ENVIRONMENT, environment)];
        if is_arrow(heap_view::file(self.vm), crate::decode::MethodId(method)) {
            let (maker, new_target) =
                (self.unchecked_cell(self.hidden(Hidden::Function)), self.hidden(Hidden::NewTarget));
            references.push((function::HOME, e.load(Type::Ref, alias::MACHINE, maker, function::HOME)));
            let new_target = self.boxed(new_target);
            let or_null = e.select(e.is_cell(new_target), new_target, e.tagged(Tagged::HOLE));
            references.push((function::NEW_TARGET, e.untag(or_null)));
        }
        let closure = self.new_object(class, None);
        e.store(alias::FIXED, closure, function::CODE, e.i64(code));
        e.store(alias::FIXED, closure, function::METHOD, e.i32(method));
        for (offset, reference) in references {
            e.write(
                if offset == function::HOME { alias::MACHINE } else { alias::FIXED },
                closure,
                offset,
                reference,
            );
        }
        self.notes.scopes.insert(closure, self.state.scope);
        Some(Typed::cell(closure))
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
            None => return None,
        };
        let object = if is_rest {
            let class = heap_view::array_class(self.vm);
            let array = self.new_object(class, Some(list));
            e.store(alias::STORAGE, array, array::LENGTH, length);
            array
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

    /// The iterator of an array whose `Symbol.iterator` is the library's.
    pub(super) fn array_iterator(&mut self, site: &Site, iterable: Typed) -> Option<Typed> {
        let (e, class) = (self.e, heap_view::array_class(self.vm));
        let iteration = heap_view::array_iteration(self.vm);
        let planned = plan::load(self.vm, class, iteration.key)?;
        if planned.action != Load::Constant(iteration.values) || site.first.get().class != class.0 {
            return None;
        }
        let array = self.cell(iterable);
        let is_array = self.has_class(array, class);
        self.require(is_array);
        self.require_validity(planned.validity);
        let iterator = self.new_object(iteration.iterator_class, None);
        let fields =
            [(array_iterator::TARGET, e.tag(array)), (array_iterator::INDEX, e.tagged(Tagged::int(0)))];
        for (field, value) in fields.into_iter().chain([(array_iterator::MODE, e.tagged(Tagged::int(1)))]) {
            e.write(alias::FIELD, iterator, object::field(field), value);
        }
        Some(Typed::cell(iterator))
    }

    pub(super) fn iterator_result(&mut self, value: Typed, is_done: Typed) -> Option<Typed> {
        let (sample, value_key) = heap_view::sample_iterator_result(self.vm);
        self.copy_of(sample, |_| None, |key| Some(if key == value_key { value } else { is_done }))
            .map(Typed::cell)
    }
}
