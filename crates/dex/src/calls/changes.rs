//! What a call does besides giving a result: which arguments it may change or keep, and whether it gives the
//! same result every time. An app's methods are read, and the library's are listed.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::origins::{Argument, Node, Origin, Origins, Variable, parameter_types};
use super::program::{Key, Method, Program};
use crate::decode::instruction::{Category, Operation};
use crate::decode::{File, MethodId};
use crate::link::STRING;

/// How many calls deep an argument is followed before it is taken to be changed.
const MAXIMUM_DEPTH: u32 = 8;

/// What has been read of the app's methods.
#[derive(Default)]
pub struct Changes {
    /// Whether each may change or keep the object in each of its parameter registers.
    parameters: RefCell<FxHashMap<Key, Rc<[bool]>>>,
    varies: RefCell<FxHashMap<Key, bool>>,
}

/// Whether objects of this type cannot change.
pub fn is_immutable(ty: &str) -> bool {
    let boxes = ["Boolean;", "Byte;", "Character;", "Short;", "Integer;", "Long;", "Float;", "Double;"];
    ty.len() <= 1
        || ty
            .strip_prefix("Ljava/lang/")
            .is_some_and(|name| ["String;", "Class;"].contains(&name) || boxes.contains(&name))
        || ["Ljava/math/BigInteger;", "Ljava/nio/charset/Charset;", "Ljava/util/Locale;"].contains(&ty)
        || ty.starts_with("Ljava/util/Base64$")
        || ty.starts_with("Ljavax/crypto/spec/")
}

/// Whether a method of the library tells of the time, of chance or of the device.
fn is_unrepeatable(file: &File, id: MethodId) -> bool {
    let method = file.method(id);
    let has_parameters = !file.proto(method.proto).parameters.is_empty();
    match (file.descriptor(method.class), file.identifier(method.name)) {
        ("Ljava/lang/System;", name) => !["arraycopy", "lineSeparator"].contains(&name),
        ("Ljava/lang/Math;" | "Ljava/lang/StrictMath;", "random") | ("Ljava/util/UUID;", "randomUUID") => {
            true
        }
        ("Ljava/util/Random;" | "Ljava/util/Date;" | "Ljava/util/GregorianCalendar;", "<init>") => {
            !has_parameters
        }
        ("Ljava/util/Calendar;", "getInstance") => true,
        ("Ljava/util/Locale;" | "Ljava/util/TimeZone;", "getDefault") => true,
        ("Ljava/lang/Runtime;" | "Ljava/lang/Thread;" | "Ljava/security/SecureRandom;", _) => true,
        ("Ljava/util/concurrent/ThreadLocalRandom;" | "Ljavax/crypto/KeyGenerator;", _) => true,
        (class, name) => class.starts_with("Ljava/time/") && name == "now",
    }
}

/// Whether a method of the library is known to do no more than read an argument.
fn only_reads(class: &str, name: &str, argument: Argument<'_>, is_first_array: bool) -> bool {
    let is_receiver = argument.word == 0 && argument.ty == class;
    match class {
        _ if class.starts_with('[') => true,
        "Ljava/lang/System;" => argument.word == 0,
        "Ljava/lang/Object;" => ["<init>", "getClass"].contains(&name),
        "Ljava/util/Arrays;" => ["copyOf", "copyOfRange", "equals", "hashCode", "toString"].contains(&name),
        "Landroid/util/Base64;" | "Landroid/util/Log;" | "Ljava/io/PrintStream;" => true,
        "Ljava/lang/StringBuilder;" | "Ljava/lang/StringBuffer;" => match is_receiver {
            true => ["toString", "length", "charAt", "substring"].contains(&name),
            false => name != "getChars",
        },
        "Ljava/io/ByteArrayOutputStream;" => !is_receiver && name == "write",
        "Ljavax/crypto/Cipher;"
        | "Ljavax/crypto/Mac;"
        | "Ljava/security/MessageDigest;"
        | "Ljava/util/zip/CRC32;" => {
            let fills = argument.ty == "[B" && !is_first_array;
            !is_receiver && !fills && argument.ty != "Ljava/nio/ByteBuffer;"
        }
        STRING => !["getChars", "getBytes"].contains(&name),
        _ => is_immutable(class) && (is_first_array || !argument.ty.starts_with('[')),
    }
}

impl<'a> Program<'a> {
    /// Whether a call may give another result in the app than here. Of the app's own methods, that is asked only
    /// of those with no parameters: a decoder often keeps a cache, which makes no difference to its result.
    pub fn varies(&self, file: &'a File, id: MethodId, depth: u32) -> bool {
        if self.is_stubbed(file, id) {
            return false;
        }
        let Some(method) = self.method(file, id) else { return is_unrepeatable(file, id) };
        if depth == MAXIMUM_DEPTH || !file.proto(file.method(id).proto).parameters.is_empty() {
            return false;
        } else if let Some(&known) = self.changes.varies.borrow().get(&method.key()) {
            return known;
        }
        self.changes.varies.borrow_mut().insert(method.key(), false);
        let varies = method.instructions().any(|instruction| match instruction.operation {
            Operation::Invoke { method: callee, .. } => self.varies(method.file, callee, depth + 1),
            Operation::FieldGet { object: None, field, category, .. } => {
                self.field(method.file, field).is_some_and(|field| {
                    // An object that a method stores for itself is one that it makes on first use.
                    let is_cache =
                        |writer: Method<'a>| category == Category::Object && writer.key() == method.key();
                    !self
                        .writers(field)
                        .iter()
                        .all(|&writer| is_cache(writer) || self.initializes(writer, field.class()))
                })
            }
            _ => false,
        });
        self.changes.varies.borrow_mut().insert(method.key(), varies);
        varies
    }

    /// Whether the call at `node` may change or keep an argument.
    pub fn may_change(&self, origins: &Origins<'a>, node: Node, argument: Argument<'_>, depth: u32) -> bool {
        let (file, Operation::Invoke { method: id, .. }) =
            (origins.file, origins.instruction(node).operation)
        else {
            return true;
        };
        if self.is_stubbed(file, id) {
            return false;
        } else if let Some(method) = self.method(file, id) {
            return self.changes_of(method, depth).get(argument.word).is_none_or(|&changes| changes);
        }
        let (method, arguments) = (file.method(id), origins.arguments(node));
        let first_array = arguments.iter().find(|other| other.ty.starts_with('['));
        // `doFinal(output, offset)` and `digest(output, offset, length)` take an array, and give none.
        let fills = matches!(file.identifier(method.name), "doFinal" | "digest")
            && file.proto(method.proto).shorty[0] != b'L'
            && arguments.iter().filter(|other| other.ty == "[B").count() == 1;
        let is_first_array = !fills && first_array.is_some_and(|first| first.word == argument.word);
        !only_reads(file.descriptor(method.class), file.identifier(method.name), argument, is_first_array)
    }

    /// It is empty where nothing is known, as it is for a method while that method is being read.
    fn changes_of(&self, method: Method<'a>, depth: u32) -> Rc<[bool]> {
        if let Some(known) = self.changes.parameters.borrow().get(&method.key()) {
            return known.clone();
        } else if depth == MAXIMUM_DEPTH {
            return Rc::new([]);
        }
        self.changes.parameters.borrow_mut().insert(method.key(), Rc::new([]));
        let changes: Rc<[bool]> = self.read_changes(method, depth).unwrap_or_default().into();
        self.changes.parameters.borrow_mut().insert(method.key(), changes.clone());
        changes
    }

    fn read_changes(&self, method: Method<'a>, depth: u32) -> Option<Vec<bool>> {
        let (origins, types) = (Origins::new(method, &|_| false).ok()?, parameter_types(method));
        let (mut changes, mut is_lost) = (vec![false; types.len()], false);
        for (node, instruction) in origins.in_order() {
            let mut note = |register, changes_it: &dyn Fn(&str) -> bool| {
                for origin in origins.of(register, node) {
                    is_lost |= origin == Origin::Lost;
                    if let Origin::Entry(Variable::Register(parameter)) = origin
                        && let word = parameter.wrapping_sub(origins.first_parameter) as usize
                        && types
                            .get(word)
                            .is_some_and(|ty| !is_immutable(ty) && !changes[word] && changes_it(ty))
                    {
                        changes[word] = true;
                    }
                }
            };
            match instruction.operation {
                Operation::Invoke { .. } => {
                    for argument in origins.arguments(node) {
                        note(argument.register, &|_| self.may_change(&origins, node, argument, depth + 1));
                    }
                }
                Operation::ArrayGet { category: Category::Object, array, .. } => {
                    note(array, &|ty| !is_immutable(&ty[1..]));
                }
                operation @ (Operation::ArrayPut { .. }
                | Operation::FillArrayData { .. }
                | Operation::FilledNewArray { .. }
                | Operation::FieldPut { .. }
                | Operation::Return { .. }
                | Operation::InvokePolymorphic { .. }
                | Operation::InvokeCustom { .. }) => {
                    operation.for_each_source(|register| note(register, &|_| true))
                }
                _ => {}
            }
        }
        (!is_lost).then_some(changes)
    }
}
