//! Linking a [`Site`], and handing the library the encoded values of a file.
//!
//! Method handles, call sites and proxies are written in Java. For each site the library makes a
//! `seaglass.Site` once, which then gets the arguments of every call as an array of words and one of objects.

use super::word::Word;
use super::{Outcome, Thread};
use crate::decode::{self, MethodHandle, Value};
use crate::link::{self, Call, Class, Failure, FieldUse, Invoke, Site};
use seaglass_heap::Ref;
use seaglass_runtime::Cause;

const ENCODED: &str = "Lseaglass/Encoded;";

impl Thread<'_> {
    /// Throws a failure, gives a stub's value, and for any other site its object. If several threads make that
    /// at once, all use the first.
    pub(super) fn resolve_site(&mut self, number: u32) -> Outcome<u64> {
        let linker = self.linker();
        match *linker.numbered_site(number) {
            Site::Failure(ref failure) => Err(self.fail(failure)),
            Site::Stub(index) => {
                let stub = &self.machine().config.stubs[index as usize];
                self.import(&stub.value, stub.method.rsplit_once(')').map_or("V", |(_, result)| result))
            }
            ref site => Ok(linker.fixed().fill(linker.site_slot(number), self.make_site(site)?).to_word()),
        }
    }

    fn make_site(&mut self, site: &Site) -> Outcome<Ref> {
        let linker = self.linker();
        let (letter, class, number, values) = match *site {
            Site::Polymorphic { caller, method, proto } => {
                let name = linker.file(linker.numbered(caller).file).method(method).name;
                (b'p', caller, 0, vec![Value::String(name), Value::MethodType(proto)])
            }
            Site::Custom { caller, site, .. } => {
                let site = linker
                    .file(linker.numbered(caller).file)
                    .call_site(site)
                    .map_err(|error| self.fail(&error.into()))?;
                let fixed = [
                    Value::MethodHandle(site.bootstrap),
                    Value::String(site.name),
                    Value::MethodType(site.proto),
                ];
                (b'c', caller, 0, fixed.into_iter().chain(site.arguments).collect())
            }
            Site::MethodHandle { caller, handle } => (b'k', caller, 0, vec![Value::MethodHandle(handle)]),
            Site::MethodType { caller, proto } => (b'k', caller, 0, vec![Value::MethodType(proto)]),
            Site::Proxy { class, method } => (b'x', class, method, Vec::new()),
            Site::Failure(_) | Site::Stub(_) => unreachable!("these need no Java"),
        };
        let class = linker.numbered(class);
        let values = self.encode(class, &Value::Array(values))?;
        let values = self.keep(values);
        let mirror = self.mirror(class)?;
        let arguments = [letter.into(), mirror.to_word(), number.into(), self.get(values).to_word()];
        self.call_library(
            "Lseaglass/Site;->of(CLjava/lang/Class;ILseaglass/Encoded;)Lseaglass/Site;",
            &arguments,
        )
        .map(Ref::from_word)
    }

    /// A value in the file of `class`, as a `seaglass.Encoded`, whose comment lists the letters.
    pub fn encode(&mut self, class: &Class, value: &Value) -> Outcome<Ref> {
        let file = self.linker().file(class.file);
        let (letter, bits, object) = match *value {
            Value::Null => (b'n', 0, Ref::NULL),
            Value::Boolean(value) => (b'Z', value.into(), Ref::NULL),
            Value::Byte(value) => (b'B', value as u64, Ref::NULL),
            Value::Short(value) => (b'S', value as u64, Ref::NULL),
            Value::Char(value) => (b'C', value.into(), Ref::NULL),
            Value::Int(value) => (b'I', value as u64, Ref::NULL),
            Value::Long(value) => (b'J', value as u64, Ref::NULL),
            Value::Float(value) => (b'F', value.to_word(), Ref::NULL),
            Value::Double(value) => (b'D', value.to_word(), Ref::NULL),
            Value::String(id) => (b's', 0, self.string_constant(class.file, id)?),
            Value::Type(ty) => (b'c', 0, self.new_string(file.descriptor(ty))?),
            Value::MethodType(proto) => (b't', 0, self.new_string(&file.proto_text(proto))?),
            Value::Field(id) | Value::Enum(id) => {
                (b'e', 0, self.new_string(file.identifier(file.field(id).name))?)
            }
            Value::Method(id) => (b'm', 0, self.new_string(&file.method_text(id))?),
            Value::MethodHandle(id) => {
                let handle = file.method_handle(id).map_err(|error| self.fail(&error.into()))?;
                let (bits, classes) =
                    resolve_handle(self.linker(), class, handle).map_err(|failure| self.fail(&failure))?;
                (
                    b'h',
                    bits,
                    self.new_references(None, classes.into_iter(), |thread, class| thread.mirror(class))?,
                )
            }
            Value::Array(ref values) => (
                b'[',
                0,
                self.new_references(None, values.iter(), |thread, value| thread.encode(class, value))?,
            ),
            Value::Annotation(decode::Annotation { ty, ref elements }) => {
                let pairs = elements.iter().flat_map(|(name, value)| [Value::String(*name), value.clone()]);
                let values: Vec<_> = [Value::Type(ty)].into_iter().chain(pairs).collect();
                (
                    b'@',
                    0,
                    self.new_references(None, values.iter(), |thread, value| thread.encode(class, value))?,
                )
            }
        };
        let (object, linker) = (self.keep(object), self.linker());
        let encoded = self.allocate(linker.library_class(ENCODED), 0)?;
        self.set_field(encoded, linker.library_field(ENCODED, "letter"), u32::from(letter));
        self.set_field::<u64>(encoded, linker.library_field(ENCODED, "bits"), bits);
        self.set_field(encoded, linker.library_field(ENCODED, "object"), self.get(object));
        Ok(encoded)
    }

    pub(super) fn mismatch(message: String) -> Cause {
        Cause::Host(Box::new(super::Error::Argument(message)))
    }
}

/// The handle's reference kind, as the JVM numbers them, above its member's place in its class; and that
/// class, then the one that a receiver must be an instance of.
fn resolve_handle<'a>(
    linker: &'a link::Linker,
    caller: &'a Class,
    handle: MethodHandle,
) -> Result<(u64, [&'a Class; 2]), Failure> {
    let file = linker.file(caller.file);
    let field = |kind: u64, id, is_static, writes| {
        let field = linker.resolve_field(caller, id, FieldUse { is_static, writes })?;
        let owner = &**linker.numbered(field.class);
        let place = owner.fields.iter().position(|other| other.id == field.id).unwrap_or_default();
        Ok((kind << 32 | place as u64, [owner, owner]))
    };
    let method = |kind: u64, id, invoke| {
        let (Call::Direct(method) | Call::Virtual(method) | Call::Interface(method)) =
            linker.resolve_method(caller, id, invoke)?
        else {
            unreachable!("only stubs are sites");
        };
        let (owner, named) =
            (&**linker.numbered(method.class), &**linker.class_of_type(caller.file, file.method(id).class)?);
        if method.flags.has(decode::Flags::CONSTRUCTOR) != (kind == 8) {
            return Err(link::FailureKind::IncompatibleChange
                .because(format_args!("a handle misuses {}", file.method_text(id))));
        }
        let place =
            owner.methods.iter().position(|other| other.function == method.function).unwrap_or_default();
        Ok((kind << 32 | place as u64, [owner, if invoke == Invoke::Super { caller } else { named }]))
    };
    match handle {
        MethodHandle::InstanceGet(id) => field(1, id, false, false),
        MethodHandle::StaticGet(id) => field(2, id, true, false),
        MethodHandle::InstancePut(id) => field(3, id, false, true),
        MethodHandle::StaticPut(id) => field(4, id, true, true),
        MethodHandle::InvokeInstance(id) => method(5, id, Invoke::Virtual),
        MethodHandle::InvokeStatic(id) => method(6, id, Invoke::Static),
        MethodHandle::InvokeDirect(id) => {
            method(7, id, Invoke::Direct).or_else(|_| method(7, id, Invoke::Super))
        }
        MethodHandle::InvokeConstructor(id) => method(8, id, Invoke::Direct),
        MethodHandle::InvokeInterface(id) => method(9, id, Invoke::Interface),
    }
}
