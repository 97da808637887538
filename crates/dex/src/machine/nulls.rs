//! The message of a `NullPointerException` that an instruction threw, in OpenJDK's words.
//!
//! It is made from the bytecode when somebody asks. Registers have no names, so where the null came from is told
//! only if that is a field, an element or a call.

use super::Place;
use crate::decode::instruction::{Category, Dispatch, Instruction, Listing, Operation, Register};
use crate::decode::{FieldId, File, MethodId};
use crate::link::{Implementation, Linker, java_name};

/// How many fields of a path such as `this.a.b` are named.
const MAX_PATH: usize = 5;

/// None if the instruction at `place` uses no object, as when the exception was made with `new`.
pub(super) fn message(linker: &Linker, place: Place) -> Option<String> {
    let method = place.method(linker);
    let Implementation::Code(offset) = method.implementation else { return None };
    let file = linker.file(linker.numbered(method.class).file);
    let code = file.code(offset).ok()?;
    let listing = Listing::read(file, &code).ok()?;
    let number = listing.instructions.binary_search_by_key(&place.pc, |instruction| instruction.pc).ok()?;
    if is_explicit_check(file, &listing.instructions[number..]) {
        return None;
    }
    let (action, register) = action(file, listing.instructions[number].operation)?;
    let this = (!method.is_static()).then(|| Register::from(code.registers - code.ins));
    let cause = match (Origins { file, listing: &listing, this }).of(register, number, MAX_PATH) {
        Some(Origin::Path(path)) => format!(" because \"{path}\" is null"),
        Some(Origin::Call(method)) => format!(" because the return value of \"{method}\" is null"),
        None => String::new(),
    };
    Some(format!("Cannot {action}{cause}"))
}

/// D8 shortens `Objects.requireNonNull`, whose exception has no message, to a `getClass` with an unused result.
fn is_explicit_check(file: &File, instructions: &[Instruction]) -> bool {
    let [Instruction { operation: Operation::Invoke { method, .. }, .. }, next, ..] = instructions else {
        return false;
    };
    file.identifier(file.method(*method).name) == "getClass"
        && !matches!(next.operation, Operation::MoveResult { .. })
}

/// What an instruction does to an object, and the register that holds that. A `throw` of null is left out, as that
/// is how D8 writes `throw new NullPointerException()`.
fn action(file: &File, operation: Operation) -> Option<(String, Register)> {
    use Operation::*;
    Some(match operation {
        Invoke { dispatch, method, arguments }
            if dispatch != Dispatch::Static && file.identifier(file.method(method).name) != "<init>" =>
        {
            (format!("invoke \"{}\"", method_name(file, method)), arguments.iter().next()?)
        }
        FieldGet { object, field, .. } => (format!("read field \"{}\"", field_name(file, field)), object?),
        FieldPut { object, field, .. } => (format!("assign field \"{}\"", field_name(file, field)), object?),
        ArrayGet { category, array, .. } => (format!("load from {} array", element_name(category)), array),
        ArrayPut { category, array, .. } => (format!("store to {} array", element_name(category)), array),
        ArrayLength { array, .. } => ("read the array length".into(), array),
        MonitorEnter { object } => ("enter synchronized block".into(), object),
        MonitorExit { object } => ("exit synchronized block".into(), object),
        _ => return None,
    })
}

/// An instruction does not say whether its number is an integer.
fn element_name(category: Category) -> &'static str {
    match category {
        Category::Single => "int/float",
        Category::Wide => "long/double",
        Category::Object => "object",
        Category::Boolean | Category::Byte => "byte/boolean",
        Category::Char => "char",
        Category::Short => "short",
    }
}

fn field_name(file: &File, id: FieldId) -> &str {
    file.identifier(file.field(id).name)
}

fn type_name(descriptor: &str) -> String {
    let element = descriptor.trim_start_matches('[');
    let name = match element {
        "Ljava/lang/Object;" => "Object".into(),
        "Ljava/lang/String;" => "String".into(),
        _ => java_name(element),
    };
    name + &"[]".repeat(descriptor.len() - element.len())
}

fn method_name(file: &File, id: MethodId) -> String {
    let method = file.method(id);
    let parameters = file.proto(method.proto).parameters.iter().map(|ty| type_name(file.descriptor(ty)));
    let (class, name) = (type_name(file.descriptor(method.class)), file.identifier(method.name));
    format!("{class}.{name}({})", parameters.collect::<Vec<_>>().join(", "))
}

enum Origin {
    Path(String),
    Call(String),
}

struct Origins<'a> {
    file: &'a File,
    listing: &'a Listing<'a>,
    this: Option<Register>,
}

impl Origins<'_> {
    /// Where the value comes from that a register holds before the instruction with this number.
    fn of(&self, register: Register, number: usize, depth: usize) -> Option<Origin> {
        let (file, instructions, depth) = (self.file, &self.listing.instructions, depth.checked_sub(1)?);
        let writes = |operation: Operation| {
            operation
                .destination()
                .is_some_and(|(to, is_wide)| register == to || is_wide && register == to + 1)
        };
        let Some(writer) = instructions[..number].iter().rposition(|other| writes(other.operation)) else {
            return (Some(register) == self.this).then(|| Origin::Path("this".into()));
        };
        // Code that can be entered between the two may have the value from elsewhere.
        let flow = &self.listing.flow;
        let is_merge = |block: &seaglass_bytecode::flow::Block| {
            block.predecessors > 1 && (writer + 1..=number).contains(&(block.instructions.start as usize))
        };
        if flow.blocks().any(|block| is_merge(&flow[block])) {
            return None;
        }
        let path = |holder, last: &str| match self.of(holder, writer, depth) {
            Some(Origin::Path(first) | Origin::Call(first)) => format!("{first}{last}"),
            None => format!("<local>{last}"),
        };
        Some(Origin::Path(match instructions[writer].operation {
            Operation::Move { from, .. } => return self.of(from, writer, depth),
            Operation::MoveResult { .. } => {
                let Operation::Invoke { method, .. } = instructions[..writer].last()?.operation else {
                    return None;
                };
                return Some(Origin::Call(method_name(file, method)));
            }
            Operation::FieldGet { object: Some(holder), field, .. } => {
                path(holder, &format!(".{}", field_name(file, field)))
            }
            Operation::FieldGet { object: None, field, .. } => {
                format!("{}.{}", type_name(file.descriptor(file.field(field).class)), field_name(file, field))
            }
            Operation::ArrayGet { array, .. } => path(array, "[...]"),
            _ => return None,
        }))
    }
}
