//! The slow path of any instruction: from its raw operands to the machine, which knows what it means.

use super::glue::enter;
use super::operands::{Hidden, MAX_OPERANDS};
use crate::decode::Opcode;
use crate::feedback::{self, Departure, Scopes, Site, seen};
use crate::prelude::*;
use seaglass_runtime::Context;
use smallvec::SmallVec;

/// What generated code calls. Operands beyond its own are garbage.
pub extern "C" fn run(context: &Context, site: &Site, a: Tagged, b: Tagged, c: Tagged, d: Tagged) -> u64 {
    enter(context, |vm| {
        let (instruction, count) = (&site.instruction, site.operand_count as usize);
        let unpacked: Vec<Tagged>;
        let operands = if count <= MAX_OPERANDS {
            &[a, b, c, d][..count]
        } else {
            unpacked = elements(vm, a).collect();
            &unpacked
        };
        if let Some(trace) = &mut vm.feedback.trace {
            trace.count(Departure::Instruction(site.method, instruction.offset, instruction.opcode));
        }
        feedback::observe(vm, site, operands);
        if !matches!(instruction.opcode, Opcode::NewEnvironment | Opcode::SetLexical) {
            site.note(seen::RAN);
        }
        carry_out(vm, site, operands)
    })
}

/// As [`execute`], and also the instructions that make and assign lexical variables, which must tell their scopes.
pub fn carry_out(vm: &mut Machine, site: &Site, operands: &[Tagged]) -> Result<Value> {
    let result = match (site.instruction.opcode, operands) {
        (Opcode::NewEnvironment, &[parent]) => {
            Tagged::cell(Scopes::new_environment(vm, site, parent.reference()))
        }
        (Opcode::SetLexical, &[value, innermost]) => {
            Scopes::assign(vm, site, innermost.reference(), value);
            value
        }
        _ => return execute(vm, site, operands),
    };
    site.note(seen::RAN);
    Ok(vm.handle(result))
}

fn elements(vm: &Machine, list: Tagged) -> impl Iterator<Item = Tagged> {
    (0..vm.space.length(list.reference())).map(move |index| vm.space.element(list.reference(), index))
}

/// Carries out an instruction on the operands that [`super::body::Body::operands`] lists.
pub fn execute(vm: &mut Machine, site: &Site, operands: &[Tagged]) -> Result<Value> {
    use Opcode::*;
    let instruction = &site.instruction;
    let (raw, rest) = operands.split_at(operands.len() - site.hidden.count_ones() as usize);
    let (mut few, many): (_, Vec<Value>);
    let registers = if raw.len() <= MAX_OPERANDS {
        few = [Value::UNDEFINED; MAX_OPERANDS];
        few.iter_mut().zip(raw).for_each(|(handle, &register)| *handle = vm.handle(register));
        &few[..raw.len()]
    } else {
        many = raw.iter().map(|&register| vm.handle(register)).collect();
        &many
    };
    let (mut hidden, all_arguments) = ([Value::UNDEFINED; Hidden::COUNT as usize], rest.last().copied());
    hidden[Hidden::Environment as usize] = Value::HOLE;
    for (place, &value) in Hidden::numbers(site.hidden).zip(rest) {
        hidden[place as usize] = vm.handle(value);
    }
    let [accumulator, environment, function, new_target, this, _] = hidden;
    let arguments = |vm: &Machine, skipped| -> SmallVec<[Value; 8]> {
        elements(vm, all_arguments.unwrap_or_default())
            .skip(skipped)
            .map(|argument| vm.handle(argument))
            .collect()
    };
    let key = site.first.get().key;
    match instruction.opcode {
        GetByName if !key.is_null() => vm.get_value(accumulator, Key::named(key)),
        SetByName if !key.is_null() => {
            vm.set_value(registers[0], Key::named(key), accumulator).map(|()| accumulator)
        }
        GetArguments => Ok(vm.new_arguments(&arguments(vm, 0)).into()),
        CopyRestArguments => Ok(vm.new_array(&arguments(vm, instruction.immediates[0] as usize)).into()),
        Call | CallRange | CallThis | CallThisRange | CallSpread if !vm.is_callable(accumulator) => {
            Err(vm.refuse_callee(site.method, instruction, accumulator))
        }
        New if !vm.is_constructor(registers[0]) => {
            Err(vm.refuse_callee(site.method, instruction, registers[0]))
        }
        Call | CallRange => vm.call(accumulator, Value::UNDEFINED, registers),
        CallInitializer if accumulator.is_undefined() => Ok(accumulator),
        CallThis | CallThisRange | CallInitializer => vm.call(accumulator, registers[0], &registers[1..]),
        CallSpread => {
            let arguments = vm.spread_arguments(registers[1])?;
            vm.call(accumulator, registers[0], &arguments)
        }
        New => construct(vm, registers[0], &registers[1..], registers[0]),
        NewSpread => {
            let arguments = vm.spread_arguments(accumulator)?;
            construct(vm, registers[0], &arguments, registers[0])
        }
        SuperCall => construct_super(vm, function, registers, new_target),
        SuperCallInArrow => construct_super(vm, accumulator, registers, new_target),
        SuperCallSpread => {
            let arguments = vm.spread_arguments(registers[0])?;
            construct_super(vm, accumulator, &arguments, new_target)
        }
        SuperCallForward => construct_super(vm, registers[0], &arguments(vm, 0), new_target),
        JumpIfEqual | JumpIfNotEqual => {
            Ok((vm.loose_equals(registers[0], accumulator)? == (instruction.opcode == JumpIfEqual)).into())
        }
        JumpIfStrictEqual | JumpIfNotStrictEqual => Ok((vm.strict_equals(registers[0], accumulator)
            == (instruction.opcode == JumpIfStrictEqual))
            .into()),
        _ => {
            let activation = Activation { method: site.method, function, new_target, this, environment };
            vm.execute(&activation, instruction, registers, accumulator)
        }
    }
}

fn construct(vm: &mut Machine, callee: Value, arguments: &[Value], new_target: Value) -> Result<Value> {
    let Some(new_target) = new_target.as_object() else {
        return Err(vm.type_error(format_args!("{} is not a constructor", vm.describe(new_target))));
    };
    vm.construct_with(callee, arguments, new_target).map(Value::from)
}

fn construct_super(
    vm: &mut Machine,
    function: Value,
    arguments: &[Value],
    new_target: Value,
) -> Result<Value> {
    let parent = function.as_object().map(|function| vm.prototype_of(function)).transpose()?.flatten();
    construct(vm, parent.map_or(Value::NULL, Value::from), arguments, new_target)
}
