//! What a translation asks of the machine. Nothing here collects or runs guest code.

use super::emit::Template;
use super::routines::Routine;
use super::stubs::TypeName;
use super::{Facts, Numbering, Start, slow_path};
use crate::decode::{MethodId, Opcode};
use crate::feedback::{Roots, Site, kinds, plan};
use crate::layout::{Kind, Tagged, class, string};
use crate::prelude::*;
use crate::space::Class;
use seaglass_heap::Ref;

pub fn facts(vm: &mut Machine) -> Facts {
    if let Some(facts) = vm.feedback.facts {
        return facts;
    }
    let names = [
        (TypeName::Undefined, "undefined"),
        (TypeName::Number, "number"),
        (TypeName::Boolean, "boolean"),
        (TypeName::String, "string"),
        (TypeName::Function, "function"),
        (TypeName::Symbol, "symbol"),
        (TypeName::BigInt, "bigint"),
        (TypeName::Object, "object"),
    ];
    let type_names = names.map(|(type_name, text)| {
        let name = vm.key(text).name();
        vm.keep(Tagged::cell(name));
        (type_name, name)
    });
    let array_constructor = root(vm, vm.cell(Intrinsic::Array.object()));
    let numbering = Numbering::of(&vm.file);
    let (descriptors, state) = (&vm.space.descriptors, &vm.feedback);
    let facts = Facts {
        numbering,
        list_descriptor: descriptors.list.0,
        first_object_descriptor: descriptors.first_object.0,
        function_descriptor: descriptors.function.0,
        rope_descriptor: descriptors.string.0,
        string_class: vm.space.string_class.0,
        empty_elements: vm.space.empty_elements,
        array: Template::of(&vm.space, vm.classes.array),
        arguments_class: vm.classes.arguments.0,
        number_class: vm.classes.number.0,
        iterator_result: Template::of(&vm.space, vm.classes.iterator_result),
        result_keys: [vm.names.value.name(), vm.names.done.name()],
        array_constructor,
        native_record: vm.native_record().expose_provenance() as u64,
        resumptions: vm.program.slot(numbering.form(MethodId(0), Start::Suspension)).expose_provenance()
            as u64,
        type_names,
        loads: state.loads.address(),
        stores: state.stores.address(),
        instance_tests: state.instance_tests.address(),
        probed_environment: state.words.probed_environment.as_ptr().expose_provenance() as u64,
        checkpoints: state.words.checkpoints.as_ptr().expose_provenance() as u64,
    };
    *vm.feedback.facts.insert(facts)
}

pub fn root(vm: &mut Machine, constant: Ref) -> Ref {
    Roots::of(vm, constant)
}

pub fn global(vm: &Machine) -> Ref {
    vm.cell(Intrinsic::Global.object())
}

pub fn is_class_constructor(vm: &Machine, method: MethodId) -> bool {
    Routine::of(&vm.file, method).is_none() && vm.is_class_constructor(method)
}

/// Whether all the functions that have this method of the host are constructors if one is.
pub fn is_library_constructor(vm: &Machine, method: u32) -> bool {
    vm.native_name(method).is_some_and(|(_, name)| name.starts_with(|first: char| first.is_ascii_uppercase()))
}

/// Whether a cell is a symbol or an interned string.
pub fn is_pinned(vm: &Machine, cell: Ref) -> bool {
    let (header, descriptors) = (vm.space.header(cell).0, &vm.space.descriptors);
    (descriptors.symbol.0..descriptors.first_object.0).contains(&header)
        && vm.space.reference(cell, string::KEY) == cell
}

/// Whether a cell is the key of a named property.
pub fn is_name(vm: &Machine, cell: Ref) -> bool {
    is_pinned(vm, cell)
        && (vm.space.kind_of(cell) == Kind::Symbol || vm.space.word(cell, string::INFO) & string::INDEX == 0)
}

pub fn kinds(vm: &Machine, value: Tagged) -> u32 {
    match value.as_cell().map(|cell| vm.space.kind_of(cell)) {
        Some(kind) if kind.is_object() => kinds::OBJECT,
        Some(kind) => kinds::STRING << kind as u32,
        None if value.as_int().is_some() => kinds::INT,
        None if value.is_number() => kinds::DOUBLE,
        None if value.is_nullish() => kinds::NULLISH,
        None => kinds::BOOLEAN,
    }
}

pub fn to_boolean(vm: &Machine, value: Tagged) -> bool {
    vm.to_boolean(vm.handle(value))
}

pub fn plan_instance_test(vm: &Machine, class: Class) -> Option<Option<Ref>> {
    plan::instance_test(vm, class).map(|planned| planned.validity)
}

/// The cell of the variable of a module that an instruction reads or writes directly.
pub fn module_cell(vm: &mut Machine, site: &Site) -> Option<Ref> {
    let index = site.instruction.immediates[0];
    let slot = match site.instruction.opcode {
        Opcode::GetLocalModuleVariable | Opcode::SetModuleVariable => ModuleSlot::Local(index),
        Opcode::GetExternalModuleVariable => ModuleSlot::External(index),
        _ => return None,
    };
    vm.module_cell(site.method, slot).map(|cell| cell.0)
}

/// What an instruction that makes a literal or a closure makes, in no environment.
pub fn sample(vm: &mut Machine, site: &Site) -> Option<Ref> {
    // One that has run cannot fail.
    site.has_run().then_some(())?;
    let made = slow_path::execute(
        vm,
        site,
        &[Tagged::HOLE, Tagged::UNDEFINED, Tagged::UNDEFINED][..site.operand_count as usize],
    )
    .ok()?;
    vm.space.as_object(vm.raw(made))
}

/// With the key of its length.
pub fn sample_arguments(vm: &mut Machine) -> (Ref, Ref) {
    let arguments = vm.new_arguments(&[]);
    (vm.raw(arguments.into()).reference(), vm.names.length.name())
}

/// The library's way to iterate over an array.
pub struct ArrayIteration {
    pub key: Ref,
    pub values: Tagged,
    pub next: Tagged,

    pub iterator_class: Class,
}

pub fn array_iteration(vm: &mut Machine) -> ArrayIteration {
    let iterator = vm.new_instance(Kind::ArrayIterator, Intrinsic::ArrayIteratorPrototype.object());
    debug_assert!(!vm.space.has_flag(vm.space.class_of(vm.cell(iterator)), class::DICTIONARY));
    ArrayIteration {
        key: vm.symbols.iterator.name(),
        values: vm.raw(Intrinsic::ArrayValues.object().into()),
        next: vm.raw(Intrinsic::ArrayIteratorNext.object().into()),

        iterator_class: vm.space.class_of(vm.cell(iterator)),
    }
}
