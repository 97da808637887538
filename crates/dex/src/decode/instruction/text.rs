//! Instructions as text, much as smali writes them. A target is a pc, in hexadecimal.

use super::Operation::*;
use super::{Arguments, Constant, Instruction, Operand, Register};
use crate::decode::File;
use std::sync::LazyLock;

/// In the order of the opcodes, with a dash for each that is not defined.
const NAMES: &str = "\
    nop move move/from16 move/16 move-wide move-wide/from16 move-wide/16 move-object move-object/from16 \
    move-object/16 move-result move-result-wide move-result-object move-exception return-void return \
    return-wide return-object const/4 const/16 const const/high16 const-wide/16 const-wide/32 const-wide \
    const-wide/high16 const-string const-string/jumbo const-class monitor-enter monitor-exit check-cast \
    instance-of array-length new-instance new-array filled-new-array filled-new-array/range \
    fill-array-data throw goto goto/16 goto/32 packed-switch sparse-switch cmpl-float cmpg-float \
    cmpl-double cmpg-double cmp-long if-eq if-ne if-lt if-ge if-gt if-le if-eqz if-nez if-ltz if-gez \
    if-gtz if-lez - - - - - - aget aget-wide aget-object aget-boolean aget-byte aget-char aget-short \
    aput aput-wide aput-object aput-boolean aput-byte aput-char aput-short iget iget-wide iget-object \
    iget-boolean iget-byte iget-char iget-short iput iput-wide iput-object iput-boolean iput-byte \
    iput-char iput-short sget sget-wide sget-object sget-boolean sget-byte sget-char sget-short sput \
    sput-wide sput-object sput-boolean sput-byte sput-char sput-short invoke-virtual invoke-super \
    invoke-direct invoke-static invoke-interface - invoke-virtual/range invoke-super/range \
    invoke-direct/range invoke-static/range invoke-interface/range - - neg-int not-int neg-long not-long \
    neg-float neg-double int-to-long int-to-float int-to-double long-to-int long-to-float long-to-double \
    float-to-int float-to-long float-to-double double-to-int double-to-long double-to-float int-to-byte \
    int-to-char int-to-short add-int sub-int mul-int div-int rem-int and-int or-int xor-int shl-int \
    shr-int ushr-int add-long sub-long mul-long div-long rem-long and-long or-long xor-long shl-long \
    shr-long ushr-long add-float sub-float mul-float div-float rem-float add-double sub-double \
    mul-double div-double rem-double add-int/2addr sub-int/2addr mul-int/2addr div-int/2addr \
    rem-int/2addr and-int/2addr or-int/2addr xor-int/2addr shl-int/2addr shr-int/2addr ushr-int/2addr \
    add-long/2addr sub-long/2addr mul-long/2addr div-long/2addr rem-long/2addr and-long/2addr \
    or-long/2addr xor-long/2addr shl-long/2addr shr-long/2addr ushr-long/2addr add-float/2addr \
    sub-float/2addr mul-float/2addr div-float/2addr rem-float/2addr add-double/2addr sub-double/2addr \
    mul-double/2addr div-double/2addr rem-double/2addr add-int/lit16 rsub-int mul-int/lit16 \
    div-int/lit16 rem-int/lit16 and-int/lit16 or-int/lit16 xor-int/lit16 add-int/lit8 rsub-int/lit8 \
    mul-int/lit8 div-int/lit8 rem-int/lit8 and-int/lit8 or-int/lit8 xor-int/lit8 shl-int/lit8 \
    shr-int/lit8 ushr-int/lit8 - - - - - - - - - - - - - - - - - - - - - - - invoke-polymorphic \
    invoke-polymorphic/range invoke-custom invoke-custom/range const-method-handle const-method-type";

fn list(arguments: Arguments) -> String {
    match arguments {
        Arguments::Range { count: count @ 1.., first } => {
            format!("{{v{first} .. v{}}}", u32::from(first) + u32::from(count) - 1)
        }
        _ => format!("{{{}}}", registers(arguments.iter())),
    }
}

fn registers(registers: impl IntoIterator<Item = Register>) -> String {
    registers.into_iter().map(|register| format!("v{register}")).collect::<Vec<_>>().join(", ")
}

impl Instruction<'_> {
    pub fn name(&self) -> &'static str {
        static TABLE: LazyLock<Vec<&str>> = LazyLock::new(|| NAMES.split(' ').collect());
        if matches!(self.operation, Payload) { "payload" } else { TABLE[usize::from(self.opcode)] }
    }

    /// The name and the operands. Strings are quoted and escaped, but names are as the file has them.
    pub fn text(&self, file: &File) -> String {
        let operands = match self.operation {
            Nop | Payload | ReturnVoid => return self.name().into(),
            MoveResult { to: register, .. }
            | MoveException { to: register }
            | Return { value: register, .. }
            | MonitorEnter { object: register }
            | MonitorExit { object: register }
            | Throw { exception: register } => registers([register]),
            Move { to, from, .. }
            | ArrayLength { to, array: from }
            | Negate { to, from, .. }
            | Not { to, from, .. }
            | Convert { to, from, .. } => registers([to, from]),
            Const { to, bits } => format!("v{to}, {bits}"),
            ConstWide { to, bits } => format!("v{to}, {bits}"),
            ConstObject { to, constant } => match constant {
                Constant::String(id) => {
                    format!(
                        "v{to}, {:?}",
                        String::from_utf16_lossy(&file.string(id).units().collect::<Vec<_>>())
                    )
                }
                Constant::Class(ty) => format!("v{to}, {}", file.descriptor(ty)),
                Constant::MethodHandle(id) => format!("v{to}, method_handle_{}", id.0),
                Constant::MethodType(proto) => format!("v{to}, {}", file.proto_text(proto)),
            },
            CheckCast { object: to, ty } | NewInstance { to, ty } => {
                format!("v{to}, {}", file.descriptor(ty))
            }
            InstanceOf { to, object: from, ty } | NewArray { to, length: from, ty } => {
                format!("v{to}, v{from}, {}", file.descriptor(ty))
            }
            FilledNewArray { ty, elements } => format!("{}, {}", list(elements), file.descriptor(ty)),
            FillArrayData { array, data } => format!("v{array}, {:04x}", data.pc),
            Goto { target } => format!("{target:04x}"),
            Switch { value, cases } => {
                let cases: String =
                    cases.iter().map(|(key, target)| format!(", {key} -> {target:04x}")).collect();
                format!("v{value}{cases}")
            }
            If { left, right, target, .. } => {
                format!("{}, {target:04x}", registers([left].into_iter().chain(right)))
            }
            Compare { to, left, right, .. }
            | ArrayGet { to, array: left, index: right, .. }
            | ArrayPut { value: to, array: left, index: right, .. } => registers([to, left, right]),
            FieldGet { to: value, object, field, .. } | FieldPut { value, object, field, .. } => {
                format!("{}, {}", registers([value].into_iter().chain(object)), file.field_text(field))
            }
            Invoke { method, arguments, .. } => format!("{}, {}", list(arguments), file.method_text(method)),
            InvokePolymorphic { method, proto, arguments } => {
                format!("{}, {}, {}", list(arguments), file.method_text(method), file.proto_text(proto))
            }
            InvokeCustom { site, arguments } => format!("{}, call_site_{}", list(arguments), site.0),
            Binary { to, left, right, .. } => match right {
                Operand::Register(right) if self.length == 1 => registers([to, right]),
                Operand::Register(right) => registers([to, left, right]),
                Operand::Literal(literal) => format!("v{to}, v{left}, {literal}"),
            },
        };
        format!("{} {operands}", self.name())
    }
}
