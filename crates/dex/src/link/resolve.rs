//! What the ids in an instruction mean to the class whose code has them, and whether it may use them.

use super::define::selector_of;
use super::dispatch::{conflicting_defaults, inherited};
use super::{Class, Failure, FailureKind, Field, LIBRARY, Linker, Method, Selector, java_name};
use crate::decode::{FieldId, Flags, MethodId, TypeId};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Invoke {
    Static,
    Direct,
    Super,
    Virtual,
    Interface,
}

/// How to make a call. The verifier answers for the receiver being an instance of the class that the
/// instruction names, unless that is an interface; and for `invoke-super`, also of the caller's.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    /// Of this very method, after initializing its class if it is static.
    Direct(&'a Method),
    /// Through the vtable, by the method's index.
    Virtual(&'a Method),
    /// Through the interface table, by the key of the method's class and the method's index.
    Interface(&'a Method),
    /// Of a stub's site. The receiver may be null.
    Site(u32),
}

#[derive(Clone, Copy)]
pub struct FieldUse {
    pub is_static: bool,
    pub writes: bool,
}

impl Linker {
    /// A type that `caller` may name. Its static members work even if a supertype is missing.
    fn resolve_owner(&self, caller: &Class, ty: TypeId) -> Result<&Arc<Class>, Failure> {
        let class = self.class_of_type(caller.file, ty)?;
        if class.is_hidden() && !caller.is_library() {
            Err(Failure::no_class(&class.name))
        } else if class.flags.has(Flags::PUBLIC) || class.shares_package_with(caller) {
            Ok(class)
        } else {
            Err(illegal_access(caller, &class.java_name()))
        }
    }

    /// A type for a constant, a cast, a handler or a new array.
    pub fn resolve_type(&self, caller: &Class, ty: TypeId) -> Result<&Arc<Class>, Failure> {
        complete(self.resolve_owner(caller, ty)?)
    }

    /// The class of `new-instance`. If that is missing and one of its constructors has a stub, there is none,
    /// and null stands for the object.
    pub fn resolve_new(&self, caller: &Class, ty: TypeId) -> Result<Option<&Arc<Class>>, Failure> {
        let class = match self.resolve_owner(caller, ty) {
            Err(failure) if failure.kind == FailureKind::NoClass => {
                let file = self.file(caller.file);
                let start = format!("{}-><init>(", file.descriptor(ty));
                if self.stubs.iter().any(|stub| stub.starts_with(&start)) {
                    return Ok(None);
                }
                let constructor =
                    file.methods_of(ty).find(|&id| file.identifier(file.method(id).name) == "<init>");
                return Err(constructor
                    .into_iter()
                    .fold(failure, |failure, id| failure.with_stub_for(&file.method_text(id))));
            }
            class => complete(class?)?,
        };
        match class.can_be_instantiated() {
            true => Ok(Some(class)),
            false => Err(FailureKind::Instantiation.because(class.java_name())),
        }
    }

    pub fn resolve_field(&self, caller: &Class, id: FieldId, usage: FieldUse) -> Result<&Field, Failure> {
        let file = self.file(caller.file);
        let reference = file.field(id);
        let class = self.resolve_owner(caller, reference.class).map_err(|mut failure| {
            failure.message += &format!(", so there is no field {}", file.field_text(id));
            failure
        })?;
        let Some(field) = find_field(class, file.identifier(reference.name), file.descriptor(reference.ty))
        else {
            complete(class)?;
            return Err(
                FailureKind::NoField.because(format_args!("the field {} is missing", file.field_text(id)))
            );
        };
        let owner = self.numbered(field.class);
        if field.is_static() != usage.is_static {
            let state = if field.is_static() { "is static" } else { "is not static" };
            Err(FailureKind::IncompatibleChange.because(format_args!("{} {state}", file.field_text(id))))
        } else if !may_access(caller, owner, field.flags) {
            Err(illegal_access(caller, &file.field_text(id)))
        } else if usage.writes && field.flags.has(Flags::FINAL) && **owner != *caller {
            Err(illegal_access(caller, &format!("the final field {} to write it", file.field_text(id))))
        } else {
            Ok(field)
        }
    }

    pub fn resolve_call<'a>(
        &'a self,
        caller: &'a Class,
        id: MethodId,
        kind: Invoke,
    ) -> Result<Call<'a>, Failure> {
        let file = self.file(caller.file);
        if let Some(site) = self.stub_for(|| file.method_text(id)) {
            return Ok(Call::Site(site));
        }
        self.resolve_method(caller, id, kind).map_err(|failure| match failure.kind {
            FailureKind::NoClass | FailureKind::NoMethod => failure.with_stub_for(&file.method_text(id)),
            _ => failure,
        })
    }

    /// As [`Self::resolve_call`], whatever stubs there are.
    pub fn resolve_method<'a>(
        &'a self,
        caller: &'a Class,
        id: MethodId,
        kind: Invoke,
    ) -> Result<Call<'a>, Failure> {
        let file = self.file(caller.file);
        let class = self.resolve_owner(caller, file.method(id).class)?;
        let selector = selector_of(file, id);
        let Some(method) =
            find_method(class, &selector).filter(|method| caller.is_library() || !self.is_internal(method))
        else {
            complete(class)?;
            return Err(
                FailureKind::NoMethod.because(format_args!("the method {} is missing", file.method_text(id)))
            );
        };
        let owner = self.numbered(method.class);
        let incompatible = |reason| {
            FailureKind::IncompatibleChange.because(format_args!("{} {reason}", file.method_text(id)))
        };
        // D8 3.3 calls the body of a lambda in a default method so, from a class beside the interface.
        let is_lambda_body =
            method.flags.has(Flags::PRIVATE) && method.flags.has(Flags::SYNTHETIC) && !method.is_static();
        if kind == Invoke::Super
            && is_lambda_body
            && owner.is_interface()
            && owner.shares_package_with(caller)
        {
            return Ok(Call::Direct(method));
        }
        let fits = match kind {
            Invoke::Static => method.is_static() && !method.flags.has(Flags::CONSTRUCTOR),
            Invoke::Direct => !method.is_static() && !method.is_virtual(),
            Invoke::Super => method.is_virtual(),
            // Since Java 11, these two may also call a private method.
            Invoke::Virtual => !method.flags.has(Flags::STATIC | Flags::CONSTRUCTOR) && !class.is_interface(),
            Invoke::Interface => {
                !method.flags.has(Flags::STATIC | Flags::CONSTRUCTOR) && class.is_interface()
            }
        };
        if !fits {
            return Err(incompatible("is not of the kind that the instruction calls"));
        }
        let is_array_clone = class.is_array() && selector.name() == "clone";
        if !is_array_clone && !may_access(caller, owner, method.flags) {
            return Err(illegal_access(caller, &file.method_text(id)));
        }
        Ok(match kind {
            Invoke::Super => {
                let above = if class.is_interface() { Some(class) } else { caller.parent.as_ref() };
                let above = above.filter(|above| caller.is_subtype_of(above) && above.is_subtype_of(owner));
                let above = above.ok_or_else(|| incompatible("is not in a supertype of its caller"))?;
                let target = if class.is_interface() && !owner.is_interface() {
                    Some(method)
                } else {
                    self.select(above, method)
                };
                Call::Direct(target.ok_or_else(|| conflicting_defaults(above, &selector))?)
            }
            _ if !method.is_virtual() => Call::Direct(method),
            _ if class.flags.has(Flags::FINAL) && !class.is_interface() && !class.is_array() => {
                self.select(class, method).map_or(Call::Interface(method), Call::Direct)
            }
            _ if owner.is_interface() => Call::Interface(method),
            _ if method.flags.has(Flags::FINAL) || class.is_array() => Call::Direct(method),
            _ => Call::Virtual(method),
        })
    }

    /// Whether only the library may call a method. Its packages reach each other through public methods that
    /// mention a hidden class. The method's own class need not be linked yet.
    pub fn is_internal(&self, method: &Method) -> bool {
        let is_of_library = method.function.0 < self.file(LIBRARY).counts().methods;
        is_of_library && method.selector.text().contains("Lseaglass/")
    }

    /// Whether the host may use a member of `owner`. It may act for a guest, so the library's are closed to it.
    pub fn is_open_to_host(&self, owner: u32, flags: Flags) -> bool {
        let owner = self.numbered(owner);
        !owner.is_library() || flags.has(Flags::PUBLIC) && !owner.is_hidden()
    }

    /// The method that `text` names as in smali, declared by that class or inherited, whoever may call it.
    pub fn named_method(&self, text: &str) -> Result<&Method, Failure> {
        let missing = || FailureKind::NoMethod.because(format_args!("the method {text} is missing"));
        let (class, selector) = split_member(text).ok_or_else(missing)?;
        find_method(self.class(class)?, &Selector::new(selector)).ok_or_else(missing)
    }

    /// The same for a field.
    pub fn named_field(&self, text: &str) -> Result<&Field, Failure> {
        let missing = || FailureKind::NoField.because(format_args!("the field {text} is missing"));
        let (class, member) = split_member(text).ok_or_else(missing)?;
        let class = self.class(class)?;
        // A name may have colons of its own.
        let mut readings = member.match_indices(':').map(|(at, _)| (&member[..at], &member[at + 1..]));
        readings.find_map(|(name, ty)| find_field(class, name, ty)).ok_or_else(missing)
    }
}

/// The class and the rest of `Lcom/a/B;->c`.
pub fn split_member(text: &str) -> Option<(&str, &str)> {
    let end = text.find(";->").map(|end| end + 1).or_else(|| text.find("->"))?;
    Some((&text[..end], &text[end + 2..]))
}

/// The class, unless a supertype of it is missing.
pub fn complete(class: &Arc<Class>) -> Result<&Arc<Class>, Failure> {
    let Some(missing) = &class.missing else { return Ok(class) };
    let (missing, class) = (java_name(missing), class.element().java_name());
    Err(FailureKind::NoClass.because(format_args!("{missing}, a supertype of {class}, is missing")))
}

fn find_field<'a>(class: &'a Class, name: &str, ty: &str) -> Option<&'a Field> {
    let declared = |class: &'a Class| {
        let (statics, instance) = class.fields.split_at(class.static_fields().len());
        [statics, instance].into_iter().find_map(|fields| {
            // A file orders names by their UTF-16 units.
            let start = fields.partition_point(|field| field.name.encode_utf16().lt(name.encode_utf16()));
            fields[start..].iter().take_while(|field| &*field.name == name).find(|field| &*field.ty == ty)
        })
    };
    class.ancestry().find_map(|class| {
        let is_new = |interface: &&Arc<Class>| {
            !class.parent.as_ref().is_some_and(|parent| parent.implements(interface))
        };
        declared(class).or_else(|| {
            class.all_interfaces.iter().rev().filter(is_new).find_map(|interface| declared(interface))
        })
    })
}

fn find_method<'a>(class: &'a Class, selector: &Selector) -> Option<&'a Method> {
    if let Some(method) = class.methods.find(selector) {
        return Some(method);
    }
    let mut in_superclasses = class.ancestry().skip(1).filter_map(|ancestor| ancestor.methods.find(selector));
    let in_superclass =
        in_superclasses.find(|method| !class.is_interface() || method.flags.has(Flags::PUBLIC));
    let in_any_interface =
        || class.all_interfaces.iter().find_map(|interface| interface.methods.find(selector));
    let in_interface =
        || inherited(class, selector).unwrap_or_else(|()| in_any_interface().map(|method| &**method));
    in_superclass
        .map(|method| &**method)
        .or_else(in_interface)
        .filter(|method| !method.flags.has(Flags::CONSTRUCTOR))
}

/// Whether code of `caller` may use a member of `owner` that has these flags.
fn may_access(caller: &Class, owner: &Class, flags: Flags) -> bool {
    if flags.has(Flags::PRIVATE) {
        return caller == owner;
    }
    flags.has(Flags::PUBLIC)
        || caller.shares_package_with(owner)
        || flags.has(Flags::PROTECTED) && caller.is_subtype_of(owner)
}

fn illegal_access(caller: &Class, what: &str) -> Failure {
    FailureKind::IllegalAccess.because(format_args!("{} may not access {what}", caller.java_name()))
}
