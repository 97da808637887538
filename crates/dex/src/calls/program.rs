//! What holds for the whole class path: who calls the method, and who writes each static field.
//!
//! It reads the files and links nothing, since most classes of an app extend one that only Android has.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changes;
use crate::decode::instruction::{Dispatch, Instruction, Operation};
use crate::decode::{self, Class, ClassPath, Code, FieldId, File, Flags, Members, MethodId};
use crate::machine::Stub;

/// How many supertypes are searched for a member. A file may make a cycle of them.
const MAXIMUM_ANCESTORS: usize = 256;

pub struct Program<'a> {
    class_path: &'a ClassPath,
    /// For each file, the ids that mean the method.
    targets: Vec<FxHashSet<MethodId>>,
    stubs: &'a [Stub],
    classes: RefCell<FxHashMap<&'a str, Option<Rc<Definition<'a>>>>>,
    uses: OnceCell<Uses<'a>>,
    pub changes: Changes,
}

struct Definition<'a> {
    file: &'a File,
    class: Class<'a>,
    members: Members,
}

/// A member, by its id in the file that defines it.
#[derive(Clone, Copy)]
pub struct Defined<'a, T> {
    pub file: &'a File,
    pub member: T,
}

pub type Method<'a> = Defined<'a, decode::Method>;
pub type Field<'a> = Defined<'a, FieldId>;

/// Tells a member apart from all others of its kind.
pub type Key = (*const File, u32);

#[derive(Default)]
struct Uses<'a> {
    /// The methods that store to a static field, or to an element of the array in it.
    writers: FxHashMap<Key, Vec<Method<'a>>>,
    /// The methods that call a static method.
    callers: FxHashMap<Key, Vec<Method<'a>>>,
}

impl<'a> Method<'a> {
    pub fn key(self) -> Key {
        (self.file, self.member.id.0)
    }

    pub fn text(self) -> String {
        self.file.method_text(self.member.id)
    }

    pub fn class(self) -> &'a str {
        self.file.descriptor(self.file.method(self.member.id).class)
    }

    pub fn code(self) -> Option<Code<'a>> {
        self.file.code(self.member.code?).ok()
    }

    fn is_initializer_of(self, class: &str) -> bool {
        self.member.flags.has(Flags::STATIC)
            && self.member.flags.has(Flags::CONSTRUCTOR)
            && self.class() == class
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'a>> {
        self.code().into_iter().flat_map(move |code| self.file.instructions(&code).flatten())
    }
}

impl<'a> Field<'a> {
    pub fn key(self) -> Key {
        (self.file, self.member.0)
    }

    pub fn class(self) -> &'a str {
        self.file.descriptor(self.file.field(self.member).class)
    }
}

impl<'a> Program<'a> {
    /// `target` is written as in smali.
    pub fn new(class_path: &'a ClassPath, target: &str, stubs: &'a [Stub]) -> Self {
        let (classes, uses, changes) = Default::default();
        let mut program = Self { class_path, targets: Vec::new(), stubs, classes, uses, changes };
        program.targets = class_path.files.iter().map(|file| program.ids_of(file, target)).collect();
        program
    }

    /// A call may name a subclass that inherits the method.
    fn ids_of(&self, file: &'a File, target: &str) -> FxHashSet<MethodId> {
        let (owner, selector) = target.split_once(";->").unwrap_or_default();
        let (name, proto) = selector.split_at(selector.find('(').unwrap_or(0));
        let is_owner = |class: &str| class.strip_suffix(';') == Some(owner);
        let means_target = |&id: &MethodId| {
            let reference = file.method(id);
            file.identifier(reference.name) == name
                && file.proto_text(reference.proto) == proto
                && (self.ancestors(file.descriptor(reference.class)).into_iter())
                    .find(|&class| is_owner(class) || self.declared_method(class, name, proto).is_some())
                    .is_some_and(is_owner)
        };
        (0..file.counts().methods).map(MethodId).filter(means_target).collect()
    }

    pub fn is_target(&self, file: &File, method: MethodId) -> bool {
        let mut files = self.class_path.files.iter().zip(&self.targets);
        files.any(|(other, targets)| std::ptr::eq(file, &**other) && targets.contains(&method))
    }

    /// Whether a stub answers a call, whatever its arguments are.
    pub fn is_stubbed(&self, file: &File, method: MethodId) -> bool {
        let text = (!self.stubs.is_empty()).then(|| file.method_text(method));
        self.stubs.iter().any(|stub| Some(&stub.method) == text.as_ref())
    }

    /// Each method that calls the target, and where.
    pub fn callers(&self) -> impl Iterator<Item = (Method<'a>, Vec<u32>)> {
        let files =
            self.class_path.files.iter().zip(&self.targets).filter(|(_, targets)| !targets.is_empty());
        files.flat_map(|(file, targets)| {
            self.methods_in(file).filter_map(|caller| {
                let calls = caller.instructions().filter(|instruction| {
                    matches!(instruction.operation, Operation::Invoke { method, .. } if targets.contains(&method))
                });
                Some((caller, calls.map(|call| call.pc).collect::<Vec<_>>())).filter(|(_, pcs)| !pcs.is_empty())
            })
        })
    }

    /// Leaves out the classes that an earlier definition hides.
    fn methods_in(&self, file: &'a File) -> impl Iterator<Item = Method<'a>> {
        let is_first = move |&id: &decode::ClassId| {
            let first = self.class_path.find_class(file.descriptor(file.class(id).ty));
            first.is_some_and(|first| std::ptr::eq(first.0, file) && first.1 == id)
        };
        file.class_ids().filter(is_first).flat_map(move |id| {
            let Members { direct_methods, virtual_methods, .. } =
                file.members(&file.class(id)).unwrap_or_default();
            direct_methods.into_iter().chain(virtual_methods).map(move |member| Defined { file, member })
        })
    }

    fn definition(&self, class: &'a str) -> Option<Rc<Definition<'a>>> {
        let read = || {
            let (file, id) = self.class_path.find_class(class)?;
            let class = file.class(id);
            Some(Rc::new(Definition { file, class, members: file.members(&class).ok()? }))
        };
        self.classes.borrow_mut().entry(class).or_insert_with(read).clone()
    }

    /// The class, its superclasses and then their interfaces, as far as the class path says.
    fn ancestors(&self, class: &'a str) -> Vec<&'a str> {
        let superclass = |&class: &&'a str| {
            self.definition(class).and_then(|found| Some(found.file.descriptor(found.class.superclass?)))
        };
        let mut ancestors: Vec<_> =
            std::iter::successors(Some(class), superclass).take(MAXIMUM_ANCESTORS).collect();
        let mut next = 0;
        while let Some(&class) = ancestors.get(next).filter(|_| ancestors.len() < MAXIMUM_ANCESTORS) {
            if let Some(found) = self.definition(class) {
                let interfaces = found.class.interfaces.iter().take(MAXIMUM_ANCESTORS);
                ancestors.extend(interfaces.map(|ty| found.file.descriptor(ty)));
            }
            next += 1;
        }
        ancestors
    }

    pub fn declared_method(&self, class: &'a str, name: &str, proto: &str) -> Option<Method<'a>> {
        let definition = self.definition(class)?;
        let (file, members) = (definition.file, &definition.members);
        let name = file.find_string(name)?;
        let mut named = [&members.direct_methods, &members.virtual_methods].into_iter().flat_map(|methods| {
            let first = methods.partition_point(|method| file.method(method.id).name < name);
            methods[first..].iter().take_while(|method| file.method(method.id).name == name)
        });
        let &member = named.find(|method| file.proto_text(file.method(method.id).proto) == proto)?;
        Some(Defined { file, member })
    }

    /// The method that an instruction names, unless it is the library's or is missing.
    pub fn method(&self, file: &'a File, id: MethodId) -> Option<Method<'a>> {
        let reference = file.method(id);
        let (name, proto) = (file.identifier(reference.name), file.proto_text(reference.proto));
        let mut classes = self.ancestors(file.descriptor(reference.class)).into_iter();
        classes.find_map(|class| self.declared_method(class, name, &proto))
    }

    /// The static field that an instruction names, unless it is the library's or is missing.
    pub fn field(&self, file: &'a File, id: FieldId) -> Option<Field<'a>> {
        let reference = file.field(id);
        self.ancestors(file.descriptor(reference.class)).into_iter().find_map(|class| {
            let definition = self.definition(class)?;
            let (home, fields) = (definition.file, &definition.members.static_fields);
            let wanted = (
                home.find_string(file.identifier(reference.name))?,
                home.find_type(file.descriptor(reference.ty))?,
            );
            let index = fields
                .binary_search_by_key(&wanted, |field| (home.field(field.id).name, home.field(field.id).ty));
            Some(Defined { file: home, member: fields[index.ok()?].id })
        })
    }

    /// The value that the file gives a field before any code runs.
    pub fn initial_value(&self, field: Field<'a>) -> Option<decode::Value> {
        let definition = self.definition(field.class())?;
        let index =
            definition.members.static_fields.binary_search_by_key(&field.member, |field| field.id).ok()?;
        field.file.static_values(&definition.class).ok()?.into_iter().nth(index)
    }

    pub fn writers(&self, field: Field<'a>) -> &[Method<'a>] {
        self.uses().writers.get(&field.key()).map_or(&[], Vec::as_slice)
    }

    /// Whether a method runs only while `class` is initialized: every chain of calls to it starts at the initializer.
    pub fn initializes(&self, method: Method<'a>, class: &str) -> bool {
        let (mut pending, mut seen) = (vec![method], FxHashSet::from_iter([method.key()]));
        while let Some(method) = pending.pop() {
            match self.uses().callers.get(&method.key()) {
                _ if method.is_initializer_of(class) => {}
                Some(callers) => pending.extend(callers.iter().filter(|caller| seen.insert(caller.key()))),
                None => return false,
            }
        }
        true
    }

    fn uses(&self) -> &Uses<'a> {
        self.uses.get_or_init(|| {
            let mut uses = Uses::default();
            self.class_path.files.iter().for_each(|file| self.note_uses(file, &mut uses));
            uses
        })
    }

    fn note_uses(&self, file: &'a File, uses: &mut Uses<'a>) {
        let (mut fields, mut methods) = (FxHashMap::default(), FxHashMap::default());
        for user in self.methods_in(file) {
            let note = |users: &mut FxHashMap<Key, Vec<Method<'a>>>, key: Option<Key>| {
                let users = key.map(|key| users.entry(key).or_default());
                if let Some(users) =
                    users.filter(|users| users.last().is_none_or(|last| last.key() != user.key()))
                {
                    users.push(user);
                }
            };
            // The field that each register was last loaded from, in the order of the code.
            let mut loaded = FxHashMap::default();
            for Instruction { operation, .. } in user.instructions() {
                let mut written = None;
                match operation {
                    Operation::FieldPut { object: None, field, .. } => written = Some(field),
                    Operation::ArrayPut { array, .. } | Operation::FillArrayData { array, .. } => {
                        written = loaded.get(&array).copied();
                    }
                    Operation::FieldGet { object: None, field, to, .. } => _ = loaded.insert(to, field),
                    Operation::Invoke { dispatch: Dispatch::Static, method, .. } => {
                        let key = methods
                            .entry(method)
                            .or_insert_with(|| self.method(file, method).map(Method::key));
                        note(&mut uses.callers, *key);
                    }
                    _ => _ = operation.destination().map(|(register, _)| loaded.remove(&register)),
                }
                if let Some(field) = written {
                    let key = fields.entry(field).or_insert_with(|| self.field(file, field).map(Field::key));
                    note(&mut uses.writers, *key);
                }
            }
        }
    }
}
