//! Making classes: from a definition, for an array or a primitive, and for a proxy.

use super::class::{Methods, package};
use super::{Class, Failure, FailureKind, Field, Implementation, LIBRARY, Linker, Method, Selector, Site};
use super::{OBJECT, PROXY, lock};
use crate::decode::{self, ClassId, File, Flags, MethodId};
use crate::layout::{self, ARRAY_ELEMENTS, FIELDS, Kind, REFERENCE_SIZE, interface};
use rustc_hash::{FxHashMap, FxHashSet};
use seaglass_heap::{Descriptor, Element, Layout, Shape};
use seaglass_ir::FunctionId;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The longest chain of supertypes. It bounds the recursion of linking and of initialization.
const MAX_INHERITANCE: u32 = 200;
/// The most interfaces that a class may have, which bounds the search for default methods.
const MAX_INTERFACES: usize = 1024;
const MAX_DIMENSIONS: usize = 255;

#[derive(Default)]
pub(super) struct Names {
    /// A class that is being linked has the failure that meeting it again would be.
    classes: FxHashMap<Box<str>, Result<u32, Option<Failure>>>,
    /// What code has named in vain. The verifier takes such a reference to be null, so no proxy may get the name.
    missing: FxHashSet<Box<str>>,
    /// By the method's class and id, and the pc.
    resumptions: FxHashMap<(u32, MethodId, u32), FunctionId>,
    interfaces: u32,
}

impl Names {
    pub fn keep_missing(&mut self, name: &str) {
        let element = name.trim_start_matches('[');
        if !self.missing.contains(element) {
            self.missing.insert(element.into());
        }
    }
}

impl Linker {
    /// `nesting` counts the subtypes that are waiting for this one.
    pub(super) fn link(&self, names: &mut Names, name: &str, nesting: u32) -> Result<&Arc<Class>, Failure> {
        match names.classes.get(name) {
            Some(Ok(number)) => return Ok(self.numbered(*number)),
            Some(Err(Some(failure))) => return Err(failure.clone()),
            Some(Err(None)) => return Err(FailureKind::Circularity.because(super::java_name(name))),
            None => {}
        }
        if name.starts_with('[') {
            return self.link_array(names, name);
        } else if name.len() == 1 && Kind::of(name.as_bytes()[0]) != Kind::Reference {
            return self
                .publish(names, blank(name, Flags::PUBLIC | Flags::FINAL | Flags::ABSTRACT, LIBRARY, None));
        }
        let found = (0..self.file_count()).find_map(|file| Some((file, self.file(file).find_class(name)?)));
        let (file, id) = found.ok_or_else(|| Failure::no_class(name))?;
        if nesting > MAX_INHERITANCE {
            return Err(too_deep(name));
        }
        names.classes.insert(name.into(), Err(None));
        let class = self.define(names, file, id, nesting).and_then(|class| self.publish(names, class));
        class.inspect_err(|failure| _ = names.classes.insert(name.into(), Err(Some(failure.clone()))))
    }

    /// Links the arrays of one dimension after another. Each recurses only through its element's ancestors.
    fn link_array(&self, names: &mut Names, name: &str) -> Result<&Arc<Class>, Failure> {
        let element = name.trim_start_matches('[');
        let dimensions = name.len() - element.len();
        if dimensions > MAX_DIMENSIONS || element == "V" {
            return Err(Failure::no_class(name));
        }
        let mut class = self.link(names, element, 0)?;
        for start in (0..dimensions).rev() {
            class = match names.classes.get(&name[start..]) {
                Some(&Ok(number)) => self.numbered(number),
                _ => self.define_array(names, &name[start..], class)?,
            };
        }
        Ok(class)
    }

    fn define_array(
        &self,
        names: &mut Names,
        name: &str,
        component: &Arc<Class>,
    ) -> Result<&Arc<Class>, Failure> {
        let parent = match &component.parent {
            Some(parent) => self.link(names, &format!("[{}", parent.name), 0)?,
            None => self.link(names, OBJECT, 0)?,
        };
        let access = Flags(component.flags.0 & Flags::PUBLIC.0);
        let mut class = blank(name, access | Flags::FINAL | Flags::ABSTRACT, component.file, Some(parent));
        class.component = Some(component.clone());
        class.missing = component.missing.clone();
        for name in ["Ljava/lang/Cloneable;", "Ljava/io/Serializable;"] {
            add_interface(&mut class, self.link(names, name, 0)?);
        }
        self.publish(names, class)
    }

    fn define(&self, names: &mut Names, number: u32, id: ClassId, nesting: u32) -> Result<Class, Failure> {
        let file = self.file(number);
        let definition = file.class(id);
        let name = file.descriptor(definition.ty);
        let members = file.members(&definition)?;
        let mut missing = None;
        let mut supertype = |names: &mut Names, ty: &str| match self.link(names, ty, nesting + 1) {
            Ok(class) if number == LIBRARY || !class.is_hidden() => Ok(Some(class)),
            Err(failure) if failure.kind != FailureKind::NoClass => Err(failure),
            _ => {
                missing.get_or_insert_with(|| Arc::from(ty));
                Ok(None)
            }
        };
        let parent = match definition.superclass {
            Some(ty) => supertype(names, file.descriptor(ty))?
                .map_or_else(|| self.link(names, OBJECT, 0), Ok)
                .map(Some)?,
            None if name == OBJECT => None,
            None => return Err(refuse(FailureKind::Format, name, "has no superclass")),
        };
        let mut class = blank(name, definition.flags, number, parent);
        class.definition = Some(id);
        let is_interface = definition.flags.has(Flags::INTERFACE);
        if let Some(parent) = parent {
            if parent.is_interface() || parent.flags.has(Flags::FINAL) || is_interface && parent.depth > 0 {
                let reason = format!("cannot extend {}", parent.java_name());
                return Err(refuse(FailureKind::IncompatibleChange, name, &reason));
            }
            self.check_supertype(&class, parent)?;
        }
        for ty in definition.interfaces.iter() {
            let Some(interface) = supertype(names, file.descriptor(ty))? else { continue };
            if !interface.is_interface() {
                let reason = format!("cannot implement the class {}", interface.java_name());
                return Err(refuse(FailureKind::IncompatibleChange, name, &reason));
            }
            self.check_supertype(&class, interface)?;
            add_interface(&mut class, interface);
            if class.all_interfaces.len() > MAX_INTERFACES {
                return Err(refuse(
                    FailureKind::Linkage,
                    name,
                    &format!("has over {MAX_INTERFACES} interfaces"),
                ));
            }
        }
        class.missing = missing.or(class.missing);
        if class.depth > MAX_INHERITANCE {
            return Err(too_deep(name));
        } else if is_interface && !members.instance_fields.is_empty() {
            return Err(refuse(FailureKind::Format, name, "is an interface with instance fields"));
        }
        // Every supertype is linked, so no other class comes before this one.
        class.number = self.classes.count() as u32;
        let mut methods: Vec<_> =
            members.methods().map(|method| self.declared_method(&class, method)).collect();
        methods.sort_unstable_by_key(|method| method.id);
        self.add_methods(&mut class, methods)?;
        self.add_fields(&mut class, file, &members)?;
        Ok(class)
    }

    fn check_supertype(&self, class: &Class, supertype: &Class) -> Result<(), Failure> {
        if supertype.flags.has(Flags::PUBLIC) || supertype.shares_package_with(class) {
            return Ok(());
        }
        let reason = format!("may not access its supertype {}", supertype.java_name());
        Err(refuse(FailureKind::IllegalAccess, &class.name, &reason))
    }

    /// A class that extends `Proxy`, and whose methods are sites. Each of `methods` is one of `interfaces` or
    /// of `Object`, with a selector of its own; its site names it by its place.
    pub fn define_proxy(
        &self,
        name: &str,
        interfaces: &[&Arc<Class>],
        methods: &[&Method],
    ) -> Result<&Arc<Class>, Failure> {
        let names = &mut *lock(&self.names);
        // It is in no package of the library's, whatever its name.
        let file = interfaces.iter().map(|interface| interface.file).fold(self.file_count() - 1, u32::max);
        let mut class = blank(name, Flags::PUBLIC | Flags::FINAL, file, Some(self.link(names, PROXY, 0)?));
        class.number = self.classes.count() as u32;
        let is_taken = names.missing.contains(name)
            || self.link(names, name, 0).is_ok()
            || package(name).starts_with("Lseaglass");
        if is_taken || self.classes.count() as u32 != class.number {
            return Err(refuse(FailureKind::Linkage, name, "is a name that the class path uses"));
        }
        interfaces.iter().for_each(|interface| add_interface(&mut class, interface));
        let first = self.spare_numbers(methods.len())?;
        let methods = (0..).zip(methods).map(|(place, method)| Method {
            class: class.number,
            id: None,
            function: FunctionId(first + place),
            selector: method.selector.clone(),
            flags: Flags::PUBLIC | Flags::FINAL,
            index: 0,
            resumes_at: None,
            kinds: Default::default(),
            implementation: Implementation::Site(
                self.site(Site::Proxy { class: class.number, method: place }),
            ),
        });
        let methods = methods.collect();
        self.add_methods(&mut class, methods)?;
        class.methods.iter().for_each(|method| _ = self.spares.push(method.clone()));
        self.publish(names, class)
    }

    /// The function that runs the rest of a method from `pc` on. Half of the spare numbers are kept for proxies.
    pub fn resumption(&self, method: &Method, pc: u32) -> Option<FunctionId> {
        let (key, resumptions) = ((method.class, method.id?, pc), &mut lock(&self.names).resumptions);
        if let Some(&known) = resumptions.get(&key) {
            return Some(known);
        } else if resumptions.len() >= super::SPARE_FUNCTIONS as usize / 2 {
            return None;
        }
        let (function, selector) = (FunctionId(self.spare_numbers(1).ok()?), method.selector.clone());
        let kinds = Default::default();
        self.spares.push(Arc::new(Method { function, selector, resumes_at: Some(pc), kinds, ..*method }));
        resumptions.insert(key, function);
        Some(function)
    }

    /// The first of `count` unused function numbers. The caller holds the lock, and adds them to the spares.
    pub(super) fn spare_numbers(&self, count: usize) -> Result<u32, Failure> {
        if self.spares.count() + count > super::SPARE_FUNCTIONS as usize {
            let limit = super::SPARE_FUNCTIONS / 2;
            return Err(FailureKind::Linkage.because(format_args!("proxies may have {limit} methods in all")));
        }
        Ok(self.first_spare + self.spares.count() as u32)
    }

    /// Gives a class its descriptor and its data, and makes it known.
    fn publish(&self, names: &mut Names, mut class: Class) -> Result<&Arc<Class>, Failure> {
        class.number = self.classes.count() as u32;
        if class.flags.has(Flags::INTERFACE) {
            names.interfaces += 1;
            class.key = names.interfaces * interface::ENTRY_SIZE;
        }
        let (size, references) = (class.size, &class.references[..]);
        let shape = match class.component.as_ref().map(|component| component.kind()) {
            Some(Kind::Reference) => Shape::Array { start: ARRAY_ELEMENTS, element: Element::Reference },
            Some(kind) => Shape::Array { start: ARRAY_ELEMENTS, element: Element::Plain(kind.size()) },
            None if class.is_weak => Shape::Ephemeron { size, references, tagged: &[] },
            None => Shape::Struct { size, references, tagged: &[] },
        };
        let has_instances = class.can_be_instantiated() || class.is_array();
        let vtable = if has_instances { &class.vtable[..] } else { &[] };
        let prefix = layout::class::virtual_method(vtable.len() as u32).unsigned_abs() - REFERENCE_SIZE;
        let parent = class.parent.as_ref().map(|parent| Descriptor(parent.descriptor));
        class.descriptor =
            self.fixed.heap().define(&Layout { shape, parent, label: class.number }, prefix)?.0;

        let set = |offset, value| self.fixed.class_word(class.descriptor, offset).store(value, Relaxed);
        for (index, method) in (0..).zip(vtable) {
            set(layout::class::virtual_method(index), method.function.0 * layout::SLOT_SIZE);
        }
        set(layout::class::COMPONENT, class.component.as_ref().map_or(0, |component| component.descriptor));
        set(layout::class::INITIALIZED, self.initialize_statically(&class)?.into());
        if has_instances {
            self.write_interface_table(&class)?;
        }
        names.classes.insert(class.name.clone(), Ok(class.number));
        Ok(&self.classes[self.classes.push(Arc::new(class))])
    }

    /// Stores the primitive values that static fields start with. Says whether nothing else is left to do.
    fn initialize_statically(&self, class: &Class) -> Result<bool, Failure> {
        let mut is_done = class.supertypes_to_initialize().all(|supertype| self.is_initialized(supertype));
        let Some(id) = class.definition else { return Ok(is_done) };
        let file = self.file(class.file);
        for (field, value) in class.static_fields().iter().zip(file.static_values(&file.class(id))?) {
            use decode::Value::*;
            let bits = match (field.kind, value) {
                (Kind::Boolean, Boolean(value)) => value.into(),
                (Kind::Byte, Byte(value)) => value as u64,
                (Kind::Char, Char(value)) => value.into(),
                (Kind::Short, Short(value)) => value as u64,
                (Kind::Int, Int(value)) => value as u64,
                (Kind::Long, Long(value)) => value as u64,
                (Kind::Float, Float(value)) => value.to_bits().into(),
                (Kind::Double, Double(value)) => value.to_bits(),
                (Kind::Reference, Null) => continue,
                (Kind::Reference, String(_) | Type(_)) => {
                    is_done = false;
                    continue;
                }
                _ => {
                    let reason = format!("gives the field {} a value of the wrong type", field.name);
                    return Err(refuse(FailureKind::Format, &class.name, &reason));
                }
            };
            self.fixed.store(field.offset, field.kind, bits);
        }
        Ok(is_done && class.initializer().is_none())
    }
}

impl Class {
    pub fn static_fields(&self) -> &[Field] {
        &self.fields[..self.fields.partition_point(Field::is_static)]
    }

    pub fn initializer(&self) -> Option<&Method> {
        let is_initializer =
            |method: &&Arc<Method>| method.is_static() && method.flags.has(Flags::CONSTRUCTOR);
        self.methods.iter().find(is_initializer).map(|method| &**method)
    }

    /// The superclass, and then the interfaces that have default methods, each after its own supertypes.
    pub fn supertypes_to_initialize(&self) -> impl Iterator<Item = &Arc<Class>> {
        let mut found: Vec<&Arc<Class>> = Vec::new();
        if !self.flags.has(Flags::INTERFACE) && !self.is_array() {
            found.extend(&self.parent);
            let mut seen = FxHashSet::default();
            let mut stack: Vec<_> =
                self.interfaces.iter().rev().map(|interface| (interface, false)).collect();
            while let Some((interface, is_expanded)) = stack.pop() {
                if is_expanded {
                    found.extend(
                        interface.vtable.iter().any(|method| !method.is_abstract()).then_some(interface),
                    );
                } else if seen.insert(interface.number) {
                    stack.push((interface, true));
                    stack.extend(interface.interfaces.iter().rev().map(|interface| (interface, false)));
                }
            }
        }
        found.into_iter()
    }
}

/// A class with what it inherits from `parent`, and nothing of its own.
fn blank(name: &str, flags: Flags, file: u32, parent: Option<&Arc<Class>>) -> Class {
    Class {
        number: 0,
        name: name.into(),
        descriptor: 0,
        flags,
        file,
        definition: None,
        parent: parent.cloned(),
        depth: parent.map_or(0, |parent| parent.depth + 1),
        component: None,
        interfaces: Vec::new(),
        all_interfaces: parent.map(|parent| parent.all_interfaces.clone()).unwrap_or_default(),
        key: 0,
        missing: parent.and_then(|parent| parent.missing.clone()),
        size: parent.map_or(FIELDS, |parent| parent.size),
        references: parent.map(|parent| parent.references.clone()).unwrap_or_default(),
        has_gap: parent.is_none_or(|parent| parent.has_gap),
        is_weak: parent.is_some_and(|parent| parent.is_weak),
        fields: Vec::new(),
        methods: Methods::default(),
        vtable: parent.map(|parent| parent.vtable.clone()).unwrap_or_default(),
    }
}

fn add_interface(class: &mut Class, interface: &Arc<Class>) {
    class.interfaces.push(interface.clone());
    class.missing = class.missing.take().or_else(|| interface.missing.clone());
    if !class.implements(interface) {
        class.all_interfaces.extend(interface.all_interfaces.iter().chain([interface]).cloned());
        class.all_interfaces.sort_by_key(|interface| interface.number);
        class.all_interfaces.dedup();
    }
}

pub(super) fn selector_of(file: &File, id: MethodId) -> Selector {
    let method = file.method(id);
    let proto = file.proto(method.proto);
    let mut text = String::with_capacity(128);
    text.extend([file.identifier(method.name), "("]);
    text.extend(proto.parameters.iter().map(|ty| file.descriptor(ty)));
    text.extend([")", file.descriptor(proto.result)]);
    Selector::new(&*text)
}

pub(super) fn refuse(kind: FailureKind, name: &str, reason: &str) -> Failure {
    kind.because(format_args!("{} {reason}", super::java_name(name)))
}

fn too_deep(name: &str) -> Failure {
    refuse(FailureKind::Linkage, name, &format!("is in a chain of over {MAX_INHERITANCE} supertypes"))
}
