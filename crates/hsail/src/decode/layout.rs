//! Gives each variable that outlives a call its offset in its segment.
//!
//! The group segment starts with what several kernels or any function may use. What only one kernel uses
//! comes after that, so kernels do not pay for each other.

use super::{Error, FunctionKind, Module, Operand, Place, Segment, Variable};
use seaglass_ir::FunctionId;

const MOST_GLOBAL_BYTES: u64 = 1 << 32;
/// For the kernarg, group and private segments.
const MOST_SEGMENT_BYTES: u64 = 1 << 24;
const KERNARG_ALIGN: u64 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Users {
    None,
    Kernel(FunctionId),
    Any,
}

pub(super) fn place_variables(module: &mut Module) -> Result<(), Error> {
    let users = find_users(module);
    let (mut group, mut private) = (0, 0);
    for (variable, &users) in module.variables.iter_mut().zip(&users) {
        match variable.segment {
            _ if !variable.is_defined => {}
            Segment::Global | Segment::Readonly => {
                place(variable, &mut module.global_bytes, MOST_GLOBAL_BYTES)?
            }
            Segment::Group if users == Users::Any => place(variable, &mut group, MOST_SEGMENT_BYTES)?,
            Segment::Private if variable.owner.is_none() => {
                place(variable, &mut private, MOST_SEGMENT_BYTES)?
            }
            _ => {}
        }
    }
    module.private_bytes = private as u32;
    let mut group_ends = vec![group; module.functions.len()];
    for (variable, &users) in module.variables.iter_mut().zip(&users) {
        if let (Segment::Group, Users::Kernel(kernel)) = (variable.segment, users) {
            place(variable, &mut group_ends[kernel.0 as usize], MOST_SEGMENT_BYTES)?;
        }
    }
    for (function, group_end) in module.functions.iter_mut().zip(group_ends) {
        if function.kind == FunctionKind::Kernel {
            let mut end = 0;
            for input in &function.inputs {
                place(&mut module.variables[input.0 as usize], &mut end, MOST_SEGMENT_BYTES)?;
            }
            function.kernarg_bytes = end.next_multiple_of(KERNARG_ALIGN) as u32;
            function.group_bytes = group_end as u32;
        }
    }
    Ok(())
}

fn place(variable: &mut Variable, end: &mut u64, most: u64) -> Result<(), Error> {
    variable.offset = end.next_multiple_of(variable.align.into());
    *end = variable.offset + variable.bytes;
    if *end > most {
        let (name, segment, limit) = (&variable.name, variable.segment.name(), most >> 20);
        let message = format!("with {name}, the {segment} segment is larger than the limit of {limit} MiB");
        return Err(Place::code(variable.position).error(message));
    }
    Ok(())
}

fn find_users(module: &Module) -> Vec<Users> {
    let only =
        |id| if module.function(id).kind == FunctionKind::Kernel { Users::Kernel(id) } else { Users::Any };
    let mut users: Vec<_> =
        module.variables.iter().map(|variable| variable.owner.map_or(Users::None, only)).collect();
    for (id, function) in (0..).map(FunctionId).zip(&module.functions) {
        for variable in function
            .instructions()
            .flat_map(|(_, instruction)| &instruction.operands)
            .filter_map(Operand::variable)
        {
            let known = &mut users[variable.0 as usize];
            *known = if *known == Users::None || *known == only(id) { only(id) } else { Users::Any };
        }
    }
    users
}
