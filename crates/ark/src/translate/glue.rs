//! The functions of the host that generated code calls.
//!
//! Each gets the context of a running machine, which is what makes entering that machine sound.

use crate::decode::{MethodId, Opcode};
use crate::feedback::{self, Entry, Site, kinds, seen};
use crate::layout::{Tagged, call, object};
use crate::prelude::*;
use crate::space::Class;
use seaglass_heap::Ref;
use seaglass_runtime::Context;

/// Does work that may run guest code, throw and collect.
pub fn enter(context: &Context, work: impl FnOnce(&mut Machine) -> Result<Value>) -> u64 {
    // SAFETY: see the module's comment.
    unsafe { Machine::enter(context, |vm| work(vm).map(|value| vm.raw(value))) }
}

/// Does work that makes a cell, and may collect afterwards.
fn allocating(context: &Context, work: impl FnOnce(&mut Machine) -> Ref) -> u64 {
    // SAFETY: see the module's comment.
    unsafe { Machine::enter(context, |vm| Ok(Tagged::cell(work(vm)))) }
}

/// Does work that never collects.
pub fn aside(context: &Context, work: impl FnOnce(&mut Machine) -> u64) -> u64 {
    // SAFETY: see the module's comment.
    unsafe { Machine::enter_plain(context, |vm| Ok(work(vm))) }
}

/// Makes `this` for a construction. The site learns whether there was any to make, and its class.
pub extern "C" fn prepare_this(context: &Context, site: &Site, callee: Tagged, new_target: Tagged) -> u64 {
    enter(context, |vm| {
        site.note(seen::RAN);
        let (callee, new_target) = (vm.handle(callee), vm.handle(new_target));
        if site.instruction.opcode == Opcode::New && !vm.is_constructor(callee) {
            site.note(seen::GENERAL);
            return Err(vm.refuse_callee(site.method, &site.instruction, callee));
        }
        let this = vm.prepare_this(callee, new_target).inspect_err(|_| site.note(seen::GENERAL))?;
        if this.is_object() {
            let settled = vm
                .space
                .as_function(vm.raw(new_target))
                .map(|it| vm.space.reference(it, crate::layout::function::INSTANCE_CLASS));
            let (old, class) = (site.first.get(), settled.unwrap_or_default());
            if !old.is_empty() && old.class != class {
                site.note_unusual();
            }
            site.first.set(Entry { class, ..old });
            site.note(kinds::OBJECT);
        }
        Ok(this)
    })
}

pub extern "C" fn finish_construction(context: &Context, result: Tagged, this: Tagged) -> u64 {
    enter(context, |vm| vm.finish_construct(vm.handle(result), vm.handle(this)).map(Value::from))
}

pub extern "C" fn refuse_callee(context: &Context, site: &Site, callee: Tagged) -> u64 {
    site.note(seen::GENERAL);
    enter(context, |vm| Err(vm.refuse_callee(site.method, &site.instruction, vm.handle(callee))))
}

pub extern "C" fn refuse_call(context: &Context, class: Tagged) -> u64 {
    enter(context, |vm| {
        let method = vm.space.word(class.reference(), crate::layout::function::METHOD);
        Err(not_constructed(vm, MethodId(method)))
    })
}

pub fn not_constructed(vm: &Machine, method: MethodId) -> Thrown {
    let name = vm.file.function_name(method).to_string();
    vm.type_error(format_args!("Class constructor {name} cannot be invoked without 'new'"))
}

pub extern "C" fn check_stack(context: &Context) -> u64 {
    // SAFETY: see the module's comment.
    unsafe { Machine::enter_plain(context, |vm| vm.stack_check().map(|()| 0)) }
}

/// The list of the arguments of a call that has more than the registers hold.
pub extern "C" fn gather(context: &Context, count: u32, a: Tagged, b: Tagged, c: Tagged, d: Tagged) -> u64 {
    allocating(context, |vm| {
        if count > call::MAX_PASSED {
            return vm.context.arguments.take().reference();
        }
        let mut values = context.thread().values();
        (0..3 + call::IN_REGISTERS).for_each(|_| _ = values.take_integer());
        let in_registers = [a, b, c, d];
        let argument =
            |index| in_registers.get(index).copied().unwrap_or_else(|| Tagged(values.take_integer()));
        vm.space.list_of((0..count as usize).map(argument))
    })
}

/// A list of the elements of another from an index on.
pub extern "C" fn copy_from(context: &Context, list: Ref, start: u32) -> u64 {
    allocating(context, |vm| vm.space.list_of(vm.space.elements(list).iter().skip(start as usize).copied()))
}

pub extern "C" fn grow_slots(context: &Context, object: Ref, class: Ref) -> u64 {
    allocating(context, |vm| {
        vm.space.reserve_slots(object, vm.space.slot_count(Class(class)));
        vm.space.reference(object, object::SLOTS)
    })
}

/// What an empty list of elements grows to.
pub const FIRST_CAPACITY: u32 = 4;

/// Gives null if the index is too far out.
pub extern "C" fn grow_elements(context: &Context, list: Ref, index: u32) -> u64 {
    allocating(context, |vm| match feedback::fits_densely(vm.space.length(list), index) {
        true => vm.space.resized_list(list, index + index / 2 + if index == 0 { FIRST_CAPACITY } else { 16 }),
        false => Ref::NULL,
    })
}

/// Gives null if the string would be too long.
pub extern "C" fn concatenate(context: &Context, left: Ref, right: Ref) -> u64 {
    allocating(context, |vm| vm.space.concatenate(left, right).unwrap_or_default())
}

pub extern "C" fn unit_string(context: &Context, unit: u32) -> u64 {
    allocating(context, |vm| vm.space.new_string(Text::Utf16(&[unit as u16])))
}

pub extern "C" fn flatten(context: &Context, string: Ref) -> u64 {
    aside(context, |vm| vm.space.text(string).len() as u64)
}

pub extern "C" fn strings_equal(context: &Context, left: Ref, right: Ref) -> u64 {
    aside(context, |vm| vm.space.strings_equal(left, right).into())
}

pub extern "C" fn compare_strings(context: &Context, left: Ref, right: Ref) -> u64 {
    aside(context, |vm| vm.space.text(left).units().cmp(vm.space.text(right).units()) as i32 as u32 as u64)
}

pub extern "C" fn intern(context: &Context, string: Ref) -> u64 {
    aside(context, |vm| vm.space.interned(string).0.into())
}

pub extern "C" fn number_string(context: &Context, number: Tagged) -> u64 {
    allocating(context, |vm| vm.cell(vm.number_string(number.as_number().unwrap_or_default())))
}

/// `start` and `end` are in order, and within the string.
pub extern "C" fn substring(context: &Context, string: Ref, start: u32, end: u32) -> u64 {
    allocating(context, |vm| vm.cell(vm.substring(vm.hold(string), start as usize..end as usize)))
}

pub extern "C" fn hash(context: &Context, value: Tagged) -> u64 {
    aside(context, |vm| vm.hash_raw(value).into())
}

pub extern "C" fn same_key(context: &Context, left: Tagged, right: Tagged) -> u64 {
    aside(context, |vm| vm.same_value_zero(vm.handle(left), vm.handle(right)).into())
}

/// These three are for hash tables, of which a site has nothing to learn.
pub extern "C" fn get_by_value(context: &Context, object: Tagged, key: Tagged) -> u64 {
    enter(context, |vm| vm.get_by_value(vm.handle(object), vm.handle(key)))
}

pub extern "C" fn set_by_value(context: &Context, object: Tagged, key: Tagged, value: Tagged) -> u64 {
    enter(context, |vm| {
        vm.set_by_value(vm.handle(object), vm.handle(key), vm.handle(value)).map(|()| Value::UNDEFINED)
    })
}

pub extern "C" fn is_in(context: &Context, object: Tagged, key: Tagged) -> u64 {
    enter(context, |vm| vm.is_in(vm.handle(key), vm.handle(object)).map(Value::from))
}

pub extern "C" fn require_iterator(context: &Context, value: Tagged) -> u64 {
    enter(context, |vm| vm.as_iterator(vm.handle(value)).map(Value::from))
}

/// An instruction of an async function that has run before, and so has nothing to learn.
pub extern "C" fn run_coroutine(
    context: &Context,
    site: &Site,
    coroutine: Tagged,
    accumulator: Tagged,
) -> u64 {
    enter(context, |vm| {
        vm.execute_coroutine(site.instruction.opcode, &[vm.handle(coroutine)], vm.handle(accumulator))
    })
}

pub extern "C" fn throw(context: &Context, exception: Tagged) -> u64 {
    enter(context, |vm| Err(vm.throw(vm.handle(exception))))
}

pub extern "C" fn to_boolean(context: &Context, value: Tagged) -> u64 {
    aside(context, |vm| vm.to_boolean(vm.handle(value)).into())
}

pub extern "C" fn remainder(_: &Context, left: u64, right: u64) -> u64 {
    crate::operations::number::remainder(f64::from_bits(left), f64::from_bits(right)).to_bits()
}

pub extern "C" fn power(_: &Context, base: u64, exponent: u64) -> u64 {
    crate::operations::number::power(f64::from_bits(base), f64::from_bits(exponent)).to_bits()
}

pub extern "C" fn angle(_: &Context, y: u64, x: u64) -> u64 {
    libm::atan2(f64::from_bits(y), f64::from_bits(x)).to_bits()
}

pub extern "C" fn random(context: &Context) -> u64 {
    aside(context, |vm| vm.library.random.next().to_bits())
}

/// The function of `Math` with this name, from the bits of a double to those of another.
pub fn elementary(name: &str) -> Option<*const ()> {
    macro_rules! functions {
        ($($name:literal => $function:path,)*) => {
            match name {
                $($name => {
                    extern "C" fn function(_: &Context, bits: u64) -> u64 {
                        $function(f64::from_bits(bits)).to_bits()
                    }
                    Some(function as *const ())
                })*
                _ => None,
            }
        };
    }
    functions! {
        "acos" => libm::acos,
        "asin" => libm::asin,
        "asinh" => libm::asinh,
        "atan" => libm::atan,
        "atanh" => libm::atanh,
        "cbrt" => libm::cbrt,
        "cos" => libm::cos,
        "cosh" => libm::cosh,
        "exp" => libm::exp,
        "expm1" => libm::expm1,
        "log" => libm::log,
        "log10" => libm::log10,
        "log1p" => libm::log1p,
        "log2" => libm::log2,
        "sin" => libm::sin,
        "sinh" => libm::sinh,
        "tan" => libm::tan,
        "tanh" => libm::tanh,
    }
}
