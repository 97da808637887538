//! Linked classes and their members. Nothing in them changes once they are made.

use crate::decode::{ClassId, FieldId, Flags, MethodId};
use crate::layout::Kind;
use seaglass_ir::FunctionId;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

/// The file that holds the core library. The class path's files follow it.
pub const LIBRARY: u32 = 0;

/// A class, an interface, an array type or a primitive type.
pub struct Class {
    /// Its place in the order of linking, and its descriptor's label.
    pub number: u32,
    /// Such as `Ljava/lang/String;` or `[I`.
    pub name: Box<str>,
    /// The header of its instances. Its data lies below: see [`crate::layout::class`].
    pub descriptor: u32,
    pub flags: Flags,
    /// The file of its definition. Primitives count as the library's, and an array as its elements do.
    pub file: u32,
    /// None for an array, a primitive or a proxy.
    pub definition: Option<ClassId>,
    /// The parent of its descriptor: the superclass, but for an array the array of its component's parent.
    pub parent: Option<Arc<Class>>,
    /// How many ancestors its descriptor has.
    pub depth: u32,
    pub component: Option<Arc<Class>>,
    /// The interfaces that it names itself.
    pub interfaces: Vec<Arc<Class>>,
    /// Those that it implements or extends in any way, sorted by number. An interface is not among its own.
    pub all_interfaces: Vec<Arc<Class>>,
    /// What an interface table knows this interface by, or zero for any other type.
    pub key: u32,
    /// A supertype that is on no file. Such a class has no instances, but its static members work.
    pub missing: Option<Arc<str>>,
    /// The size of an instance, without padding at its end.
    pub size: u32,
    /// The offsets of an instance's references.
    pub references: Vec<u32>,
    /// Whether fields left [`crate::layout::FIELD_GAP`] free.
    pub has_gap: bool,
    /// Its first reference does not keep its target alive.
    pub is_weak: bool,
    /// What it declares: static fields first, then the others, each in the order of their names.
    pub fields: Vec<Field>,
    pub methods: Methods,
    pub vtable: Vec<Arc<Method>>,
}

impl Class {
    /// How a value of this type is stored.
    pub fn kind(&self) -> Kind {
        Kind::of(self.name.as_bytes()[0])
    }

    pub fn is_interface(&self) -> bool {
        self.key != 0
    }

    pub fn is_array(&self) -> bool {
        self.component.is_some()
    }

    pub fn is_library(&self) -> bool {
        self.file == LIBRARY
    }

    /// Whether it belongs to the library's insides, which no other code may name.
    pub fn is_hidden(&self) -> bool {
        self.is_library() && self.element().name.starts_with("Lseaglass/")
    }

    pub fn can_be_instantiated(&self) -> bool {
        !self.flags.has(Flags::ABSTRACT | Flags::INTERFACE) && self.missing.is_none()
    }

    /// The innermost component of an array, or the class itself.
    pub fn element(&self) -> &Class {
        std::iter::successors(Some(self), |class| class.component.as_deref()).last().unwrap_or(self)
    }

    /// The class, then its parent, and so on.
    pub fn ancestry(&self) -> impl Iterator<Item = &Class> {
        std::iter::successors(Some(self), |class| class.parent.as_deref())
    }

    /// Whether its subtypes are just the descendants of its descriptor, so that the core's type tests apply.
    pub fn has_display_test(&self) -> bool {
        !self.element().is_interface() && self.depth <= u8::MAX.into()
    }

    pub fn implements(&self, interface: &Class) -> bool {
        self.all_interfaces.binary_search_by_key(&interface.number, |known| known.number).is_ok()
    }

    /// Whether every value of this type is one of `other`.
    pub fn is_subtype_of(&self, other: &Class) -> bool {
        let (mut this, mut other) = (self, other);
        while let (Some(a), Some(b)) = (&this.component, &other.component) {
            (this, other) = (a, b);
        }
        match other.is_interface() {
            true => this == other || this.implements(other),
            false => this.ancestry().any(|ancestor| ancestor == other),
        }
    }

    pub fn shares_package_with(&self, other: &Class) -> bool {
        self.is_library() == other.is_library()
            && package(&self.element().name) == package(&other.element().name)
    }

    /// As `Class.getName` gives it.
    pub fn java_name(&self) -> String {
        java_name(&self.name)
    }

    /// A field that the class itself declares.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| &*field.name == name)
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

pub(super) fn package(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(package, _)| package)
}

/// What `Class.getName` calls the type with this descriptor.
pub fn java_name(descriptor: &str) -> String {
    let name = match Kind::of(descriptor.bytes().next().unwrap_or(b'V')) {
        Kind::Boolean => "boolean",
        Kind::Byte => "byte",
        Kind::Char => "char",
        Kind::Short => "short",
        Kind::Int => "int",
        Kind::Long => "long",
        Kind::Float => "float",
        Kind::Double => "double",
        Kind::Void => "void",
        Kind::Reference => {
            descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor)
        }
    };
    name.replace('/', ".")
}

/// The descriptors in a signature such as `(I[J)V`: those of the parameters, and then the result's.
pub fn types_in(signature: &str) -> impl Iterator<Item = &str> {
    let mut rest = signature;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(['(', ')']);
        let element = rest.find(|letter| letter != '[')?;
        let last = if rest[element..].starts_with('L') { rest.find(';')? } else { element };
        let (ty, after) = rest.split_at_checked(last + 1)?;
        rest = after;
        Some(ty)
    })
}

pub struct Field {
    /// The number of the class that declares it.
    pub class: u32,
    pub id: FieldId,
    pub name: Box<str>,
    /// The descriptor of its type.
    pub ty: Box<str>,
    pub kind: Kind,
    pub flags: Flags,
    /// It is static, and nothing writes it once its class is initialized.
    pub is_constant: bool,
    /// From the start of an instance; for a static field, its address.
    pub offset: u32,
}

impl Field {
    pub fn is_static(&self) -> bool {
        self.flags.has(Flags::STATIC)
    }
}

pub struct Method {
    /// The number of the class that declares it.
    pub class: u32,
    /// Its id in that class's file, unless the linker made it.
    pub id: Option<MethodId>,
    pub function: FunctionId,
    pub selector: Selector,
    pub flags: Flags,
    /// For a virtual method, its place in the vtable or in its interface's list.
    pub index: u32,
    pub implementation: Implementation,
    /// For a resumption, the pc at which it starts. Its parameters are then the values that are live there.
    pub resumes_at: Option<u32>,
    pub(super) kinds: OnceLock<Box<[Kind]>>,
}

#[derive(Clone, Copy)]
pub enum Implementation {
    /// The offset of its code in its class's file.
    Code(u32),
    Native,
    Abstract,
    Site(u32),
}

impl Method {
    pub fn is_static(&self) -> bool {
        self.flags.has(Flags::STATIC)
    }

    /// Whether calls choose it by the receiver's class.
    pub fn is_virtual(&self) -> bool {
        !self.flags.has(Flags::STATIC | Flags::PRIVATE | Flags::CONSTRUCTOR)
    }

    pub fn is_abstract(&self) -> bool {
        matches!(self.implementation, Implementation::Abstract)
    }

    /// The kind of its result, and then of each argument.
    pub fn kinds(&self) -> &[Kind] {
        self.kinds.get_or_init(|| {
            let receiver = (!self.is_static()).then_some("L");
            let types =
                [self.selector.result()].into_iter().chain(receiver).chain(self.selector.parameters());
            types.map(|ty| Kind::of(ty.as_bytes()[0])).collect()
        })
    }

    /// The kinds of its arguments, the receiver first if it has one.
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = Kind> {
        self.kinds()[1..].iter().copied()
    }

    pub fn result(&self) -> Kind {
        self.kinds()[0]
    }
}

/// A method's name and signature, as in `indexOf(I)I`. They are ordered by their hashes, for quick searches.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selector {
    hash: u32,
    text: Box<str>,
}

impl Selector {
    pub fn new(text: impl Into<Box<str>>) -> Self {
        let text = text.into();
        Self { hash: rustc_hash::FxBuildHasher.hash_one(&text) as u32, text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn name(&self) -> &str {
        self.text.split_once('(').map_or(&self.text, |(name, _)| name)
    }

    /// Such as `(I)I`.
    pub fn signature(&self) -> &str {
        &self.text[self.name().len()..]
    }

    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        types_in(self.signature().split_once(')').map_or("", |(parameters, _)| parameters))
    }

    pub fn result(&self) -> &str {
        self.text.rsplit_once(')').map_or("V", |(_, result)| result)
    }
}

/// The methods that a class declares, in the order of their ids.
#[derive(Default)]
pub struct Methods {
    list: Vec<Arc<Method>>,
    /// Places in the list, in the order of the selectors.
    sorted: Vec<u32>,
}

impl Methods {
    pub(super) fn new(list: Vec<Arc<Method>>, sorted: Vec<u32>) -> Self {
        Self { list, sorted }
    }

    pub fn find(&self, selector: &Selector) -> Option<&Arc<Method>> {
        let place = self.sorted.binary_search_by(|&place| self.list[place as usize].selector.cmp(selector));
        Some(&self.list[self.sorted[place.ok()?] as usize])
    }
}

impl std::ops::Deref for Methods {
    type Target = [Arc<Method>];

    fn deref(&self) -> &[Arc<Method>] {
        &self.list
    }
}
